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


struct Post:
    text: String[140]
    time: uint256
    likes: uint256


PAGE: constant(uint256) = 8
CROWD: constant(uint256) = 0  # The module holds many crowds, and a feed needs one.

posts: public(HashMap[uint256, Post])
count: public(uint256)
liked: HashMap[uint256, HashMap[address, bool]]
# The ranker that serves, then the last one that was still good when it was replaced.
rankers: public(address[2])


@deploy
def __init__(
    token: address, chip: uint256, beacon: IBeacon, governors: DynArray[address, 16], stake: uint256
):
    chips.__init__(token, chip)
    crowd.__init__(beacon)
    crowd.found(CROWD, governors, stake, 3600, 3600, msg.sender)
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
    order: DynArray[uint256, PAGE] = self._ask(self.rankers[0])
    if len(order) == 0:
        order = self._ask(self.rankers[1])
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
def call(heads: bool):
    crowd.call(CROWD, msg.sender, heads)


@external
def vote(bidder: address):
    if crowd.vote(CROWD, msg.sender, bidder):
        self._upgrade()


@external
def advance():
    decided: bool = False
    draw: uint256 = 0
    decided, draw = crowd.advance(CROWD)
    if decided:
        self._upgrade()


@external
@nonreentrant
def claim():
    chips.pay(msg.sender, crowd.collect(CROWD, msg.sender))


@internal
def _upgrade():
    chosen: uint256 = crowd.chosen(CROWD)
    if chosen != 0:
        if len(self._ask(self.rankers[0])) != 0:
            self.rankers[1] = self.rankers[0]
        self.rankers[0] = crowd.proposals[CROWD][chosen].code
        crowd.release(CROWD, 0)
    crowd.open(CROWD)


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
