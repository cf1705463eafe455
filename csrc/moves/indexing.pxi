# The k-th exact move by arithmetic alone, in the order that listing.pxi gives.

cdef inline Packed nth_set(const Holding* hand, Packed base, uint32_t k) noexcept nogil:
    cdef int rank = rank_of(base), size = length_of(base)
    cdef const Picks* picks = picks_at(hand, rank)
    while k >= ways(picks, size):
        k -= ways(picks, size)
        size -= 1
        base = plus(base, wilds_of(hand, 1))
    return plus(base, at_rank(rank, picks_of(picks, size)[k]))


cdef inline Packed nth_full_house(const Holding* hand, Packed base, uint32_t k) noexcept nogil:
    cdef int triple = rank_of(base), used = 0, size = 2, rank = 0
    cdef const Picks* picks = picks_at(hand, triple)
    cdef uint32_t usable[3]  # pairs, by the wilds left for them
    cdef uint32_t pairs
    usable[0] = lanes_sum(lanes_lookup(SET_WAYS[0][2], hand.shapes)) - ways(picks, 2)
    usable[1] = usable[0] - ways(picks, 1) + lanes_sum(
        lanes_lookup(SET_WAYS[0][1], lanes_and(hand.shapes, TAKES_WILDS[True]))
    )
    usable[2] = usable[1] + 1
    while k >= ways(picks, 3 - used) * usable[hand.wilds - used]:
        k -= ways(picks, 3 - used) * usable[hand.wilds - used]
        used += 1
    pairs = usable[hand.wilds - used]
    base = plus(base, at_rank(triple, picks_of(picks, 3 - used)[k // pairs]))
    k %= pairs
    if k >= usable[1]:
        return plus(base, wilds_of(hand, 2))
    if k >= usable[0]:
        k -= usable[0]
        size = 1
    while True:
        pairs = ways(picks_at(hand, rank), size) * (rank != triple)
        if k < pairs:
            break
        k -= pairs
        rank += 1
    base = plus(base, wilds_of(hand, used + 2 - size))
    return plus(base, at_rank(rank, picks_of(picks_at(hand, rank), size)[k]))


cdef uint32_t skip_flushes(const Run* run, uint32_t k) noexcept nogil:
    """Turn an index among straights into one among all runs, the one-suit ones included."""
    cdef uint32_t place
    cdef int suit, step
    for suit in range(4):
        if (run.shared_suits >> suit) & 1:
            place = 0
            for step in range(run.length - 1, -1, -1):
                place *= ways(run.picks[step], 1)
                place += popcount(run.picks[step].suits & ((1 << suit) - 1))
            k += place <= k
    return k


cdef inline bint nth_of_run(
    Packed* move, const Holding* hand, const Run* run, uint32_t* index
) noexcept nogil:
    """Find the move, or else take the run's count off the index and return false."""
    cdef uint32_t before[MAX_RUN + 1][3]  # as in append_runs
    cdef uint32_t k = index[0], block
    cdef Packed found = run.base
    cdef const Picks* picks
    cdef int used = 0, step, wanted
    before[0][0], before[0][1], before[0][2] = 1, 0, 0
    for step in range(run.length):
        picks, wanted = run.picks[step], run.wanted[step]
        before[step + 1][0] = before[step][0] * ways(picks, wanted)
        if run.spare:
            before[step + 1][1] = (
                before[step][1] * ways(picks, wanted) + before[step][0] * ways(picks, wanted - 1)
            )
            before[step + 1][2] = (
                before[step][2] * ways(picks, wanted)
                + before[step][1] * ways(picks, wanted - 1)
                + before[step][0] * ways(picks, wanted - 2)
            )
    while k >= before[run.length][used]:
        k -= before[run.length][used]
        used += 1
        if used > run.spare:
            index[0] = k
            return False
    found = plus(found, wilds_of(hand, used))
    for step in range(run.length - 1, -1, -1):
        picks, wanted = run.picks[step], run.wanted[step]
        while used and k >= before[step][used] * ways(picks, wanted):
            k -= before[step][used] * ways(picks, wanted)
            used -= 1
            wanted -= 1
        block = before[step][used]
        found = plus(found, at_rank(run.ranks[step], picks_of(picks, wanted)[k // block]))
        k %= block
    move[0] = found
    return True


cdef Packed nth_run(const Holding* hand, Packed base, uint32_t k) noexcept nogil:
    cdef Packed move = PASS_MOVE
    cdef Run run
    cdef int suit
    for suit in range(4):  # only flushes go past the first
        if open_run(&run, hand, base, suit):
            if run.shared_suits:
                k = skip_flushes(&run, k)
            if nth_of_run(&move, hand, &run, &k):
                break
    return move


cdef Packed nth_move(const Menu* menu, const Holding* hand, uint32_t k) noexcept nogil:
    """`k` must be under the menu's total."""
    cdef const Row* row = &menu.rows[0]
    cdef uint32_t lanes
    cdef Packed base
    while k >= row.total:
        k -= row.total
        row += 1
    lanes = row.lanes
    while k >= row.counts[lowest_bit(lanes)]:
        k -= row.counts[lowest_bit(lanes)]
        lanes &= lanes - 1
    base = header(row.kind, rank_in_row(row, lowest_bit(lanes), hand.level), row.size, hand.level)
    if is_run(row.kind):
        return nth_run(hand, base, k)
    if row.kind == FULL_HOUSE:
        return nth_full_house(hand, base, k)
    if row.kind == JOKER_BOMB:
        return plus(base, ALL_JOKERS)
    return nth_set(hand, base, k)


cdef inline Packed random_play(
    Holding* hand, const RuleSet* rules, Packed top, Rng* rng
) noexcept nogil:
    """A uniform choice among the exact moves and the pass.

    Every bomb beats a plain move, so until the hand changes their number is all that is needed;
    their rows are made only if the choice falls among them.
    """
    cdef Menu menu
    cdef uint32_t total, k, can_pass = not is_pass(top)
    cdef bint over_bomb = is_bomb(kind_of(top))
    start_menu(&menu, hand, rules, top)
    total = menu.total
    if hand.bombs == NOT_COUNTED or (over_bomb and hand.bombs):
        add_bombs(&menu, hand, rules, top)
        if not over_bomb:
            hand.bombs = menu.total - total
        total = menu.total
    else:
        total += hand.bombs
    if total == 0:
        return PASS_MOVE
    k = below(rng, total + can_pass)
    if k < can_pass:
        return PASS_MOVE
    k -= can_pass
    if k >= menu.total:
        add_bombs(&menu, hand, rules, top)
    return nth_move(&menu, hand, k)
