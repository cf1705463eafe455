# A move is its cards plus a header in the spare high bits, so moves are built by addition.
#
#   second word   63-62   61-57   56-52   51-48   47-44   43-0
#                 zero    size    rank    kind    level   cards
#
# The header holds ranks as users see them, from 2. A pass is all zeros.

ctypedef Cards Packed

cdef enum:
    KIND_PASS
    SINGLE
    PAIR
    TRIPLE
    FULL_HOUSE
    STRAIGHT
    PAIR_RUN
    PLATE
    BOMB
    STRAIGHT_FLUSH
    JOKER_BOMB
    TRIBUTE
    RETURN

cdef enum:
    MIN_BOMB = 4
    MAX_BOMB = 10
    MAX_RUN = 13  # ranks

cdef extern from *:
    """
    static const Cards PASS_MOVE = {0, 0};
    /* By kind: a run's cards of each rank, and the ranks of its shortest form. */
    static const uint8_t RUN_WIDTH[16] = {0, 0, 0, 0, 0, 1, 2, 3, 0, 1};
    static const uint8_t SHORTEST_RUN[16] = {0, 0, 0, 0, 0, 5, 3, 2, 0, 5};
    """
    const Packed PASS_MOVE
    const uint8_t RUN_WIDTH[16]
    const uint8_t SHORTEST_RUN[16]


cdef inline Packed header(int kind, int rank, int size, int level) noexcept nogil:
    return Cards(0, <uint64_t>(level + 2 + (kind << 4) + ((rank + 2) << 8) + (size << 13)) << 44)


cdef inline Packed make_move(int kind, int rank, Cards cards, int level) noexcept nogil:
    return plus(cards, header(kind, rank, size_of(cards), level))


cdef inline Cards cards_of(Packed move) noexcept nogil:
    return Cards(move.lo, move.hi & HIGH_CARD_BITS)


cdef inline int level_of(Packed move) noexcept nogil:
    return <int>((move.hi >> 44) & 15) - 2


cdef inline int kind_of(Packed move) noexcept nogil:
    return (move.hi >> 48) & 15


cdef inline int rank_of(Packed move) noexcept nogil:
    return <int>((move.hi >> 52) & 31) - 2


cdef inline int length_of(Packed move) noexcept nogil:
    return (move.hi >> 57) & 31


cdef inline bint is_pass(Packed move) noexcept nogil:
    return move.hi == 0


cdef inline bint is_run(int kind) noexcept nogil:
    return RUN_WIDTH[kind] != 0


cdef inline bint is_bomb(int kind) noexcept nogil:
    return BOMB <= kind <= JOKER_BOMB


cdef inline bint is_play(int kind) noexcept nogil:
    return SINGLE <= kind <= JOKER_BOMB


cdef inline int run_length(int kind, int size) noexcept nogil:
    """The ranks in a run of `size` cards."""
    return 2 if kind == PLATE else size >> (kind == PAIR_RUN)


cdef inline int longest_run(int kind, const RuleSet* rules) noexcept nogil:
    return MAX_RUN if rules.long_runs and kind != PLATE else SHORTEST_RUN[kind]


cdef inline int lowest_in_run(int kind, const RuleSet* rules) noexcept nogil:
    if kind == STRAIGHT_FLUSH:
        return rules.flush_low
    return rules.plate_low if kind == PLATE else rules.run_low


cdef inline int run_rank(int top, int length, int step) noexcept nogil:
    """The rank `step` places up from the bottom of a run."""
    cdef int rank = top - length + 1 + step
    return ACE if rank == LOW_ACE else rank


cdef inline int strength_of(Packed move) noexcept nogil:
    """What orders plays of one kind and size: the top rank of a run, else the height."""
    cdef int rank = rank_of(move)
    return rank if is_run(kind_of(move)) else height_of(rank, level_of(move))


cdef inline int bomb_tier(int kind, int size) noexcept nogil:
    """Bombs go by tier, then by strength. A flush lies between its size and the next."""
    return 2 * MAX_RUN + 2 if kind == JOKER_BOMB else 2 * size + (kind == STRAIGHT_FLUSH)


cdef inline int power_of(Packed move) noexcept nogil:
    """Of two plays that can meet, the one with more power wins."""
    cdef int kind = kind_of(move)
    return strength_of(move) + (HEIGHTS * bomb_tier(kind, length_of(move)) if is_bomb(kind) else 0)


cdef inline bint beats(Packed move, Packed other) noexcept nogil:
    cdef int kind = kind_of(move)
    if not is_play(kind) or not is_play(kind_of(other)):
        return False
    if not is_bomb(kind) and (kind != kind_of(other) or length_of(move) != length_of(other)):
        return False
    return power_of(move) > power_of(other)


cdef inline int wild_pair_rank(int triple, int level) noexcept nogil:
    """What two wilds count as when they are the pair of a full house."""
    return level if triple != level else <int>(level == 0)


cdef inline int pair_rank_of(Packed house) noexcept nogil:
    cdef int level = level_of(house)
    cdef Cards pair = without(naturals_in(cards_of(house), level), RANK_CARDS[rank_of(house)])
    if is_empty(pair):
        return wild_pair_rank(rank_of(house), level)
    return rank_of_card(first_card(pair))


cdef inline int suit_of_flush(Packed flush) noexcept nogil:
    return first_card(naturals_in(cards_of(flush), level_of(flush))) & 3


cdef int lay_out(Packed move, uint8_t* cards, uint8_t* ranks) noexcept nogil:
    """Write a move's cards as they lie on the table, with the rank that each counts as."""
    cdef int kind = kind_of(move), size = length_of(move), level = level_of(move), i
    cdef Cards left = cards_of(move), natural
    for i in range(size):
        if is_run(kind):
            ranks[i] = run_rank(rank_of(move), run_length(kind, size), i // RUN_WIDTH[kind])
        elif kind == FULL_HOUSE and i >= 3:
            ranks[i] = pair_rank_of(move)
        else:
            ranks[i] = SMALL_JOKER if kind == JOKER_BOMB and i < 2 else rank_of(move)
        natural = of_rank(naturals_in(left, level), ranks[i])
        cards[i] = wild_card(level) if is_empty(natural) else first_card(natural)
        left = minus(left, ONE_CARD[cards[i]])
    return size
