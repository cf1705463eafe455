"""Ranks, heights and wilds."""

SUITS = "SHCD"
RANKS = "23456789TJQKA"
JOKER_RANKS = "BR"
ACE_LOW_AND_HIGH = "A" + RANKS


def height(rank, level):
    """A number that orders ranks: big joker, small joker, the level, then A down to 2."""
    return (RANKS.replace(level, "") + level + JOKER_RANKS).index(rank)


def split_wilds(cards, level):
    """The natural cards and the wilds, as two lists."""
    wild = "H" + level
    return [card for card in cards if card != wild], [card for card in cards if card == wild]
