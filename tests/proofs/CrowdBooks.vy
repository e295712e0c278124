# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A crowd owes, or holds at stake, just the chips that its user has taken for it
@dev Each check starts from a contest in any phase, with up to three proposals, and any stake.
"""

from parlour.contracts import IBeacon
from parlour.contracts import crowd
from tests.proofs import claims

initializes: crowd


struct Start:
    stake: uint40
    phase: uint256
    proposals: uint256
    leader: uint256
    is_late: bool
    is_classic: bool


TREASURY: constant(address) = 0x0000000000000000000000000000000000000009
GOVERNOR: constant(address) = 0x0000000000000000000000000000000000000008


@deploy
def __init__():
    crowd.__init__(IBeacon(self))


@external
@view
def draw(moment: uint256) -> uint256:
    return moment


@internal
@pure
def _one_of(choice: uint256, most: uint256) -> uint256:
    """
    @dev Each value gets a path of its own, which keeps the solver's questions small.
    """
    for n: uint256 in range(5):
        if choice == n and n <= most:
            return n
    raise


@internal
def _any_contest(start: Start, is_open: bool) -> uint256:
    claims.set_the_clock(200 if start.is_late else 50)
    crowd.found(1, [GOVERNOR], 0, 5, 5, TREASURY)
    crowd.store.charters[1] |= convert(start.stake, uint256) << 160
    contest: crowd.store.Contest = empty(crowd.store.Contest)
    contest.number = 1
    contest.deadline = 100
    contest.proposals = self._one_of(start.proposals, 3)
    if is_open:
        contest.phase = self._one_of(start.phase, crowd.VOTING)
        claims.assume(contest.phase != crowd.IDLE)
        claims.assume(contest.proposals == 2 or contest.phase not in [crowd.CALLING, crowd.TOSSING])
        contest.leader = self._one_of(start.leader, contest.proposals if contest.phase == crowd.VOTING else 0)
        contest.lead = min(contest.leader, 1)
        if contest.phase == crowd.TOSSING:
            contest.deadline = 100 if start.is_late else crowd.WEEK + 10
        if start.is_classic:
            contest.safeguards = crowd.store.IS_SET
    else:
        contest.chosen = self._one_of(start.leader, contest.proposals)
    crowd.store.save_contest(1, contest)
    for n: uint256 in [1, 2, 3]:
        crowd.proposals[1][n].bidder = convert(n, address)
        if n <= contest.proposals:
            bid: crowd.store.Bid = crowd.store.Bid(contest=contest.number, proposal=n, votes=0, is_held=False)
            crowd.store.save_bid(1, convert(n, address), bid)
    return self._books()


@internal
@view
def _owed() -> uint256:
    owed: uint256 = crowd.credits[1][TREASURY]
    for n: uint256 in [1, 2, 3, 4]:
        owed = unsafe_add(owed, crowd.credits[1][convert(n, address)])
    return owed


@internal
@view
def _books() -> uint256:
    contest: crowd.store.Contest = crowd.store.contest(1)
    at_stake: uint256 = contest.proposals if contest.phase != crowd.IDLE else min(contest.chosen, 1)
    books: uint256 = self._owed()
    for n: uint256 in range(4):
        if n < at_stake:
            books = unsafe_add(books, crowd.stake(1))
    return books


@external
def check_enter(start: Start, valid: bool):
    before: uint256 = self._any_contest(start, True)
    claims.assume(crowd.store.contest(1).phase == crowd.BIDDING)
    crowd.enter(1, convert(4, address), self, valid)
    claims.claim(self._books() == unsafe_add(before, crowd.stake(1)))


@external
def check_call(start: Start, heads: bool):
    before: uint256 = self._any_contest(start, True)
    crowd.call(1, convert(1, address), heads)
    claims.claim(self._books() == before)


@external
def check_vote(start: Start, choice: uint256):
    before: uint256 = self._any_contest(start, True)
    for n: uint256 in range(4):
        if n == choice:
            crowd.vote(1, GOVERNOR, convert(n, address))
    claims.claim(self._books() == before)


@external
def check_advance(start: Start):
    before: uint256 = self._any_contest(start, True)
    crowd.advance(1)
    claims.claim(self._books() == before)


@external
def check_close_the_bids(start: Start):
    before: uint256 = self._any_contest(start, True)
    crowd.close_the_bids(1)
    claims.claim(self._books() == before)


@external
def check_abandon(start: Start):
    before: uint256 = self._any_contest(start, True)
    crowd.abandon(1)
    claims.claim(self._books() == before)


@external
def check_release(start: Start, reward: uint40):
    before: uint256 = self._any_contest(start, False)
    claims.assume(crowd.chosen(1) == 1)
    crowd.release(1, convert(reward, uint256))
    claims.claim(self._owed() == unsafe_add(before, convert(reward, uint256)))


@external
def check_slash(start: Start):
    before: uint256 = self._any_contest(start, False)
    claims.assume(crowd.chosen(1) != 0)
    crowd.slash(1)
    claims.claim(self._owed() == before)


@external
def check_dismiss(start: Start, is_sound: bool):
    before: uint256 = self._any_contest(start, False)
    claims.assume(crowd.chosen(1) == 1)
    crowd.elect(1, 0)
    crowd.install(1, True)
    crowd.dismiss(1, is_sound)
    claims.claim(self._owed() == before)


@external
def check_collect(start: Start, credit: uint128):
    before: uint256 = self._any_contest(start, True)
    crowd.credits[1][TREASURY] = convert(credit, uint256)
    claims.claim(crowd.collect(1, TREASURY) == convert(credit, uint256))
    claims.claim(self._books() == before)
