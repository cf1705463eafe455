"""VectorEnv against the ordinary API, step by step."""

import itertools
import random

import numpy as np
import pytest
from support import random_rules

import guandan as gd
from guandan._core import Chooser

TABLES = 3
SEATINGS = [(None,) * 4, (None, "greedy") * 2, ("random", "greedy", None, "random")]


class Mirror:
    """One table, played through Deal and Match."""

    def __init__(self, game, options):
        self.options = options
        self.start(game)

    def start(self, number):
        seed, rules, level = (self.options[name] for name in ("seed", "rules", "level"))
        if self.options["episode"] == "match":
            self.game = gd.Match(seed, rules=rules, game=number)
        else:
            level = level or gd.simulate(1, seed=seed, start=number).replay(0).level
            self.game = gd.Deal(level, seed, rules=rules, game=number)
        self.number = number
        self.chooser = Chooser(seed, number, 0)  # the stream that a deal's native players share

    @property
    def deal(self):
        return self.game.deal if isinstance(self.game, gd.Match) else self.game

    def advance(self, choice):
        self.rewards, self.order, self.match_done = np.zeros(4), (-1,) * 4, False
        if choice is not None:
            self.play(self.candidates[choice])
        while True:
            deal = self.deal
            native = self.options["opponents"][deal.turn]
            if self.options["auto_tribute"] and deal.phase != gd.Phase.PLAY:
                native = native or "heuristic"
            if native:
                self.play(self.chooser.choose(deal, native))
                continue
            self.candidates = deal.legal_moves(self.options["detail"])
            if len(self.candidates) > 1 or not self.options["skip_forced"]:
                return
            self.play(self.candidates[0])

    def play(self, move):
        deal = self.deal.copy()
        deal.play(move)
        self.game.play(move)
        if not deal.is_over:
            return
        self.rewards += [deal.points, -deal.points] * 2
        self.order = deal.finish_order
        if self.game.is_over:
            self.match_done = isinstance(self.game, gd.Match)
            self.start(self.number + TABLES)
        else:
            self.chooser = Chooser(self.options["seed"], self.number, len(self.game.deals))

    def check(self, step, table):
        seat, owned = self.game.turn, slice(*step.offsets[table : table + 2])
        assert step.seats[table] == seat
        assert np.array_equal(step.observations[table], gd.env.encode_view(self.game.view(seat)))
        assert np.array_equal(step.candidates[owned], self.candidates.to_array())
        ids = itertools.islice(self.candidates, 50)
        assert step.action_ids[owned][:50].tolist() == [move.action_id for move in ids]
        assert step.rewards[table].tolist() == self.rewards.tolist()
        assert tuple(step.finish_order[table]) == self.order
        assert step.deal_done[table] == (self.order[0] != -1)
        assert step.match_done[table] == self.match_done


@pytest.mark.parametrize("detail", ["exact", "compact", "pattern"])
@pytest.mark.parametrize("opponents", SEATINGS, ids=["self-play", "a team", "one seat"])
@pytest.mark.parametrize("skip_forced", [False, True])
@pytest.mark.parametrize(
    ("episode", "auto_tribute"), [("deal", False), ("match", False), ("match", True)]
)
def test_every_step_is_that_of_the_ordinary_api(
    detail, opponents, skip_forced, episode, auto_tribute
):
    rng = random.Random(repr((detail, opponents, skip_forced, episode, auto_tribute)))
    options = {
        "rules": random_rules(rng).replace(  # short matches, with tribute in them
            promotion=(12, 12, 12), tribute="always", pass_ace="first_out", ace_attempts=None
        ),
        "seed": rng.getrandbits(64),
        "level": rng.choice((None, "7")) if episode == "deal" else None,
        "detail": detail,
        "episode": episode,
        "opponents": opponents,
        "skip_forced": skip_forced,
        "auto_tribute": auto_tribute,
    }
    env = gd.env.VectorEnv(TABLES, **options)
    mirrors = [Mirror(table, options) for table in range(TABLES)]
    step, choices, phases = env.reset(), [None] * TABLES, set()
    while True:
        for table, mirror in enumerate(mirrors):
            mirror.advance(choices[table])
            mirror.check(step, table)
            phases.add(mirror.deal.phase)
        if all(mirror.number >= TABLES for mirror in mirrors):
            break
        choices = [rng.randrange(count) for count in np.diff(step.offsets)]
        step = env.step(choices)
    if episode == "deal" or auto_tribute:
        assert phases == {gd.Phase.PLAY}
    elif opponents == SEATINGS[0] and not skip_forced:
        assert phases == {gd.Phase.TRIBUTE, gd.Phase.RETURN, gd.Phase.PLAY}
