# Shuffling. A seed must deal the same cards in every release, so the draws here may not change.

cdef enum:
    ANY_LEVEL = -1

cdef struct Shuffle:
    Cards hands[4]
    int face_up  # the card turned over in a first deal
    int leader  # the seat that drew it
    int level  # for those who want one drawn

cdef uint8_t SORTED_DECK[DECK_SIZE]


cdef inline void shuffle_deck(
    Shuffle* result, uint64_t seed, uint64_t game, uint64_t deal
) noexcept nogil:
    cdef Rng rng = stream(seed, game, deal, FOR_DEALING)
    cdef uint8_t deck[DECK_SIZE]
    cdef Cards hand, rest = DECK
    cdef int seat, place
    memcpy(deck, SORTED_DECK, DECK_SIZE)
    shuffle_front(&rng, deck, DECK_SIZE, 3 * DEALT_SIZE)
    for seat in range(3):
        hand = NO_CARDS
        for place in range(seat * DEALT_SIZE, (seat + 1) * DEALT_SIZE):
            hand = plus(hand, ONE_CARD[deck[place]])
        result.hands[seat] = hand
        rest = minus(rest, hand)
    result.hands[3] = rest
    place = below(&rng, DECK_SIZE)
    result.face_up = deck[place]
    result.leader = place // DEALT_SIZE
    result.level = below(&rng, SUITED_RANKS)


cdef int deal_table(
    Table* table, const RuleSet* rules, int level, const int8_t* last_order,
    uint64_t seed, uint64_t game, uint64_t deal,
) noexcept nogil:
    """Start a deal. Returns the face-up card, or NO_CARD if `last_order` is given."""
    cdef Shuffle shuffled
    cdef int seat
    shuffle_deck(&shuffled, seed, game, deal)
    clear_table(table, rules, shuffled.level if level == ANY_LEVEL else level)
    for seat in range(4):
        hold(&table.hands[seat], shuffled.hands[seat], table.level)
    if last_order != NULL:
        open_exchange(table, last_order, False)
        return NO_CARD
    table.turn = shuffled.leader
    return shuffled.face_up


cdef void init_deck() noexcept nogil:
    cdef int place
    for place in range(DECK_SIZE):
        SORTED_DECK[place] = place % CARD_IDS


init_deck()
