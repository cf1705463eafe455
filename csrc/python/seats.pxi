# Seats between Python and a Table: reading who holds what, and reporting who is where.

cdef object seat_or_none(int seat):
    return None if seat == NOBODY else seat


cdef tuple seat_tuple(const int8_t* seats, int count):
    return tuple([seats[i] for i in range(count)])


cdef int seat_hands(Table* table, tuple hands) except -1:
    """Each of four hands is cards, or the size of a hidden hand. `played` must be set."""
    cdef Cards left = DECK, cards
    cdef int seat
    for seat in range(4):
        left = minus(left, table.played[seat])
    for seat in range(4):
        if type(hands[seat]) is int:
            hold_hidden(
                &table.hands[seat], read_bounded(hands[seat], "hand size", 0, MAX_HAND), table.level
            )
            continue
        cards = read_hand(hands[seat])
        if not contains(left, cards):
            extra = CARD_VALUES[first_card(without(cards, left))]
            raise CardError(f"seat {seat}'s hand brings a third {extra}; two decks hold only two")
        left = minus(left, cards)
        hold(&table.hands[seat], cards, table.level)
    return 0


cdef int seat_finishers(Table* table, finish_order) except -1:
    cdef int8_t order[4]
    cdef int count = read_seats(order, finish_order, "finish_order", False), place, seat
    for place in range(count):
        if table.hands[order[place]].size:
            raise GuandanError(f"seat {order[place]} is in finish_order but still holds cards")
        go_out(table, order[place])
        if table.phase == PHASE_OVER:
            raise GuandanError(f"with finish_order {quote(finish_order)} the deal is already over")
    for seat in range(4):
        if holds_cards(table, seat) and table.hands[seat].size == 0:
            raise GuandanError(f"seat {seat} holds no cards but is not in finish_order")
    return 0
