"""Which moves some cards make, and which move beats which."""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from .cards import ACE_LOW_AND_HIGH, RANKS, height, split_wilds

RUN_KINDS = ("straight", "pair_run", "plate", "straight_flush")
BOMB_KINDS = ("bomb", "straight_flush", "joker_bomb")
NON_PLAY_KINDS = ("pass", "tribute", "return")


class Move(NamedTuple):
    kind: str
    rank: str | None
    cards: tuple[str, ...]  # sorted as strings


PASS = Move("pass", None, ())


class _Options(NamedTuple):
    """The options that decide readings, in a form that a cache can hash."""

    long_runs: bool
    run_low: str
    flush_low: str
    plate_low: str
    wild_bombs: bool


def readings(cards, level, rules):
    """Every move that uses exactly these cards."""
    cards = tuple(sorted(cards))
    naturals, wilds = split_wilds(cards, level)
    if wilds and not naturals:
        return {Move("single" if len(wilds) == 1 else "pair", level, cards)}
    ranks = "".join(sorted(card[1] for card in naturals))
    one_suit = len({card[0] for card in naturals}) == 1
    options = _Options(*(getattr(rules, name) for name in _Options._fields))
    found = _try_wilds(ranks, one_suit, len(wilds), level, options)
    return {Move(kind, rank, cards) for kind, rank in found}


@lru_cache(maxsize=100_000)
def _try_wilds(ranks, one_suit, wild_count, level, options):
    """Each (kind, rank) reached by letting the wilds be any cards but jokers."""
    # All that a wild's suit can do is match the suit of all the other cards, or not.
    suitings = {one_suit, False} if wild_count else {one_suit}
    found = set()
    for stand_ins in combinations_with_replacement(RANKS, wild_count):
        for suited in suitings:
            for kind, rank in _classify(ranks + "".join(stand_ins), suited, options):
                wilds_are_themselves = all(stand_in == level for stand_in in stand_ins)
                if kind != "bomb" or options.wild_bombs or wilds_are_themselves:
                    found.add((kind, rank))
    return frozenset(found)


def _classify(ranks, suited, options):
    """Each (kind, rank) that natural cards of these ranks make."""
    distinct = set(ranks)
    copies = sorted(ranks.count(rank) for rank in distinct)
    length = len(distinct)

    if sorted(ranks) == ["B", "B", "R", "R"]:
        return [("joker_bomb", "R")]
    if length == 1:
        return [({1: "single", 2: "pair", 3: "triple"}.get(len(ranks), "bomb"), ranks[0])]
    if copies == [2, 3]:
        return [("full_house", max(distinct, key=ranks.count))]
    if copies == [3, 3]:
        return _runs("plate", distinct, options.plate_low)
    if set(copies) == {2} and (length == 3 or (length > 3 and options.long_runs)):
        return _runs("pair_run", distinct, options.run_low)
    if set(copies) == {1} and (length == 5 or (length > 5 and options.long_runs)):
        if suited:
            return _runs("straight_flush", distinct, options.flush_low)
        return _runs("straight", distinct, options.run_low)
    return []


def _runs(kind, distinct, lowest):
    """Each way these ranks are consecutive; all thirteen can be, with the ace at either end."""
    order = ACE_LOW_AND_HIGH[ACE_LOW_AND_HIGH.index(lowest) :]
    length = len(distinct)
    windows = (order[start : start + length] for start in range(len(order) - length + 1))
    return [(kind, window[-1]) for window in windows if set(window) == distinct]


def beats(a, b, level):
    """Whether move `a` may be played on move `b`."""
    if a.kind in NON_PLAY_KINDS or b.kind in NON_PLAY_KINDS:
        return False
    if a.kind in BOMB_KINDS and b.kind in BOMB_KINDS:
        return _bomb_strength(a, level) > _bomb_strength(b, level)
    if a.kind in BOMB_KINDS:
        return True
    if a.kind != b.kind or len(a.cards) != len(b.cards):
        return False
    return _rank_strength(a, level) > _rank_strength(b, level)


def _rank_strength(move, level):
    return RANKS.index(move.rank) if move.kind in RUN_KINDS else height(move.rank, level)


def _bomb_strength(move, level):
    return (
        move.kind == "joker_bomb",
        len(move.cards),
        move.kind == "straight_flush",
        _rank_strength(move, level),
    )
