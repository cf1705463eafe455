# The "search" player. It tries the heuristic's best few moves in many imagined deals, all moves in
# the same deals, and finishes each with the solver or the heuristic. Its budget is counted in work,
# not time, so a seed repeats.

cdef enum:
    SEARCH_WORK = 650_000  # in the units of heuristic_play_out
    SEARCH_WIDTH = 6
    MOST_SAMPLES = 600
    SOLVED_CARDS = 10  # in all hands together
    WORK_PER_NODE = 2

cdef struct Option:
    Packed move
    int rating
    int total  # points for the player's team, over the samples
    int64_t spread  # the sum of squared differences from the first option


cdef int best_options(Option* options, const Table* table, Plans* plans) noexcept nogil:
    """The heuristic's own choice first."""
    cdef Packed moves[PLAY_ACTIONS]
    cdef Outlook outlook
    cdef int count = list_options(moves, table, plans), kept = 0, rating, i, place
    if count == 0 or length_of(moves[0]) == table.hands[table.turn].size:
        return 0
    look_ahead(&outlook, table, plan_for(table, plans))
    if not is_pass(table.top):
        options[0] = Option(PASS_MOVE, 0, 0, 0)
        kept = 1
    for i in range(count):
        rating, place = rate(&outlook, moves[i]), kept
        while place and options[place - 1].rating < rating:
            options[place] = options[place - 1]
            place -= 1
        options[place] = Option(moves[i], rating, 0, 0)
        kept = min(kept + 1, <int>SEARCH_WIDTH)
    return kept


cdef int finish_sample(Table* table, Plans* plans, Solver* solver, int* work) noexcept nogil:
    cdef int lowest, highest
    cdef Packed move
    if solver.entries != NULL and table.phase != PHASE_OVER:
        solver.nodes = 0
        if narrow(solver, table, &lowest, &highest, &move):
            work[0] += WORK_PER_NODE * solver.nodes
            return lowest
        work[0] += WORK_PER_NODE * solver.nodes
    work[0] += heuristic_play_out(table, plans)
    return points_for(table.order, &table.rules)


cdef inline bint is_clearly_better(const Option* option, const Option* first) noexcept nogil:
    """By a standard error or more, since the heuristic's choice is more often right than not."""
    cdef int64_t lead = option.total - first.total
    return lead > 0 and lead * lead >= option.spread


cdef Packed search_move(
    const Table* table, Plans* plans, Rng* rng, const volatile int* stop
) noexcept nogil:
    cdef Option options[SEARCH_WIDTH + 1]
    cdef int count = best_options(options, table, plans) if table.phase == PHASE_PLAY else 0
    cdef int sign = -1 if table.turn & 1 else 1
    cdef int work = 0, samples = 0, best = 0, first = 0, points, i
    cdef Table imagined, trial
    cdef Plans trial_plans
    cdef Solver solver
    if count < 2:
        return heuristic_move(table, plans)
    forget_plans(&trial_plans)
    memset(&solver, 0, sizeof(Solver))
    if cards_in_play(table) <= SOLVED_CARDS:
        open_solver(&solver, table, SEARCH_WORK, stop)
    while work < SEARCH_WORK and samples < MOST_SAMPLES and not stop[0]:
        imagined = table[0]
        if not imagine(&imagined, table.turn, rng):
            break
        samples += 1
        for i in range(count):
            trial = imagined
            apply_move(&trial, options[i].move)
            points = sign * finish_sample(&trial, &trial_plans, &solver, &work)
            first = points if i == 0 else first
            options[i].total += points
            options[i].spread += (points - first) * (points - first)
    close_solver(&solver)
    for i in range(1, count):
        if options[i].total > options[best].total and is_clearly_better(&options[i], &options[0]):
            best = i
    return options[best].move
