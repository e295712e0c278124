# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title Treaties between tanks
@license MIT
@notice Pacts, trades, bounties, the truce and agreed pauses: promises that a contract keeps.
@dev `Tanks` holds the chips and pays them out, so no treaty can block a claim.
"""

from parlour.contracts import refusal
from parlour.games.tanks.contracts import agreements
from parlour.games.tanks.contracts import annex
from parlour.games.tanks.contracts import lobby
from parlour.games.tanks.contracts import places
from parlour.games.tanks.contracts import refusals
from parlour.games.tanks.contracts import treaty_store as store

initializes: annex
initializes: agreements[annex := annex]
initializes: places[annex := annex]
initializes: store
exports: (agreements.__interface__, places.prize_of)


struct Kill:
    killer: address
    epoch: uint256


event PactOffered:
    id: indexed(uint256)
    player: address
    target: address
    until: uint256
    bond: uint256


event TradeOffered:
    id: indexed(uint256)
    player: address
    target: address
    until: uint256
    gives: uint256[2]
    asks: uint256[2]


event BountyPosted:
    id: indexed(uint256)
    player: address
    target: address
    until: uint256
    amount: uint256


event Accepted:
    id: indexed(uint256)
    player: address
    treaty: uint256


event Withdrawn:
    id: indexed(uint256)
    player: address
    treaty: uint256


event Released:
    id: indexed(uint256)
    treaty: uint256


event Declined:
    id: indexed(uint256)
    player: address
    treaty: uint256


PACT: constant(uint256) = 1
TRADE: constant(uint256) = 2
BOUNTY: constant(uint256) = 3

OFFERED: constant(uint256) = 1
IN_FORCE: constant(uint256) = 2
WITHDRAWN: constant(uint256) = 3
ENDED: constant(uint256) = 4
BROKEN: constant(uint256) = 5

OFFERER: constant(uint256) = 1
TARGET: constant(uint256) = 2

count: public(HashMap[uint256, uint256])
# The latest pact of two tanks, under their addresses in rising order.
pacts: HashMap[uint256, HashMap[uint256, HashMap[uint256, uint256]]]
kills: HashMap[uint256, HashMap[address, HashMap[uint256, Kill]]]
times_killed: HashMap[uint256, HashMap[address, uint256]]


@deploy
def __init__(tanks: address):
    annex.__init__(tanks)


@external
def offer_pact(id: uint256, player: address, target: address, until: uint256, bond: uint256):
    """
    @notice Offers not to shoot through epoch `until`. With a bond a shot is possible, and forfeits it.
    """
    treaty: store.Treaty = self._draft(id, PACT, player, target, until)
    if bond > lobby.MAX_CHIPS:
        refusal.because(refusal.BAD_AMOUNT)
    treaty.chips = bond
    self._file(id, treaty)
    log PactOffered(id=id, player=player, target=target, until=until, bond=bond)
    annex.act(id, player, bond)


@external
def offer_trade(
    id: uint256, player: address, target: address, until: uint256, gives: uint256[2], asks: uint256[2]
):
    """
    @notice Offers points or hearts for points or hearts. Each half is points, then hearts.
    """
    treaty: store.Treaty = self._draft(id, TRADE, player, target, until)
    for half: uint256[2] in [gives, asks]:
        if (half[0] == 0) == (half[1] == 0) or max(half[0], half[1]) >= 2**16:
            refusal.because(refusal.BAD_AMOUNT)
    treaty.gives = gives
    treaty.asks = asks
    self._file(id, treaty)
    log TradeOffered(id=id, player=player, target=target, until=until, gives=gives, asks=asks)
    annex.act(id, player, 0)


@external
def post_bounty(id: uint256, player: address, target: address, until: uint256, amount: uint256):
    """
    @notice Anyone puts chips on a tank's head, for the next to shoot it dead through epoch `until`.
    """
    treaty: store.Treaty = self._draft(id, BOUNTY, player, target, until)
    if amount == 0 or amount > lobby.MAX_CHIPS:
        refusal.because(refusal.BAD_AMOUNT)
    treaty.state = IN_FORCE
    treaty.chips = amount
    treaty.mark = self.times_killed[id][target]
    self._file(id, treaty)
    extcall annex.TANKS.flag(id, target, True, False)
    log BountyPosted(id=id, player=player, target=target, until=until, amount=amount)
    annex.act(id, player, amount)


@external
def accept(id: uint256, player: address, treaty: uint256):
    """
    @notice Puts a pact in force and pays its bond, or makes a trade.
    """
    epoch: uint256 = annex.playing(id).epoch
    it: store.Treaty = self._offer_to(id, player, treaty, epoch)
    if it.kind == TRADE:
        it.state = ENDED
        extcall annex.TANKS.exchange(id, player, it.offerer, it.asks, it.gives)
    else:
        self._require_both_alive(id, player, it.offerer)
        if self._pact_in_force(id, player, it.offerer, epoch) != 0:
            refusal.because(refusals.ALREADY_IN_PACT)
        it.state = IN_FORCE
        a: uint256 = convert(player, uint256)
        b: uint256 = convert(it.offerer, uint256)
        self.pacts[id][min(a, b)][max(a, b)] = treaty
        extcall annex.TANKS.flag(id, player, True, False)
        extcall annex.TANKS.flag(id, it.offerer, True, False)
    store.save(id, treaty, it)
    log Accepted(id=id, player=player, treaty=treaty)
    annex.act(id, player, it.chips)


@external
def withdraw(id: uint256, player: address, treaty: uint256):
    """
    @notice Takes back an open offer, or leaves a pact, which ends when both sides have.
    """
    annex.act(id, player, 0)
    epoch: uint256 = annex.playing(id).epoch
    it: store.Treaty = store.load(id, treaty)
    side: uint256 = OFFERER if player == it.offerer else (TARGET if player == it.target else 0)
    if epoch <= it.until and it.state == OFFERED and side == OFFERER:
        it.state = WITHDRAWN
    elif epoch <= it.until and it.state == IN_FORCE and it.kind == PACT and side != 0 and side != it.mark:
        if it.mark != 0:
            it.state = ENDED
        it.mark = side
    else:
        refusal.because(refusals.CANNOT_WITHDRAW)
    store.save(id, treaty, it)
    log Withdrawn(id=id, player=player, treaty=treaty)


@external
def decline(id: uint256, player: address, treaty: uint256):
    """
    @notice Turns down an offer. Its bond can then be released.
    """
    annex.act(id, player, 0)
    it: store.Treaty = self._offer_to(id, player, treaty, annex.playing(id).epoch)
    it.state = WITHDRAWN
    store.save(id, treaty, it)
    log Declined(id=id, player=player, treaty=treaty)


@external
def release(id: uint256, treaty: uint256):
    """
    @notice Owes an ended treaty's chips to whoever won them, or else to whoever put them in. Open to anyone.
            Under fair play a bounty that was won waits for the game's end, since a revival would undo that.
    """
    standing: annex.Standing = staticcall annex.TANKS.standing(id)
    it: store.Treaty = store.load(id, treaty)
    kill: Kill = empty(Kill)
    if it.kind == BOUNTY:
        kill = self.kills[id][it.target][it.mark]
    won: bool = kill.killer != empty(address) and kill.epoch <= it.until
    ended: bool = it.state > IN_FORCE or standing.epoch > it.until
    if won:
        ended = not staticcall annex.TANKS.fair_play(id)
    if it.chips == 0 or (standing.phase == lobby.PLAYING and not ended):
        refusal.because(refusals.CANNOT_RELEASE)

    chips: uint256 = it.chips
    it.chips = 0
    store.save(id, treaty, it)
    if won:
        extcall annex.TANKS.credit(id, kill.killer, chips)
    elif it.state == BROKEN:
        extcall annex.TANKS.credit(id, it.target if it.mark == OFFERER else it.offerer, 2 * chips)
    else:
        extcall annex.TANKS.credit(id, it.offerer, chips)
        if it.kind == PACT and (it.state == IN_FORCE or it.state == ENDED):
            extcall annex.TANKS.credit(id, it.target, chips)
    log Released(id=id, treaty=treaty)


@external
@view
def bond_between(id: uint256, player: address, other: address, epoch: uint256) -> uint256:
    """
    @return The chips that either would forfeit by shooting the other.
    """
    return store.load(id, self._pact_in_force(id, player, other, epoch)).chips


@external
def on_revival(id: uint256, player: address):
    """
    @notice Under fair play, `Tanks` tells of the revival of a tank that may have had a bounty on it. The kill
            no longer counts, so a tank has at most one, and none while it lives.
    """
    annex.require_tanks()
    self.kills[id][player][0] = empty(Kill)
    self.times_killed[id][player] = 0


@external
def on_shot(
    id: uint256,
    player: address,
    target: address,
    epoch: uint256,
    killed: bool,
    forfeit: uint256 = max_value(uint256),
):
    """
    @notice `Tanks` tells of each shot at a tank that has been in a pact or had a bounty on it.
    @param forfeit The largest bond that the shot may give up.
    """
    annex.require_tanks()
    pact: uint256 = self._pact_in_force(id, player, target, epoch)
    if pact != 0:
        it: store.Treaty = store.load(id, pact)
        if it.chips == 0:
            refusal.because(refusals.PACT_FORBIDS)
        if it.chips > forfeit:
            refusal.because(refusals.WOULD_FORFEIT)
        it.state = BROKEN
        it.mark = OFFERER if player == it.offerer else TARGET
        store.save(id, pact, it)
    if killed:
        self.kills[id][target][self.times_killed[id][target]] = Kill(killer=player, epoch=epoch)
        self.times_killed[id][target] += 1


@internal
@view
def _draft(id: uint256, kind: uint256, player: address, target: address, until: uint256) -> store.Treaty:
    epoch: uint256 = annex.playing(id).epoch
    if kind != BOUNTY:
        self._require_both_alive(id, player, target)
    elif not annex.is_alive(id, target):
        refusal.because(refusals.TARGET_IS_DEAD)
    if until < epoch or until >= 2**32:
        refusal.because(refusals.BAD_LAST_EPOCH)
    treaty: store.Treaty = empty(store.Treaty)
    treaty.kind = kind
    treaty.state = OFFERED
    treaty.offerer = player
    treaty.target = target
    treaty.until = until
    return treaty


@internal
@view
def _offer_to(id: uint256, player: address, number: uint256, epoch: uint256) -> store.Treaty:
    treaty: store.Treaty = store.load(id, number)
    if treaty.state != OFFERED or treaty.target != player or epoch > treaty.until:
        refusal.because(refusals.NO_SUCH_OFFER)
    return treaty


@internal
def _file(id: uint256, treaty: store.Treaty):
    self.count[id] += 1
    store.save(id, self.count[id], treaty)


@internal
@view
def _require_both_alive(id: uint256, player: address, other: address):
    if not annex.is_alive(id, player):
        refusal.because(refusals.TANK_IS_DEAD)
    if player == other:
        refusal.because(refusals.NOT_YOURSELF)
    if not annex.is_alive(id, other):
        refusal.because(refusals.TARGET_IS_DEAD)


@internal
@view
def _pact_in_force(id: uint256, player: address, other: address, epoch: uint256) -> uint256:
    a: uint256 = convert(player, uint256)
    b: uint256 = convert(other, uint256)
    number: uint256 = self.pacts[id][min(a, b)][max(a, b)]
    if number == 0:
        return 0
    pact: store.Treaty = store.load(id, number)
    return number if pact.state == IN_FORCE and epoch <= pact.until else 0
