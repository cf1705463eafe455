# The loops behind guandan.batch.

cdef struct Question:
    Cards cards
    Packed top
    int level


cdef int refuse_hand(const uint8_t* counts, Py_ssize_t row) except -1:
    cdef int card, size = 0
    for card in range(CARD_IDS):
        if counts[card] > 2:
            raise CardError(
                f"hands[{row}] has {counts[card]} of {CARD_VALUES[card]}; two decks hold only two"
            )
        size += counts[card]
    raise CardError(f"a hand has at most {MAX_HAND} cards, but hands[{row}] has {size}")


@cython.final
cdef class Batch:
    """Checked copies of many positions. Threads may work on different parts at once."""

    cdef Question* questions
    cdef Py_ssize_t length
    cdef RuleSet rules
    cdef int detail

    def __cinit__(
        self,
        const uint8_t[:, ::1] hands not None,
        const uint8_t[:] levels not None,
        const uint64_t[:, :] to_beat,
        rules,
        detail,
    ):
        """`levels` and `to_beat` hold one row for all hands, or one for each."""
        cdef Py_ssize_t length = hands.shape[0], i, row
        cdef Question* question
        read_rules(&self.rules, rules)
        self.detail = read_detail(detail)
        require(hands.shape[1] == CARD_IDS and levels.shape[0] in (1, length), "matching shapes")
        if to_beat is not None:
            require(to_beat.shape[0] in (1, length) and to_beat.shape[1] == 2, "matching shapes")
        self.questions = <Question*>calloc(length + 1, sizeof(Question))
        allocated(self.questions != NULL)
        for i in range(length):
            question = &self.questions[i]
            if not read_counts(&question.cards, &hands[i, 0]) or size_of(question.cards) > MAX_HAND:
                refuse_hand(&hands[i, 0], i)
            row = min(i, levels.shape[0] - 1)
            question.level = levels[row] - 2
            if not 0 <= question.level <= ACE:
                raise GuandanError(f"levels[{row}] is {levels[row]}, but a level is from 2 to 14")
            if to_beat is not None:
                row = min(i, to_beat.shape[0] - 1)
                question.top = checked_move(to_beat[row, 0], to_beat[row, 1], "to_beat", row)
                if not could_be_top(question.top, question.level, &self.rules):
                    check_top(question.top, question.level, &self.rules, f"to_beat[{row}]")
        self.length = length

    def __dealloc__(self):
        free(self.questions)

    def __len__(self):
        return self.length

    cdef inline void open_menu(self, Menu* menu, Holding* hand, Py_ssize_t i) noexcept nogil:
        hold(hand, self.questions[i].cards, self.questions[i].level)
        make_menu(menu, hand, &self.rules, self.questions[i].top)

    def count(self, int64_t[::1] counts not None, Py_ssize_t first, Py_ssize_t stop):
        """Write the number of moves of each of these hands at its index."""
        cdef MoveList scratch = MoveList(NULL, 0, 0)
        cdef Holding hand
        cdef Menu menu
        cdef Py_ssize_t i
        cdef Packed top
        require(0 <= first <= stop <= min(self.length, counts.shape[0]), "a range of the hands")
        try:
            with nogil:
                for i in range(first, stop):
                    self.open_menu(&menu, &hand, i)
                    top = self.questions[i].top
                    if self.detail == EXACT:
                        counts[i] = menu.total + (not is_pass(top))
                    else:
                        scratch.length = 0
                        allocated(push_menu(&scratch, &menu, &hand, &self.rules, top, self.detail))
                        counts[i] = scratch.length
        finally:
            free(scratch.moves)

    def write(self, uint64_t[:, ::1] moves not None, Py_ssize_t first, Py_ssize_t stop):
        """List these hands' moves into an array of just their number."""
        cdef MoveList scratch = MoveList(NULL, 0, 0)
        cdef Holding hand
        cdef Menu menu
        cdef Py_ssize_t i
        cdef Packed top
        require(0 <= first <= stop <= self.length and moves.shape[1] == 2, "a range of the hands")
        if moves.shape[0] == 0:
            return
        cdef Packed* out = <Packed*>&moves[0, 0]
        cdef Packed* end = out + moves.shape[0]
        try:
            with nogil:
                for i in range(first, stop):
                    self.open_menu(&menu, &hand, i)
                    top = self.questions[i].top
                    if room_for(&menu, self.detail) <= end - out:
                        out = write_plays(out, &menu, &hand, &self.rules, top, self.detail)
                        continue
                    scratch.length = 0  # the lister's slack would pass the end
                    allocated(push_menu(&scratch, &menu, &hand, &self.rules, top, self.detail))
                    scratch.length = min(scratch.length, <Py_ssize_t>(end - out))
                    memcpy(out, scratch.moves, scratch.length * sizeof(Packed))
                    out += scratch.length
        finally:
            free(scratch.moves)


def deal_hands(uint8_t[:, :, ::1] hands not None, uint64_t seed, uint64_t first):
    cdef Shuffle shuffled
    cdef Py_ssize_t i
    cdef int seat
    require(hands.shape[1] == 4 and hands.shape[2] == CARD_IDS, "uint8[n, 4, 54]")
    with nogil:
        for i in range(hands.shape[0]):
            shuffle_deck(&shuffled, seed, first + i, 0)
            for seat in range(4):
                write_counts(&hands[i, seat, 0], shuffled.hands[seat])


cdef inline Packed packed_row(const uint64_t[:, ::1] moves, Py_ssize_t row) except * nogil:
    cdef Packed move = Cards(moves[row, 0], moves[row, 1])
    if not is_well_formed(move):
        with gil:
            checked_move(move.lo, move.hi, "moves", row)
    return move


def decode_moves(
    const uint64_t[:, ::1] moves not None,
    uint8_t[::1] kinds not None,
    uint8_t[::1] ranks not None,
    uint8_t[:, ::1] counts not None,
):
    cdef Py_ssize_t length = moves.shape[0], i
    cdef Packed move
    require(
        kinds.shape[0] == ranks.shape[0] == counts.shape[0] == length
        and moves.shape[1] == 2 and counts.shape[1] == CARD_IDS,
        "matching shapes",
    )
    with nogil:
        for i in range(length):
            move = packed_row(moves, i)
            kinds[i] = kind_of(move)
            ranks[i] = rank_of(move) + 2
            write_counts(&counts[i, 0], cards_of(move))
