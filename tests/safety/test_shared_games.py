"""A Deal or Match shared between threads: each call happens whole, or raises."""

import concurrent.futures
import contextlib
import itertools
import random
import sys

import pytest

import guandan as gd


def interleavings(make, call, intruder):
    """(game, result) with `intruder` run before each line of `call` in turn, as a thread might.

    A real thread would wait for a lock that is held, so those lines are skipped.
    """
    for place in itertools.count():
        game, lines = make(), itertools.count()

        def trace(frame, event, _, game=game, lines=lines, place=place):
            is_locked = isinstance(game, gd.Match) and game._lock._is_owned()
            if event == "line" and not is_locked and next(lines) == place:
                intruder(game)
            return trace

        earlier = sys.gettrace()
        sys.settrace(trace)
        try:
            result = call(game)
        except gd.IllegalMoveError as problem:
            result = problem.reason
        finally:
            sys.settrace(earlier)
        if next(lines) <= place:
            assert place > 1
            return
        yield game, result


def after_a_lead(game):
    game.play(game.legal_moves()[0])
    return game


def history(game):
    return (game.deal if isinstance(game, gd.Match) else game).history


def pass_turn(game):
    game.play(gd.PASS)


each_game = pytest.mark.parametrize("kind", [gd.Deal, gd.Match])


@each_game
@pytest.mark.parametrize("move", [gd.PASS, "pass"])
def test_no_move_is_lost(kind, move):
    runs = interleavings(lambda: after_a_lead(kind(seed=1)), lambda g: g.play(move), pass_turn)
    assert {(len(history(game)), result) for game, result in runs} == {(3, gd.PASS)}


@each_game
def test_a_move_is_never_made_for_another_seat(kind):
    seat = after_a_lead(kind(seed=1)).turn

    def make():
        return after_a_lead(kind(seed=1))

    runs = interleavings(make, lambda game: game.play(gd.PASS, seat), play_highest)
    outcomes = {(result, history(game)[1] == (seat, gd.PASS)) for game, result in runs}
    assert outcomes - {(gd.PASS, True)} == {("not_your_turn", False)}


def play_highest(game):
    game.play(game.legal_moves()[-1])


def test_cards_from_an_iterator_survive_a_second_try():
    def make():
        return gd.Deal.from_hands(["S3 S4", "S9 S5", "S9 S6", "S7"], "2", 1, to_beat="C3")

    def pass_if_first(deal):
        if not deal.history:
            deal.play(gd.PASS)

    runs = interleavings(make, lambda deal: deal.play(iter(["S9"])), pass_if_first)
    assert {result for _, result in runs} == {gd.classify("S9", "2")}


def test_a_check_sees_one_phase():
    def make():
        deal = gd.Deal(seed=2, rules="tournament", last_order=(0, 1, 2, 3))
        return after_a_lead(deal)

    assert make().phase is gd.Phase.RETURN
    returned = make().legal_moves()[-1]
    runs = interleavings(make, lambda deal: deal.check(returned.cards, 0), after_a_lead)
    assert {result for _, result in runs} == {returned, "not_your_turn"}


def one_move_from_a_new_deal():
    match, rng = gd.Match(1), random.Random(1)
    while True:
        before = match.copy()
        move = match.play(rng.choice(match.legal_moves()))
        if match.deals:
            return before, move


@pytest.mark.parametrize("read", [lambda match: match.view(0), gd.Match.to_json, gd.Match.copy])
def test_a_match_is_seen_before_or_after_a_deal_ends(read):
    before, move = one_move_from_a_new_deal()
    after = before.copy()
    after.play(move)

    def plain(result):
        return result if isinstance(result, str) else result.to_json()

    runs = itertools.islice(interleavings(before.copy, read, lambda match: match.play(move)), 30)
    assert {plain(result) for _, result in runs} == {plain(read(before)), plain(read(after))}


def test_real_threads_lose_no_move_of_a_match():
    match = gd.Match(1, score=gd.Score(("Q", "Q")))

    def play_on(seed):
        rng, made = random.Random(seed), 0
        while moves := match.legal_moves():
            with contextlib.suppress(gd.IllegalMoveError):
                match.play(rng.choice(moves))
                made += 1
        return made

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            made = sum(pool.map(play_on, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert made == sum(len(deal.history) for deal in match.deals)
    assert gd.Match.from_json(match.to_json()).winner == match.winner
