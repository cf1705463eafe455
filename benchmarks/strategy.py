"""Print the figures of docs/strategy.md. Name the parts to run; all take about ten minutes."""

import argparse
import random
import statistics
import time

import guandan as gd

DECK = [gd.Card.from_id(card) for card in range(54)] * 2


def seconds(function, *arguments, **options):
    started = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - started, result


def arranging():
    hands = list(map(gd.Hand.from_counts, gd.batch.deal(25_000, seed=1).reshape(-1, 54)))
    for rules in ("tournament", "folk"):

        def took(i, rules=rules):
            return seconds(gd.search.arrange, hands[i], 2 + i % 13, rules=rules)[0]

        times = [took(i) for i in range(len(hands))]
        slowest = sorted(range(len(hands)), key=times.__getitem__)[-200:]
        worst = max(min(took(i) for _ in range(3)) for i in slowest)  # again, without the noise
        mean = statistics.mean(times)
        print(f"arrange, {rules}: mean {mean * 1e6:.0f} µs, worst {worst * 1e6:,.0f} µs")


def solving():
    rng = random.Random(1)
    for size, count in ((3, 201), (4, 201), (5, 201), (6, 101), (7, 41), (8, 21)):
        runs = []
        for _ in range(count):
            cards = rng.sample(DECK, 4 * size)
            hands = [cards[seat::4] for seat in range(4)]
            deal = gd.Deal.from_hands(hands, rng.randrange(2, 15), rules="tournament")
            runs.append(seconds(gd.search.solve, deal))
        print(
            f"solve, {size} cards a seat: "
            f"median {statistics.median(t for t, _ in runs) * 1e3:,.2f} ms, "
            f"{statistics.median(s.nodes for _, s in runs):,} nodes, "
            f"{sum(s.exact for _, s in runs)} of {count} exact"
        )


def heuristic():
    for rules in ("tournament", "folk"):
        for opponent in ("random", "greedy"):
            result = gd.arena.compare("heuristic", opponent, 10_000, rules=rules, seed=1)
            print(f"heuristic against {opponent}, {rules}: {result}")


def thinking():
    player, times = gd.player("search", seed=1), []

    def watched(view):
        took, move = seconds(player, view)
        times.append(took)
        return move

    gd.simulate(20, (watched, "heuristic") * 2, rules="tournament", seed=1)
    searched = [took for took in times if took > 0.001]
    print(
        f"search: {statistics.mean(searched) * 1e3:.0f} ms on average for the "
        f"{len(searched) / len(times):.0%} of decisions that it searches"
    )


def search():
    # Not seed 1: the player's discounts were fitted on those deals.
    result = gd.arena.compare("search", "heuristic", 150, rules="tournament", seed=2)
    print(f"search against heuristic, tournament: {result}")


def main():
    parts = {part.__name__: part for part in (arranging, solving, heuristic, thinking, search)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    names = parser.parse_args().parts or parts
    if unknown := set(names) - set(parts):
        parser.error(f"unknown parts: {sorted(unknown)}")
    for name in names:
        parts[name]()


if __name__ == "__main__":
    main()
