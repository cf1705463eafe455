import numpy as np
import pytest

import guandan as gd

HANDS = gd.batch.deal(300, seed=2).reshape(-1, 54)
LEVELS = np.arange(len(HANDS)) % 13 + 2


def test_deals_are_whole_decks_and_those_of_the_other_functions():
    hands = gd.batch.deal(20, seed=9)
    assert (hands.dtype, hands.shape) == (np.uint8, (20, 4, 54))
    assert (hands.sum(axis=1) == 2).all()
    assert (hands.sum(axis=2) == 27).all()
    assert np.array_equal(gd.batch.deal(5, seed=9, start=15), hands[15:])
    assert tuple(map(gd.Hand.from_counts, hands[7])) == gd.Deal(seed=9, game=7).hands


def test_each_card_is_as_likely_in_each_seat():
    deals = 40_000
    totals = gd.batch.deal(deals, seed=3).sum(axis=0)
    deviation = np.sqrt(deals * 2 * (1 / 4) * (3 / 4) * (106 / 107))
    assert np.abs(totals - deals / 2).max() < 4.5 * deviation


@pytest.mark.parametrize("detail", ["exact", "compact", "pattern"])
@pytest.mark.parametrize(("count", "threads"), [(1, 1), (32, 1), (1200, 1), (1200, 3)])
def test_batches_match_single_hands(detail, count, threads):
    hands, levels = HANDS[:count], LEVELS[:count]
    options = {"rules": "tournament", "detail": detail}
    singles, tops = [], []
    for i, (hand, level) in enumerate(zip(hands, levels, strict=True)):
        leads = gd.legal_moves(gd.Hand.from_counts(HANDS[i - 1]), level, **options)
        top = leads[i * 31 % len(leads)] if i % 3 else gd.PASS
        tops.append(top.to_packed())
        singles.append(gd.legal_moves(gd.Hand.from_counts(hand), level, top, **options).to_array())
    moves, offsets = gd.batch.legal_moves(hands, levels, np.array(tops), threads=threads, **options)
    counts = gd.batch.count_moves(hands, levels, np.array(tops), threads=threads, **options)
    assert (moves.dtype, offsets.dtype, offsets[0]) == (np.uint64, np.int64, 0)
    assert np.array_equal(moves, np.concatenate(singles))
    assert np.diff(offsets).tolist() == counts.tolist() == [len(single) for single in singles]


def test_one_level_and_one_move_serve_all_hands():
    top = gd.classify("S9 D9", "T").to_packed()
    expected = gd.batch.count_moves(HANDS[:2], [10, 10], [top, top])
    for levels in ("T", "10", 10, gd.Rank.TEN, ["T", 10]):
        assert np.array_equal(gd.batch.count_moves(HANDS[:2], levels, top), expected)


def test_out_is_reused_and_a_short_one_says_what_is_needed():
    expected, _ = gd.batch.legal_moves(HANDS[:8], 5)
    out = np.ones((len(expected), 2), np.uint64)
    with pytest.raises(gd.LimitError) as caught:
        gd.batch.legal_moves(HANDS[:8], 5, out=out[1:])
    assert caught.value.needed == len(expected)
    assert (out == 1).all()
    moves, _ = gd.batch.legal_moves(HANDS[:8], 5, out=out)
    assert np.shares_memory(moves, out)
    assert np.array_equal(moves, expected)


def test_decode_agrees_with_moves_and_with_the_published_layout():
    moves = gd.legal_moves(gd.Hand.from_counts(HANDS[0]), "7", "S3", detail="pattern")
    packed = moves.to_array()
    for move, (low, high), *row in zip(
        moves, packed.tolist(), *gd.batch.decode(moves), strict=True
    ):
        counts = move.cards.counts().tolist()
        assert [row[0], row[1], row[2].tolist()] == [move.kind, move.rank or 0, counts]
        cards = sum(count << 2 * card for card, count in enumerate(counts))
        header = (move.level or 0) | move.kind << 4 | (move.rank or 0) << 8 | len(move.cards) << 13
        assert high << 64 | low == header << 108 | cards
