# pragma version ==0.4.3
"""
@title The crowdsourced upgrade
@license MIT
@notice Bidders stake chips on contracts that they wrote, and one of those contracts is chosen to be
        its user's next implementation. This module knows nothing of what the contracts do.
@dev One contract can hold many crowds, each under an id. Its user calls `found` once, then for each
     contest: `open`; for each bid `admit`, its own check by way of `ask`, and `enter`; then `advance`,
     `call` and `vote` until one of them returns True; and at last `release` or `slash` for the winner.
     The user moves the tokens, checks who sent each call and logs its own events. Assumes a beacon
     whose draw nobody knows before its moment.
     The safeguards are off unless asked for. `guard` turns on those of the vote. For a delay, and a stake
     that stays at risk, use `elect`, `install` and `dismiss` in place of `release` and `slash`.
"""

from parlour.contracts import IBeacon
from parlour.contracts import crowd_store as store
from parlour.contracts import refusal

initializes: store


struct Proposal:
    bidder: address
    code: address


struct Safeguards:
    may_refuse: bool  # Governors may vote for none of the proposals.
    quorum: uint256  # The votes that a proposal needs.
    keeps_places: bool  # A place in the list is kept for a bidder whom each governor invites.


IDLE: constant(uint256) = 0
BIDDING: constant(uint256) = 1
CALLING: constant(uint256) = 2
TOSSING: constant(uint256) = 3
VOTING: constant(uint256) = 4

MAX_PROPOSALS: constant(uint256) = 16
MAX_GOVERNORS: constant(uint256) = 16
MAX_STAKE: constant(uint256) = 2**40
YEAR: constant(uint256) = 365 * 86400
WEEK: constant(uint256) = 7 * 86400
# What a stranger's code is given: gas for each call, and bytes for its question and its reply.
ALLOWANCE: constant(uint256) = 200_000
MAX_QUERY: constant(uint256) = 1028
MAX_REPLY: constant(uint256) = 1024

BEACON: immutable(IBeacon)

# Valid proposals, numbered from 1 in each contest.
proposals: public(HashMap[uint256, HashMap[uint256, Proposal]])
owed: public(HashMap[uint256, HashMap[address, uint256]])
# A governor's own bit in `Contest.voted`, or 0 for anyone else.
governors: HashMap[uint256, HashMap[address, uint256]]
last_bid: HashMap[uint256, HashMap[address, uint256]]
# The number of the contest in which a governor last gave an invitation, or a bidder last got one.
last_invitation: HashMap[uint256, HashMap[address, uint256]]
# What `elect` chose and `install` has yet to put to work, the time from which it may, and what is at work.
incoming: public(HashMap[uint256, Proposal])
takes_effect: public(HashMap[uint256, uint256])
serving: public(HashMap[uint256, Proposal])


@deploy
def __init__(beacon: IBeacon):
    BEACON = beacon


@internal
def found(
    id: uint256,
    governors: DynArray[address, MAX_GOVERNORS],
    stake: uint256,
    bid_time: uint256,
    vote_time: uint256,
    treasury: address,
):
    if len(governors) == 0 or stake > MAX_STAKE or treasury == empty(address):
        refusal.because(refusal.BAD_SETTING)
    if min(bid_time, vote_time) < 5 or max(bid_time, vote_time) > YEAR:
        refusal.because(refusal.BAD_SETTING)
    bit: uint256 = 1
    for governor: address in governors:
        if self.governors[id][governor] != 0:
            refusal.because(refusal.BAD_SETTING)
        self.governors[id][governor] = bit
        bit <<= 1
    charter: store.Charter = store.Charter(
        treasury=treasury, stake=stake, bid_time=bid_time, vote_time=vote_time, governors=len(governors)
    )
    store.save_charter(id, charter)


@internal
def guard(id: uint256, safeguards: Safeguards):
    """
    @dev Call it after `found`. With a quorum or `may_refuse`, a lone proposal and a pair go to a vote too.
    """
    if safeguards.quorum > store.charter(id).governors:
        refusal.because(refusal.BAD_SETTING)
    contest: store.Contest = store.contest(id)
    contest.safeguards = (
        safeguards.quorum
        | (store.MAY_REFUSE if safeguards.may_refuse else 0)
        | (store.KEEPS_PLACES if safeguards.keeps_places else 0)
    )
    store.save_contest(id, contest)


@internal
def open(id: uint256):
    last: store.Contest = store.contest(id)
    contest: store.Contest = empty(store.Contest)
    contest.number = last.number + 1
    contest.safeguards = last.safeguards
    contest.phase = BIDDING
    contest.deadline = block.timestamp + store.charter(id).bid_time
    store.save_contest(id, contest)


@internal
def invite(id: uint256, governor: address, bidder: address):
    """
    @dev Each governor has one invitation in a contest. It lets its bidder in when the open places are taken.
    """
    contest: store.Contest = self._contest_in(id, BIDDING)
    if self.governors[id][governor] == 0 or self.last_invitation[id][governor] == contest.number:
        refusal.because(refusal.NO_INVITATION_LEFT)
    if self.governors[id][bidder] != 0:
        refusal.because(refusal.ONE_ROLE_EACH)
    self.last_invitation[id][governor] = contest.number
    self.last_invitation[id][bidder] = contest.number


@internal
def admit(id: uint256, bidder: address, code: address) -> bool:
    """
    @dev Refuses a bid that may not be made. Returns False for code that does not even name an author.
    """
    contest: store.Contest = self._contest_in(id, BIDDING)
    if self.governors[id][bidder] != 0:
        refusal.because(refusal.ONE_ROLE_EACH)
    if self.last_bid[id][bidder] == contest.number:
        refusal.because(refusal.ALREADY_PROPOSED)
    if contest.proposals == MAX_PROPOSALS:
        refusal.because(refusal.TOO_MANY_PROPOSALS)
    if contest.safeguards & store.KEEPS_PLACES != 0 and self.last_invitation[id][bidder] != contest.number:
        if contest.proposals + store.charter(id).governors >= MAX_PROPOSALS:
            refusal.because(refusal.TOO_MANY_PROPOSALS)
    self.last_bid[id][bidder] = contest.number

    reply: Bytes[MAX_REPLY + 1] = self.ask(code, method_id("author()"))
    if len(reply) != 32 or extract32(reply, 0, output_type=uint256) >> 160 != 0:
        return False
    if extract32(reply, 0, output_type=address) != bidder:
        refusal.because(refusal.NOT_THE_AUTHOR)
    return True


@internal
@view
def ask(code: address, query: Bytes[MAX_QUERY]) -> Bytes[MAX_REPLY + 1]:
    """
    @dev The only way in which a stranger's code is run. The reply is empty if the code fails, and one
         byte over `MAX_REPLY` if it says too much.
    """
    # Without this, a gas estimate would settle on the cheap path, where an honest contract runs dry.
    if msg.gas < ALLOWANCE * 64 // 63 + 20_000:
        refusal.because(refusal.TOO_LITTLE_GAS)
    answered: bool = False
    reply: Bytes[MAX_REPLY + 1] = b""
    answered, reply = raw_call(
        code, query, max_outsize=MAX_REPLY + 1, gas=ALLOWANCE, is_static_call=True, revert_on_failure=False
    )
    if not answered:
        return b""
    return reply


@internal
def enter(id: uint256, bidder: address, code: address, valid: bool) -> uint256:
    """
    @dev Returns the proposal's number, or 0 for an invalid one, whose stake is slashed.
    """
    if not valid:
        self.slash(id)
        return 0
    contest: store.Contest = store.contest(id)
    contest.proposals += 1
    store.save_contest(id, contest)
    self.proposals[id][contest.proposals] = Proposal(bidder=bidder, code=code)
    return contest.proposals


@internal
def may_be_a_copy(id: uint256, fingerprint: bytes32) -> bool:
    """
    @dev Notes a hash of what a proposal does. False means that no earlier one in this contest had that
         hash, which saves reading them all.
    """
    contest: store.Contest = store.contest(id)
    bit: uint256 = 1 << convert(fingerprint, uint256) % 64
    was_seen: bool = contest.fingerprints & bit != 0
    contest.fingerprints |= bit
    store.save_contest(id, contest)
    return was_seen


@internal
def call(id: uint256, bidder: address, heads: bool):
    contest: store.Contest = self._contest_in(id, CALLING)
    if bidder != self.proposals[id][1].bidder:
        refusal.because(refusal.NOT_YOUR_CALL)
    contest.phase = TOSSING
    contest.tails = not heads
    contest.deadline = block.timestamp + WEEK
    store.save_contest(id, contest)


@internal
def vote(id: uint256, governor: address, bidder: address) -> bool:
    """
    @dev Returns True if that was the last vote, and the contest is decided. Where governors may refuse,
         a vote for the zero address is for none of the proposals.
    """
    contest: store.Contest = self._contest_in(id, VOTING)
    bit: uint256 = self.governors[id][governor]
    if bit == 0 or contest.voted & bit != 0:
        refusal.because(refusal.NO_VOTE_LEFT)
    number: uint256 = 0
    for n: uint256 in range(contest.proposals, bound=MAX_PROPOSALS):
        if self.proposals[id][n + 1].bidder == bidder:
            number = n + 1
    if number == 0 and (bidder != empty(address) or contest.safeguards & store.MAY_REFUSE == 0):
        refusal.because(refusal.NO_SUCH_PROPOSAL)

    contest.voted |= bit
    contest.tally = store.with_a_vote(contest.tally, number)
    if contest.voted + 1 == 1 << store.charter(id).governors:
        self._choose(id, contest, self._most_voted(contest))
        return True
    store.save_contest(id, contest)
    return False


@internal
def advance(id: uint256) -> (bool, uint256):
    """
    @dev Returns whether the contest is decided, and the draw if it took one.
    """
    contest: store.Contest = store.contest(id)
    due: bool = block.timestamp >= contest.deadline
    if contest.phase == IDLE or not (due or contest.phase == TOSSING):
        refusal.because(refusal.NOTHING_IS_DUE)

    always_votes: bool = contest.safeguards & (store.QUORUM | store.MAY_REFUSE) != 0
    if contest.phase == BIDDING and contest.proposals > (0 if always_votes else 1):
        contest.phase = CALLING if contest.proposals == 2 and not always_votes else VOTING
        contest.deadline = block.timestamp + store.charter(id).vote_time
    elif contest.phase == CALLING:  # Nobody called, so it is heads.
        contest.phase = TOSSING
        contest.deadline = block.timestamp + WEEK
    elif contest.phase == TOSSING and not due:
        draw: uint256 = staticcall BEACON.draw(contest.deadline - WEEK)
        self._choose(id, contest, 1 if (draw % 2 == 1) == contest.tails else 2)
        return True, draw
    else:  # With no votes, that is the earliest.
        self._choose(id, contest, self._most_voted(contest))
        return True, 0
    store.save_contest(id, contest)
    return False, 0


@internal
def abandon(id: uint256):
    """
    @dev Ends the open contest with no winner. Each valid proposal's stake is owed back.
    """
    self._choose(id, store.contest(id), 0)


@internal
@view
def chosen(id: uint256) -> uint256:
    """
    @dev The number of the proposal that won the last contest, or 0 if there was none.
    """
    return store.contest(id).chosen


@internal
@view
def stake(id: uint256) -> uint256:
    return store.charter(id).stake


@internal
def release(id: uint256, reward: uint256):
    """
    @dev Owes the chosen bidder their stake and a reward. Call this or `slash` once for each winner.
    """
    self.owed[id][self.proposals[id][self.chosen(id)].bidder] += self.stake(id) + reward


@internal
def slash(id: uint256):
    charter: store.Charter = store.charter(id)
    self.owed[id][charter.treasury] += charter.stake


@internal
def elect(id: uint256, delay: uint256):
    """
    @dev Call it once a contest is decided. Its winner can be installed after `delay` seconds, and the next
         contest opens then. With no winner it opens now.
    """
    if self.chosen(id) == 0:
        self.open(id)
    else:
        self.incoming[id] = self.proposals[id][self.chosen(id)]
        self.takes_effect[id] = block.timestamp + delay


@internal
def install(id: uint256, incumbent_is_sound: bool):
    """
    @dev The incoming proposal takes the place of the one that serves, and its stake stays at risk.
    """
    if self.incoming[id].bidder == empty(address) or block.timestamp < self.takes_effect[id]:
        refusal.because(refusal.NOTHING_IS_DUE)
    if self.serving[id].bidder != empty(address):
        self.dismiss(id, incumbent_is_sound)
    self.serving[id] = self.incoming[id]
    self.incoming[id] = empty(Proposal)
    self.open(id)


@internal
def dismiss(id: uint256, is_sound: bool):
    """
    @dev Ends the service of a proposal. Its stake is owed back if it still passes its check, and otherwise slashed.
    """
    bidder: address = self.serving[id].bidder
    if bidder == empty(address):
        refusal.because(refusal.NOBODY_SERVES)
    self.serving[id] = empty(Proposal)
    if is_sound:
        self.owed[id][bidder] += self.stake(id)
    else:
        self.slash(id)


@internal
def collect(id: uint256, who: address) -> uint256:
    """
    @dev Returns the chips that the user must now pay.
    """
    amount: uint256 = self.owed[id][who]
    if amount == 0:
        refusal.because(refusal.NOTHING_TO_CLAIM)
    self.owed[id][who] = 0
    return amount


@internal
@view
def _contest_in(id: uint256, phase: uint256) -> store.Contest:
    contest: store.Contest = store.contest(id)
    if contest.phase != phase or block.timestamp >= contest.deadline:
        refusal.because(refusal.NOT_NOW)
    return contest


@internal
@pure
def _most_voted(contest: store.Contest) -> uint256:
    best: uint256 = min(contest.proposals, 1)
    for n: uint256 in range(contest.proposals, bound=MAX_PROPOSALS):
        if store.votes(contest.tally, n + 1) > store.votes(contest.tally, best):
            best = n + 1
    if contest.safeguards != 0:
        votes: uint256 = store.votes(contest.tally, best)
        refusals: uint256 = store.votes(contest.tally, 0)
        if votes < contest.safeguards & store.QUORUM or (refusals != 0 and refusals >= votes):
            return 0
    return best


@internal
def _choose(id: uint256, contest: store.Contest, number: uint256):
    stake: uint256 = self.stake(id)
    for n: uint256 in range(contest.proposals, bound=MAX_PROPOSALS):
        if n + 1 != number:
            self.owed[id][self.proposals[id][n + 1].bidder] += stake
    contest.phase = IDLE
    contest.chosen = number
    store.save_contest(id, contest)
