"""The comparison's logic, with a stand-in for a peer. Nothing here asserts a time."""

import subprocess
import sys
from pathlib import Path

import pytest

COMPARE = Path(__file__).parents[1] / "benchmarks" / "compare.py"
PEER = """
import guandan as gd

class Moves:
    def parse_first_action(self, cards, wilds, level):
        self.action_list = [] if wilds else gd.legal_moves(cards, level, rules="tournament")
"""


def test_only_hands_with_agreed_counts_are_timed_and_an_absent_peer_is_not_run(tmp_path):
    pytest.importorskip("matplotlib")
    package = tmp_path / "guandan-java" / "engine"
    package.mkdir(parents=True)
    (package / "moves.py").write_text(f"import sys\nsys.path[:0] = {sys.path!r}\n{PEER}")
    (package / "__init__.py").write_text("from .moves import Moves")
    chart = tmp_path / "chart.png"
    options = ["--openguandan", tmp_path, "--hands", "10", "--rounds", "1", "--chart", chart]
    printed = subprocess.check_output(
        [sys.executable, "-Xutf8", COMPARE, *options], encoding="utf-8"
    )
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert {"pure-Python reference agrees on 10 of 10 hands", "DanKS not run"} <= set(lines)
    assert "OpenGuanDan agrees on 4 of 10 hands" in lines
    assert "Timing 4 hands" in printed
    assert chart.read_bytes().startswith(b"\x89PNG")
