# pragma version ==0.4.3
"""
@title What tanks do, living and dead
@license MIT
"""

from parlour.contracts import forwarded
from parlour.contracts import refusal
from parlour.contracts import sessions
from parlour.games.tanks.contracts import board
from parlour.games.tanks.contracts import combat
from parlour.games.tanks.contracts import lobby
from parlour.games.tanks.contracts import refusals
from parlour.games.tanks.contracts import store

uses: combat
uses: lobby
uses: sessions
uses: store


interface ITreaties:
    def on_shot(
        id: uint256, player: address, target: address, epoch: uint256, killed: bool, forfeit: uint256
    ): nonpayable
    def on_revival(id: uint256, player: address): nonpayable
    def on_truce_broken(id: uint256): nonpayable
    def bond_between(id: uint256, player: address, other: address, epoch: uint256) -> uint256: view


interface IVault:
    def on_join(id: uint256, player: address, key: uint256[2]): nonpayable
    def on_death(id: uint256, player: address, killer: address): nonpayable


# One of several actions. `amount` is of steps, shots, points or hearts.
struct Order:
    verb: uint256
    target: address
    amount: uint256


event Moved:
    id: indexed(uint256)
    player: address
    path: DynArray[int256[2], MAX_STEPS]


event Shot:
    id: indexed(uint256)
    player: address
    target: address
    shots: uint256


event Gave:
    id: indexed(uint256)
    player: address
    target: address
    points: uint256
    hearts: uint256


event BoughtHeart:
    id: indexed(uint256)
    player: address


event Upgraded:
    id: indexed(uint256)
    player: address


event Voted:
    id: indexed(uint256)
    player: address
    target: address


event Resigned:
    id: indexed(uint256)
    player: address


MAX_STEPS: constant(uint256) = 32
MAX_ORDERS: constant(uint256) = 8

MOVE: constant(uint256) = 0
SHOOT: constant(uint256) = 1
GIVE_POINTS: constant(uint256) = 2
GIVE_HEARTS: constant(uint256) = 3
BUY_HEART: constant(uint256) = 4
UPGRADE: constant(uint256) = 5

TREATIES: immutable(ITreaties)
VAULT: immutable(IVault)


@deploy
def __init__(treaties: address, vault: address):
    TREATIES = ITreaties(treaties)
    VAULT = IVault(vault)


@external
def move(id: uint256, player: address, path: DynArray[int256[2], MAX_STEPS]):
    """
    @notice Steps through neighbouring cells, for a point each, and picks up the hearts on them.
    """
    sessions.check(player, msg.sender, 0, id)
    self._move(id, player, path)


@external
def shoot(id: uint256, player: address, target: address, shots: uint256, forfeit: uint256 = 0):
    """
    @notice Takes a heart a shot from a tank in range, for a point each.
    @param forfeit Under fair play, the largest bond that the shot may give up.
    """
    sessions.check(player, msg.sender, 0, id)
    self._shoot(id, player, target, shots, forfeit)


@external
def give(id: uint256, player: address, target: address, points: uint256, hearts: uint256):
    """
    @notice Gives points or hearts, not both, to a tank in range. Hearts revive a dead one.
            A session key cannot give the last heart.
    """
    sessions.check(player, msg.sender, 0, id)
    self._give(id, player, target, points, hearts)


@external
def buy_heart(id: uint256, player: address):
    """
    @notice Buys one heart with points.
    """
    sessions.check(player, msg.sender, 0, id)
    self._buy_heart(id, player)


@external
def upgrade(id: uint256, player: address):
    """
    @notice Buys one more cell of range with points.
    """
    sessions.check(player, msg.sender, 0, id)
    self._upgrade(id, player)


@external
def act_together(
    id: uint256, player: address, orders: DynArray[Order, MAX_ORDERS], steps: DynArray[int256[2], MAX_STEPS]
):
    """
    @notice Several actions, all or none. Each is checked and logged as if it came alone, by the timer too.
    @param steps The paths of the moves, one after another.
    """
    sessions.check(player, msg.sender, 0, id)
    walked: uint256 = 0
    for order: Order in orders:
        if order.verb == SHOOT:
            self._shoot(id, player, order.target, order.amount, 0)
        elif order.verb == MOVE and order.amount <= len(steps) - walked:
            path: DynArray[int256[2], MAX_STEPS] = []
            for n: uint256 in range(walked, walked + order.amount, bound=MAX_STEPS):
                path.append(steps[n])
            walked += order.amount
            self._move(id, player, path)
        elif order.verb == GIVE_POINTS:
            self._give(id, player, order.target, order.amount, 0)
        elif order.verb == GIVE_HEARTS:
            self._give(id, player, order.target, 0, order.amount)
        elif order.verb == BUY_HEART:
            self._buy_heart(id, player)
        elif order.verb == UPGRADE:
            self._upgrade(id, player)
        else:
            refusal.because(refusal.BAD_AMOUNT)
    if len(orders) == 0 or walked != len(steps):
        refusal.because(refusal.BAD_AMOUNT)


@external
def vote(id: uint256, player: address, target: address):
    """
    @notice A dead tank votes, once an epoch, to deny a living one the next epoch's point.
    """
    sessions.check(player, msg.sender, 0, id)
    field: store.Field = store.field(id)
    jury: store.Jury = store.jury(id)
    if jury.epoch != field.epoch:
        # The game has room for one verdict, so the last one is written into its tank first.
        if jury.seat != 0:
            cursed: address = lobby.players[id][jury.seat]
            store.save_tank(id, cursed, combat.tank(field, cursed))
        jury = store.Jury(epoch=field.epoch, seat=0, votes=0)
        field.cursed = 0
    juror: store.Tank = combat.tank(field, player)
    if juror.hearts != 0:
        refusal.because(refusals.TANK_IS_ALIVE)
    if juror.holds_loot:
        refusal.because(refusals.MUST_SURRENDER)
    if juror.voted > field.epoch:
        refusal.because(refusals.HAS_RESIGNED if juror.voted == store.RESIGNED else refusals.ALREADY_VOTED)
    accused: store.Tank = combat.tank(field, target)
    if accused.hearts == 0:
        refusal.because(refusals.TARGET_IS_DEAD)

    juror.voted = field.epoch + 1
    accused.votes = accused.votes + 1 if accused.accused == field.epoch else 1
    accused.accused = field.epoch
    if accused.votes >= jury.votes:
        jury.seat = accused.seat if accused.votes > jury.votes else 0
        jury.votes = accused.votes
    store.save_tank(id, player, juror)
    store.save_tank(id, target, accused)
    store.save_jury(id, jury)
    log Voted(id=id, player=player, target=target)


@external
def resign(id: uint256, player: address):
    """
    @notice A living tank dies with no killer, and for good: it does not vote, and is not revived.
            A session key cannot do this. Under fair play it can be done in a pause.
    """
    sessions.require_the_owner(player)
    field: store.Field = store.field(id, not store.fair_play(id))
    if field.epochs_left == 0:
        refusal.because(refusals.NOT_PLAYING)
    tank: store.Tank = combat.actor(field, player, 0)
    tank.hearts = 0
    tank.voted = store.RESIGNED
    tank.death = combat.place_among_the_dead(field.id, field.epoch, tank.death)
    store.save_tank(id, player, tank)
    if field.secret:
        extcall VAULT.on_death(id, player, empty(address))
    log Resigned(id=id, player=player)


@internal
def _move(id: uint256, player: address, path: DynArray[int256[2], MAX_STEPS]):
    field: store.Field = store.field(id)
    tank: store.Tank = combat.actor(field, player, len(path))
    if len(path) == 0:
        refusal.because(refusal.BAD_AMOUNT)
    tank.points = combat.spend(tank.points, len(path))
    for step: int256[2] in path:
        column: uint256 = board.unsigned(field.hex, field.size, step[0])
        row: uint256 = board.unsigned(field.hex, field.size, step[1])
        if not board.has(field.hex, field.size, column, row):
            refusal.because(refusals.BAD_STEP)
        if board.distance(field.hex, tank.column, tank.row, column, row) != 1:
            refusal.because(refusals.BAD_STEP)
        found: uint256 = store.put(id, column, row, store.TANK)
        if found == store.TANK:
            refusal.because(refusals.CELL_TAKEN)
        if found == store.HEART:
            tank.hearts += 1
        store.put(id, tank.column, tank.row, store.EMPTY)
        tank.column = column
        tank.row = row
    store.save_tank(id, player, tank)
    log Moved(id=id, player=player, path=path)


@internal
def _shoot(id: uint256, player: address, target: address, shots: uint256, forfeit: uint256):
    field: store.Field = store.field(id)
    tank: store.Tank = combat.actor(field, player, shots)
    victim: store.Tank = combat.target(field, tank, target, False)
    if field.epoch < field.cease_fire:
        refusal.because(refusals.CEASE_FIRE)
    if shots == 0:
        refusal.because(refusal.BAD_AMOUNT)
    if shots > victim.hearts:
        refusal.because(refusals.TOO_FEW_HEARTS)
    if shots > tank.points:
        refusal.because(refusals.TOO_FEW_POINTS)

    tank.points = unsafe_sub(tank.points, shots)
    victim.hearts = unsafe_sub(victim.hearts, shots)
    if field.truce_is_open:
        self._break_the_truce(id)
    if victim.in_treaty:
        if forwarded.sender() != player:  # A bond that a session key forfeits counts against its allowance.
            bond: uint256 = staticcall TREATIES.bond_between(id, player, target, field.epoch)
            sessions.check(player, msg.sender, bond, id)
        most: uint256 = forfeit if field.fair_play else max_value(uint256)
        extcall TREATIES.on_shot(id, player, target, field.epoch, victim.hearts == 0, most)
    store.save_vitals(id, target, victim.hearts, victim.points, victim.counted)
    if victim.hearts == 0:
        tank.points += self._die(field, target, player)
    store.save_tank(id, player, tank)
    log Shot(id=id, player=player, target=target, shots=shots)


@internal
def _give(id: uint256, player: address, target: address, points: uint256, hearts: uint256):
    field: store.Field = store.field(id)
    tank: store.Tank = combat.actor(field, player, 1)
    friend: store.Tank = combat.target(field, tank, target, hearts != 0)
    if (points == 0) == (hearts == 0):
        refusal.because(refusal.BAD_AMOUNT)

    if points != 0:
        if field.secret:
            refusal.because(refusals.GIFTS_ARE_SECRET)
        tank.points = combat.spend(tank.points, points)
        friend.points = unsafe_add(friend.points, points)
    else:
        combat.require_no_endgame(field)
        if hearts > tank.hearts:
            refusal.because(refusals.TOO_FEW_HEARTS)
        if friend.hearts == 0:
            combat.count_a_revival(field, friend)
            if field.fair_play and friend.in_treaty:
                extcall TREATIES.on_revival(id, target)
        tank.hearts -= hearts
        friend.hearts += hearts
    store.save_tank(id, player, tank)
    if tank.hearts == 0:
        sessions.require_the_owner(player)
        friend.points += self._die(field, player, target)
    store.save_vitals(id, target, friend.hearts, friend.points, friend.counted)
    log Gave(id=id, player=player, target=target, points=points, hearts=hearts)


@internal
def _buy_heart(id: uint256, player: address):
    field: store.Field = store.field(id)
    tank: store.Tank = combat.actor(field, player, 1)
    price: uint256 = store.game(id).heart_price
    if price == 0:
        refusal.because(refusals.NO_HEARTS_FOR_SALE)
    combat.require_no_endgame(field)
    tank.points = combat.spend(tank.points, price)
    tank.hearts += 1
    store.save_tank(id, player, tank)
    log BoughtHeart(id=id, player=player)


@internal
def _upgrade(id: uint256, player: address):
    field: store.Field = store.field(id)
    tank: store.Tank = combat.actor(field, player, 1)
    tank.range_ += 1
    price: uint256 = store.upgrade_price(id)
    if price == 0:
        perimeter: uint256 = tank.range_ * (6 if field.hex else 8)
        price = perimeter + perimeter // 10
    tank.points = combat.spend(tank.points, price)
    store.save_tank(id, player, tank)
    log Upgraded(id=id, player=player)


@internal
def _break_the_truce(id: uint256):
    game: store.Game = store.game(id)
    game.truce_is_open = False
    store.save_game(id, game)
    extcall TREATIES.on_truce_broken(id)


@internal
def _die(field: store.Field, player: address, killer: address) -> uint256:
    """
    @dev Of a tank that has just been saved with no hearts. Returns the loot that is taken from it.
    """
    tank: store.Tank = store.tank(field.id, player)
    percent: uint256 = store.loot(field.id)
    loot: uint256 = tank.points * percent // 100
    tank.points -= loot
    tank.death = combat.place_among_the_dead(field.id, field.epoch, tank.death)
    tank.holds_loot = field.secret and percent != 0
    if field.fair_play:  # It votes from the next epoch on.
        tank.voted = field.epoch + 1
    store.save_tank(field.id, player, tank)
    if tank.holds_loot:
        extcall VAULT.on_death(field.id, player, killer)
    return loot
