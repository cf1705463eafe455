# What the "heuristic" player values. benchmarks/tuning fits WEIGHTS by self-play.

cdef enum:
    LEADING
    FOLLOWING
    BOMBING
    SITUATIONS

cdef enum:  # features of a move, each about 0 to CERTAIN
    ALWAYS
    GAIN  # how much cheaper the rest of the hand is to play
    PLANNED  # the move is one of the arrangement
    BREAKS_BOMB
    RISK  # that an opponent beats it in kind
    UNBEATEN  # no opponent can
    COVERED  # a higher planned move of its kind could win the lead back
    STRENGTH
    SIZE  # cards; for a bomb, its tier
    WILDS
    IS_SINGLE
    IS_PAIR
    IS_TRIPLE
    GOES_OUT_NEXT  # it holds the lead and leaves one plain move
    ONE_LOSER_LEFT  # a loser is a move at risk
    NO_LOSER_LEFT
    ONLY_BOMBS_LEFT
    LOSERS_LEFT
    UNCOVERED_LOSERS  # beyond what the bombs can buy leads for
    BOMBS_LEFT
    OWN_CARDS
    LETS_NEXT_OUT  # the next seat holds just that many cards
    LETS_PREVIOUS_OUT
    HIGH_AGAINST_SHORT  # strength, when an opponent is nearly out
    FEEDS_PARTNER  # low, and as many cards as the partner holds
    SMALL_FOR_PARTNER
    PARTNERS_KIND
    PARTNER_SHORT
    PARTNER_OUT
    OPPONENT_SHORT
    OWNER_OUT  # the owner is the opponent whose move is on the table
    OWNER_ALMOST_OUT
    OWNER_SHORT
    OWNER_HAS_FOUR  # often a bomb
    OWNER_CARDS
    LAST_TO_ACT  # the partner cannot beat it instead
    TOP_STRENGTH
    TOP_SIZE
    TOP_IS_BOMB
    UNPROVOKED  # on a lead, or over the partner
    FEATURES

cdef int WEIGHTS[FEATURES][SITUATIONS]
WEIGHTS[<int>ALWAYS][:] = [-315, -451, 668]
WEIGHTS[<int>GAIN][:] = [797, 2524, 1244]
WEIGHTS[<int>PLANNED][:] = [610, 180, 493]
WEIGHTS[<int>BREAKS_BOMB][:] = [-820, -926, -301]
WEIGHTS[<int>RISK][:] = [390, -497, 0]
WEIGHTS[<int>UNBEATEN][:] = [413, 147, 768]
WEIGHTS[<int>COVERED][:] = [758, 401, 0]
WEIGHTS[<int>STRENGTH][:] = [-620, 404, -917]
WEIGHTS[<int>SIZE][:] = [2534, 946, -1504]
WEIGHTS[<int>WILDS][:] = [-66, -77, -35]
WEIGHTS[<int>IS_SINGLE][:] = [1348, 227, 0]
WEIGHTS[<int>IS_PAIR][:] = [1279, 351, 0]
WEIGHTS[<int>IS_TRIPLE][:] = [1299, 1304, 0]
WEIGHTS[<int>GOES_OUT_NEXT][:] = [248, 411, 1599]
WEIGHTS[<int>ONE_LOSER_LEFT][:] = [903, 554, 233]
WEIGHTS[<int>NO_LOSER_LEFT][:] = [20, -75, 351]
WEIGHTS[<int>ONLY_BOMBS_LEFT][:] = [347, 859, 134]
WEIGHTS[<int>LOSERS_LEFT][:] = [47, -397, -594]
WEIGHTS[<int>UNCOVERED_LOSERS][:] = [-168, -153, -141]
WEIGHTS[<int>BOMBS_LEFT][:] = [675, 497, 1465]
WEIGHTS[<int>OWN_CARDS][:] = [264, -590, -1116]
WEIGHTS[<int>LETS_NEXT_OUT][:] = [-3517, -1405, 0]
WEIGHTS[<int>LETS_PREVIOUS_OUT][:] = [-1185, -384, 0]
WEIGHTS[<int>HIGH_AGAINST_SHORT][:] = [462, 1113, -94]
WEIGHTS[<int>FEEDS_PARTNER][:] = [1672, -77, -125]
WEIGHTS[<int>SMALL_FOR_PARTNER][:] = [-169, -1233, 0]
WEIGHTS[<int>PARTNERS_KIND][:] = [0, -338, -68]
WEIGHTS[<int>PARTNER_SHORT][:] = [-586, 37, -555]
WEIGHTS[<int>PARTNER_OUT][:] = [-994, -660, -974]
WEIGHTS[<int>OPPONENT_SHORT][:] = [-573, 254, 372]
WEIGHTS[<int>OWNER_OUT][:] = [0, 378, -592]
WEIGHTS[<int>OWNER_ALMOST_OUT][:] = [0, 2035, 2364]
WEIGHTS[<int>OWNER_SHORT][:] = [0, 240, 647]
WEIGHTS[<int>OWNER_HAS_FOUR][:] = [0, -1350, -2143]
WEIGHTS[<int>OWNER_CARDS][:] = [0, -588, -2162]
WEIGHTS[<int>LAST_TO_ACT][:] = [0, 1143, 653]
WEIGHTS[<int>TOP_STRENGTH][:] = [0, 1943, 874]
WEIGHTS[<int>TOP_SIZE][:] = [0, 946, 384]
WEIGHTS[<int>TOP_IS_BOMB][:] = [0, 0, 711]
WEIGHTS[<int>UNPROVOKED][:] = [-315, -507, -85]

# A move costs about 100 if it needs a lead of its own, and less than nothing if it wins one.
cdef Costs PLAYING_COSTS
PLAYING_COSTS.play, PLAYING_COSTS.bomb, PLAYING_COSTS.slack = -70, 60, 1
PLAYING_COSTS.sets[1].at[:] = [200, 198, 195, 191, 186, 180, 173, 165, 156, 146, 134, 120, 100, 85, 70, 25]
PLAYING_COSTS.sets[2].at[:] = [180, 177, 173, 168, 162, 155, 147, 138, 128, 116, 102, 86, 66, 45, 35, 20]
PLAYING_COSTS.sets[3].at[:] = [170, 165, 160, 154, 147, 139, 130, 120, 108, 95, 82, 68, 54, 40, 0, 0]
PLAYING_COSTS.runs[1].at[:] = [0, 0, 0, 160, 155, 149, 142, 134, 124, 112, 98, 82, 60, 0, 0, 0]
PLAYING_COSTS.runs[2].at[:] = [0, 130, 127, 124, 120, 116, 111, 105, 98, 90, 81, 71, 60, 0, 0, 0]
PLAYING_COSTS.runs[3].at[:] = [115, 113, 110, 107, 104, 100, 96, 91, 86, 80, 74, 67, 60, 0, 0, 0]
