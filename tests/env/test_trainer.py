"""examples/train_dmc.py."""

import runpy
import sys
from pathlib import Path

import numpy as np

SCRIPT = str(Path(__file__).parents[2] / "examples" / "train_dmc.py")


def test_it_trains_and_is_evaluated(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [SCRIPT, "--seconds", "0.01", "--deals", "3"])
    runpy.run_path(SCRIPT, run_name="__main__")
    *_, against_random, against_greedy = capsys.readouterr().out.splitlines()
    assert against_random.startswith("against random: wins")
    assert "of 6 deals" in against_greedy


def test_the_network_fits_what_it_is_shown():
    trainer, rng = runpy.run_path(SCRIPT), np.random.default_rng(0)
    network = trainer["Network"](rng)
    decisions = (rng.random((32, trainer["WIDTHS"][0])) < 0.1).astype(np.uint8)
    points = rng.choice([-3, -1, 2], 32).astype(np.float32)
    for _ in range(150):
        network.learn(decisions, points, 1e-3)
    observations, moves = np.hsplit(decisions, [trainer["OBSERVATION_SIZE"]])
    assert np.abs(network.score(observations, moves, np.arange(32)) - points).max() < 0.1
