"""The workloads under pytest-benchmark: `python run.py test benchmarks -n0`."""

import runpy
from pathlib import Path

import pytest

WORKLOADS = runpy.run_path(str(Path(__file__).with_name("workloads.py")))["WORKLOADS"]


@pytest.mark.parametrize("name", WORKLOADS)
def test_speed(benchmark, name):
    units = benchmark.extra_info["units"] = benchmark(WORKLOADS[name]())
    assert units > 0
