"""Keys that are equal for the exact moves which a coarser `detail` merges."""

from .cards import RANKS, split_wilds
from .listing import straight_flushes


def live_cards(hand, level, rules):
    """The set of cards, the wild among them, that some straight flush of the hand uses."""
    return {card for move in straight_flushes(hand, level, rules) for card in move.cards}


def compact_class(move, level, live):
    """(kind, rank, number of wilds, natural ranks, live natural cards)."""
    naturals, wilds = split_wilds(move.cards, level)
    natural_ranks = tuple(sorted(card[1] for card in naturals))
    live_naturals = tuple(card for card in naturals if card in live)
    return move.kind, move.rank, len(wilds), natural_ranks, live_naturals


def pattern_key(move, level):
    """(kind, rank, size, pair's rank, suit): one key for each action id."""
    naturals, _ = split_wilds(move.cards, level)
    pair_rank = suit = None
    if move.kind == "full_house":
        pair_rank = _pair_rank(move.rank, naturals, level)
    elif move.kind == "straight_flush":
        suit = naturals[0][0]
    elif move.kind in ("tribute", "return"):
        suit = move.cards[0][0]
    return move.kind, move.rank, len(move.cards), pair_rank, suit


def _pair_rank(triple_rank, naturals, level):
    for card in naturals:
        if card[1] != triple_rank:
            return card[1]
    # The pair is the two wilds.
    return level if triple_rank != level else RANKS.replace(level, "")[0]
