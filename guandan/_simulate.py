"""Playing many deals or matches."""

from collections.abc import Callable

from guandan._arguments import MAX_GAME, as_int, as_level, as_seed, as_size, as_threads
from guandan._core import Simulation
from guandan._deal import Deal
from guandan._limits import MAX_COUNT, check_result_size
from guandan._naming import public
from guandan._players import Player, Players, Seating, as_players
from guandan._progress import Progress
from guandan._results import DealResults, MatchResults
from guandan._rules import as_rules
from guandan._threads import run_in_parts
from guandan._types import LevelLike, RulesLike

# Deals that take a few milliseconds: often enough for Ctrl-C, and rarely enough to cost nothing.
_DEALS_PER_PART = {"random": 1024, "greedy": 512, "heuristic": 32, "search": 1}
_DEALS_PER_MATCH = 16  # roughly


@public()
def simulate(
    n: int,
    players: Players = "random",
    level: LevelLike | None = None,
    *,
    rules: RulesLike = "folk",
    seed: int | None = None,
    threads: int | None = None,
    start: int = 0,
    progress: bool = False,
) -> DealResults:
    """Play `n` deals with one player or four. `level=None` draws a level for each.

    Game `start + i` depends only on the seed and that number. Native players use `threads`
    threads, by default every core; with a Python player all runs in the calling thread.
    """
    return simulate_from(None, n, players, level, rules, seed, threads, start, progress)


def simulate_from(
    origin: Deal | None,
    n: int,
    players: Players,
    level: LevelLike | None,
    rules: RulesLike,
    seed: int | None,
    threads: int | None,
    start: int,
    progress: bool,
) -> DealResults:
    """Play deals from their shuffles, or each from `origin`."""
    seated, threads = as_players(players), as_threads(threads)
    n, start = _as_games(n, start, 9, "deals")
    level = None if level is None else as_level(level)
    results = DealResults(n, _names(seated), as_rules(rules), as_seed(seed), start, level, origin)

    def play_natively(simulation: Simulation, first: int, end: int) -> None:
        rows = slice(first, end)
        simulation.play_deals(
            start + first, results.finish_order[rows], results.points[rows], results.decisions[rows]
        )

    def play_in_python(row: int) -> None:
        deal = results._opening(row)
        earlier = len(deal.history)
        Seating(seated, results.seed, start + row).play_deal(deal)
        moves = [move for _, move in deal.history[earlier:]]
        results.finish_order[row], results.points[row] = deal.finish_order, deal.points
        results.decisions[row] = len(moves)
        results._keep(moves)

    with Progress(n, "deals", progress) as bar:
        _run(results, play_natively, play_in_python, threads, bar)
    return results


@public()
def simulate_matches(
    n: int,
    players: Players = "random",
    *,
    rules: RulesLike = "folk",
    seed: int | None = None,
    threads: int | None = None,
    start: int = 0,
    progress: bool = False,
    max_deals: int = 1000,
) -> MatchResults:
    """Play `n` whole matches as `simulate` plays deals, giving each up after `max_deals` deals."""
    seated, threads = as_players(players), as_threads(threads)
    n, start = _as_games(n, start, 5, "matches")
    max_deals = as_int(max_deals, "max_deals", 1, MAX_COUNT)
    results = MatchResults(n, _names(seated), as_rules(rules), as_seed(seed), start, max_deals)

    def play_natively(simulation: Simulation, first: int, end: int) -> None:
        rows = slice(first, end)
        simulation.play_matches(
            start + first, max_deals, results.winner[rows], results.deal_count[rows]
        )

    def play_in_python(row: int) -> None:
        match = results._opening(row)
        deals = Seating(seated, results.seed, start + row).play_match(match, max_deals).deals
        results.winner[row] = -1 if match.winner is None else match.winner
        results.deal_count[row] = len(deals)
        results._keep([move for deal in deals for _, move in deal.history])

    with Progress(n, "matches", progress) as bar:
        _run(results, play_natively, play_in_python, threads, bar)
    return results


def _as_games(n: int, start: int, row_bytes: int, unit: str) -> tuple[int, int]:
    n = as_size(n, "n")
    check_result_size(n, row_bytes, unit)
    return n, as_int(start, "start", 0, MAX_GAME - n)


def _names(players: tuple[Player, ...]) -> tuple[str | None, ...]:
    return tuple(player if isinstance(player, str) else None for player in players)


def _run(
    results: DealResults | MatchResults,
    play_natively: Callable[[Simulation, int, int], None],
    play_in_python: Callable[[int], None],
    threads: int,
    bar: Progress,
) -> None:
    names = tuple(name for name in results.players if name is not None)
    if len(names) < 4:
        for row in range(len(results)):
            play_in_python(row)
            bar.update(row + 1)
        return
    part = min(_DEALS_PER_PART[name] for name in names)
    if isinstance(results, DealResults):
        simulation = Simulation(names, results.level, results.rules, results.seed, results._origin)
    else:
        simulation = Simulation(names, None, results.rules, results.seed, None)
        part = max(part // _DEALS_PER_MATCH, 1)
    run_in_parts(
        lambda first, end: play_natively(simulation, first, end),
        len(results),
        part,
        threads,
        bar.update,
        simulation.stop if "search" in names else None,
    )
