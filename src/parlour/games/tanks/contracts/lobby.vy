# pragma version ==0.4.3
"""
@title A tank game's chips: seats, donations, prizes and refunds
@license MIT
"""

from snekmate.utils import merkle_proof_verification as merkle

from parlour.contracts import chips
from parlour.contracts import refusal
from parlour.contracts import sessions
from parlour.games.tanks.contracts import refusals
from parlour.games.tanks.contracts import store

uses: chips
uses: sessions
uses: store


interface IPlaces:
    def prize_of(id: uint256, seat: uint256, prize: uint256, percents: uint256[2]) -> uint256: view


event Left:
    id: indexed(uint256)
    player: address


event Removed:
    id: indexed(uint256)
    player: address
    target: address


event Donated:
    id: indexed(uint256)
    player: address
    amount: uint256


event Begun:
    id: indexed(uint256)
    player: address


event Cancelled:
    id: indexed(uint256)
    player: address


event Stopped:
    id: indexed(uint256)
    player: address


event Claimed:
    id: indexed(uint256)
    player: address


LOBBY: constant(uint256) = 0
DRAWING: constant(uint256) = 1
PLAYING: constant(uint256) = 2
OVER: constant(uint256) = 3
CANCELLED: constant(uint256) = 4

MAX_SEATS: constant(uint256) = 200
MAX_CHIPS: constant(uint256) = 2**40
WEEK: constant(uint256) = 7 * 86400

PLACES: immutable(IPlaces)

# Seats count from 1.
players: public(HashMap[uint256, HashMap[uint256, address]])
guests: HashMap[uint256, bytes32]
donations: HashMap[uint256, HashMap[address, uint256]]
credits: HashMap[uint256, HashMap[address, uint256]]


@deploy
def __init__(places: address):
    PLACES = IPlaces(places)


@external
@nonreentrant
def leave(id: uint256, player: address):
    """
    @notice Gives up a seat in the lobby, and pays the entry fee back.
    """
    sessions.check(player, msg.sender, 0, id)
    fee: uint256 = self._unseat(id, self.open_lobby(id), player)
    log Left(id=id, player=player)
    chips.pay(player, fee)


@external
def remove(id: uint256, player: address, target: address):
    """
    @notice The creator takes a player's seat away. They are then owed the fee and, under fair play,
            cannot sit down again.
    """
    self.credits[id][target] += self._unseat(id, self._creators_lobby(id, player), target)
    if store.fair_play(id):
        store.tanks[id][target] = store.REMOVED
    log Removed(id=id, player=player, target=target)


@external
def begin(id: uint256, player: address):
    """
    @notice The creator closes the lobby before it is full.
    """
    lobby: store.Lobby = self._creators_lobby(id, player)
    if lobby.seated < 2:
        refusal.because(refusals.TOO_FEW_TANKS)
    lobby.closes = block.timestamp
    store.save_lobby(id, lobby)
    log Begun(id=id, player=player)


@external
def cancel(id: uint256, player: address):
    """
    @notice The creator calls the game off while its lobby is open. Everyone is owed what they paid.
    """
    self._call_off(id, self._creators_lobby(id, player))
    log Cancelled(id=id, player=player)


@external
def stop(id: uint256, player: address):
    """
    @notice The creator of a game that says so ends it as at its time limit or, before its start, cancels it.
    """
    sessions.check(player, msg.sender, 0, id)
    lobby: store.Lobby = store.lobby(id)
    if player != lobby.creator or not store.terms(id).may_stop or self.phase(id) >= OVER:
        refusal.because(refusal.CANNOT_STOP)
    if self.phase(id) == PLAYING:
        self.end(id)
    else:
        self._call_off(id, lobby)
    log Stopped(id=id, player=player)


@external
@nonreentrant
def donate(id: uint256, player: address, amount: uint256):
    """
    @notice Adds to the prize. It is refunded if the game is cancelled. Under fair play, only the
            creator may donate while they can still choose who plays.
    """
    sessions.check(player, msg.sender, amount, id)
    phase: uint256 = self.phase(id)
    if phase >= OVER:
        refusal.because(refusals.NOT_PLAYING)
    if phase == LOBBY and store.fair_play(id) and player != store.lobby(id).creator:
        refusal.because(refusals.DONATE_LATER)
    terms: store.Terms = store.terms(id)
    if amount == 0 or amount > MAX_CHIPS - terms.donated:
        refusal.because(refusal.BAD_AMOUNT)

    terms.donated += amount
    store.save_terms(id, terms)
    self.donations[id][player] += amount
    log Donated(id=id, player=player, amount=amount)
    chips.take(player, amount)


@external
@nonreentrant
def claim(id: uint256, player: address) -> uint256:
    """
    @notice Pays `player` all that this game and its treaties owe them. Open to anyone.
    @return The chips paid, so a call that is never sent tells what is owed.
    """
    phase: uint256 = self.phase(id)
    owed: uint256 = self.credits[id][player]
    self.credits[id][player] = 0
    if phase == CANCELLED:
        owed += self.donations[id][player]
        self.donations[id][player] = 0
    tank: store.Tank = store.tank(id, player)
    if phase >= OVER and tank.seat != 0 and not tank.paid:
        owed += self._prize(id, tank.seat) if phase == OVER else store.lobby(id).entry_fee
        tank.paid = True
        store.save_tank(id, player, tank)
    if owed == 0:
        refusal.because(refusal.NOTHING_TO_CLAIM)

    log Claimed(id=id, player=player)
    chips.pay(player, owed)
    return owed


@internal
@view
def phase(id: uint256) -> uint256:
    if store.game(id).started != 0:
        return PLAYING if store.field(id, False).epochs_left != 0 else OVER
    lobby: store.Lobby = store.lobby(id)
    if lobby.seats == 0:
        refusal.because(refusal.NO_SUCH_ROOM)
    if block.timestamp < lobby.closes:
        return LOBBY
    return DRAWING if lobby.seated >= 2 and block.timestamp < lobby.closes + WEEK else CANCELLED


@internal
@view
def open_lobby(id: uint256) -> store.Lobby:
    lobby: store.Lobby = store.lobby(id)
    if block.timestamp >= lobby.closes:
        refusal.because(refusals.LOBBY_CLOSED if lobby.seats != 0 else refusal.NO_SUCH_ROOM)
    return lobby


@internal
def seat(id: uint256, lobby: store.Lobby, player: address, proof: DynArray[bytes32, 16]):
    if store.tanks[id][player] != 0:
        was_removed: bool = store.tanks[id][player] == store.REMOVED
        refusal.because(refusals.WAS_REMOVED if was_removed else refusals.ALREADY_SEATED)
    if lobby.guests_only:
        node: bytes32 = keccak256(keccak256(abi_encode(player)))  # A leaf of OpenZeppelin's standard tree.
        for sibling: bytes32 in proof:
            node = merkle._hash_pair(node, sibling)
        if node != self.guests[id]:
            refusal.because(refusals.NOT_INVITED)
    lobby.seated += 1
    if lobby.seated == lobby.seats:
        lobby.closes = block.timestamp
    store.save_lobby(id, lobby)
    self._sit(id, lobby.seated, player)


@internal
def end(id: uint256):
    game: store.Game = store.game(id)
    game.max_epochs = store.field(id, False).epoch
    store.save_game(id, game)


@internal
def _call_off(id: uint256, lobby: store.Lobby):
    lobby.closes = 0  # So long ago that the week for a start has passed too.
    store.save_lobby(id, lobby)


@internal
def _sit(id: uint256, seat: uint256, player: address):
    tank: store.Tank = empty(store.Tank)
    tank.seat = seat
    store.save_tank(id, player, tank)
    self.players[id][seat] = player


@internal
def _unseat(id: uint256, lobby: store.Lobby, player: address) -> uint256:
    seat: uint256 = store.tank(id, player).seat
    if seat == 0:
        refusal.because(refusals.NO_SUCH_TANK)
    self._sit(id, seat, self.players[id][lobby.seated])
    self.players[id][lobby.seated] = empty(address)
    store.tanks[id][player] = 0
    lobby.seated -= 1
    store.save_lobby(id, lobby)
    return lobby.entry_fee


@internal
def _creators_lobby(id: uint256, player: address) -> store.Lobby:
    sessions.check(player, msg.sender, 0, id)
    lobby: store.Lobby = self.open_lobby(id)
    if player != lobby.creator:
        refusal.because(refusals.NOT_THE_CREATOR)
    return lobby


@internal
@view
def _prize(id: uint256, seat: uint256) -> uint256:
    lobby: store.Lobby = store.lobby(id)
    terms: store.Terms = store.terms(id)
    prize: uint256 = lobby.entry_fee * lobby.seated + terms.donated
    return staticcall PLACES.prize_of(id, seat, prize, [terms.second_prize, terms.third_prize])
