"""Counting, rollouts and the solver."""

import random

import pytest
import reference
from support import (
    DECK,
    LEVELS,
    MOVE_RULE_MIXES,
    plain,
    play_randomly,
    random_play,
    random_rules,
    rich_hand,
    small_deal,
)

import guandan as gd


def minimax(deal, known):
    """Over exact moves, with no pruning."""
    if deal.is_over:
        return deal.points
    key = deal.key()
    if key not in known:
        values = [value_after(deal, move, known) for move in deal.legal_moves()]
        known[key] = min(values) if deal.turn % 2 else max(values)
    return known[key]


def value_after(deal, move, known):
    child = deal.copy()
    child.play(move)
    return minimax(child, known)


def test_counting_names_what_is_still_out():
    deal = gd.Deal.from_hands(["HR H5 SA S9 S9 H9 H9 C9 C9", "S3", "S4", "S6"], "5", to_beat="SB")
    count = gd.search.count_cards(deal.view(0))
    counted = (count.big_jokers, count.small_jokers, count.level_cards, count.wilds, count.aces)
    assert counted == (1, 1, 7, 1, 7)
    largest = {str(bomb.rank): len(bomb.cards) for bomb in count.bombs}
    assert (largest["A"], largest["5"], largest["2"], "9" in largest) == (7, 7, 8, False)
    assert gd.Kind.JOKER_BOMB not in {bomb.kind for bomb in count.bombs}
    assert all(flush.cards <= count.unseen for flush in count.straight_flushes)
    assert count.can_beat("HR")
    assert not count.can_beat("SB SB HR HR")


@pytest.mark.parametrize("mix", range(0, len(MOVE_RULE_MIXES), 2))
def test_counting_matches_the_reference(mix):
    rng, rules = random.Random(mix), MOVE_RULE_MIXES[mix]
    for _ in range(15):
        level = rng.choice(LEVELS)
        unseen, top = rich_hand(rng, level, rng.randrange(4, 13)), random_play(rng, level, rules)
        count = gd.search.CardCount(gd.Hand(unseen), top.level, rules)
        answers = reference.legal_moves(unseen, level, plain(top), rules) - {reference.PASS}
        assert count.can_beat(top) == bool(answers)
        bombs = {m.action_id for m in gd.legal_moves(unseen, level, rules=rules) if m.is_bomb}
        assert sorted(m.action_id for m in count.bombs + count.straight_flushes) == sorted(bombs)


def test_counting_holds_for_more_cards_than_a_hand():
    odd_ranks_and_suits = [
        card for card in DECK[:52] if "SHCD".index(card[0]) != LEVELS.index(card[1]) % 4
    ]
    count = gd.search.CardCount(gd.Hand(odd_ranks_and_suits), gd.Rank.THREE, gd.FOLK)
    assert count.bombs == count.straight_flushes == []
    run = "D3 " + " ".join(f"S{rank}" for rank in "456789TJQK")
    assert count.can_beat(run)
    assert not count.can_beat(run + " SA")
    everything = gd.search.CardCount(gd.Hand(DECK), gd.Rank.TWO, gd.FOLK.replace(wild_bombs=True))
    assert (len(everything.bombs), len(everything.straight_flushes)) == (12 * 7 + 5 + 1, 216)


@pytest.mark.parametrize("players", ["random", "heuristic", gd.player("greedy")])
def test_rollouts_go_on_from_the_position_and_leave_it_alone(players):
    deal = gd.Deal(seed=4, rules="tournament", last_order=(0, 2, 1, 3))
    for steps in (1, 60):
        before = play_randomly(deal, random.Random(0), steps).history
        results = gd.search.rollouts(deal, 6, players, seed=1)
        game = results.replay(5)
        assert game.history[: len(before)] == deal.history == before
        assert (game.points, len(game.history) - len(before)) == (
            results.points[5],
            results.decisions[5],
        )


@pytest.mark.parametrize("seed", range(60))
def test_solve_matches_plain_minimax(seed):
    rng, known = random.Random(seed), {}
    rules, level = random_rules(rng), rng.choice(LEVELS)
    if seed % 2:
        deal = play_randomly(small_deal(rng, rules, 3), rng, rng.randrange(1, 4))
    else:  # one long hand, in which suits and wilds matter
        cards = rich_hand(rng, level, 7)
        rest = rng.sample(list(gd.Hand(DECK) - cards), 4)
        deal = gd.Deal.from_hands([cards, rest[:2], rest[2:3], rest[3:]], level, rules=rules)
    solution = gd.search.solve(deal)
    assert solution.exact
    assert solution.points == minimax(deal, known) == value_after(deal, solution.move, known)


@pytest.mark.parametrize("seed", range(8))
def test_a_solved_line_keeps_its_value_to_the_end(seed):
    deal = small_deal(random.Random(seed), random_rules(random.Random(seed)), 5)
    points = gd.search.solve(deal).points
    while not deal.is_over:
        solution = gd.search.solve(deal)
        assert (solution.points, solution.exact) == (points, True)
        deal.play(solution.move)
    assert deal.points == points


@pytest.mark.parametrize("max_nodes", [0, 2000])
@pytest.mark.parametrize("last_order", [None, (0, 2, 1, 3)])
def test_at_max_nodes_solve_gives_a_legal_move_and_says_it_is_not_exact(max_nodes, last_order):
    deal = gd.Deal(seed=1, last_order=last_order)
    solution = gd.search.solve(deal, max_nodes=max_nodes)
    assert (solution.exact, solution.nodes) == (False, max_nodes)
    assert solution.move in deal.legal_moves()
    assert abs(solution.points) in (1, 2, 3)


def test_solve_needs_a_deal_that_is_not_over():
    with pytest.raises(TypeError, match=r"view\.sample\(\) makes one"):
        gd.search.solve(gd.Deal().view(0))
    with pytest.raises(gd.GuandanError, match="over"):
        gd.search.solve(play_randomly(gd.Deal(), random.Random(0)))
