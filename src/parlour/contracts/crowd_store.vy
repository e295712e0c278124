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
    proposals: uint256  # 24: how many are valid
    chosen: uint256  # 24
    tails: bool
    voted: uint256  # 16: a bit for each governor
    leader: uint256  # 24: the proposal with the most votes so far
    lead: uint256  # 5: its votes
    refusals: uint256  # 5: the votes for none
    fingerprints: uint256  # 64: a bit for each proposal, picked by its fingerprint
    safeguards: uint256  # 8: the quorum, and above it the three flags below; 0 for the defaults


# A bidder's latest.
struct Bid:
    contest: uint256  # 32
    proposal: uint256  # 24; 0 for one that was invalid
    votes: uint256  # 5
    is_held: bool  # Its stake comes back when it is next asked for, once the contest is decided.


QUORUM: constant(uint256) = 31
MAY_REFUSE: constant(uint256) = 32
KEEPS_PLACES: constant(uint256) = 64
IS_SET: constant(uint256) = 128

charters: HashMap[uint256, uint256]
contests: HashMap[uint256, uint256]
bids: HashMap[uint256, HashMap[address, uint256]]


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
        proposals=word >> 71 & (2**24 - 1),
        chosen=word >> 95 & (2**24 - 1),
        tails=word >> 119 & 1 != 0,
        voted=word >> 120 & (2**16 - 1),
        leader=word >> 136 & (2**24 - 1),
        lead=word >> 160 & 31,
        refusals=word >> 165 & 31,
        fingerprints=word >> 170 & (2**64 - 1),
        safeguards=word >> 234,
    )


@internal
def save_contest(id: uint256, it: Contest):
    assert (
        it.phase >> 3
        | (it.lead | it.refusals) >> 5
        | it.safeguards >> 8
        | it.voted >> 16
        | (it.proposals | it.chosen | it.leader) >> 24
        | it.number >> 32
        | it.deadline >> 36
        | it.fingerprints >> 64
    ) == 0
    self.contests[id] = (
        it.number
        | it.phase << 32
        | it.deadline << 35
        | it.proposals << 71
        | it.chosen << 95
        | convert(it.tails, uint256) << 119
        | it.voted << 120
        | it.leader << 136
        | it.lead << 160
        | it.refusals << 165
        | it.fingerprints << 170
        | it.safeguards << 234
    )


@internal
@view
def bid(id: uint256, bidder: address) -> Bid:
    word: uint256 = self.bids[id][bidder]
    return Bid(
        contest=word & (2**32 - 1),
        proposal=word >> 32 & (2**24 - 1),
        votes=word >> 56 & 31,
        is_held=word >> 61 != 0,
    )


@internal
def save_bid(id: uint256, bidder: address, it: Bid):
    assert it.votes >> 5 | it.proposal >> 24 | it.contest >> 32 == 0
    self.bids[id][bidder] = (
        it.contest | it.proposal << 32 | it.votes << 56 | convert(it.is_held, uint256) << 61
    )


@internal
@view
def is_held(id: uint256, bidder: address) -> bool:
    return self.bids[id][bidder] >> 61 != 0
