# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A feed whose ranking the crowd replaces
@license MIT
@notice Shows the latest eight posts in the order that a crowd-chosen contract gives them.
        A ranker has `author()`, and `rank(likes, ages)`, which returns the places 0 to 7 in its order.
"""

from parlour.contracts import IBeacon
from parlour.contracts import chips
from parlour.contracts import crowd

initializes: chips
initializes: crowd
exports: (crowd.incoming, crowd.owed, crowd.serving, crowd.takes_effect)


struct Post:
    text: String[140]
    time: uint256
    likes: uint256


PAGE: constant(uint256) = 8
CROWD: constant(uint256) = 0  # The module holds many crowds, and a feed needs one.
DELAY: constant(uint256) = 86400

posts: public(HashMap[uint256, Post])
count: public(uint256)
liked: HashMap[uint256, HashMap[address, bool]]
# The last ranker that was still good when it was replaced.
fallback: public(address)


@deploy
def __init__(
    token: address, chip: uint256, beacon: IBeacon, governors: DynArray[address, 16], stake: uint256
):
    chips.__init__(token, chip)
    crowd.__init__(beacon)
    crowd.found(CROWD, governors, stake, 3600, 3600, msg.sender)
    crowd.guard(CROWD, crowd.Safeguards(may_refuse=True, quorum=len(governors) // 2 + 1, keeps_places=True))
    crowd.open(CROWD)


@external
def post(text: String[140]):
    self.count += 1
    self.posts[self.count] = Post(text=text, time=block.timestamp, likes=0)


@external
def like(post: uint256):
    if not self.liked[post][msg.sender]:
        self.liked[post][msg.sender] = True
        self.posts[post].likes += 1


@external
@view
def page() -> DynArray[uint256, PAGE]:
    """
    @return The numbers of the latest posts, ranked. With no ranker that works, the newest is first.
    """
    order: DynArray[uint256, PAGE] = self._ask(crowd.serving[CROWD].code)
    if len(order) == 0:
        order = self._ask(self.fallback)
    if len(order) == 0:
        order = [0, 1, 2, 3, 4, 5, 6, 7]
    page: DynArray[uint256, PAGE] = []
    for place: uint256 in order:
        if place < self.count:
            page.append(self.count - place)
    return page


@external
@nonreentrant
def propose(ranker: address):
    valid: bool = crowd.admit(CROWD, msg.sender, ranker) and len(self._ask(ranker)) != 0
    crowd.enter(CROWD, msg.sender, ranker, valid)
    chips.take(msg.sender, crowd.stake(CROWD))


@external
def invite(bidder: address):
    """
    @notice A governor keeps a place for a bidder, so that a crowd of copies cannot shut them out.
    """
    crowd.invite(CROWD, msg.sender, bidder)


@external
def vote(bidder: address):
    """
    @notice A governor votes for a bidder's proposal or, with the zero address, for none of them.
    """
    if crowd.vote(CROWD, msg.sender, bidder):
        crowd.elect(CROWD, DELAY)


@external
def advance():
    """
    @notice Anyone closes the bids, or the vote, once its time is up.
    """
    decided: bool = False
    draw: uint256 = 0
    decided, draw = crowd.advance(CROWD)
    if decided:
        crowd.elect(CROWD, DELAY)


@external
def install():
    """
    @notice Anyone puts the chosen ranker to work, a day after the vote.
    """
    is_sound: bool = self._is_sound()
    if is_sound:
        self.fallback = crowd.serving[CROWD].code
    crowd.install(CROWD, is_sound)


@external
def dismiss():
    """
    @notice Anyone has a ranker that fails its check slashed. Its author can also retire a sound one.
    """
    is_sound: bool = self._is_sound()
    assert not is_sound or msg.sender == crowd.serving[CROWD].bidder, "The ranker passes its check."
    crowd.dismiss(CROWD, is_sound)


@external
@nonreentrant
def claim():
    chips.pay(msg.sender, crowd.collect(CROWD, msg.sender))


@internal
@view
def _is_sound() -> bool:
    return len(self._ask(crowd.serving[CROWD].code)) != 0


@internal
@view
def _ask(ranker: address) -> DynArray[uint256, PAGE]:
    """
    @dev The check: a ranker must answer with each place once. Empty if it does not.
    """
    likes: uint256[PAGE] = empty(uint256[PAGE])
    ages: uint256[PAGE] = empty(uint256[PAGE])
    for place: uint256 in range(min(self.count, PAGE), bound=PAGE):
        likes[place] = self.posts[self.count - place].likes
        ages[place] = block.timestamp - self.posts[self.count - place].time
    query: Bytes[516] = abi_encode(likes, ages, method_id=method_id("rank(uint256[8],uint256[8])"))
    reply: Bytes[crowd.MAX_REPLY + 1] = crowd.ask(ranker, query)
    if len(reply) != 32 * PAGE:
        return []
    order: DynArray[uint256, PAGE] = []
    for n: uint256 in range(PAGE):
        place: uint256 = extract32(reply, 32 * n, output_type=uint256)
        if place >= PAGE or place in order:
            return []
        order.append(place)
    return order
