# Choosing among the native players, and playing a deal out with them.

cdef enum:  # the index of the name in PLAYERS
    RANDOM_PLAYER
    GREEDY_PLAYER
    HEURISTIC_PLAYER
    SEARCH_PLAYER

cdef struct Mind:
    Rng rng
    const volatile int* stop  # set by another thread to end a long search
    Plans plans


cdef inline void open_mind(Mind* mind, Rng rng, const volatile int* stop) noexcept nogil:
    mind.rng = rng
    mind.stop = stop
    forget_plans(&mind.plans)


cdef inline Packed choose(Table* table, int player, Mind* mind) noexcept nogil:
    if player == RANDOM_PLAYER:
        if table.phase != PHASE_PLAY:
            return random_gift(table, &mind.rng)
        return random_play(&table.hands[table.turn], &table.rules, table.top, &mind.rng)
    if player == GREEDY_PLAYER:
        return greedy_move(table)
    if player == HEURISTIC_PLAYER:
        return heuristic_move(table, &mind.plans)
    return search_move(table, &mind.plans, &mind.rng, mind.stop)


cdef int play_out(Table* table, const int8_t* players, Mind* mind) noexcept nogil:
    """Play to the end of the deal; returns the number of decisions."""
    cdef int decisions = 0
    while table.phase != PHASE_OVER:
        apply_move(table, choose(table, players[table.turn], mind))
        decisions += 1
    return decisions
