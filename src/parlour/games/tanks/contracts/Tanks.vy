# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title Tank Trust Tactics
@license MIT
@notice Tanks earn one action point an epoch, and spend points to move, shoot and upgrade.
        This contract holds every game and all their chips, and has no owner.
@dev Assumes the token that `chips` describes, and a beacon whose draw nobody knows before its
     moment. It trusts two annexes that are fixed at deployment: `Treaties` and `Vault`.
"""

from parlour.contracts import IBeacon
from parlour.contracts import chips
from parlour.contracts import refusal
from parlour.contracts import sessions
from parlour.games.tanks.contracts import annex
from parlour.games.tanks.contracts import board
from parlour.games.tanks.contracts import combat
from parlour.games.tanks.contracts import lobby
from parlour.games.tanks.contracts import refusals
from parlour.games.tanks.contracts import store

initializes: chips
initializes: sessions
initializes: store
initializes: combat[store := store]
initializes: lobby[chips := chips, sessions := sessions, store := store]
exports: (sessions.__interface__, lobby.__interface__, store.patches)


interface ITreaties:
    def on_shot(id: uint256, player: address, target: address, epoch: uint256, killed: bool): nonpayable


interface IVault:
    def on_join(id: uint256, player: address, key: uint256[2]): nonpayable
    def on_death(id: uint256, player: address, killer: address): nonpayable


struct Settings:
    hex: bool
    seats: uint256
    size: uint256
    hearts: uint256
    points: uint256
    range_: uint256
    epoch: uint256
    max_epochs: uint256
    heart_price: uint256
    upgrade_price: uint256
    loot: uint256
    heart_every: uint256
    gap: uint256
    shared_gap: bool
    entry_fee: uint256
    prizes: uint8[3]
    lobby: uint256
    guests: bytes32
    secret: bool


event Created:
    id: indexed(uint256)
    player: address
    settings: Settings


event Joined:
    id: indexed(uint256)
    player: address


event Started:
    id: indexed(uint256)
    draw: uint256


event Spawned:
    id: indexed(uint256)
    draw: uint256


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


MAX_STEPS: constant(uint256) = 32
YEAR: constant(uint256) = 365 * 86400

BEACON: immutable(IBeacon)
TREATIES: immutable(ITreaties)
VAULT: immutable(IVault)

next_id: public(uint256)


@deploy
def __init__(token: address, chip: uint256, beacon: IBeacon, treaties: ITreaties, vault: IVault, first_id: uint256):
    chips.__init__(token, chip)
    BEACON = beacon
    TREATIES = treaties
    VAULT = vault
    self.next_id = first_id


@external
def create(player: address, settings: Settings) -> uint256:
    """
    @notice Opens a lobby.
    @return The game's id. Ids count up from the constructor's `first_id`.
    """
    sessions.check(player, msg.sender, 0)
    second_prize: uint256 = convert(settings.prizes[1], uint256)
    third_prize: uint256 = convert(settings.prizes[2], uint256)
    if (
        min(min(settings.hearts, settings.range_), min(settings.epoch, settings.max_epochs)) == 0
        or settings.lobby == 0
        or max(max(settings.epoch, settings.heart_every), max(settings.gap, settings.lobby)) > YEAR
        or max(settings.points, max(settings.heart_price, settings.upgrade_price)) >= 2**16
        or settings.seats < 2
        or settings.seats > lobby.MAX_SEATS
        or settings.size > 500
        or settings.seats * 2 > board.cells(settings.hex, settings.size)
        or settings.hearts > 255
        or settings.range_ > 1000
        or settings.max_epochs > 1_000_000
        or settings.loot > 100
        or settings.entry_fee > lobby.MAX_CHIPS
        or convert(settings.prizes[0], uint256) + second_prize + third_prize != 100
        or (settings.secret and (settings.seats > 32 or settings.loot % 100 != 0))
    ):
        refusal.because(refusal.BAD_SETTING)

    id: uint256 = self.next_id
    self.next_id = id + 1
    game: store.Game = empty(store.Game)
    game.hex = settings.hex
    game.size = settings.size
    game.epoch = settings.epoch
    game.max_epochs = settings.max_epochs
    game.gap = settings.gap
    game.shared_gap = settings.shared_gap
    game.loot = settings.loot
    game.secret = settings.secret
    game.heart_price = settings.heart_price
    game.upgrade_price = settings.upgrade_price
    store.save_game(id, game)
    terms: store.Terms = empty(store.Terms)
    terms.hearts = settings.hearts
    terms.points = settings.points
    terms.range_ = settings.range_
    terms.heart_every = settings.heart_every
    terms.second_prize = second_prize
    terms.third_prize = third_prize
    store.save_terms(id, terms)
    doors: store.Lobby = store.Lobby(
        creator=player,
        closes=block.timestamp + settings.lobby,
        seats=settings.seats,
        seated=0,
        entry_fee=settings.entry_fee,
        guests_only=settings.guests != empty(bytes32),
        secret=settings.secret,
    )
    store.save_lobby(id, doors)
    if doors.guests_only:
        lobby.guests[id] = settings.guests
    log Created(id=id, player=player, settings=settings)
    return id


@external
@nonreentrant
def join(id: uint256, player: address, proof: DynArray[bytes32, 16], key: uint256[2]):
    """
    @notice Takes the entry fee and the next seat.
    @param proof That the player is on the guest list, if the game has one.
    @param key The player's key for secret points, if the game has them.
    """
    doors: store.Lobby = lobby.open_lobby(id)
    sessions.check(player, msg.sender, doors.entry_fee)
    lobby.seat(id, doors, player, proof)
    if doors.secret:
        extcall VAULT.on_join(id, player, key)
    log Joined(id=id, player=player)
    chips.take(player, doors.entry_fee)


@external
def start(id: uint256):
    """
    @notice Places the tanks by the draw for the moment at which the lobby closed. Open to anyone.
    """
    if lobby.phase(id) != lobby.DRAWING:
        refusal.because(refusals.CANNOT_START)
    doors: store.Lobby = store.lobby(id)
    draw: uint256 = staticcall BEACON.draw(doors.closes)
    field: store.Field = store.field(id)
    terms: store.Terms = store.terms(id)
    tank: store.Tank = empty(store.Tank)
    tank.hearts = terms.hearts
    tank.points = terms.points
    tank.range_ = terms.range_
    for n: uint256 in range(2**32):  # At least a third of all tries find a free cell.
        tank.column, tank.row = board.random_cell(field.hex, field.size, draw, id, n)
        if self._fill(field, tank.column, tank.row, store.TANK):
            tank.seat += 1
            store.save_tank(id, lobby.players[id][tank.seat], tank)
            if tank.seat == doors.seated:
                break
    game: store.Game = store.game(id)
    game.started = block.timestamp
    game.alive = doors.seated
    store.save_game(id, game)
    terms.heart_due = block.timestamp + terms.heart_every
    store.save_terms(id, terms)
    log Started(id=id, draw=draw)


@external
def spawn(id: uint256):
    """
    @notice Puts a heart on the board, by the draw for the moment at which it fell due. Open to anyone.
    """
    field: store.Field = combat.field(id)
    terms: store.Terms = store.terms(id)
    if terms.heart_every == 0 or block.timestamp < terms.heart_due:
        refusal.because(refusals.NO_HEART_DUE)
    draw: uint256 = staticcall BEACON.draw(terms.heart_due)
    column: uint256 = 0
    row: uint256 = 0
    for n: uint256 in range(32):
        column, row = board.random_cell(field.hex, field.size, draw, id, n)
        if self._fill(field, column, row, store.HEART):
            break
    overdue: uint256 = (block.timestamp - terms.heart_due) % terms.heart_every
    terms.heart_due = block.timestamp - overdue + terms.heart_every
    store.save_terms(id, terms)
    log Spawned(id=id, draw=draw)


@external
def move(id: uint256, player: address, path: DynArray[int256[2], MAX_STEPS]):
    """
    @notice Steps through neighbouring cells, for a point each, and picks up the hearts on them.
    """
    sessions.check(player, msg.sender, 0)
    field: store.Field = combat.field(id)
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


@external
def shoot(id: uint256, player: address, target: address, shots: uint256):
    """
    @notice Takes a heart a shot from a tank in range, for a point each.
    """
    sessions.check(player, msg.sender, 0)
    field: store.Field = combat.field(id)
    tank: store.Tank = combat.actor(field, player, shots)
    victim: store.Tank = combat.target(field, tank, target, False)
    if shots == 0:
        refusal.because(refusal.BAD_AMOUNT)
    if shots > victim.hearts:
        refusal.because(refusals.TOO_FEW_HEARTS)

    tank.points = combat.spend(tank.points, shots)
    victim.hearts = unsafe_sub(victim.hearts, shots)
    if victim.in_treaty:
        extcall TREATIES.on_shot(id, player, target, field.epoch, victim.hearts == 0)
    store.save_tank(id, target, victim)
    if victim.hearts == 0:
        tank.points += self._die(id, field.epoch, target, player)
    store.save_tank(id, player, tank)
    log Shot(id=id, player=player, target=target, shots=shots)


@external
def give(id: uint256, player: address, target: address, points: uint256, hearts: uint256):
    """
    @notice Gives points or hearts, not both, to a tank in range. Hearts revive a dead one.
    """
    sessions.check(player, msg.sender, 0)
    field: store.Field = combat.field(id)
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
        if hearts > tank.hearts:
            refusal.because(refusals.TOO_FEW_HEARTS)
        if friend.holds_loot:
            refusal.because(refusals.MUST_SURRENDER)
        if friend.hearts == 0:
            game: store.Game = store.game(id)
            game.alive += 1
            store.save_game(id, game)
        tank.hearts -= hearts
        friend.hearts += hearts
    store.save_tank(id, player, tank)
    if tank.hearts == 0:
        friend.points += self._die(id, field.epoch, player, target)
    store.save_tank(id, target, friend)
    log Gave(id=id, player=player, target=target, points=points, hearts=hearts)


@external
def buy_heart(id: uint256, player: address):
    """
    @notice Buys one heart with points.
    """
    sessions.check(player, msg.sender, 0)
    field: store.Field = combat.field(id)
    tank: store.Tank = combat.actor(field, player, 1)
    price: uint256 = store.game(id).heart_price
    if price == 0:
        refusal.because(refusals.NO_HEARTS_FOR_SALE)
    tank.points = combat.spend(tank.points, price)
    tank.hearts += 1
    store.save_tank(id, player, tank)
    log BoughtHeart(id=id, player=player)


@external
def upgrade(id: uint256, player: address):
    """
    @notice Buys one more cell of range with points.
    """
    sessions.check(player, msg.sender, 0)
    field: store.Field = combat.field(id)
    tank: store.Tank = combat.actor(field, player, 1)
    tank.range_ += 1
    price: uint256 = store.game(id).upgrade_price
    if price == 0:
        perimeter: uint256 = tank.range_ * (6 if field.hex else 8)
        price = perimeter + perimeter // 10
    tank.points = combat.spend(tank.points, price)
    store.save_tank(id, player, tank)
    log Upgraded(id=id, player=player)


@external
def vote(id: uint256, player: address, target: address):
    """
    @notice A dead tank votes, once an epoch, to deny a living one the next epoch's point.
    """
    sessions.check(player, msg.sender, 0)
    field: store.Field = combat.field(id)
    if field.jury.epoch != field.epoch:
        # The game has room for one verdict, so the last one is written into its tank first.
        if field.jury.seat != 0:
            cursed: address = lobby.players[id][field.jury.seat]
            store.save_tank(id, cursed, combat.tank(field, cursed))
        field.jury = store.Jury(epoch=field.epoch, seat=0, votes=0)
    juror: store.Tank = combat.tank(field, player)
    if juror.hearts != 0:
        refusal.because(refusals.TANK_IS_ALIVE)
    if juror.holds_loot:
        refusal.because(refusals.MUST_SURRENDER)
    if juror.voted > field.epoch:
        refusal.because(refusals.ALREADY_VOTED)
    accused: store.Tank = combat.tank(field, target)
    if accused.hearts == 0:
        refusal.because(refusals.TARGET_IS_DEAD)

    juror.voted = field.epoch + 1
    accused.votes = accused.votes + 1 if accused.accused == field.epoch else 1
    accused.accused = field.epoch
    if accused.votes >= field.jury.votes:
        field.jury.seat = accused.seat if accused.votes > field.jury.votes else 0
        field.jury.votes = accused.votes
    store.save_tank(id, player, juror)
    store.save_tank(id, target, accused)
    store.save_jury(id, field.jury)
    log Voted(id=id, player=player, target=target)


@external
@view
def standing(id: uint256) -> annex.Standing:
    """
    @return `phase` is 0 in the lobby, then 1 drawing, 2 playing, 3 over or 4 cancelled.
    """
    return annex.Standing(
        phase=lobby.phase(id),
        epoch=store.field(id).epoch,
        seated=store.lobby(id).seated,
        alive=store.game(id).alive,
        deaths=store.terms(id).deaths,
    )


@external
@view
def tank(id: uint256, player: address) -> store.Tank:
    """
    @return The player's tank, with its points up to now.
    """
    return combat.tank(store.field(id), player)


# What follows is for the annexes alone. They have checked their own rules and log their own events.


@external
@nonreentrant
def charge(player: address, sender: address, amount: uint256):
    """
    @notice Checks that `sender` may act for `player`, and takes chips for a treaty.
    """
    self._require_annex()
    sessions.check(player, sender, amount)
    chips.take(player, amount)


@external
def credit(id: uint256, player: address, amount: uint256):
    """
    @notice Owes a player chips that a treaty has released.
    """
    self._require_annex()
    lobby.credits[id][player] += amount


@external
def flag(id: uint256, player: address, in_treaty: bool, surrendered: bool):
    """
    @notice Has `Treaties` hear of shots at a tank from now on, or notes that its loot has passed.
    """
    self._require_annex()
    tank: store.Tank = store.tank(id, player)
    tank.in_treaty = tank.in_treaty or in_treaty
    tank.holds_loot = tank.holds_loot and not surrendered
    store.save_tank(id, player, tank)


@external
def exchange(id: uint256, player: address, offerer: address, pays: uint256[2], gets: uint256[2]):
    """
    @notice Both halves of a trade, as one action of `player`. Each half is points, then hearts.
    """
    self._require_annex()
    field: store.Field = combat.field(id)
    tank: store.Tank = combat.actor(field, player, 1)
    other: store.Tank = combat.target(field, tank, offerer, False)
    combat.target(field, other, player, False)
    if pays[1] >= tank.hearts or gets[1] >= other.hearts:
        refusal.because(refusals.TOO_FEW_HEARTS)
    tank.points = combat.spend(tank.points, pays[0]) + gets[0]
    other.points = combat.spend(other.points, gets[0]) + pays[0]
    tank.hearts = tank.hearts - pays[1] + gets[1]
    other.hearts = other.hearts - gets[1] + pays[1]
    store.save_tank(id, player, tank)
    store.save_tank(id, offerer, other)


@external
def end(id: uint256):
    """
    @notice Ends a game on a truce.
    """
    self._require_annex()
    game: store.Game = store.game(id)
    game.max_epochs = store.field(id).epoch
    store.save_game(id, game)


@external
def seal(id: uint256, player: address, deposit: uint256, withdraw: uint256, slots: DynArray[address, 31]):
    """
    @notice The public part of a secret transfer. Slots are living tanks in range, by rising seat.
    """
    self._require_annex()
    field: store.Field = combat.field(id)
    if not field.secret:
        refusal.because(refusals.NOT_SECRET)
    tank: store.Tank = combat.actor(field, player, min(len(slots), 1))
    last: uint256 = 0
    for slot: address in slots:
        seat: uint256 = combat.target(field, tank, slot, False).seat
        if seat <= last:
            refusal.because(refusals.BAD_PROOF)
        last = seat
    tank.points = combat.spend(tank.points, deposit) + withdraw
    store.save_tank(id, player, tank)


@internal
@view
def _require_annex():
    if msg.sender != TREATIES.address and msg.sender != VAULT.address:
        refusal.because(refusals.NOT_AN_ANNEX)


@internal
def _fill(field: store.Field, column: uint256, row: uint256, content: uint256) -> bool:
    if (
        not board.has(field.hex, field.size, column, row)
        or store.content(field.id, column, row) != store.EMPTY
    ):
        return False
    store.put(field.id, column, row, content)
    return True


@internal
def _die(id: uint256, epoch: uint256, player: address, killer: address) -> uint256:
    """
    @dev Of a tank that has just been saved with no hearts. Returns the loot that is taken from it.
    """
    tank: store.Tank = store.tank(id, player)
    game: store.Game = store.game(id)
    loot: uint256 = tank.points * game.loot // 100
    tank.points -= loot
    tank.death = combat.count_a_death(id, epoch)
    tank.holds_loot = game.secret and game.loot != 0
    store.save_tank(id, player, tank)
    if tank.holds_loot:
        extcall VAULT.on_death(id, player, killer)
    return loot
