# The ways to pick cards of one rank, looked up by the rank's byte.

cdef struct Picks:
    uint8_t size  # cards in the byte
    uint8_t suits  # a bit a suit
    uint8_t counts[MAX_BOMB + 3]  # by size, from -2: wilds may outnumber the cards wanted
    uint8_t first[MAX_BOMB + 1]  # by size: where its picks start
    uint8_t picks[102]  # 81 at most; the rest lets loops read ahead and pads to 128 bytes

cdef Picks PICKS[256]


cdef inline uint32_t ways(const Picks* picks, int size) noexcept nogil:
    return picks.counts[size + 2]


cdef inline const uint8_t* picks_of(const Picks* picks, int size) noexcept nogil:
    return &picks.picks[picks.first[size]]


cdef inline uint8_t first_pick(uint8_t byte, int size) noexcept nogil:
    return picks_of(&PICKS[byte], size)[0]


cdef inline uint8_t suit_bits(int suit) noexcept nogil:
    return 3 << (2 * suit)


cdef void init_picks() noexcept nogil:
    cdef uint8_t valid[81]
    cdef uint8_t filled[MAX_BOMB + 1]
    cdef Picks* entry
    cdef int count = 0, byte, whole, part, size
    for byte in range(256):
        if byte & (byte >> 1) & 0x55 == 0:
            valid[count] = byte
            count += 1
            PICKS[byte].size = size_of(Cards(byte, 0))
            PICKS[byte].suits = suits_of(Cards(byte, 0))
    for whole in range(count):
        entry = &PICKS[valid[whole]]
        for part in range(whole + 1):
            if contains(Cards(valid[whole], 0), Cards(valid[part], 0)):
                entry.counts[PICKS[valid[part]].size + 2] += 1
        for size in range(MAX_BOMB):
            entry.first[size + 1] = entry.first[size] + ways(entry, size)
        memcpy(filled, entry.first, sizeof(filled))
        for part in range(whole + 1):
            if contains(Cards(valid[whole], 0), Cards(valid[part], 0)):
                size = PICKS[valid[part]].size
                entry.picks[filled[size]] = valid[part]
                filled[size] += 1


init_picks()
