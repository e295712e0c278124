# pragma version ==0.4.3
"""
@title How a crowd is stored
@license MIT
@dev Each struct is one word.
"""


struct Charter:
    treasury: address  # 160 bits
    stake: uint256  # 41
    bid_time: uint256  # 25
    vote_time: uint256  # 25
    governors: uint256  # 5: how many


struct Contest:
    number: uint256  # 32
    phase: uint256  # 3
    deadline: uint256  # 36
    proposals: uint256  # 5: how many are valid
    chosen: uint256  # 5
    tails: bool
    voted: uint256  # 16: a bit for each governor
    tally: uint256  # 85: five for each proposal's number
    fingerprints: uint256  # 64: a bit for each proposal, picked by its fingerprint
    safeguards: uint256  # 7: the quorum, and above it `MAY_REFUSE` and `KEEPS_PLACES`


QUORUM: constant(uint256) = 31
MAY_REFUSE: constant(uint256) = 32
KEEPS_PLACES: constant(uint256) = 64

charters: HashMap[uint256, uint256]
contests: HashMap[uint256, uint256]


@internal
@view
def charter(id: uint256) -> Charter:
    word: uint256 = self.charters[id]
    return Charter(
        treasury=convert(word & (2**160 - 1), address),
        stake=word >> 160 & (2**41 - 1),
        bid_time=word >> 201 & (2**25 - 1),
        vote_time=word >> 226 & (2**25 - 1),
        governors=word >> 251,
    )


@internal
def save_charter(id: uint256, it: Charter):
    assert it.governors >> 5 | (it.bid_time | it.vote_time) >> 25 | it.stake >> 41 == 0
    self.charters[id] = (
        convert(it.treasury, uint256)
        | it.stake << 160
        | it.bid_time << 201
        | it.vote_time << 226
        | it.governors << 251
    )


@internal
@view
def contest(id: uint256) -> Contest:
    word: uint256 = self.contests[id]
    return Contest(
        number=word & (2**32 - 1),
        phase=word >> 32 & 7,
        deadline=word >> 35 & (2**36 - 1),
        proposals=word >> 71 & 31,
        chosen=word >> 76 & 31,
        tails=word >> 81 & 1 != 0,
        voted=word >> 82 & (2**16 - 1),
        tally=word >> 98 & (2**85 - 1),
        fingerprints=word >> 183 & (2**64 - 1),
        safeguards=word >> 247,
    )


@internal
def save_contest(id: uint256, it: Contest):
    assert (
        it.phase >> 3
        | (it.proposals | it.chosen) >> 5
        | it.safeguards >> 7
        | it.voted >> 16
        | it.number >> 32
        | it.deadline >> 36
        | it.fingerprints >> 64
        | it.tally >> 85
    ) == 0
    self.contests[id] = (
        it.number
        | it.phase << 32
        | it.deadline << 35
        | it.proposals << 71
        | it.chosen << 76
        | convert(it.tails, uint256) << 81
        | it.voted << 82
        | it.tally << 98
        | it.fingerprints << 183
        | it.safeguards << 247
    )


@internal
@pure
def votes(tally: uint256, number: uint256) -> uint256:
    return tally >> 5 * number & 31


@internal
@pure
def with_a_vote(tally: uint256, number: uint256) -> uint256:
    return tally + (1 << 5 * number)
