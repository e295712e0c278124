# pragma version ==0.4.3
"""
@title How a match is stored
@license MIT
@dev Each struct is one word. A mark changes three: the match, the player's seat and `taken`.
"""


struct Match:
    phase: uint256  # 3 bits; 0 for a match that does not exist
    level: uint256  # 2
    turn: uint256  # 2
    deadline: uint256  # 36
    free: uint256  # 8: the cells that must be played before the level is drawn
    move_time: uint256  # 25
    lines: uint256  # 12: four for each level
    fair_play: bool
    has_guests: bool
    record: uint256  # 64: a `Record`, which a plain mark has no need to unpack


struct Record:
    results: uint256[3]  # 2 each
    stars: uint256[2]  # 3 each
    winner: uint256  # 2
    opener: uint256  # 2
    pressed: uint256  # 8
    staked: bool  # Whether the level's bidder still has a stake in it.
    loser_opens: bool
    bomb_ends_match: bool
    reveal_time: uint256  # 25


# It is not stored when it would say no more than that the creator is the treasury.
struct Purse:
    creator: address  # 160
    reward: uint256  # 41
    unearned: uint256  # 2: how many rewards
    may_stop: bool


struct Seat:
    marks: uint256  # 240: all of the player's, carried or fresh
    mark: uint256  # 2; 0 for an address that is no player


matches: HashMap[uint256, uint256]
purses: HashMap[uint256, uint256]
seats: HashMap[uint256, HashMap[address, uint256]]


@internal
@view
def load(id: uint256) -> Match:
    word: uint256 = self.matches[id]
    return Match(
        phase=word & 7,
        level=word >> 3 & 3,
        turn=word >> 5 & 3,
        deadline=word >> 7 & (2**36 - 1),
        free=word >> 43 & (2**8 - 1),
        move_time=word >> 51 & (2**25 - 1),
        lines=word >> 76 & (2**12 - 1),
        fair_play=word >> 88 & 1 != 0,
        has_guests=word >> 89 & 1 != 0,
        record=word >> 90,
    )


@internal
def save(id: uint256, it: Match):
    assert (
        (it.level | it.turn) >> 2
        | it.phase >> 3
        | it.free >> 8
        | it.lines >> 12
        | it.move_time >> 25
        | it.deadline >> 36
        | it.record >> 64
    ) == 0
    self.matches[id] = (
        it.phase
        | it.level << 3
        | it.turn << 5
        | it.deadline << 7
        | it.free << 43
        | it.move_time << 51
        | it.lines << 76
        | convert(it.fair_play, uint256) << 88
        | convert(it.has_guests, uint256) << 89
        | it.record << 90
    )


@internal
@pure
def lines(each: uint256[3]) -> uint256:
    return each[0] | each[1] << 4 | each[2] << 8


@internal
@pure
def line(it: Match) -> uint256:
    return it.lines << 4 >> (it.level << 2) & 15


@internal
@pure
def record(word: uint256) -> Record:
    return Record(
        results=[word & 3, word >> 2 & 3, word >> 4 & 3],
        stars=[word >> 6 & 7, word >> 9 & 7],
        winner=word >> 12 & 3,
        opener=word >> 14 & 3,
        pressed=word >> 16 & 255,
        staked=word >> 24 & 1 != 0,
        loser_opens=word >> 25 & 1 != 0,
        bomb_ends_match=word >> 26 & 1 != 0,
        reveal_time=word >> 27,
    )


@internal
@pure
def packed(it: Record) -> uint256:
    assert (
        (it.results[0] | it.results[1] | it.results[2] | it.winner | it.opener) >> 2
        | (it.stars[0] | it.stars[1]) >> 3
        | it.pressed >> 8
        | it.reveal_time >> 25
    ) == 0
    return (
        it.results[0]
        | it.results[1] << 2
        | it.results[2] << 4
        | it.stars[0] << 6
        | it.stars[1] << 9
        | it.winner << 12
        | it.opener << 14
        | it.pressed << 16
        | convert(it.staked, uint256) << 24
        | convert(it.loser_opens, uint256) << 25
        | convert(it.bomb_ends_match, uint256) << 26
        | it.reveal_time << 27
    )


@internal
@view
def purse(id: uint256) -> Purse:
    word: uint256 = self.purses[id]
    return Purse(
        creator=convert(word & (2**160 - 1), address),
        reward=word >> 160 & (2**41 - 1),
        unearned=word >> 201 & 3,
        may_stop=word >> 203 != 0,
    )


@internal
def save_purse(id: uint256, it: Purse):
    assert it.unearned >> 2 | it.reward >> 41 == 0
    self.purses[id] = (
        convert(it.creator, uint256)
        | it.reward << 160
        | it.unearned << 201
        | convert(it.may_stop, uint256) << 203
    )


@internal
@view
def seat(id: uint256, player: address) -> Seat:
    word: uint256 = self.seats[id][player]
    return Seat(marks=word & (2**240 - 1), mark=word >> 240)


@internal
def save_seat(id: uint256, player: address, it: Seat):
    assert it.mark >> 2 | it.marks >> 240 == 0
    self.seats[id][player] = it.marks | it.mark << 240
