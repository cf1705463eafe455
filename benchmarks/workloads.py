"""What the speed benchmarks time. Each function sets up, and returns a call that does some work
and returns how many units it did."""

import random
import time

import numpy as np

import guandan as gd

BATCH = 32


def random_hands(count):
    hands = gd.batch.deal(count // 4, seed=1).reshape(-1, 54)
    return hands, (np.arange(count) // 4 % 13 + 2).astype(np.uint8)


def list_leads(rules="tournament", per="hand"):
    hands, levels = random_hands(8192)
    batches = [(hands[i : i + BATCH], levels[i : i + BATCH]) for i in range(0, len(hands), BATCH)]
    totals = [gd.batch.count_moves(*batch, rules=rules).sum() for batch in batches]
    out = np.ones((max(totals), 2), np.uint64)

    def work():
        for counts, level in batches:
            gd.batch.legal_moves(counts, level, rules=rules, threads=1, out=out)
        return len(hands) if per == "hand" else int(sum(totals))

    return work


def list_objects():
    positions = [
        (gd.Hand.from_counts(hand), int(level))
        for hand, level in zip(*random_hands(1024), strict=True)
    ]
    return lambda: sum(len(list(gd.legal_moves(*at, rules="tournament"))) for at in positions)


def deals(count=8192, players="random", rules="tournament", threads=1):
    return lambda: len(gd.simulate(count, players, rules=rules, seed=1, threads=threads))


def deals_in_matches():
    return lambda: int(
        gd.simulate_matches(512, rules="tournament", seed=1, threads=1).deal_count.sum()
    )


def rollouts():
    deal = gd.Deal(seed=1, rules="tournament")
    return lambda: len(gd.search.rollouts(deal, 8192, seed=1, threads=1))


def python_steps():
    def work():
        steps = 0
        for seed in range(300):
            deal = gd.Deal(seed=seed, rules="tournament")
            while not deal.is_over:
                deal.play(random.choice(deal.legal_moves()))
                steps += 1
        return steps

    return work


class EnvSteps:
    """Random choices at every table. `excluded` is the time that drawing them took."""

    def __init__(self, tables=1024):
        self.env = gd.env.VectorEnv(tables, rules="tournament", seed=1, threads=1)
        self.step, self.rng, self.excluded = self.env.reset(), np.random.default_rng(1), 0.0
        self.advance(150)  # so that the tables are at all stages of their deals

    def advance(self, steps):
        self.excluded = 0.0
        for _ in range(steps):
            started = time.perf_counter()
            choices = self.rng.integers(np.diff(self.step.offsets))
            self.excluded += time.perf_counter() - started
            self.step = self.env.step(choices)
        return steps * len(self.env)

    def __call__(self):
        return self.advance(65_536 // len(self.env))


WORKLOADS = {
    "leads, a hand": list_leads,
    "leads, a move": lambda: list_leads(per="move"),
    "folk leads, a move": lambda: list_leads("folk", "move"),
    "Move objects, a move": list_objects,
    "random deal": deals,
    "random folk deal": lambda: deals(rules="folk"),
    "random deal, two threads": lambda: deals(65_536, threads=2),
    "random deal in a match": deals_in_matches,
    "random rollout": rollouts,
    "heuristic deal": lambda: deals(512, "heuristic"),
    "Python loop, a step": python_steps,
    "256 tables, a step": lambda: EnvSteps(256),
    "1,024 tables, a step": EnvSteps,
    "16,384 tables, a step": lambda: EnvSteps(16_384),
}
