"""The fewest moves that empty a hand, by brute force."""

from collections import Counter
from functools import cache

from .listing import legal_moves


def min_plays(hand, level, rules):
    """For small hands only."""
    plays = [Counter(move.cards) for move in legal_moves(hand, level, None, rules)]

    @cache
    def fewest(cards):
        if not cards:
            return 0
        held = Counter(cards)
        # Some move must use the first card, and the order of the moves does not matter.
        rests = (held - play for play in plays if cards[0] in play and play <= held)
        return 1 + min(fewest(tuple(sorted(rest.elements()))) for rest in rests)

    return fewest(tuple(sorted(hand)))
