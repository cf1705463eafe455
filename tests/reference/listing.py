"""The legal moves of a hand. This file only proposes sets of cards: `readings` judges them."""

from collections import Counter
from itertools import combinations, permutations, product

from .cards import ACE_LOW_AND_HIGH, JOKER_RANKS, RANKS, SUITS, split_wilds
from .moves import PASS, beats, readings


def legal_moves(hand, level, to_beat, rules):
    """The set of legal moves; `to_beat` is None for a lead."""
    if to_beat == PASS:
        to_beat = None
    candidates = _one_suit_runs(hand, level, rules)
    for shape in _bomb_shapes():
        candidates |= _fillings(shape, hand, level)
    for shape in _plain_shapes(rules):
        if to_beat is None or sum(shape.values()) == len(to_beat.cards):
            candidates |= _fillings(shape, hand, level)
    return _judge(candidates, level, to_beat, rules)


def legal_moves_by_subsets(hand, level, to_beat, rules):
    """The same from every sub-multiset, so for hands of up to about 12 cards."""
    if to_beat == PASS:
        to_beat = None
    choices = [[(card,) * n for n in range(held + 1)] for card, held in Counter(hand).items()]
    return _judge((sum(choice, ()) for choice in product(*choices)), level, to_beat, rules)


def straight_flushes(hand, level, rules):
    """The hand's straight flushes, without the cost of listing its other moves."""
    moves = _judge(_one_suit_runs(hand, level, rules), level, None, rules)
    return {move for move in moves if move.kind == "straight_flush"}


def _judge(candidates, level, to_beat, rules):
    moves = {move for cards in candidates for move in readings(cards, level, rules)}
    if to_beat is None:
        return moves
    return {PASS} | {move for move in moves if beats(move, to_beat, level)}


# A shape says how many cards of each rank are wanted: {"9": 3, "K": 2} is a full house.


def _bomb_shapes():
    yield {"B": 2, "R": 2}
    for rank, size in product(RANKS, range(4, 11)):
        yield {rank: size}


def _plain_shapes(rules):
    for rank, size in product(RANKS + JOKER_RANKS, (1, 2, 3)):
        yield {rank: size}
    for triple, pair in permutations(RANKS + JOKER_RANKS, 2):
        yield {triple: 3, pair: 2}
    yield from _run_shapes(1, range(5, 14) if rules.long_runs else [5])
    yield from _run_shapes(2, range(3, 14) if rules.long_runs else [3])
    yield from _run_shapes(3, [2])


def _run_shapes(copies, lengths):
    for length in lengths:
        for start in range(len(ACE_LOW_AND_HIGH) - length + 1):
            yield dict.fromkeys(ACE_LOW_AND_HIGH[start : start + length], copies)


def _one_suit_runs(hand, level, rules):
    naturals, wilds = split_wilds(hand, level)
    runs = set()
    for suit in SUITS:
        cards = [card for card in naturals if card[0] == suit] + wilds
        for shape in _run_shapes(1, range(5, 14) if rules.long_runs else [5]):
            runs |= _fillings(shape, cards, level)
    return runs


def _fillings(shape, hand, level):
    """Every way to fill a shape from the hand, where a wild fits any place."""
    if sum(shape.values()) > len(hand):
        return set()
    naturals, wilds = split_wilds(hand, level)
    wild = "H" + level
    fillings = {()}
    for rank, wanted in shape.items():
        fitting = sorted(card for card in naturals if card[1] == rank) + wilds
        parts = set(combinations(fitting, wanted))
        extended = (filling + part for filling in fillings for part in parts)
        fillings = {cards for cards in extended if cards.count(wild) <= len(wilds)}
        if not fillings:
            break
    return {tuple(sorted(cards)) for cards in fillings}
