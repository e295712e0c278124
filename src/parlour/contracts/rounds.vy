# pragma version ==0.4.3
"""
@title A game of seats and rounds, in each of which every player makes one sealed choice
@license MIT
@notice Players take seats, and the game begins when they are full. Each round has a fixed time. Whoever makes no
        choice in it is passed over, so nobody can stall the game.
@dev Its user exports this interface, and writes two functions. Its `create` calls `create` here, logs `Created`
     and takes the funds. Its `settle` reads `choices`, and gives `settle` here what each player gains.
     Gains come out of the room's bank, and losses go into it. The creator funds it, and gets what is left.
"""

from parlour.contracts import IBeacon
from parlour.contracts import chips
from parlour.contracts import guest_list
from parlour.contracts import refusal
from parlour.contracts import seals
from parlour.contracts import sessions

initializes: chips
initializes: guest_list
initializes: seals
initializes: sessions
exports: (sessions.__interface__, seals.unlock)


struct Table:
    seats: uint256
    rounds: uint256
    round_time: uint256
    lobby: uint256
    guests: DynArray[address, guest_list.MAX_GUESTS]
    may_stop: bool


struct Terms:
    funds: uint256  # What the creator puts into the bank.
    deposit: uint256  # For each seal. No player can lose more in a round.
    most: uint256  # The highest choice. A higher one counts as none.


struct Choice:
    is_made: bool
    value: uint256  # 0 if it was not made.


struct Room:
    creator: address
    phase: uint256
    seats: uint256
    last_round: uint256
    round_time: uint256
    lobby_closes: uint256
    has_guests: bool
    may_stop: bool
    deposit: uint256
    most: uint256
    bank: uint256


struct Standing:
    players: DynArray[address, MAX_SEATS]
    round: uint256
    bank: uint256


event Join:
    id: indexed(uint256)
    player: address


event Leave:
    id: indexed(uint256)
    player: address


event Begin:
    id: indexed(uint256)
    player: address


event Stop:
    id: indexed(uint256)
    player: address


event Settle:
    id: indexed(uint256)


event Claim:
    id: indexed(uint256)
    player: address


LOBBY: constant(uint256) = 1
PLAYING: constant(uint256) = 2
OVER: constant(uint256) = 3

MAX_SEATS: constant(uint256) = 32
MAX_ROUNDS: constant(uint256) = 1000
MAX_DEPOSIT: constant(uint256) = 2**40
YEAR: constant(uint256) = 365 * 86400

next_id: public(uint256)
rooms: HashMap[uint256, Room]
players: HashMap[uint256, DynArray[address, MAX_SEATS]]
has_a_seat: HashMap[uint256, HashMap[address, bool]]
# The last round in which each player's seal was opened.
opened_in: HashMap[uint256, HashMap[address, uint256]]
winnings: HashMap[uint256, HashMap[address, uint256]]


@deploy
def __init__(token: address, chip: uint256, beacon: IBeacon, first_id: uint256):
    chips.__init__(token, chip)
    seals.__init__(beacon)
    self.next_id = first_id


@external
def join(id: uint256, player: address):
    """
    @notice Takes a seat. The last one starts the first round.
    """
    self._require_the_lobby(id, player)
    if self.has_a_seat[id][player]:
        refusal.because(refusal.HAS_A_SEAT)
    if self.rooms[id].has_guests:
        guest_list.require(id, player)
    self.has_a_seat[id][player] = True
    self.players[id].append(player)
    if len(self.players[id]) == self.rooms[id].seats:
        self._begin_a_round(id)
    log Join(id=id, player=player)


@external
def leave(id: uint256, player: address):
    """
    @notice Gives up a seat in the lobby. The player in the last seat moves into it.
    """
    self._require_the_lobby(id, player)
    self._require_a_seat(id, player)
    self.has_a_seat[id][player] = False
    last: address = self.players[id].pop()
    for n: uint256 in range(len(self.players[id]), bound=MAX_SEATS):
        if self.players[id][n] == player:
            self.players[id][n] = last
    log Leave(id=id, player=player)


@external
def begin(id: uint256, player: address):
    """
    @notice The creator starts with two or more seated. Once the lobby's time is up anyone may, and with fewer
            that ends the game.
    """
    sessions.check(player, msg.sender, 0, id)
    has_enough: bool = len(self.players[id]) >= 2
    is_early: bool = block.timestamp < self.rooms[id].lobby_closes
    if self.rooms[id].phase != LOBBY or (is_early and not (has_enough and player == self.rooms[id].creator)):
        refusal.because(refusal.CANNOT_BEGIN)
    if has_enough:
        self._begin_a_round(id)
    else:
        self._end(id)
    log Begin(id=id, player=player)


@external
def stop(id: uint256, player: address):
    """
    @notice The creator calls off the lobby or, in a game that says so, makes this round the last.
    """
    sessions.check(player, msg.sender, 0, id)
    phase: uint256 = self.rooms[id].phase
    if player != self.rooms[id].creator or not (
        phase == LOBBY or (phase == PLAYING and self.rooms[id].may_stop)
    ):
        refusal.because(refusal.CANNOT_STOP)
    if phase == LOBBY:
        self._end(id)
    else:
        self.rooms[id].last_round = seals.store.round(id).number
    log Stop(id=id, player=player)


@external
@nonreentrant
def seal(id: uint256, player: address, round: uint256, seal: bytes32, lock: bytes32[6]):
    """
    @notice Makes the player's choice for a round, and takes its deposit.
    """
    sessions.check(player, msg.sender, self.rooms[id].deposit, id)
    self._require_a_seat(id, player)
    chips.take(player, seals.add(id, player, round, seal, lock))


@external
def open(id: uint256, round: uint256, batch: DynArray[seals.Openings, seals.MAX_BATCH]):
    """
    @notice Shows players' choices, once the round has closed. Open to anyone.
    """
    has_opened: bool = False
    for openings: seals.Openings in batch:
        if len(seals.open(id, round, openings)) != 0:
            has_opened = True
            self.opened_in[id][openings.player] = round
            seals.keep(id, openings.player, self.rooms[id].deposit)
    if not has_opened:
        seals.refuse_an_empty_batch(id)


@external
@nonreentrant
def claim(id: uint256, player: address):
    """
    @notice Pays `player` what the game owes them. Open to anyone.
    """
    amount: uint256 = self.winnings[id][player] + seals.collect(id, player)
    if amount == 0:
        refusal.because(refusal.NOTHING_TO_CLAIM)
    self.winnings[id][player] = 0
    log Claim(id=id, player=player)
    chips.pay(player, amount)


@external
@view
def owed(id: uint256, player: address) -> uint256:
    """
    @return The chips that `claim` would pay.
    """
    return self.winnings[id][player] + seals.credit(id, player)


@external
@view
def standing(id: uint256) -> Standing:
    return Standing(players=self.players[id], round=seals.store.round(id).number, bank=self.rooms[id].bank)


@internal
def create(player: address, table: Table, terms: Terms) -> uint256:
    """
    @dev Opens a lobby, takes the funds and returns the room's id. The user's function is `@nonreentrant`.
    """
    sessions.check(player, msg.sender, terms.funds)
    if (
        table.seats < 2
        or table.seats > MAX_SEATS
        or table.rounds == 0
        or table.rounds > MAX_ROUNDS
        or min(table.round_time, table.lobby) < 5
        or max(table.round_time, table.lobby) > YEAR
        or terms.deposit > MAX_DEPOSIT
    ):
        refusal.because(refusal.BAD_SETTING)
    id: uint256 = self.next_id
    self.next_id = id + 1
    self.rooms[id] = Room(
        creator=player,
        phase=LOBBY,
        seats=table.seats,
        last_round=table.rounds,
        round_time=table.round_time,
        lobby_closes=block.timestamp + table.lobby,
        has_guests=len(table.guests) != 0,
        may_stop=table.may_stop,
        deposit=terms.deposit,
        most=terms.most,
        bank=terms.funds,
    )
    guest_list.keep(id, table.guests)
    chips.take(player, terms.funds)
    return id


@internal
@view
def choices(id: uint256) -> DynArray[Choice, MAX_SEATS]:
    """
    @dev Each seat's choice in this round.
    """
    round: uint256 = seals.store.round(id).number
    choices: DynArray[Choice, MAX_SEATS] = []
    for player: address in self.players[id]:
        value: uint256 = seals.store.envelope(id, player).content
        is_made: bool = self.opened_in[id][player] == round and value <= self.rooms[id].most
        choices.append(Choice(is_made=is_made, value=value if is_made else 0))
    return choices


@internal
def settle(id: uint256, gains: DynArray[int256, MAX_SEATS]):
    """
    @dev Ends the round, and starts the next. Only a player who made a choice can lose, and at most their deposit.
         Those whose seals opened share the deposits of any that did not.
    """
    round: uint256 = seals.store.round(id).number
    forfeit: uint256 = seals.finish(id)
    deposit: uint256 = self.rooms[id].deposit
    openers: uint256 = 0
    for player: address in self.players[id]:
        if self.opened_in[id][player] == round:
            openers += 1
    bank: uint256 = self.rooms[id].bank + forfeit + openers * deposit
    for n: uint256 in range(len(self.players[id]), bound=MAX_SEATS):
        player: address = self.players[id][n]
        due: int256 = gains[n]
        if self.opened_in[id][player] == round:
            due += convert(deposit + forfeit // openers, int256)
        self.winnings[id][player] += convert(due, uint256)
        bank -= convert(due, uint256)
    self.rooms[id].bank = bank
    if round == self.rooms[id].last_round:
        self._end(id)
    else:
        self._begin_a_round(id)
    log Settle(id=id)


@internal
def _begin_a_round(id: uint256):
    self.rooms[id].phase = PLAYING
    time: uint256 = self.rooms[id].round_time
    seals.begin(id, block.timestamp + time, self.rooms[id].deposit, 1, time)


@internal
def _end(id: uint256):
    self.rooms[id].phase = OVER
    self.winnings[id][self.rooms[id].creator] += self.rooms[id].bank
    self.rooms[id].bank = 0


@internal
def _require_the_lobby(id: uint256, player: address):
    sessions.check(player, msg.sender, 0, id)
    if self.rooms[id].phase != LOBBY or block.timestamp >= self.rooms[id].lobby_closes:
        refusal.because(refusal.SEATS_CLOSED)


@internal
@view
def _require_a_seat(id: uint256, player: address):
    if not self.has_a_seat[id][player]:
        refusal.because(refusal.HAS_NO_SEAT)
