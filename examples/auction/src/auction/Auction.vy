# pragma version ==0.4.3
# pragma evm-version cancun

from parlour.contracts import chips
from parlour.contracts import refusal
from parlour.contracts import sessions

initializes: chips
initializes: sessions
exports: sessions.__interface__


struct Settings:
    prize: uint256
    cap: uint256
    clock: uint256


struct Standing:
    leader: address
    top_bid: uint256
    runner_up: address
    second_bid: uint256
    ends_at: uint256


event Created:
    id: indexed(uint256)
    player: address
    settings: Settings


event Bid:
    id: indexed(uint256)
    player: address
    amount: uint256


event Claim:
    id: indexed(uint256)
    player: address


TOO_LATE: constant(uint256) = 100
BAD_BID: constant(uint256) = 101

next_id: public(uint256)
standing: public(HashMap[uint256, Standing])
settings: HashMap[uint256, Settings]
sellers: HashMap[uint256, address]
refunds: HashMap[uint256, HashMap[address, uint256]]
claimed: HashMap[uint256, HashMap[address, uint256]]


@deploy
def __init__(token: address, chip: uint256, first_id: uint256):
    chips.__init__(token, chip)
    self.next_id = first_id


@external
@nonreentrant
def create(player: address, settings: Settings):
    sessions.check(player, msg.sender, settings.prize)
    if settings.prize == 0 or settings.cap == 0 or settings.clock < 5 or settings.clock > 86400:
        refusal.because(refusal.BAD_SETTING)
    id: uint256 = self.next_id
    self.next_id += 1
    self.settings[id] = settings
    self.sellers[id] = player
    self.standing[id].ends_at = block.timestamp + 10 * settings.clock
    log Created(id=id, player=player, settings=settings)
    chips.take(player, settings.prize)


@external
@nonreentrant
def bid(id: uint256, player: address, amount: uint256):
    was: Standing = self.standing[id]
    if block.timestamp >= was.ends_at:
        refusal.because(TOO_LATE)
    if player == was.leader or amount <= was.top_bid or amount > self.settings[id].cap:
        refusal.because(BAD_BID)
    cost: uint256 = amount
    if player == was.runner_up:
        cost -= was.second_bid
    else:
        self.refunds[id][was.runner_up] += was.second_bid
    sessions.check(player, msg.sender, cost, id)
    ends_at: uint256 = block.timestamp + self.settings[id].clock
    self.standing[id] = Standing(
        leader=player, top_bid=amount, runner_up=was.leader, second_bid=was.top_bid, ends_at=ends_at
    )
    log Bid(id=id, player=player, amount=amount)
    chips.take(player, cost)


@external
@nonreentrant
def claim(id: uint256, player: address):
    amount: uint256 = self._owed(id, player)
    if amount == 0:
        refusal.because(refusal.NOTHING_TO_CLAIM)
    self.claimed[id][player] += amount
    log Claim(id=id, player=player)
    chips.pay(player, amount)


@external
@view
def owed(id: uint256, player: address) -> uint256:
    return self._owed(id, player)


@internal
@view
def _owed(id: uint256, player: address) -> uint256:
    lot: Standing = self.standing[id]
    earned: uint256 = self.refunds[id][player]
    if block.timestamp >= lot.ends_at:
        if player == (lot.leader if lot.top_bid != 0 else self.sellers[id]):
            earned += self.settings[id].prize
        if player == self.sellers[id]:
            earned += lot.top_bid + lot.second_bid
    return earned - self.claimed[id][player]
