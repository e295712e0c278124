# pragma version ==0.4.3
"""
@title How Prudent Pot is stored
@license MIT
@dev Each struct is one word. Saving one asserts that each field is within the width noted beside it.
     Pots count from 0 here, and a set of pots has one bit for each.
"""


struct Table:
    round: uint256  # 32 bits; 0 for a table that does not exist
    end: uint256  # 36; 0 once the last round is settled
    opening: uint256  # 40: what each pot started the round with
    duration: uint256  # 25
    extend: uint256  # 25
    winning_fee: uint256  # 4
    reallocation_fee: uint256  # 6
    bid_floor: uint256  # 33
    bid_cap: uint256  # 41
    max_pots: uint256  # 3
    max_reallocations: uint256  # 8
    fair_play: bool
    sealed: bool
    has_guests: bool


struct Felt:
    pots: uint256[5]  # 42 each
    pool: uint256  # 46


struct Seat:
    stakes: uint256[5]  # 42 each
    allocated: uint256  # 5: the set of pots
    reallocations: uint256  # 8
    round: uint256  # 32


struct Result:
    pots: uint256[5]  # 42 each
    unclaimed: uint256  # 5: the set of winning pots that still owe a share
    opening: uint256  # 40


# What has been claimed of a pot that several players share.
struct Claimed:
    stakes: uint256  # 128
    chips: uint256  # 128


struct Till:
    treasury: address  # 160; none if the fees go to the pool
    start: uint256  # 32: under fair play, the low bits of the time at which this round started
    has_an_ending: bool
    fees: uint256  # 63: 2**25 rounds of a tenth of all that a table holds


# Only a table that starts later, or does not go on for ever, has one.
struct Ending:
    creator: address  # 160
    last_round: uint256  # 32; 0 for none yet
    may_stop: bool


tables: HashMap[uint256, uint256]
felts: HashMap[uint256, uint256]
tills: HashMap[uint256, uint256]
endings: HashMap[uint256, uint256]
results: HashMap[uint256, HashMap[uint256, uint256]]
claims: HashMap[uint256, HashMap[uint256, uint256[5]]]
seats: HashMap[uint256, HashMap[address, HashMap[uint256, uint256]]]

# A player's latest seat is filed under this round and used again, since a new word costs 17,100
# more gas than a changed one. Only a seat with winnings still to claim moves to its own round.
LATEST: constant(uint256) = 0
TOTAL: constant(uint256) = 2**42 - 1


@internal
@view
def table(id: uint256) -> Table:
    word: uint256 = self.tables[id]
    return Table(
        round=word & (2**32 - 1),
        end=word >> 32 & (2**36 - 1),
        opening=word >> 68 & (2**40 - 1),
        duration=word >> 108 & (2**25 - 1),
        extend=word >> 133 & (2**25 - 1),
        winning_fee=word >> 158 & (2**4 - 1),
        reallocation_fee=word >> 162 & (2**6 - 1),
        bid_floor=word >> 168 & (2**33 - 1),
        bid_cap=word >> 201 & (2**41 - 1),
        max_pots=word >> 242 & (2**3 - 1),
        max_reallocations=word >> 245 & (2**8 - 1),
        fair_play=word >> 253 & 1 != 0,
        sealed=word >> 254 & 1 != 0,
        has_guests=word >> 255 != 0,
    )


@internal
@view
def winning_fee(id: uint256) -> uint256:
    return self.tables[id] >> 158 & (2**4 - 1)


@internal
@view
def is_sealed(id: uint256) -> bool:
    return self.tables[id] >> 254 & 1 != 0


@internal
def save_table(id: uint256, it: Table):
    assert (
        it.max_pots >> 3
        | it.winning_fee >> 4
        | it.reallocation_fee >> 6
        | it.max_reallocations >> 8
        | (it.duration | it.extend) >> 25
        | it.round >> 32
        | it.bid_floor >> 33
        | it.end >> 36
        | it.opening >> 40
        | it.bid_cap >> 41
    ) == 0
    self.tables[id] = (
        it.round
        | it.end << 32
        | it.opening << 68
        | it.duration << 108
        | it.extend << 133
        | it.winning_fee << 158
        | it.reallocation_fee << 162
        | it.bid_floor << 168
        | it.bid_cap << 201
        | it.max_pots << 242
        | it.max_reallocations << 245
        | convert(it.fair_play, uint256) << 253
        | convert(it.sealed, uint256) << 254
        | convert(it.has_guests, uint256) << 255
    )


@internal
@view
def felt(id: uint256) -> Felt:
    word: uint256 = self.felts[id]
    return Felt(pots=self._five(word), pool=word >> 210)


@internal
def save_felt(id: uint256, it: Felt):
    assert (it.pots[0] | it.pots[1] | it.pots[2] | it.pots[3] | it.pots[4]) >> 42 | it.pool >> 46 == 0
    self.felts[id] = self._packed(it.pots) | it.pool << 210


@internal
def save_even_felt(id: uint256, each: uint256, pool: uint256):
    assert each >> 42 | pool >> 46 == 0
    self.felts[id] = each | each << 42 | each << 84 | each << 126 | each << 168 | pool << 210


@internal
@view
def seat(id: uint256, player: address, round: uint256) -> Seat:
    word: uint256 = self.seats[id][player][round]
    return Seat(
        stakes=self._five(word),
        allocated=word >> 210 & 31,
        reallocations=word >> 215 & 255,
        round=word >> 223,
    )


@internal
def save_seat(id: uint256, player: address, round: uint256, it: Seat):
    assert (
        it.allocated >> 5
        | it.reallocations >> 8
        | it.round >> 32
        | (it.stakes[0] | it.stakes[1] | it.stakes[2] | it.stakes[3] | it.stakes[4]) >> 42
    ) == 0
    self.seats[id][player][round] = (
        self._packed(it.stakes) | it.allocated << 210 | it.reallocations << 215 | it.round << 223
    )


@internal
@view
def result(id: uint256, round: uint256) -> Result:
    word: uint256 = self.results[id][round]
    return Result(pots=self._five(word), unclaimed=word >> 210 & 31, opening=word >> 215)


@internal
def save_result(id: uint256, round: uint256, it: Result):
    assert (
        it.unclaimed >> 5
        | it.opening >> 40
        | (it.pots[0] | it.pots[1] | it.pots[2] | it.pots[3] | it.pots[4]) >> 42
    ) == 0
    word: uint256 = self._packed(it.pots) | it.unclaimed << 210 | it.opening << 215
    self.results[id][round] = word if it.unclaimed != 0 else 0


@internal
@view
def claimed(id: uint256, round: uint256, pot: uint256) -> Claimed:
    word: uint256 = self.claims[id][round][pot]
    return Claimed(stakes=word & (2**128 - 1), chips=word >> 128)


@internal
def save_claimed(id: uint256, round: uint256, pot: uint256, it: Claimed):
    assert (it.stakes | it.chips) >> 128 == 0
    self.claims[id][round][pot] = it.stakes | it.chips << 128


@internal
@view
def till(id: uint256) -> Till:
    word: uint256 = self.tills[id]
    return Till(
        treasury=convert(word & (2**160 - 1), address),
        start=word >> 160 & (2**32 - 1),
        has_an_ending=word >> 192 & 1 != 0,
        fees=word >> 193,
    )


@internal
def save_till(id: uint256, it: Till):
    assert it.start >> 32 | it.fees >> 63 == 0
    self.tills[id] = (
        convert(it.treasury, uint256)
        | it.start << 160
        | convert(it.has_an_ending, uint256) << 192
        | it.fees << 193
    )


@internal
@view
def ending(id: uint256) -> Ending:
    word: uint256 = self.endings[id]
    return Ending(
        creator=convert(word & (2**160 - 1), address),
        last_round=word >> 160 & (2**32 - 1),
        may_stop=word >> 192 != 0,
    )


@internal
def save_ending(id: uint256, it: Ending):
    assert it.last_round >> 32 == 0
    self.endings[id] = (
        convert(it.creator, uint256) | it.last_round << 160 | convert(it.may_stop, uint256) << 192
    )


@internal
@pure
def _five(word: uint256) -> uint256[5]:
    return [word & TOTAL, word >> 42 & TOTAL, word >> 84 & TOTAL, word >> 126 & TOTAL, word >> 168 & TOTAL]


@internal
@pure
def _packed(five: uint256[5]) -> uint256:
    return five[0] | five[1] << 42 | five[2] << 84 | five[3] << 126 | five[4] << 168
