# A *split* of a hand, and its cost.
#
# A split is some runs, and the cards that they leave as sets. Suits matter only to the runs, so the
# sets are just counts by height, in which a spare wild counts as the rank that it joins.

cdef enum:
    MAX_RUNS = MAX_HAND // 5

cdef struct Costs:
    int play  # for every move
    int bomb  # taken off again for a bomb of any kind
    int wild_in_set
    int wild_in_bomb
    int slack  # splits that must have more moves than the best so far plus this are not tried
    bint thorough  # else bombs are never cut up, and runs that look bad are not followed up
    Lanes sets[4]  # [size], by height: added for a single, a lone pair, a triple or its house
    Lanes runs[4]  # [width], by top rank

cdef struct Run:
    uint64_t needs  # 16 bits of ranks for each card of the width; for a flush, for its suit
    uint8_t kind
    uint8_t top
    uint8_t length
    uint8_t suit

cdef struct Sets:
    Lanes triples  # how many of each height
    Lanes pairs
    Lanes rest  # cards left over: none, a single or a bomb

cdef struct Price:
    int cost
    int plays
    int bombs
    int houses

cdef struct Split:
    Sets sets
    Run runs[MAX_RUNS]
    int run_count
    Price price

cdef Lanes IS_COUNT[16]  # [n]: 1 in lane n
cdef Lanes SINGLE_OR_BOMB  # by count: itself unless it is a pair or a triple
cdef Lanes UNDER_BOMB  # by count: all ones under four


cdef inline Sets plain_sets(Lanes counts) noexcept nogil:
    return Sets(
        lanes_lookup(IS_COUNT[3], counts),
        lanes_lookup(IS_COUNT[2], counts),
        lanes_lookup(SINGLE_OR_BOMB, counts),
    )


cdef int most_houses(const Sets* sets) noexcept nogil:
    """A triple takes a pair of any height but its own."""
    cdef int triples = lanes_sum(sets.triples), pairs = lanes_sum(sets.pairs), crowd = 0, height
    for height in range(HEIGHTS):
        crowd = max(crowd, sets.triples.at[height] + sets.pairs.at[height])
    return min(triples, pairs, triples + pairs - crowd)


cdef inline int cost_where(Lanes costs, Lanes ones) noexcept nogil:
    return lanes_sum(lanes_and(costs, lanes_subtract(lanes_filled(0), ones)))


cdef inline Price price_sets(const Sets* sets, int houses, const Costs* costs) noexcept nogil:
    """The lowest pairs go into at most `houses` full houses."""
    cdef Lanes singles = lanes_lookup(IS_COUNT[1], sets.rest)
    cdef uint32_t pairs = lanes_at_least(sets.pairs, 1)
    cdef int bombs = popcount(lanes_at_least(sets.rest, MIN_BOMB)), made = 0, saved
    cdef int plays = lanes_sum(lanes_add(lanes_add(sets.triples, sets.pairs), singles)) + bombs
    cdef int cost = (
        cost_where(costs.sets[1], singles)
        + cost_where(costs.sets[2], lanes_lookup(IS_COUNT[1], sets.pairs))
        + cost_where(costs.sets[3], lanes_lookup(IS_COUNT[1], sets.triples))
    )
    while made < houses:
        saved = costs.sets[2].at[lowest_bit(pairs)] if pairs else 0
        if saved + costs.play < 0:
            break  # a pair this high is worth more alone
        cost -= saved
        pairs &= pairs - 1
        made += 1
    plays -= made
    return Price(cost + plays * costs.play - bombs * costs.bomb, plays, bombs, made)


cdef inline int cost_of(int kind, int strength, const Costs* costs) noexcept nogil:
    if is_bomb(kind):
        return costs.play - costs.bomb + (ACE - strength if kind == STRAIGHT_FLUSH else 0)
    if is_run(kind):
        return costs.play + costs.runs[RUN_WIDTH[kind]].at[strength]
    return costs.play + costs.sets[min(kind, <int>TRIPLE)].at[strength]


cdef void init_splits() noexcept nogil:
    cdef int count
    for count in range(16):
        SINGLE_OR_BOMB.at[count] = 0 if 2 <= count <= 3 else count
        IS_COUNT[count].at[count] = 1
        UNDER_BOMB.at[count] = 255 * (count < MIN_BOMB)


init_splits()
