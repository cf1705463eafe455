# Choosing among the native players, and playing a deal out with them.

cdef enum:  # the index of the name in PLAYERS
    RANDOM_PLAYER
    GREEDY_PLAYER
    HEURISTIC_PLAYER
    SEARCH_PLAYER

cdef struct Mind:
    Rng rng
    const volatile int* stop


cdef inline void open_mind(Mind* mind, Rng rng, const volatile int* stop) noexcept nogil:
    mind.rng = rng
    mind.stop = stop


cdef inline Packed choose(Table* table, int player, Mind* mind) noexcept nogil:
    if player == RANDOM_PLAYER:
        if table.phase != PHASE_PLAY:
            return random_gift(table, &mind.rng)
        return random_play(&table.hands[table.turn], &table.rules, table.top, &mind.rng)
    return greedy_move(table)


cdef int play_out(Table* table, const int8_t* players, Mind* mind) noexcept nogil:
    """Play to the end of the deal; returns the number of decisions."""
    cdef int decisions = 0
    while table.phase != PHASE_OVER:
        apply_move(table, choose(table, players[table.turn], mind))
        decisions += 1
    return decisions
