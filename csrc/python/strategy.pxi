# Native players and searches for the Python layer.

cdef int NEVER_STOP = 0


@cython.final
cdef class Chooser:
    """The random stream that native players share in one deal of a simulation."""

    cdef Rng rng

    def __cinit__(self, uint64_t seed, uint64_t game, uint64_t deal):
        self.rng = stream(seed, game, deal, FOR_PLAYING)

    @property
    def state(self):
        return self.rng.state

    @state.setter
    def state(self, uint64_t state):
        self.rng.state = state

    def choose(self, Game game not None, player, /):
        cdef int checked = read_player(player)
        cdef Table table = game.table
        cdef Packed move
        cdef Mind mind
        require(game.can_act(), "a seat that is on turn")
        open_mind(&mind, self.rng, &NEVER_STOP)
        with nogil:
            move = choose(&table, checked, &mind)
        self.rng = mind.rng
        return wrap_move(move)


def arrange(cards, level, rules, /):
    cdef Holding hand
    cdef RuleSet rule_set
    cdef Plan plan
    hold(&hand, read_hand(cards), read_level(level))
    read_rules(&rule_set, rules)
    with nogil:
        make_plan(&plan, &hand, &rule_set, &FEWEST_PLAYS)
    return sorted(wrap_moves(plan.moves, plan.length), key=listing_order)


cdef tuple listing_order(Move move):
    return kind_of(move.packed), length_of(move.packed), strength_of(move.packed)


def can_beat(cards, move, rules, /):
    """Whether some of these cards, which may be more than a hand, beat a play."""
    cdef Packed top = read_move(move, "move")
    cdef Holding pool
    cdef RuleSet rule_set
    read_rules(&rule_set, rules)
    if not is_play(kind_of(top)):
        return False
    check_top(top, level_of(top), &rule_set, "move")
    hold(&pool, read_cards(cards), level_of(top))
    return pool_can_beat(&pool, &rule_set, top)


def possible_bombs(cards, level, rules, /):
    """A move for each rank and size of bomb, and each flush, that these cards could make."""
    cdef Packed found[PLAY_ACTIONS]
    cdef Holding pool
    cdef RuleSet rule_set
    read_rules(&rule_set, rules)
    hold(&pool, read_cards(cards), read_level(level))
    return wrap_moves(found, list_possible_bombs(found, &pool, &rule_set))


@cython.final
cdef class Endgame:
    """One solution of one position, which another thread may cut short."""

    cdef Table table
    cdef volatile int stopped

    def __cinit__(self, Game game not None):
        game.require_open_hands()
        require(game.can_act(), "a deal that is not over")
        self.table = game.table

    def stop(self):
        self.stopped = True

    def solve(self, int64_t max_nodes):
        """(points, move, exact, nodes)."""
        cdef Solver solver
        cdef Solution solution
        try:
            allocated(open_solver(&solver, &self.table, max_nodes, &self.stopped))
            with nogil:
                solution = solve_or_estimate(&solver, &self.table)
            allocated(not solver.out_of_memory)
        finally:
            close_solver(&solver)
        return solution.points, wrap_move(solution.move), solution.exact, solver.nodes
