"""CrowdSourced TicTacToe offline, and what it takes to play a recorded match again."""

from collections.abc import Sequence

from parlour.games.tictactoe.rules import layouts, play
from parlour.games.tictactoe.rules import match as rules
from parlour.games.tictactoe.rules.actions import Examined, Propose, Reveal
from parlour.games.tictactoe.rules.layouts import BOMB, COVERED, STAR
from parlour.games.tictactoe.rules.match import Match
from parlour.games.tictactoe.rules.settings import SIDES
from parlour.kit import Address, Cell, Episode, Move, Opening, count

_TIMES = {"move_time": 30, "bid_time": 5, "vote_time": 5, "reveal_time": 5}


def replayable(opening: Opening, moves: Sequence[Move]) -> tuple[Opening, list[Move], list[str]]:
    """A match with a star under each covered cell that was never revealed, since the chain lacks what those hold."""
    match, levels = rules.open_match(1, opening), []
    revealed: dict[tuple[Address | None, int, Cell | None], str] = {}
    for move in moves:
        levels.append(match.level + 1)
        if isinstance(move.action, Reveal):
            revealed[match.staked, match.level, match.pressed] = (
                BOMB if move.action.content == "bomb" else STAR
            )
        play.play(match, move)

    written, unknown = [], 0
    for move, level in zip(moves, levels, strict=True):
        action = move.action
        if isinstance(action, Examined):
            cells = {} if action.fault >= layouts.MISPLACED else dict(action.cells)
            for cell in [cell for cell, mark in cells.items() if mark == COVERED]:
                cells[cell] = revealed.get((move.player, level, cell), STAR)
                if (move.player, level, cell) not in revealed:
                    unknown += 1
            action = Propose(tuple(layouts.rows_of(cells, SIDES[level])))
        written.append(move._replace(action=Reveal() if isinstance(action, Reveal) else action))
    caveat = f"Still secret, and written as stars: {count(unknown, 'covered cell')}. That changes nothing in the play."
    return opening, written, [caveat] if unknown else []


EPISODE = Episode[Match](
    seats=range(2, 3),
    settings=lambda seats, seatless: _TIMES | {"governors": seatless[:1]},
    round_of=lambda match, now: match.level,
    has_begun=lambda match: match.stage != "lobby",
    needs_seatless=lambda match: match.stage != "playing",
    tick=lambda match: 1,
    is_over=lambda match, now, rounds: match.finished,
    winners=lambda match, players: [p for mark, p in match.players.items() if match.winner in (mark, "draw")],
    unit="ticks",
    scenario_keys=("phase", "level", "board", "turn", "stars", "results", "winner", "owed", "net"),
    replayable=replayable,
)
