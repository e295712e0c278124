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
from parlour.contracts import forwarded
from parlour.contracts import refusal
from parlour.contracts import sessions
from parlour.games.tanks.contracts import annex
from parlour.games.tanks.contracts import board
from parlour.games.tanks.contracts import combat
from parlour.games.tanks.contracts import lobby
from parlour.games.tanks.contracts import orders
from parlour.games.tanks.contracts import pauses as pausing
from parlour.games.tanks.contracts import refusals
from parlour.games.tanks.contracts import store

initializes: chips
initializes: sessions
initializes: store
initializes: combat[store := store]
initializes: lobby[chips := chips, sessions := sessions, store := store]
initializes: orders[combat := combat, lobby := lobby, sessions := sessions, store := store]
initializes: pausing[combat := combat, sessions := sessions, store := store]
exports: (
    sessions.__interface__, lobby.__interface__, orders.__interface__, pausing.__interface__, store.patches
)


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


struct Options:
    fair_play: bool
    cease_fire: uint256
    endgame: uint256


struct Hosting:
    may_stop: bool


event Created:
    id: indexed(uint256)
    player: address
    settings: Settings


event OptionsSet:
    id: indexed(uint256)
    options: Options


event HostingSet:
    id: indexed(uint256)
    options: Hosting


event Joined:
    id: indexed(uint256)
    player: address


event Started:
    id: indexed(uint256)
    draw: uint256


event Spawned:
    id: indexed(uint256)
    draw: uint256


YEAR: constant(uint256) = 365 * 86400

BEACON: immutable(IBeacon)

next_id: public(uint256)


@deploy
def __init__(
    token: address, chip: uint256, beacon: IBeacon, treaties: address, vault: address, first_id: uint256
):
    chips.__init__(token, chip)
    BEACON = beacon
    lobby.__init__(treaties)
    orders.__init__(treaties, vault)
    self.next_id = first_id


@external
def create(
    player: address,
    settings: Settings,
    options: Options = empty(Options),
    pauses: pausing.Pauses = empty(pausing.Pauses),
    hosting: Hosting = empty(Hosting),
) -> uint256:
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
        or options.cease_fire > min(255, settings.max_epochs)
        or options.endgame > min(511, settings.max_epochs)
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
    game.cease_fire = options.cease_fire
    game.endgame = options.endgame
    game.fair_play = options.fair_play
    store.save_game(id, game)
    terms: store.Terms = empty(store.Terms)
    terms.hearts = settings.hearts
    terms.points = settings.points
    terms.range_ = settings.range_
    terms.heart_every = settings.heart_every
    terms.second_prize = second_prize
    terms.third_prize = third_prize
    terms.patience = unsafe_add(settings.max_epochs, 3) >> 2
    terms.may_stop = hosting.may_stop
    terms.pause_left = min(YEAR, 2 * settings.epoch * settings.max_epochs + lobby.WEEK)
    if pauses.pause_limit != 0:
        terms.pause_left = min(YEAR, pauses.pause_limit)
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
    if options.fair_play or options.cease_fire != 0 or options.endgame != 0:
        log OptionsSet(id=id, options=options)
    if pauses.pause_limit != 0:
        pausing.allow(id, pauses)
    if hosting.may_stop:
        log HostingSet(id=id, options=hosting)
    return id


@external
@nonreentrant
def join(id: uint256, player: address, proof: DynArray[bytes32, 16], key: uint256[2]):
    """
    @notice Takes the entry fee and the next seat.
    @param proof That the player is on the guest list, if the game has one.
    @param key The player's key for secret points, if the game has them. Whoever sets it can read
               the player's gifts, so a session key cannot join such a game.
    """
    doors: store.Lobby = lobby.open_lobby(id)
    sessions.check(player, msg.sender, doors.entry_fee, id)
    lobby.seat(id, doors, player, proof)
    if doors.secret:
        if forwarded.sender() != player:
            refusal.because(refusals.OWNER_MUST_JOIN)
        extcall orders.VAULT.on_join(id, player, key)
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
    field: store.Field = store.field(id, False)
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
    field: store.Field = store.field(id)
    terms: store.Terms = store.terms(id)
    if terms.heart_every == 0 or block.timestamp < terms.heart_due or field.epochs_left <= field.endgame:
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
@view
def standing(id: uint256) -> annex.Standing:
    """
    @return `phase` is 0 in the lobby, then 1 drawing, 2 playing, 3 over or 4 cancelled.
    """
    return annex.Standing(
        phase=lobby.phase(id),
        epoch=store.field(id, False).epoch,
        seated=store.lobby(id).seated,
        alive=store.game(id).alive,
        deaths=store.terms(id).deaths,
    )


@external
@view
def tank(id: uint256, player: address) -> store.Tank:
    """
    @return The player's tank, with its points and its range as they are now.
    """
    field: store.Field = store.field(id, False)
    tank: store.Tank = combat.tank(field, player)
    tank.range_ += combat.extra_range(field.epochs_left, field.endgame)
    return tank


@external
@view
def fair_play(id: uint256) -> bool:
    """
    @return Whether the game was created with that option.
    """
    return store.fair_play(id)


@external
@view
def seat(id: uint256, number: uint256) -> annex.Seat:
    """
    @return Who has that seat, counting from 1, and how their tank stands for a prize.
    """
    player: address = lobby.players[id][number]
    tank: store.Tank = store.tank(id, player)
    field: store.Field = store.field(id, False)
    grade: uint256 = annex.UNBEATEN
    if tank.hearts == 0:
        grade = annex.DEAD
    elif field.fair_play:
        if field.epoch >= max(tank.voted, 1) + store.terms(id).patience:
            grade = annex.ABSENT
        elif tank.death != 0:
            grade = annex.REVIVED
    return annex.Seat(player=player, grade=grade, death=tank.death)


# What follows is for the annexes alone. They have checked their own rules and log their own events.


@external
@nonreentrant
def charge(player: address, sender: address, amount: uint256, id: uint256 = sessions.ANY_ROOM):
    """
    @notice Checks that `sender` may act for `player`, and takes chips for a treaty.
    """
    self._require_annex()
    sessions.check(player, sender, amount, id)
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
    field: store.Field = store.field(id)
    tank: store.Tank = combat.actor(field, player, 1)
    other: store.Tank = combat.target(field, tank, offerer, False)
    combat.target(field, other, player, False)
    if pays[1] != 0 or gets[1] != 0:
        combat.require_no_endgame(field)
    if pays[1] >= tank.hearts or gets[1] >= other.hearts:
        refusal.because(refusals.TOO_FEW_HEARTS)
    tank.points = combat.spend(tank.points, pays[0]) + gets[0]
    other.points = combat.spend(other.points, gets[0]) + pays[0]
    tank.hearts = tank.hearts - pays[1] + gets[1]
    other.hearts = other.hearts - gets[1] + pays[1]
    store.save_tank(id, player, tank)
    store.save_tank(id, offerer, other)


@external
def open_truce(id: uint256):
    """
    @notice Under fair play, has `Treaties` hear of the next shot.
    """
    self._require_annex()
    game: store.Game = store.game(id)
    game.truce_is_open = game.fair_play
    store.save_game(id, game)


@external
def end(id: uint256):
    """
    @notice Ends a game on a truce.
    """
    self._require_annex()
    lobby.end(id)


@external
def attend(id: uint256, player: address):
    """
    @notice Under fair play, notes that a living tank has done something in this epoch.
    """
    self._require_annex()
    field: store.Field = store.field(id, False)
    tank: store.Tank = store.tank(id, player)
    if field.fair_play and tank.hearts != 0:
        tank.voted = field.epoch + 1
        store.save_tank(id, player, tank)


@external
def hold(id: uint256, until: uint256):
    """
    @notice Makes the game go on at a time that its tanks have agreed.
    """
    self._require_annex()
    pausing.hold(id, until)


@external
def seal(id: uint256, player: address, deposit: uint256, withdraw: uint256, slots: DynArray[address, 31]):
    """
    @notice The public part of a secret transfer. Slots are living tanks in range, by rising seat.
    """
    self._require_annex()
    field: store.Field = store.field(id)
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
    if msg.sender != orders.TREATIES.address and msg.sender != orders.VAULT.address:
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
