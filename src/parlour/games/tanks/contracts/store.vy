# pragma version ==0.4.3
"""
@title How Tank Trust Tactics is stored
@license MIT
@dev Each struct is one word, and an action reads only `Game`, the tanks in it and the board.
     Saving one asserts that each field is within the width noted beside it. Here a cell is a column
     and a row from 0, so a hex board's are its signed coordinates plus its size.
"""

from parlour.contracts import refusal
from parlour.games.tanks.contracts import refusals


struct Game:
    hex: bool
    size: uint256  # 9 bits
    truce_is_open: bool  # Under fair play, somebody has signed since the last shot.
    epoch: uint256  # 25
    max_epochs: uint256  # 20; lowered to end the game early
    started: uint256  # 36; 0 until the start
    alive: uint256  # 8
    gap: uint256  # 25
    shared_gap: bool
    acted: uint256  # 36: when any tank last did, under a shared gap; or when a pause ends
    loot: uint256  # 7
    secret: bool
    heart_price: uint256  # 16
    upgrade_price: uint256  # 16
    jury: uint256  # 36: a `Jury`
    cease_fire: uint256  # 8
    endgame: uint256  # 9
    fair_play: bool


struct Jury:
    epoch: uint256  # 20: the last in which anyone voted
    seat: uint256  # 8: who led that vote; 0 for a tie
    votes: uint256  # 8: with how many


# The part of a game's word that every action needs, as it stands now. Each field costs gas to
# unpack, and again each time that it is passed on, so the rest is left in `Game`.
struct Field:
    id: uint256
    epoch: uint256
    epochs_left: uint256  # This one included, so 0 unless the game is in play.
    hex: bool
    size: uint256
    has_timer: bool
    secret: bool
    cursed: uint256  # The seat that led the jury's last vote
    cursed_in: uint256  # The epoch of that vote
    cease_fire: uint256
    endgame: uint256
    truce_is_open: bool
    fair_play: bool


struct Lobby:
    creator: address  # 160
    closes: uint256  # 36
    seats: uint256  # 8
    seated: uint256  # 8
    entry_fee: uint256  # 41
    guests_only: bool
    secret: bool


struct Terms:
    hearts: uint256  # 8
    points: uint256  # 16
    range_: uint256  # 10
    heart_every: uint256  # 25
    heart_due: uint256  # 36
    second_prize: uint256  # 7
    third_prize: uint256  # 7
    deaths: uint256  # 30
    donated: uint256  # 48
    pause_left: uint256  # 25: the seconds for which the game can still be paused
    patience: uint256  # 20: the epochs for which a tank may do nothing, under fair play
    may_stop: bool


struct Tank:
    column: uint256  # 10
    row: uint256  # 10
    hearts: uint256  # 32
    points: uint256  # 30
    range_: uint256  # 29
    counted: uint256  # 20: the epoch up to which `points` is right
    acted: uint256  # 36
    seat: uint256  # 8: from 1; 0 for an address with no seat
    voted: uint256  # 20: the last epoch in which it did, plus one; or `RESIGNED`. Under fair play any action counts.
    accused: uint256  # 20: the last epoch in which it got a vote
    votes: uint256  # 8: how many it got then
    death: uint256  # 30: which of the game's deaths was its last or, under fair play, its first
    in_treaty: bool
    holds_loot: bool
    paid: bool


games: HashMap[uint256, uint256]
lobbies: HashMap[uint256, uint256]
terms_of: HashMap[uint256, uint256]
tanks: HashMap[uint256, HashMap[address, uint256]]
# A patch is 8 columns by 16 rows, with two bits a cell, so that most steps change one word.
patches: public(HashMap[uint256, HashMap[uint256, uint256]])

EMPTY: constant(uint256) = 0
TANK: constant(uint256) = 1
HEART: constant(uint256) = 2
# In `Tank.voted`. It is above every epoch.
RESIGNED: constant(uint256) = 2**20 - 1
# In `tanks`, for a player whom the creator has removed under fair play. It has no seat.
REMOVED: constant(uint256) = 2**255


@internal
@view
def game(id: uint256) -> Game:
    word: uint256 = self.games[id]
    return Game(
        hex=word & 1 != 0,
        size=word >> 1 & (2**9 - 1),
        truce_is_open=word >> 10 & 1 != 0,
        epoch=word >> 11 & (2**25 - 1),
        max_epochs=word >> 36 & (2**20 - 1),
        started=word >> 56 & (2**36 - 1),
        alive=word >> 92 & (2**8 - 1),
        gap=word >> 100 & (2**25 - 1),
        shared_gap=word >> 125 & 1 != 0,
        acted=word >> 126 & (2**36 - 1),
        loot=word >> 162 & (2**7 - 1),
        secret=word >> 169 & 1 != 0,
        heart_price=word >> 170 & (2**16 - 1),
        upgrade_price=word >> 186 & (2**16 - 1),
        jury=word >> 202 & (2**36 - 1),
        cease_fire=word >> 238 & (2**8 - 1),
        endgame=word >> 246 & (2**9 - 1),
        fair_play=word >> 255 != 0,
    )


@internal
def save_game(id: uint256, it: Game):
    assert (
        it.loot >> 7
        | (it.alive | it.cease_fire) >> 8
        | (it.size | it.endgame) >> 9
        | (it.heart_price | it.upgrade_price) >> 16
        | it.max_epochs >> 20
        | (it.epoch | it.gap) >> 25
        | (it.started | it.acted | it.jury) >> 36
    ) == 0
    self.games[id] = (
        convert(it.hex, uint256)
        | it.size << 1
        | convert(it.truce_is_open, uint256) << 10
        | it.epoch << 11
        | it.max_epochs << 36
        | it.started << 56
        | it.alive << 92
        | it.gap << 100
        | convert(it.shared_gap, uint256) << 125
        | it.acted << 126
        | it.loot << 162
        | convert(it.secret, uint256) << 169
        | it.heart_price << 170
        | it.upgrade_price << 186
        | it.jury << 202
        | it.cease_fire << 238
        | it.endgame << 246
        | convert(it.fair_play, uint256) << 255
    )


@internal
@view
def field(id: uint256, must_be_in_play: bool = True) -> Field:
    word: uint256 = self.games[id]
    started: uint256 = word >> 56 & (2**36 - 1)
    max_epochs: uint256 = word >> 36 & (2**20 - 1) if started != 0 else 0
    # In a pause, the game's clock stands at the moment when it will go on.
    now: uint256 = max(block.timestamp, word >> 126 & (2**36 - 1))
    epoch: uint256 = unsafe_div(unsafe_sub(now, started), word >> 11 & (2**25 - 1))
    epoch = min(epoch, max_epochs)
    if must_be_in_play:
        if epoch == max_epochs:
            refusal.because(refusals.NOT_PLAYING)
        if now != block.timestamp:
            refusal.because(refusals.PAUSED)
    return Field(
        id=id,
        epoch=epoch,
        epochs_left=unsafe_sub(max_epochs, epoch),
        hex=word & 1 != 0,
        size=word >> 1 & (2**9 - 1),
        has_timer=word & (2**25 - 1) << 100 != 0,
        secret=word & 1 << 169 != 0,
        cursed=word >> 222 & (2**8 - 1),
        cursed_in=word >> 202 & (2**20 - 1),
        cease_fire=word >> 238 & (2**8 - 1),
        endgame=word >> 246 & (2**9 - 1),
        truce_is_open=word & 1 << 10 != 0,
        fair_play=word >> 255 != 0,
    )


@internal
@view
def fair_play(id: uint256) -> bool:
    return self.games[id] >> 255 != 0


@internal
@view
def upgrade_price(id: uint256) -> uint256:
    return self.games[id] >> 186 & (2**16 - 1)


@internal
@view
def loot(id: uint256) -> uint256:
    return self.games[id] >> 162 & (2**7 - 1)


@internal
@view
def jury(id: uint256) -> Jury:
    word: uint256 = self.games[id] >> 202
    return Jury(epoch=word & (2**20 - 1), seat=word >> 20 & (2**8 - 1), votes=word >> 28 & (2**8 - 1))


@internal
def save_jury(id: uint256, it: Jury):
    assert (it.seat | it.votes) >> 8 | it.epoch >> 20 == 0
    rest: uint256 = self.games[id] & ~((2**36 - 1) << 202)
    self.games[id] = rest | it.epoch << 202 | it.seat << 222 | it.votes << 230


@internal
@view
def lobby(id: uint256) -> Lobby:
    word: uint256 = self.lobbies[id]
    return Lobby(
        creator=convert(word & (2**160 - 1), address),
        closes=word >> 160 & (2**36 - 1),
        seats=word >> 196 & (2**8 - 1),
        seated=word >> 204 & (2**8 - 1),
        entry_fee=word >> 212 & (2**41 - 1),
        guests_only=word >> 253 & 1 != 0,
        secret=word >> 254 != 0,
    )


@internal
def save_lobby(id: uint256, it: Lobby):
    assert (it.seats | it.seated) >> 8 | it.closes >> 36 | it.entry_fee >> 41 == 0
    self.lobbies[id] = (
        convert(it.creator, uint256)
        | it.closes << 160
        | it.seats << 196
        | it.seated << 204
        | it.entry_fee << 212
        | convert(it.guests_only, uint256) << 253
        | convert(it.secret, uint256) << 254
    )


@internal
@view
def terms(id: uint256) -> Terms:
    word: uint256 = self.terms_of[id]
    return Terms(
        hearts=word & (2**8 - 1),
        points=word >> 8 & (2**16 - 1),
        range_=word >> 24 & (2**10 - 1),
        heart_every=word >> 34 & (2**25 - 1),
        heart_due=word >> 59 & (2**36 - 1),
        second_prize=word >> 95 & (2**7 - 1),
        third_prize=word >> 102 & (2**7 - 1),
        deaths=word >> 109 & (2**30 - 1),
        donated=word >> 139 & (2**48 - 1),
        pause_left=word >> 187 & (2**25 - 1),
        patience=word >> 212 & (2**20 - 1),
        may_stop=word >> 232 != 0,
    )


@internal
def save_terms(id: uint256, it: Terms):
    assert (
        (it.second_prize | it.third_prize) >> 7
        | it.hearts >> 8
        | it.range_ >> 10
        | it.points >> 16
        | it.patience >> 20
        | (it.heart_every | it.pause_left) >> 25
        | it.deaths >> 30
        | it.heart_due >> 36
        | it.donated >> 48
    ) == 0
    self.terms_of[id] = (
        it.hearts
        | it.points << 8
        | it.range_ << 24
        | it.heart_every << 34
        | it.heart_due << 59
        | it.second_prize << 95
        | it.third_prize << 102
        | it.deaths << 109
        | it.donated << 139
        | it.pause_left << 187
        | it.patience << 212
        | convert(it.may_stop, uint256) << 232
    )


@internal
@view
def tank(id: uint256, player: address) -> Tank:
    word: uint256 = self.tanks[id][player]
    return Tank(
        column=word & (2**10 - 1),
        row=word >> 10 & (2**10 - 1),
        hearts=word >> 20 & (2**32 - 1),
        points=word >> 52 & (2**30 - 1),
        range_=word >> 82 & (2**29 - 1),
        counted=word >> 111 & (2**20 - 1),
        acted=word >> 131 & (2**36 - 1),
        seat=word >> 167 & (2**8 - 1),
        voted=word >> 175 & (2**20 - 1),
        accused=word >> 195 & (2**20 - 1),
        votes=word >> 215 & (2**8 - 1),
        death=word >> 223 & (2**30 - 1),
        in_treaty=word >> 253 & 1 != 0,
        holds_loot=word >> 254 & 1 != 0,
        paid=word >> 255 != 0,
    )


@internal
def save_tank(id: uint256, player: address, it: Tank):
    assert (
        (it.seat | it.votes) >> 8
        | (it.column | it.row) >> 10
        | (it.counted | it.voted | it.accused) >> 20
        | it.range_ >> 29
        | (it.points | it.death) >> 30
        | it.hearts >> 32
        | it.acted >> 36
    ) == 0
    self.tanks[id][player] = (
        it.column
        | it.row << 10
        | it.hearts << 20
        | it.points << 52
        | it.range_ << 82
        | it.counted << 111
        | it.acted << 131
        | it.seat << 167
        | it.voted << 175
        | it.accused << 195
        | it.votes << 215
        | it.death << 223
        | convert(it.in_treaty, uint256) << 253
        | convert(it.holds_loot, uint256) << 254
        | convert(it.paid, uint256) << 255
    )


@internal
def save_vitals(id: uint256, player: address, hearts: uint256, points: uint256, counted: uint256):
    """
    @dev All that a shot or a gift changes in its target. It costs less than saving the whole tank.
    """
    assert counted >> 20 | points >> 30 | hearts >> 32 == 0
    rest: uint256 = self.tanks[id][player] & ~(
        (2**32 - 1) << 20 | (2**30 - 1) << 52 | (2**20 - 1) << 111
    )
    self.tanks[id][player] = rest | hearts << 20 | points << 52 | counted << 111


@internal
@view
def content(id: uint256, column: uint256, row: uint256) -> uint256:
    return self.patches[id][column >> 3 << 8 | row >> 4] >> ((column & 7) << 5 | (row & 15) << 1) & 3


@internal
def put(id: uint256, column: uint256, row: uint256, content: uint256) -> uint256:
    """
    @dev Returns what the cell held before.
    """
    patch: uint256 = column >> 3 << 8 | row >> 4
    place: uint256 = (column & 7) << 5 | (row & 15) << 1
    word: uint256 = self.patches[id][patch]
    before: uint256 = word >> place & 3
    self.patches[id][patch] = word ^ (before ^ content) << place
    return before
