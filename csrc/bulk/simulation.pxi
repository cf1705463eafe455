# The loops behind simulate, simulate_matches and search.rollouts.

@cython.final
cdef class Simulation:
    """Native players at numbered games. Threads may work on different games at once."""

    cdef Table origin  # where rollouts start
    cdef bint has_origin
    cdef RuleSet rules
    cdef int level
    cdef uint64_t seed
    cdef int8_t players[4]
    cdef volatile int stopped

    def __cinit__(self, tuple players not None, level, rules, uint64_t seed, Game origin):
        cdef int seat
        require(len(players) == 4, "four players")
        for seat in range(4):
            self.players[seat] = read_player(players[seat])
        self.level = ANY_LEVEL if level is None else read_level(level)
        self.seed = seed
        read_rules(&self.rules, rules)
        if origin is not None:
            origin.require_open_hands()
            self.origin = origin.table
            self.has_origin = True

    def stop(self):
        """Make every running call return soon, leaving its results unfinished."""
        self.stopped = True

    cdef inline int play(self, Table* table, uint64_t game, uint64_t deal) noexcept nogil:
        cdef Mind mind
        open_mind(&mind, stream(self.seed, game, deal, FOR_PLAYING), &self.stopped)
        return play_out(table, self.players, &mind)

    def play_deals(
        self,
        uint64_t first,
        int8_t[:, ::1] orders not None,
        int8_t[::1] points not None,
        int32_t[::1] decisions not None,
    ):
        cdef Py_ssize_t length = orders.shape[0], i
        cdef Table table
        require(points.shape[0] == decisions.shape[0] == length, "matching shapes")
        require(orders.shape[1] == 4, "four places a deal")
        with nogil:
            for i in range(length):
                if self.stopped:
                    break
                if self.has_origin:
                    table = self.origin
                else:
                    deal_table(&table, &self.rules, self.level, NULL, self.seed, first + i, 0)
                decisions[i] = self.play(&table, first + i, 0)
                points[i] = points_for(table.order, &table.rules)
                memcpy(&orders[i, 0], table.order, 4)

    def play_matches(
        self,
        uint64_t first,
        int32_t max_deals,
        int8_t[::1] winners not None,
        int32_t[::1] deal_counts not None,
    ):
        cdef Standing standing
        cdef Table table
        cdef Py_ssize_t i
        cdef int32_t played
        require(winners.shape[0] == deal_counts.shape[0], "matching shapes")
        with nogil:
            for i in range(winners.shape[0]):
                standing = opening_standing()
                deal_table(&table, &self.rules, 0, NULL, self.seed, first + i, 0)
                played = 0
                while played < max_deals and not self.stopped:
                    self.play(&table, first + i, played)
                    played += 1
                    if not deal_next(&table, &standing, self.seed, first + i, played):
                        break
                winners[i] = standing.winner
                deal_counts[i] = played
