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
