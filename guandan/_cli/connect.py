"""Play one seat at a server that speaks the NJUPT contest protocol."""

import argparse
import json

from guandan._cli import options as shared
from guandan._cli.serve import printed_log


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="as in ws://127.0.0.1:23456/game/me")
    parser.add_argument(
        "--player", default="heuristic", help=f"{shared.PLAYER_HELP} (default: heuristic)"
    )
    shared.add_rules(parser, "tournament")
    shared.add_seed(parser)


def run(options: argparse.Namespace) -> None:
    from guandan.contest import connect  # other commands need not load it

    player, rules = shared.read_player(options.player), shared.read_rules(options.rules)
    with printed_log():
        result = connect(options.url, player, rules=rules, seed=options.seed)
    print(json.dumps(result))
