"""Play many deals or matches and sum them up."""

import argparse
import dataclasses
import sys
import time
from typing import Any

from guandan._cli import options as shared
from guandan._errors import GuandanError
from guandan._results import DealResults, MatchResults
from guandan._simulate import simulate, simulate_matches

_DEFAULT_DEALS = 1_000_000
_DEFAULT_MATCHES = 10_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "n",
        metavar="N",
        type=int,
        nargs="?",
        help=f"default: {_DEFAULT_DEALS:,} deals or {_DEFAULT_MATCHES:,} matches",
    )
    parser.add_argument("--matches", action="store_true", help="play whole matches")
    parser.add_argument(
        "--players",
        default="random",
        help=f"one, or two or four with commas between: {shared.PLAYER_HELP} (default: random)",
    )
    parser.add_argument("--level", help="2 to A (default: drawn for each deal)")
    shared.add_rules(parser)
    shared.add_seed(parser)
    shared.add_threads(parser)
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    if options.matches and options.level is not None:
        raise GuandanError("--level cannot go with --matches, which start at 2")
    n = options.n
    if n is None:
        n = _DEFAULT_MATCHES if options.matches else _DEFAULT_DEALS
    common: dict[str, Any] = {
        "players": shared.read_players(options.players),
        "rules": shared.read_rules(options.rules),
        "seed": options.seed,
        "threads": options.threads,
        "progress": sys.stderr.isatty(),
    }
    started = time.perf_counter()
    results: DealResults | MatchResults
    if options.matches:
        results = simulate_matches(n, **common)
    else:
        results = simulate(n, level=options.level, **common)
    seconds = time.perf_counter() - started
    summary = results.summary()
    if options.json:
        rules = dataclasses.asdict(results.rules)
        shared.print_json({**summary, "seed": results.seed, "rules": rules, "seconds": seconds})
        return
    unit = "matches" if options.matches else "deals"
    print(f"{n:,} {unit} in {seconds:.2f} s ({n / seconds:,.0f} a second)")
    print(f"rules {results.rules!r}, players {options.players}, seed {results.seed}")
    if n:
        _print_summary(summary, n)


def _print_summary(summary: dict[str, Any], n: int) -> None:
    for team, wins in enumerate(summary["wins"]):
        line = f"team {team} wins {wins / n:.2%}"
        if "double_wins" in summary:
            line += f", and is 1st and 2nd in {summary['double_wins'][team] / n:.2%}"
        print(line)
    if "mean_deals" in summary:
        print(f"{summary['mean_deals']:.1f} deals a match, {summary['unfinished']:,} unfinished")
    else:
        print(f"{summary['mean_points']:+.3f} points a deal for team 0")
        print(f"{summary['mean_decisions']:.1f} decisions a deal")
