# Listing a menu's moves. Each function appends at a pointer and returns the new end.
#
# Nearly every move is an earlier one plus a constant, so listing is mostly block copies with one
# vector addition a move. The copies go four moves at a time whatever the count, which spares the
# processor most of its wrong guesses at short loops; so a list needs SLACK spare places after it.

cdef enum:
    SLACK = 8  # three from a copy, and four straights that are dropped for being flushes
    MAX_PAIRS = 80  # in a hand of 28, with and without wilds, and slack

cdef struct Source:
    # What to pick from: every choice of suits for exact moves, fewer for compact ones.
    const Picks* picks[RANKS]
    Cards dead  # cards whose suits the picks do not tell apart

cdef struct Run:
    # One window of ranks, with the wilds that it cannot do without already in `base`.
    Packed base
    int length
    int spare  # wilds left to replace cards that are held
    int shared_suits  # suits in which the window is complete
    uint8_t ranks[MAX_RUN]
    uint8_t wanted[MAX_RUN]  # natural cards of each rank, before any spare wild
    const Picks* picks[MAX_RUN]


cdef inline Packed* append_sums(
    Packed* out, const Packed* moves, uint32_t count, Cards addend
) noexcept nogil:
    cdef Packed* end = out + count
    while True:
        store_sum(out, moves, addend)
        store_sum(out + 1, moves + 1, addend)
        store_sum(out + 2, moves + 2, addend)
        store_sum(out + 3, moves + 3, addend)
        out += 4
        moves += 4
        if out >= end:
            return end


cdef inline Packed* append_picks(
    Packed* out, Packed base, int rank, const Picks* picks, int size
) noexcept nogil:
    cdef const uint8_t* pick = picks_of(picks, size)
    cdef Packed* end = out + ways(picks, size)
    cdef Cards unit = RANK_UNIT[rank]
    cdef int i
    while True:
        for i in range(4):
            out[i] = plus(base, times(unit, pick[i]))
        out += 4
        pick += 4
        if out >= end:
            return end


cdef inline int wilds_for_set(
    const Holding* hand, const RuleSet* rules, int rank, int size
) noexcept nogil:
    """The most wilds that `size` cards of `rank` may hold."""
    if rank == hand.level:
        return min(<int>hand.wilds, size)
    if rank > ACE or (size >= MIN_BOMB and not rules.wild_bombs):
        return 0
    return min(<int>hand.wilds, size - 1)


cdef inline Packed* append_sets(
    Packed* out, const Holding* hand, const Picks* picks, Packed base, int wilds
) noexcept nogil:
    cdef int rank = rank_of(base), size = length_of(base), used
    for used in range(wilds + 1):
        out = append_picks(out, plus(base, wilds_of(hand, used)), rank, picks, size - used)
    return out


cdef Packed* append_full_houses(
    Packed* out, const Holding* hand, const Source* source, uint32_t lanes
) noexcept nogil:
    """A whole row: each triple is added to a list of the pairs of other ranks."""
    cdef Cards pairs[2][MAX_PAIRS]  # natural, and with one wild
    cdef Cards others[2 * MAX_PAIRS]
    cdef uint32_t starts[2][RANKS + 1]
    cdef uint32_t usable[3]  # by wilds left for the pair: how much of `others`
    cdef Cards* end
    cdef Packed triple
    cdef int used, rank, pick
    for used in range(1 + (hand.wilds > 0)):
        end = pairs[used]
        for rank in range(RANKS):
            starts[used][rank] = end - pairs[used]
            if used == 0 or rank <= ACE:
                end = append_picks(end, wilds_of(hand, used), rank, source.picks[rank], 2 - used)
        starts[used][RANKS] = end - pairs[used]
    while lanes:
        rank = rank_at(lowest_bit(lanes), hand.level)
        lanes &= lanes - 1
        end = others
        for used in range(1 + (hand.wilds > 0)):
            end = append_sums(end, pairs[used], starts[used][rank], NO_CARDS)
            end = append_sums(
                end,
                &pairs[used][starts[used][rank + 1]],
                starts[used][RANKS] - starts[used][rank + 1],
                NO_CARDS,
            )
            usable[used] = end - others
        end[0] = wilds_of(hand, 2)
        usable[2] = end - others + 1
        for used in range(hand.wilds + 1):
            triple = plus(header(FULL_HOUSE, rank, 5, hand.level), wilds_of(hand, used))
            for pick in range(<int>ways(source.picks[rank], 3 - used)):
                out = append_sums(
                    out,
                    others,
                    usable[hand.wilds - used],
                    plus(triple, at_rank(rank, picks_of(source.picks[rank], 3 - used)[pick])),
                )
    return out


cdef inline bint open_run(Run* run, const Holding* hand, Packed base, int suit) noexcept nogil:
    """Describe the exact runs with this header (of one suit, for flushes); false if none."""
    cdef int kind = kind_of(base), top = rank_of(base), width = RUN_WIDTH[kind]
    cdef int length = run_length(kind, length_of(base)), missing = 0, shared = 15, step
    cdef uint8_t bits = suit_bits(suit) if kind == STRAIGHT_FLUSH else 255
    cdef const Picks* picks
    for step in range(length):
        run.ranks[step] = run_rank(top, length, step)
        picks = run.picks[step] = &PICKS[hand.natural.at[run_rank(top, length, step)] & bits]
        run.wanted[step] = min(width, <int>picks.size)
        missing += width - min(width, <int>picks.size)
        shared &= picks.suits
    run.length = length
    run.shared_suits = shared if kind == STRAIGHT else 0
    run.spare = hand.wilds - missing
    run.base = plus(base, wilds_of(hand, missing))
    return run.spare >= 0


cdef inline Packed* append_runs(Packed* out, const Holding* hand, const Run* run) noexcept nogil:
    """The cross product of the ranks' picks: a block for each number of spare wilds used.

    The first move takes every rank's first pick. Each rank in turn then multiplies a block: it
    appends what is there with the first pick exchanged for another, and appends the blocks with
    fewer wilds, as they stood before this rank, with wilds in place of some of its cards.
    """
    cdef Packed* blocks[3]
    cdef uint32_t before[3][MAX_RUN]  # [wilds][step]: the block's length before that rank
    cdef Cards firsts[MAX_RUN]
    cdef Packed seed = run.base
    cdef Cards change
    cdef const uint8_t* picks
    cdef int used, step, extra, pick, wanted
    for step in range(run.length):
        firsts[step] = at_rank(run.ranks[step], picks_of(run.picks[step], run.wanted[step])[0])
        seed = plus(seed, firsts[step])
    for used in range(run.spare + 1):
        blocks[used] = out
        if used == 0:
            out[0] = seed
            out += 1
        for step in range(run.length):
            before[used][step] = out - blocks[used]
            for extra in range(min(used, <int>run.wanted[step]) + 1):
                wanted = run.wanted[step] - extra
                picks = picks_of(run.picks[step], wanted)
                change = minus(wilds_of(hand, extra), firsts[step])
                for pick in range(extra == 0, <int>ways(run.picks[step], wanted)):
                    out = append_sums(
                        out,
                        blocks[used - extra],
                        before[used - extra][step],
                        plus(change, at_rank(run.ranks[step], picks[pick])),
                    )
    return out


cdef bint mix_suits(Packed* straight, Cards give, Cards take) noexcept nogil:
    """Spoil a one-suit straight: exchange one of `give` for another suit's card from `take`."""
    cdef Cards cards = common(cards_of(straight[0]), give), other
    cdef int card
    while not is_empty(cards):
        card = pop_card(&cards)
        other = without(of_rank(take, rank_of_card(card)), times(ONE_CARD[card], 2))
        if not is_empty(other):
            straight[0] = plus(minus(straight[0], ONE_CARD[card]), ONE_CARD[first_card(other)])
            return True
    return False


cdef inline bint is_one_natural_suit(Packed move) noexcept nogil:
    return popcount(suits_of(cards_of(move))) == 1 and not wilds_in(move, level_of(move))


cdef Packed* drop_flushes(Packed* move, Packed* end, Cards dead) noexcept nogil:
    """A natural run of one suit is no straight; but a compact class may have other members."""
    while move < end and not wilds_in(move[0], level_of(move[0])):
        if is_one_natural_suit(move[0]) and not mix_suits(move, dead, dead):
            end -= 1
            memmove(move, move + 1, (end - move) * sizeof(Packed))
        else:
            move += 1
    return end


cdef Packed* append_run_group(
    Packed* out, const Holding* hand, const Source* source, Packed base
) noexcept nogil:
    cdef Packed* start = out
    cdef Run run
    cdef int suit, step
    if kind_of(base) == STRAIGHT_FLUSH:
        for suit in range(4):
            if open_run(&run, hand, base, suit):
                out = append_runs(out, hand, &run)
        return out
    open_run(&run, hand, base, 0)
    for step in range(run.length):
        run.picks[step] = source.picks[run.ranks[step]]
    out = append_runs(out, hand, &run)
    return drop_flushes(start, out, source.dead) if run.shared_suits else out


cdef Packed* append_menu(
    Packed* out, const Menu* menu, const Holding* hand, const RuleSet* rules, const Source* source
) noexcept nogil:
    cdef const Row* row
    cdef Packed base
    cdef uint32_t lanes
    cdef int i, rank
    for i in range(menu.length):
        row = &menu.rows[i]
        if row.kind == FULL_HOUSE:
            out = append_full_houses(out, hand, source, row.lanes)
            continue
        lanes = row.lanes
        while lanes:
            rank = rank_in_row(row, lowest_bit(lanes), hand.level)
            lanes &= lanes - 1
            base = header(row.kind, rank, row.size, hand.level)
            if is_run(row.kind):
                out = append_run_group(out, hand, source, base)
            elif row.kind == JOKER_BOMB:
                out[0] = plus(base, ALL_JOKERS)
                out += 1
            else:
                out = append_sets(
                    out, hand, source.picks[rank], base, wilds_for_set(hand, rules, rank, row.size)
                )
    return out


cdef inline void open_exact_source(Source* source, const Holding* hand) noexcept nogil:
    cdef int rank
    source.dead = NO_CARDS
    for rank in range(RANKS):
        source.picks[rank] = picks_at(hand, rank)
