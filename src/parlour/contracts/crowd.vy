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
     By default any number may bid, governors may refuse every proposal, and one needs a vote to win. `guard`
     changes that. For a delay, and a stake that stays at risk, use `elect`, `install` and `dismiss` in
     place of `release` and `slash`.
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
    keeps_places: bool  # Only 16 may stand, and a place is kept for a bidder whom each governor invites.


IDLE: constant(uint256) = 0
BIDDING: constant(uint256) = 1
CALLING: constant(uint256) = 2
TOSSING: constant(uint256) = 3
VOTING: constant(uint256) = 4

# The decision itself refunds this many proposals. Later ones are refunded as their bidders ask, so that no
# number of bids can make it too dear to send.
SHORT_LIST: constant(uint256) = 16
DEFAULT_SAFEGUARDS: constant(uint256) = store.MAY_REFUSE | 1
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
credits: HashMap[uint256, HashMap[address, uint256]]
# A governor's own bit in `Contest.voted`, or 0 for anyone else.
governors: HashMap[uint256, HashMap[address, uint256]]
# The number of the contest in which a governor last gave an invitation, or a bidder last got one.
last_invitation: HashMap[uint256, HashMap[address, uint256]]
# What `elect` chose and `install` has yet to put to work, the time from which it may, and what is at work.
incoming: public(HashMap[uint256, Proposal])
takes_effect: public(HashMap[uint256, uint256])
serving: public(HashMap[uint256, Proposal])


@deploy
def __init__(beacon: IBeacon):
    BEACON = beacon


@external
@view
def owed(arg0: uint256, arg1: address) -> uint256:
    """
    @param arg0 The crowd's id.
    @param arg1 Who is owed.
    @return The chips that `collect` would give them.
    """
    if self._has_a_late_refund(arg0, arg1):
        return self.credits[arg0][arg1] + self.stake(arg0)
    return self.credits[arg0][arg1]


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
    @dev Call it after `found`. With no quorum and no `may_refuse`, a lone proposal wins with no vote, and a
         pair goes to a toss.
    """
    if safeguards.quorum > store.charter(id).governors:
        refusal.because(refusal.BAD_SETTING)
    contest: store.Contest = store.contest(id)
    contest.safeguards = (
        store.IS_SET
        | safeguards.quorum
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
    if store.bid(id, bidder).contest == contest.number:
        refusal.because(refusal.ALREADY_PROPOSED)
    if contest.safeguards & store.KEEPS_PLACES != 0:
        is_invited: bool = self.last_invitation[id][bidder] == contest.number
        if contest.proposals + (0 if is_invited else store.charter(id).governors) >= SHORT_LIST:
            refusal.because(refusal.TOO_MANY_PROPOSALS)
    self._credit_a_late_refund(id, bidder)
    store.save_bid(id, bidder, store.Bid(contest=contest.number, proposal=0, votes=0, is_held=False))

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
    bid: store.Bid = store.Bid(
        contest=contest.number, proposal=contest.proposals, votes=0, is_held=contest.proposals > SHORT_LIST
    )
    store.save_bid(id, bidder, bid)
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
    if bidder == empty(address) and self._safeguards(contest.safeguards) & store.MAY_REFUSE != 0:
        contest.refusals += 1
    else:
        bid: store.Bid = store.bid(id, bidder)
        if bid.contest != contest.number or bid.proposal == 0:
            refusal.because(refusal.NO_SUCH_PROPOSAL)
        bid.votes += 1
        store.save_bid(id, bidder, bid)
        if bid.votes > contest.lead or (bid.votes == contest.lead and bid.proposal < contest.leader):
            contest.leader = bid.proposal
            contest.lead = bid.votes
    contest.voted |= bit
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

    always_votes: bool = self._safeguards(contest.safeguards) & (store.QUORUM | store.MAY_REFUSE) != 0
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
    else:
        self._choose(id, contest, self._most_voted(contest))
        return True, 0
    store.save_contest(id, contest)
    return False, 0


@internal
def close_the_bids(id: uint256):
    """
    @dev Brings the bids' deadline forward to now, so that `advance` can follow.
    """
    contest: store.Contest = self._contest_in(id, BIDDING)
    contest.deadline = block.timestamp
    store.save_contest(id, contest)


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
    self.credits[id][self.proposals[id][self.chosen(id)].bidder] += self.stake(id) + reward


@internal
def slash(id: uint256):
    charter: store.Charter = store.charter(id)
    self.credits[id][charter.treasury] += charter.stake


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
        self.credits[id][bidder] += self.stake(id)
    else:
        self.slash(id)


@internal
def collect(id: uint256, who: address) -> uint256:
    """
    @dev Returns the chips that the user must now pay.
    """
    self._credit_a_late_refund(id, who)
    amount: uint256 = self.credits[id][who]
    if amount == 0:
        refusal.because(refusal.NOTHING_TO_CLAIM)
    self.credits[id][who] = 0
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
def _safeguards(stored: uint256) -> uint256:
    return stored if stored != 0 else DEFAULT_SAFEGUARDS


@internal
@pure
def _most_voted(contest: store.Contest) -> uint256:
    is_refused: bool = contest.refusals != 0 and contest.refusals >= contest.lead
    if is_refused or contest.lead < self._safeguards(contest.safeguards) & store.QUORUM:
        return 0
    return contest.leader if contest.lead != 0 else min(contest.proposals, 1)


@internal
def _choose(id: uint256, contest: store.Contest, number: uint256):
    stake: uint256 = self.stake(id)
    for n: uint256 in range(min(contest.proposals, SHORT_LIST), bound=SHORT_LIST):
        if n + 1 != number:
            self.credits[id][self.proposals[id][n + 1].bidder] += stake
    if number > SHORT_LIST:
        self._stop_holding(id, self.proposals[id][number].bidder)
    contest.phase = IDLE
    contest.chosen = number
    store.save_contest(id, contest)


@internal
@view
def _has_a_late_refund(id: uint256, bidder: address) -> bool:
    if not store.is_held(id, bidder):
        return False
    contest: store.Contest = store.contest(id)
    return contest.phase == IDLE or contest.number != store.bid(id, bidder).contest


@internal
def _credit_a_late_refund(id: uint256, bidder: address):
    if self._has_a_late_refund(id, bidder):
        self._stop_holding(id, bidder)
        self.credits[id][bidder] += self.stake(id)


@internal
def _stop_holding(id: uint256, bidder: address):
    bid: store.Bid = store.bid(id, bidder)
    bid.is_held = False
    store.save_bid(id, bidder, bid)
