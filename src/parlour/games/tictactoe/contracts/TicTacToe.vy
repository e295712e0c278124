# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title CrowdSourced TicTacToe
@license MIT
@notice Two players play three levels on a growing board, and the crowd writes the last two.
        This contract holds every match, and has no owner.
@dev Assumes the token that `chips` describes and the beacon that `crowd` does. A level's contract is
     read once, when it is proposed, and never again.
"""

from parlour.contracts import IBeacon
from parlour.contracts import chips
from parlour.contracts import crowd
from parlour.contracts import guest_list
from parlour.contracts import refusal
from parlour.contracts import sessions
from parlour.games.tictactoe.contracts import grid
from parlour.games.tictactoe.contracts import store

initializes: chips
initializes: crowd
initializes: guest_list
initializes: sessions
initializes: store
exports: (sessions.__interface__, crowd.owed, crowd.proposals)


struct Settings:
    governors: DynArray[address, crowd.MAX_GOVERNORS]
    stake: uint256
    reward: uint256
    lines: uint256[3]
    loser_opens: bool
    bomb_ends_match: bool
    lobby: uint256
    move_time: uint256
    bid_time: uint256
    vote_time: uint256
    reveal_time: uint256
    treasury: address


struct Options:
    fair_play: bool
    may_refuse: bool
    quorum: uint256


struct Hosting:
    guests: DynArray[address, guest_list.MAX_GUESTS]
    may_stop: bool


# Each is a set of cells, as `grid` describes them. What is taken and in no other set is a wall.
struct Board:
    taken: uint256
    carried: uint256[2]  # The marks of X and of O that were there when the level began.
    covered: uint256
    stars: uint256
    bombs: uint256


struct Standing:
    phase: uint256
    contest_phase: uint256
    level: uint256
    turn: uint256
    record: store.Record
    board: Board
    fresh: uint256[2]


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


event Left:
    id: indexed(uint256)
    player: address


event Readied:
    id: indexed(uint256)
    player: address


event Stopped:
    id: indexed(uint256)
    player: address


event Cancelled:
    id: indexed(uint256)
    player: address


event Resigned:
    id: indexed(uint256)
    player: address


event Joined:
    id: indexed(uint256)
    player: address


event Played:
    id: indexed(uint256)
    player: address
    cell: uint256[2]


event Revealed:
    id: indexed(uint256)
    is_bomb: bool


event Proposed:
    id: indexed(uint256)
    player: address
    level: address
    fault: uint256
    layout: grid.Layout


event Called:
    id: indexed(uint256)
    player: address
    heads: bool


event Voted:
    id: indexed(uint256)
    player: address
    target: address


event Advanced:
    id: indexed(uint256)
    draw: uint256


event Claimed:
    id: indexed(uint256)
    player: address


NOT_YOUR_TURN: constant(uint256) = 300
CELL_NOT_FREE: constant(uint256) = 301
WRONG_OPENING: constant(uint256) = 302
COPIED_LAYOUT: constant(uint256) = 303
NOT_A_PLAYER: constant(uint256) = 304
NOT_THE_CREATOR: constant(uint256) = 305

LOBBY: constant(uint256) = 1
PLAYING: constant(uint256) = 2
REVEALING: constant(uint256) = 3
CHOOSING: constant(uint256) = 4
OVER: constant(uint256) = 5
CANCELLED: constant(uint256) = 6

X: constant(uint256) = 1
O: constant(uint256) = 2
DRAW: constant(uint256) = 3

next_id: public(uint256)
players: public(HashMap[uint256, address[2]])
boards: HashMap[uint256, Board]
layouts: HashMap[uint256, HashMap[uint256, grid.Layout]]
# By match and level: the fingerprints of layouts past the crowd's short list, and the marks that are ready.
late_layouts: HashMap[uint256, HashMap[uint256, HashMap[bytes32, bool]]]
ready_marks: HashMap[uint256, HashMap[uint256, uint256]]


@deploy
def __init__(token: address, chip: uint256, beacon: IBeacon, first_id: uint256):
    chips.__init__(token, chip)
    crowd.__init__(beacon)
    self.next_id = first_id


@external
@nonreentrant
def create(
    player: address, settings: Settings, options: Options = empty(Options), hosting: Hosting = empty(Hosting)
) -> uint256:
    """
    @notice Opens a match, and takes two rewards from `player`. Under fair play its treasury may be the zero
            address, and the players then share slashed stakes.
    @return The match's id. Ids count up from the constructor's `first_id`.
    """
    shortest: uint256 = min(settings.lobby, min(settings.move_time, settings.reveal_time))
    longest: uint256 = max(settings.lobby, max(settings.move_time, settings.reveal_time))
    if shortest < 5 or longest > crowd.YEAR or settings.reward > crowd.MAX_STAKE or settings.treasury == self:
        refusal.because(refusal.BAD_SETTING)
    for n: uint256 in range(3):
        if settings.lines[n] < 3 or settings.lines[n] > grid.side(n + 1):
            refusal.because(refusal.BAD_SETTING)
    sessions.check(player, msg.sender, 2 * settings.reward)

    id: uint256 = self.next_id
    self.next_id = id + 1
    treasury: address = settings.treasury
    if treasury == empty(address) and options.fair_play:
        treasury = self
    crowd.found(id, settings.governors, settings.stake, settings.bid_time, settings.vote_time, treasury)
    record: store.Record = empty(store.Record)
    record.opener = X
    record.loser_opens = settings.loser_opens
    record.bomb_ends_match = settings.bomb_ends_match
    record.reveal_time = settings.reveal_time
    it: store.Match = store.Match(
        phase=LOBBY,
        level=1,
        turn=X,
        deadline=block.timestamp + settings.lobby,
        free=9,
        move_time=settings.move_time,
        lines=store.lines(settings.lines),
        fair_play=options.fair_play,
        has_guests=len(hosting.guests) != 0,
        record=store.packed(record),
    )
    store.save(id, it)
    if settings.reward != 0 or treasury != player or hosting.may_stop:
        purse: store.Purse = store.Purse(
            creator=player, reward=settings.reward, unearned=2, may_stop=hosting.may_stop
        )
        store.save_purse(id, purse)
    log Created(id=id, player=player, settings=settings)
    if not options.may_refuse or options.quorum != 1:  # Otherwise they are the crowd's defaults.
        crowd.guard(
            id, crowd.Safeguards(may_refuse=options.may_refuse, quorum=options.quorum, keeps_places=False)
        )
    if options.fair_play or options.may_refuse or options.quorum != 0:
        log OptionsSet(id=id, options=options)
    if it.has_guests or hosting.may_stop:
        guest_list.keep(id, hosting.guests)
        log HostingSet(id=id, options=hosting)
    chips.take(player, 2 * settings.reward)
    return id


@external
def join(id: uint256, player: address):
    """
    @notice The first to join is X. The second is O, and level 1 starts.
    """
    sessions.check(player, msg.sender, 0, id)
    it: store.Match = self._match_in(id, LOBBY)
    if crowd.governors[id][player] != 0 or store.seats[id][player] != 0:
        refusal.because(refusal.ONE_ROLE_EACH)
    if it.has_guests:
        guest_list.require(id, player)

    mark: uint256 = X if self.players[id][0] == empty(address) else O
    self.players[id][mark - 1] = player
    store.save_seat(id, player, store.Seat(marks=0, mark=mark))
    if mark == O:
        self._await_a_move(id, it)
    log Joined(id=id, player=player)


@external
def leave(id: uint256, player: address):
    """
    @notice X gives up their seat, before there is an O.
    """
    sessions.check(player, msg.sender, 0, id)
    self._match_in(id, LOBBY)
    self._mark_of(id, player)
    self.players[id][0] = empty(address)
    store.save_seat(id, player, empty(store.Seat))
    log Left(id=id, player=player)


@external
def stop(id: uint256, player: address):
    """
    @notice The creator of a match that says so ends it now. A level in play is drawn, and the leader wins.
    """
    sessions.check(player, msg.sender, 0, id)
    it: store.Match = store.load(id)
    purse: store.Purse = store.purse(id)
    if player != purse.creator or not purse.may_stop or it.phase >= OVER:
        refusal.because(refusal.CANNOT_STOP)
    if it.phase == LOBBY:
        self._close(id, it, CANCELLED)
    elif it.phase == CHOOSING:
        self._end_between_levels(id, it, self._leader(store.record(it.record)))
    else:
        self._end_level(id, it, DRAW, True)
    log Stopped(id=id, player=player)


@external
def cancel(id: uint256, player: address):
    """
    @notice The creator calls the match off before it has two players, and is owed the rewards.
    """
    sessions.check(player, msg.sender, 0, id)
    it: store.Match = self._match_in(id, LOBBY)
    creator: address = store.purse(id).creator
    if creator == empty(address):
        creator = crowd.store.charter(id).treasury
    if player != creator:
        refusal.because(NOT_THE_CREATOR)
    self._close(id, it, CANCELLED)
    log Cancelled(id=id, player=player)


@external
def resign(id: uint256, player: address):
    """
    @notice A player gives the match to the other. Bids that are still open are refunded. A session key
            cannot do this.
    """
    sessions.require_the_owner(player)
    mark: uint256 = self._mark_of(id, player)
    it: store.Match = store.load(id)
    if it.phase == CHOOSING:
        self._end_between_levels(id, it, mark ^ (X | O))
    elif (it.phase == PLAYING or it.phase == REVEALING) and block.timestamp < it.deadline:
        self._end_level(id, it, mark ^ (X | O), True)
    else:
        refusal.because(refusal.NOT_NOW)
    log Resigned(id=id, player=player)


@external
def play(id: uint256, player: address, cell: uint256[2]):
    """
    @notice Marks an empty cell, or presses a covered one.
    @param cell The row and the column, from the top left.
    """
    sessions.check(player, msg.sender, 0, id)
    it: store.Match = self._match_in(id, PLAYING)
    seat: store.Seat = store.seat(id, player)
    if seat.mark != it.turn:
        refusal.because(NOT_YOUR_TURN)
    if max(cell[0], cell[1]) >= grid.side(it.level):
        refusal.because(CELL_NOT_FREE)
    at: uint256 = cell[0] << 4 | cell[1]
    taken: uint256 = self.boards[id].taken

    if taken >> at & 1 == 0:
        self.boards[id].taken = taken | 1 << at
        seat.marks |= 1 << at
        store.save_seat(id, player, seat)
        it.free = unsafe_sub(it.free, 1)
        if self._wins(id, seat, at, store.line(it)):
            self._end_level(id, it, seat.mark, False)
        else:
            it.turn ^= X | O
            self._await_a_move(id, it)
    elif self.boards[id].covered >> at & 1 != 0:
        record: store.Record = store.record(it.record)
        record.pressed = at
        it.record = store.packed(record)
        it.phase = REVEALING
        it.deadline = block.timestamp + record.reveal_time
        store.save(id, it)
    else:
        refusal.because(CELL_NOT_FREE)
    log Played(id=id, player=player, cell=cell)


@external
def reveal(id: uint256, is_bomb: bool, salt: bytes32):
    """
    @notice Uncovers the pressed cell. Open to anyone who has its opening.
    """
    it: store.Match = self._match_in(id, REVEALING)
    record: store.Record = store.record(it.record)
    cell: uint256 = 1 << record.pressed
    chosen: uint256 = crowd.chosen(id)
    nth: uint256 = grid.count(self.layouts[id][chosen].covered & (cell - 1))
    if keccak256(abi_encode(is_bomb, salt)) != self.layouts[id][chosen].hashes[nth]:
        refusal.because(WRONG_OPENING)

    self.boards[id].covered ^= cell
    if not it.fair_play:
        it.free -= 1
    if is_bomb:
        self.boards[id].bombs |= cell
        self._end_level(id, it, it.turn ^ (X | O), record.bomb_ends_match)
    else:
        self.boards[id].stars |= cell
        record.stars[it.turn - 1] += 1
        it.record = store.packed(record)
        self._await_a_move(id, it)
    log Revealed(id=id, is_bomb=is_bomb)


@external
@nonreentrant
def propose(id: uint256, player: address, level: address):
    """
    @notice Stakes chips on a level's contract. An invalid one is accepted, and its stake is slashed.
            Under fair play a copy of a valid one is refused, and there is no limit to their number.
    """
    stake: uint256 = crowd.stake(id)
    sessions.check(player, msg.sender, stake, id)
    has_author: bool = crowd.admit(id, player, level)
    if store.seats[id][player] != 0:
        refusal.because(refusal.ONE_ROLE_EACH)

    it: store.Match = store.load(id)
    if not it.fair_play and crowd.store.contest(id).proposals == crowd.SHORT_LIST:
        refusal.because(refusal.TOO_MANY_PROPOSALS)
    layout: grid.Layout = empty(grid.Layout)
    fault: uint256 = grid.NO_LAYOUT
    reply: Bytes[crowd.MAX_REPLY + 1] = crowd.ask(level, method_id("layout()"))
    if has_author and len(reply) == 6 * 32:
        layout = abi_decode(slice(reply, 0, 6 * 32), grid.Layout)
        fault = grid.fault(layout, it.level + 1)
    number: uint256 = crowd.enter(id, player, level, fault == grid.VALID)
    if number != 0:
        if it.fair_play:
            self._require_no_copy(id, it.level, layout, number)
        self.layouts[id][number] = layout
    elif crowd.credits[id][self] != 0:  # The match is its own treasury.
        self._share(id, crowd.collect(id, self), X)
    log Proposed(id=id, player=player, level=level, fault=fault, layout=layout)
    chips.take(player, stake)


@external
def ready(id: uint256, player: address):
    """
    @notice Under fair play, a player has seen enough bids. They close as soon as both have.
    """
    sessions.check(player, msg.sender, 0, id)
    mark: uint256 = self._mark_of(id, player)
    it: store.Match = store.load(id)
    crowd._contest_in(id, crowd.BIDDING)
    marks: uint256 = self.ready_marks[id][it.level]
    if not it.fair_play or marks == mark:
        refusal.because(refusal.NOT_NOW)
    if marks == 0:
        self.ready_marks[id][it.level] = mark
    else:
        crowd.close_the_bids(id)
        self._advance_the_contest(id)
    log Readied(id=id, player=player)


@external
def call(id: uint256, player: address, heads: bool):
    """
    @notice The earlier of two bidders calls the toss.
    """
    sessions.check(player, msg.sender, 0, id)
    crowd.call(id, player, heads)
    log Called(id=id, player=player, heads=heads)


@external
def vote(id: uint256, player: address, target: address):
    """
    @notice A governor votes for a bidder's proposal. The last vote loads the level.
    """
    self._vote(id, player, target)


@external
def vote_for_none(id: uint256, player: address):
    """
    @notice Where governors may refuse, one votes for the plain level. It is logged as a vote for the zero address.
    """
    self._vote(id, player, empty(address))


@external
def advance(id: uint256):
    """
    @notice Moves a match on from a deadline that has passed, or tosses the coin. Open to anyone.
    """
    it: store.Match = store.load(id)
    draw: uint256 = 0
    if it.phase == CHOOSING:
        draw = self._advance_the_contest(id)
    elif it.phase == 0 or it.phase >= OVER or block.timestamp < it.deadline:
        refusal.because(refusal.NOTHING_IS_DUE)
    elif it.phase == LOBBY:
        self._close(id, it, CANCELLED)
    elif it.phase == PLAYING:
        self._end_level(id, it, it.turn ^ (X | O), True)
    else:
        self._punish_a_missed_reveal(id, it)
    log Advanced(id=id, draw=draw)


@external
@nonreentrant
def claim(id: uint256, player: address):
    """
    @notice Pays `player` what the match owes them. Open to anyone.
    """
    amount: uint256 = crowd.collect(id, player)
    log Claimed(id=id, player=player)
    chips.pay(player, amount)


@external
@view
def standing(id: uint256) -> Standing:
    it: store.Match = store.load(id)
    fresh: uint256[2] = self.boards[id].carried
    for n: uint256 in range(2):
        fresh[n] ^= store.seat(id, self.players[id][n]).marks
    return Standing(
        phase=it.phase,
        contest_phase=crowd.store.contest(id).phase,
        level=it.level,
        turn=it.turn,
        record=store.record(it.record),
        board=self.boards[id],
        fresh=fresh,
    )


@internal
def _vote(id: uint256, player: address, target: address):
    sessions.check(player, msg.sender, 0, id)
    if crowd.vote(id, player, target):
        self._load_level(id)
    log Voted(id=id, player=player, target=target)


@internal
def _advance_the_contest(id: uint256) -> uint256:
    decided: bool = False
    draw: uint256 = 0
    decided, draw = crowd.advance(id)
    if decided:
        self._load_level(id)
    return draw


@internal
@view
def _mark_of(id: uint256, player: address) -> uint256:
    mark: uint256 = store.seat(id, player).mark
    if mark == 0:
        refusal.because(NOT_A_PLAYER)
    return mark


@internal
@view
def _match_in(id: uint256, phase: uint256) -> store.Match:
    it: store.Match = store.load(id)
    if it.phase != phase or block.timestamp >= it.deadline:
        refusal.because(refusal.NOT_NOW)
    return it


@internal
@view
def _wins(id: uint256, seat: store.Seat, at: uint256, length: uint256) -> bool:
    for step: uint256 in grid.DIRECTIONS:
        pairs: uint256 = seat.marks & seat.marks >> step
        if pairs & pairs >> step == 0:  # Not even three in a row, as after most moves.
            continue
        starts: uint256 = grid.lines_through(at, seat.marks, step, length)
        if starts != 0:
            fresh: uint256 = seat.marks ^ self.boards[id].carried[seat.mark - 1]
            if grid.any_is_fresh(starts, fresh, step, length):
                return True
    return False


@internal
def _require_no_copy(id: uint256, level: uint256, layout: grid.Layout, number: uint256):
    fingerprint: bytes32 = keccak256(abi_encode(layout.x, layout.o, layout.covered))
    if crowd.may_be_a_copy(id, fingerprint):
        for n: uint256 in range(1, min(number, crowd.SHORT_LIST + 1), bound=crowd.SHORT_LIST):
            if (
                self.layouts[id][n].x == layout.x
                and self.layouts[id][n].o == layout.o
                and self.layouts[id][n].covered == layout.covered
            ):
                refusal.because(COPIED_LAYOUT)
    if number > crowd.SHORT_LIST:
        if self.late_layouts[id][level][fingerprint]:
            refusal.because(COPIED_LAYOUT)
        self.late_layouts[id][level][fingerprint] = True


@internal
def _share(id: uint256, stake: uint256, rounds_down: uint256):
    """
    @dev Owes each player half of a slashed stake. The one whose mark is `rounds_down` misses an odd chip.
    """
    crowd.credits[id][self.players[id][rounds_down - 1]] += stake // 2
    crowd.credits[id][self.players[id][2 - rounds_down]] += stake - stake // 2


@internal
def _punish_a_missed_reveal(id: uint256, it: store.Match):
    record: store.Record = store.record(it.record)
    if it.fair_play:
        # The cell counts as a star, so that withholding it takes nothing from whoever pressed it. The bidder
        # may favour either player or be the treasury, so the players share the stake.
        self._share(id, crowd.stake(id), it.turn)
        self.boards[id].stars |= 1 << record.pressed
        record.stars[it.turn - 1] += 1
    else:
        crowd.slash(id)
        it.free -= grid.count(self.boards[id].covered)
    record.staked = False
    it.record = store.packed(record)
    self.boards[id].covered = 0
    self._await_a_move(id, it)


@internal
def _end_between_levels(id: uint256, it: store.Match, winner: uint256):
    crowd.abandon(id)
    record: store.Record = store.record(it.record)
    record.winner = winner
    it.record = store.packed(record)
    self._close(id, it, OVER)


@internal
def _await_a_move(id: uint256, it: store.Match):
    if it.free == 0:
        self._end_level(id, it, DRAW, False)
        return
    it.phase = PLAYING
    it.deadline = unsafe_add(block.timestamp, it.move_time)
    store.save(id, it)


@internal
def _end_level(id: uint256, it: store.Match, result: uint256, ends_match: bool):
    record: store.Record = store.record(it.record)
    record.results[it.level - 1] = result
    if record.staked:
        record.staked = False
        purse: store.Purse = store.purse(id)
        crowd.release(id, purse.reward)
        if purse.reward != 0:
            purse.unearned -= 1
            store.save_purse(id, purse)
    if ends_match or it.level == 3:
        record.winner = result if ends_match and result != DRAW else self._leader(record)
        it.record = store.packed(record)
        self._close(id, it, OVER)
        return
    if record.loser_opens:
        record.opener = (record.opener if result == DRAW else result) ^ (X | O)
    it.record = store.packed(record)
    it.phase = CHOOSING
    store.save(id, it)
    crowd.open(id)


@internal
def _load_level(id: uint256):
    it: store.Match = store.load(id)
    chosen: uint256 = crowd.chosen(id)
    layout: grid.Layout = self.layouts[id][chosen]  # Nothing is ever kept under 0.
    board: Board = empty(Board)
    board.carried = [layout.x, layout.o]
    board.covered = layout.covered
    board.taken = layout.x | layout.o | layout.covered | self.boards[id].taken << grid.RECENTRE
    for n: uint256 in range(2):
        player: address = self.players[id][n]
        board.carried[n] |= store.seat(id, player).marks << grid.RECENTRE
        store.save_seat(id, player, store.Seat(marks=board.carried[n], mark=n + 1))
    self.boards[id] = board

    record: store.Record = store.record(it.record)
    record.staked = chosen != 0
    it.record = store.packed(record)
    it.level += 1
    it.turn = record.opener
    needless: uint256 = board.taken if it.fair_play else board.taken ^ board.covered
    it.free = grid.side(it.level)**2 - grid.count(needless)
    self._await_a_move(id, it)


@internal
def _close(id: uint256, it: store.Match, phase: uint256):
    it.phase = phase
    store.save(id, it)
    purse: store.Purse = store.purse(id)
    crowd.credits[id][purse.creator] += purse.reward * purse.unearned


@internal
@pure
def _leader(record: store.Record) -> uint256:
    scores: uint256[2] = record.stars  # A point outweighs all six stars.
    for n: uint256 in range(3):
        if record.results[n] == X or record.results[n] == O:
            scores[record.results[n] - 1] += 8 * (n + 1)
    return DRAW if scores[0] == scores[1] else (X if scores[0] > scores[1] else O)
