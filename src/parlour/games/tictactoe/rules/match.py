"""A match, and what each action does to it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from parlour.core.crowd import Contest, NothingIsDue, NotNow, OneRoleEach, Side
from parlour.core.errors import CannotStop
from parlour.core.guests import require_a_guest
from parlour.games.tictactoe.rules.layouts import BOMB, COVERED, SPECIAL, STAR, WALL, Cells, covered
from parlour.games.tictactoe.rules.settings import SIDES, Settings, resolve
from parlour.kit import Address, Cell, Ledger, Opening, Refusal, Room, Seconds

OTHER = {"X": "O", "O": "X"}
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
FRESH_MARKS_TO_WIN = 3
GROWTH = 3
MOST_CLASSIC_PROPOSALS = 16
Ending = Literal["line", "bomb", "full", "time", "resignation", "stop"]
Phase = Literal[
    "lobby", "playing", "revealing", "bidding", "calling", "tossing", "voting", "decided", "over", "cancelled"
]


class NotYourTurn(Refusal, code=300):
    """It is not your turn."""


class CellNotFree(Refusal, code=301):
    """Pick a cell on the board that is empty or covered."""


class WrongOpening(Refusal, code=302):
    """That is not the pressed cell's opening."""


class CopiedLayout(Refusal, code=303):
    """Somebody has proposed that very layout. Draw your own."""


class NotAPlayer(Refusal, code=304):
    """Only one of the two players can do that."""


class NotTheCreator(Refusal, code=305):
    """Only the creator can cancel a match."""


@dataclass(frozen=True)
class Layout:
    cells: Cells
    """Stars and bombs are covered here, but for one who knows them."""
    hashes: tuple[bytes, ...] = ()


@dataclass(kw_only=True)
class Match(Room):
    """One match of CrowdSourced TicTacToe."""

    settings: Settings
    has_full_fair_play: bool
    """Whether fair play is on, with the rules that edition 3 added to it."""
    stage: Literal["lobby", "playing", "revealing", "choosing", "over", "cancelled"] = "lobby"
    due: Seconds
    players: dict[str, Address] = field(default_factory=dict)
    """By mark."""
    level: int = 1
    """1, 2 or 3."""
    board: Cells = field(default_factory=dict)
    """The cells that are not empty."""
    fresh: list[Cell] = field(default_factory=list)
    """The marks played in this level, in order."""
    turn: str = "X"
    """The mark that moves next."""
    opener: str = "X"
    pressed: Cell | None = None
    line: list[Cell] = field(default_factory=list)
    stars: dict[str, int] = field(default_factory=lambda: {"X": 0, "O": 0})
    """The stars that each mark has uncovered."""
    results: list[str] = field(default_factory=list)
    """How each finished level went: `X`, `O` or `draw`."""
    endings: list[Ending] = field(default_factory=list)
    """How each level ended."""
    has_resigned: bool = False
    was_stopped: bool = False
    ready: list[Address] = field(default_factory=list)
    """The players who have seen enough bids for the next level."""
    winner: str | None = None
    """The mark that won the match, or `draw`."""
    contests: list[Contest[Layout]] = field(default_factory=list)
    staked: Address | None = None
    """The level's bidder, until their stake is released or slashed."""
    unearned: int = 2

    @property
    def side(self) -> int:
        """The length of the board's side at this level."""
        return SIDES[self.level]

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        return self.contests[-1].phase if self.stage == "choosing" else self.stage

    @property
    def deadline(self) -> Seconds:
        """When the present phase ends."""
        return self.contests[-1].deadline if self.stage == "choosing" else self.due

    @property
    def finished(self) -> bool:
        """Whether it is over or cancelled."""
        return self.stage in ("over", "cancelled")

    def points(self, mark: str) -> int:
        """The points that `X` or `O` has won."""
        return sum(level for level, result in enumerate(self.results, 1) if result == mark)

    def contest(self) -> Contest[Layout]:
        """The round of bids that is under way."""
        if self.stage != "choosing":
            raise NotNow
        return self.contests[-1]

    def layout(self) -> Layout:
        """The layout of the level in play, while its bidder has a stake in it."""
        return self.contests[-1].proposals[self.staked] if self.staked else Layout({})


def open_match(id: int, opening: Opening) -> Match:
    settings = resolve(opening)
    return Match(
        id=id,
        creator=opening.creator,
        settings=settings,
        ledger=Ledger(2 * settings.reward),
        edition=opening.edition,
        has_full_fair_play=settings.fair_play and opening.edition >= 3,
        due=opening.time + settings.lobby,
    )


def join(match: Match, player: Address, now: Seconds) -> str:
    _require(match, "lobby", now)
    if player in (match.settings.governors or ()) or player in match.players.values():
        raise OneRoleEach
    require_a_guest(match.settings.guests, player)
    mark = "O" if match.players else "X"
    match.players[mark] = player
    if mark == "O":
        _await_a_move(match, now)
    return mark


def leave(match: Match, player: Address, now: Seconds) -> None:
    _require(match, "lobby", now)
    del match.players[_mark_of(match, player)]


def play(match: Match, player: Address, cell: Cell, now: Seconds) -> None:
    _require(match, "playing", now)
    if player != match.players[match.turn]:
        raise NotYourTurn
    if not 0 <= min(cell) <= max(cell) < match.side or match.board.get(cell, COVERED) != COVERED:
        raise CellNotFree(f"Pick an empty or a covered cell, from 0,0 to {match.side - 1},{match.side - 1}.")
    if cell in match.board:
        match.stage, match.pressed, match.due = "revealing", cell, now + match.settings.reveal_time
        return
    match.board[cell] = match.turn
    match.fresh.append(cell)
    match.line = winning_line(match, cell)
    if match.line:
        _end_level(match, match.turn, "line", now)
    else:
        match.turn = OTHER[match.turn]
        _await_a_move(match, now)


def winning_line(match: Match, cell: Cell, fresh_needed: int = FRESH_MARKS_TO_WIN) -> list[Cell]:
    board, length = match.board, match.settings.lines[match.level - 1]
    for down, across in DIRECTIONS:
        run = [cell]
        while board.get(before := (run[0][0] - down, run[0][1] - across)) == board[cell]:
            run.insert(0, before)
        while board.get(after := (run[-1][0] + down, run[-1][1] + across)) == board[cell]:
            run.append(after)
        for first in range(len(run) - length + 1):
            line = run[first : first + length]
            if cell in line and sum(each in match.fresh for each in line) >= fresh_needed:
                return line
    return []


def pressed_cell(match: Match, now: Seconds) -> Cell:
    _require(match, "revealing", now)
    assert match.pressed is not None
    return match.pressed


def reveal(match: Match, content: str, now: Seconds) -> None:
    cell = pressed_cell(match, now)
    if content not in (STAR, BOMB) or match.layout().cells[cell] not in (content, COVERED):
        raise WrongOpening
    match.board[cell], match.pressed = content, None
    if content == BOMB:
        _end_level(match, OTHER[match.turn], "bomb", now, ends_match=match.settings.bomb == "match")
    else:
        match.stars[match.turn] += 1
        _await_a_move(match, now)


def propose(match: Match, bidder: Address, layout: Layout | None, now: Seconds) -> None:
    """Takes a bidder's stake and layout. `None` stands for an invalid one."""
    contest = match.contest()
    if bidder in match.players.values():
        contest.require_room_for(bidder, now)
        raise OneRoleEach
    if layout and match.settings.fair_play:
        contest.require_room_for(bidder, now)
        if any(covered(layout.cells) == covered(other.cells) for other in contest.proposals.values()):
            raise CopiedLayout
    contest.propose(bidder, layout, now)


def be_ready(match: Match, player: Address, now: Seconds) -> None:
    _mark_of(match, player)
    if not may_be_ready(match, player, now):
        raise NotNow("Under fair play, each player can say once that they are ready, while bids are open.")
    match.ready.append(player)
    if len(match.ready) == 2:
        match.contest().close_the_bids(now)
        _load_level_if_chosen(match, now)


def may_be_ready(match: Match, player: Address, now: Seconds) -> bool:
    is_open = match.has_full_fair_play and match.phase == "bidding" and now < match.deadline
    return is_open and player in match.players.values() and player not in match.ready


def call(match: Match, bidder: Address, side: Side, now: Seconds) -> None:
    match.contest().call(bidder, side, now)


def vote(match: Match, governor: Address, bidder: Address, now: Seconds) -> None:
    match.contest().vote(governor, bidder, now)
    _load_level_if_chosen(match, now)


def advance(match: Match, now: Seconds, draw: int | None) -> None:
    if match.stage == "choosing":
        match.contest().advance(now, draw)
        _load_level_if_chosen(match, now)
    elif match.finished or now < match.due:
        raise NothingIsDue
    elif match.stage == "lobby":
        _close(match, "cancelled")
    elif match.stage == "revealing" and match.staked:
        _punish_a_missed_reveal(match, match.staked, now)
    else:
        _end_level(match, OTHER[match.turn], "time", now, ends_match=True)


def cancel(match: Match, player: Address, now: Seconds) -> None:
    _require(match, "lobby", now)
    if player != match.creator:
        raise NotTheCreator
    _close(match, "cancelled")


def stop(match: Match, player: Address, now: Seconds) -> None:
    if player != match.creator or not match.settings.may_stop or match.finished:
        raise CannotStop
    match.was_stopped = True
    if match.stage == "lobby":
        _close(match, "cancelled")
    elif match.stage == "choosing":
        match.contest().abandon()
        match.winner = _leader(match)
        _close(match, "over")
    else:
        match.pressed = None
        _end_level(match, "draw", "stop", now, ends_match=True)


def resign(match: Match, player: Address, now: Seconds) -> None:
    winner = OTHER[_mark_of(match, player)]
    if match.stage == "choosing":
        match.contest().abandon()
        match.winner = winner
        _close(match, "over")
    elif match.stage in ("playing", "revealing") and now < match.due:
        match.pressed = None
        _end_level(match, winner, "resignation", now, ends_match=True)
    else:
        raise NotNow("A match can be resigned from its start, until its end or a missed deadline.")
    match.has_resigned = True


def next_board(match: Match, layout: Layout) -> Cells:
    centre = {
        (r + GROWTH, c + GROWTH): WALL if mark in SPECIAL else mark for (r, c), mark in match.board.items()
    }
    return centre | covered(layout.cells)


def seen_by(match: Match, player: Address) -> Match:
    """The match as a player may see it. Only a layout's own bidder knows what its covered cells hold."""
    if not any(contest.proposals for contest in match.contests):
        return match
    hidden = [
        replace(
            each,
            proposals={
                b: p if b == player else Layout(covered(p.cells), p.hashes) for b, p in each.proposals.items()
            },
        )
        for each in match.contests
    ]
    return replace(match, contests=hidden)


def _require(match: Match, stage: str, now: Seconds) -> None:
    if match.stage != stage or now >= match.due:
        raise NotNow(
            f"That is not possible now: the match is {'past its deadline' if match.stage == stage else match.phase}."
        )


def _mark_of(match: Match, player: Address) -> str:
    for mark, seated in match.players.items():
        if seated == player:
            return mark
    raise NotAPlayer


def _punish_a_missed_reveal(match: Match, bidder: Address, now: Seconds) -> None:
    # Under fair play the players share the stake, since the bidder may favour either or be the treasury.
    players = match.players[match.turn], match.players[OTHER[match.turn]]
    match.contests[-1].slash(bidder, players if match.settings.fair_play else ())
    if match.has_full_fair_play and match.pressed:  # So that withholding takes nothing from whoever pressed.
        match.board[match.pressed] = STAR
        match.stars[match.turn] += 1
    elif match.settings.fair_play:
        match.turn = OTHER[match.turn]
    match.staked = match.pressed = None
    match.board = {cell: WALL if mark == COVERED else mark for cell, mark in match.board.items()}
    _await_a_move(match, now)


def _await_a_move(match: Match, now: Seconds) -> None:
    has_no_empty_cell = len(match.board) == match.side**2
    if has_no_empty_cell and (match.settings.fair_play or COVERED not in match.board.values()):
        _end_level(match, "draw", "full", now)
    else:
        match.stage, match.due = "playing", now + match.settings.move_time


def _end_level(match: Match, result: str, ending: Ending, now: Seconds, *, ends_match: bool = False) -> None:
    settings = match.settings
    match.results.append(result)
    match.endings.append(ending)
    if match.staked:
        match.ledger.owe(
            match.staked,
            settings.stake + settings.reward,
            f"designing level {match.level}, your stake included",
        )
        match.staked, match.unearned = None, match.unearned - 1
    if ends_match or match.level == 3:
        match.winner = result if ends_match and result != "draw" else _leader(match)
        _close(match, "over")
        return
    if settings.opener == "loser":
        match.opener = OTHER[match.opener if result == "draw" else result]
    match.stage, match.ready = "choosing", []
    match.contests.append(
        Contest(
            match.ledger,
            settings.governors or (),
            settings.stake,
            settings.vote_time,
            (settings.treasury,) if settings.treasury else (match.players["X"], match.players["O"]),
            now + settings.bid_time,
            may_refuse=settings.may_refuse,
            quorum=settings.quorum,
            most_proposals=None if match.has_full_fair_play else MOST_CLASSIC_PROPOSALS,
        )
    )


def _leader(match: Match) -> str:
    x, o = ((match.points(mark), match.stars[mark]) for mark in "XO")
    if x == o:
        return "draw"
    return "X" if x > o else "O"


def _load_level_if_chosen(match: Match, now: Seconds) -> None:
    if match.contest().phase != "decided":
        return
    match.staked = match.contest().chosen
    match.board = next_board(match, match.layout())
    match.level, match.turn, match.fresh, match.line = match.level + 1, match.opener, [], []
    _await_a_move(match, now)


def _close(match: Match, stage: Literal["over", "cancelled"]) -> None:
    match.stage = stage
    match.ledger.owe(
        match.creator, match.unearned * match.settings.reward, "the rewards that no bidder earned"
    )
