"""A room's story as its readers get it: each note, with whom it concerns and what it did to their purses."""

from collections.abc import Mapping, Sequence
from typing import Any

from typing_extensions import TypedDict

from parlour.core.game.game import Game
from parlour.core.moves import Headline, Move, Note, Trait
from parlour.core.room import Room
from parlour.core.seals import Opened
from parlour.core.types import ADDRESS, NOBODY, Address, Chips, Json, Seconds


class Line(TypedDict):
    """One thing that happened in a room."""

    kind: str
    text: str
    data: Json | None
    headline: bool
    by: Address | None
    """The player who did it, unless the clock or the keeper did."""
    concerns: list[Address]
    """Everyone whom it names, pays, charges or puts in debt, and whoever must now act."""
    chips: dict[Address, Chips]
    """What it put into each purse, or took out. A player's lines add up to all that their purse has gained there."""


class Storyteller:
    """Turns one room's notes into lines. It must be given them all, in order."""

    def __init__(self) -> None:
        self._net: dict[Address, Chips] = {}
        self._owed: dict[Address, Chips] = {}
        self._awaited: Sequence[Address] = ()

    def of_the_opening(self, game: Game[Any], room: Room) -> Line:
        line = plain_line(note_of_the_opening(game, room), by=room.creator)
        if room.ledger.opening:
            line["chips"] = {room.creator: -room.ledger.opening}
        return line

    def of_a_move(self, game: Game[Any], room: Room, move: Move, notes: Sequence[Note]) -> list[Line]:
        """The lines for a move that has just been played."""
        by = _player_of(move)
        lines = [_line(game, room, note, move.time, by) for note in notes]
        purses, debts = _changes(self._net, room.ledger.net), _changes(self._owed, room.ledger.owed)
        if purses or debts:
            self._net, self._owed = dict(room.ledger.net), dict(room.ledger.owed)
            lines = lines or [plain_line(Note("chips", "Chips changed hands"), by)]
        for player, chips in purses.items():
            _line_about(player, lines)["chips"][player] = chips
        for player in debts:
            _line_about(player, lines)
        if not lines:
            return []
        if by:
            _line_about(by, lines)
        for player in self._newly_awaited(game, room, move.time):
            headlines = [line for line in lines if line["headline"]]
            _line_about(player, (headlines or lines)[-1:])
        return lines

    def of_the_clock(self, game: Game[Any], room: Room, note: Note, time: Seconds) -> Line:
        return _line(game, room, note, time, by=None)

    def _newly_awaited(self, game: Game[Any], room: Room, now: Seconds) -> list[Address]:
        """Those who must act or lose by it, and who did not have to before."""
        awaiting, before = game.awaiting(room, now), self._awaited
        self._awaited = list(awaiting.players) if awaiting.is_final else ()
        return [player for player in self._awaited if player not in before]


def note_of_the_opening(game: Game[Any], room: Room) -> Note:
    return Note("open", f"{room.creator} opened the {game.noun}")


def plain_line(note: Note, by: Address | None = None) -> Line:
    """A note as a line that concerns those whom its text or its data names."""
    data = note.data or {}
    named = [*ADDRESS.findall(note.text), data.get("target", NOBODY), *data.get("players", ())]
    return {
        "kind": note.kind,
        "text": note.text,
        "data": note.data,
        "headline": isinstance(note, Headline),
        "by": by,
        "concerns": [player for player in dict.fromkeys(named) if player != NOBODY],
        "chips": {},
    }


def _line(game: Game[Any], room: Room, note: Note, time: Seconds, by: Address | None) -> Line:
    """A note as a line. A headline that is for nobody in particular concerns all who have a seat."""
    line = plain_line(note, by)
    if line["headline"] and not {"target", "players"} & (note.data or {}).keys():
        line["concerns"] = list(dict.fromkeys([*line["concerns"], *game.summary(room, time).players]))
    return line


def _player_of(move: Move) -> Address | None:
    """Who chose to make a move. A seal is opened, and an automatic action sent, while its player may be away."""
    if move.player == NOBODY or isinstance(move.action, Opened) or Trait.AUTOMATIC in move.action.traits:
        return None
    return move.player


def _line_about(player: Address, lines: list[Line]) -> Line:
    """The first line that concerns a player. If none does, the first of all is made to."""
    for line in lines:
        if player in line["concerns"]:
            return line
    lines[0]["concerns"].append(player)
    return lines[0]


def _changes(before: Mapping[Address, Chips], after: Mapping[Address, Chips]) -> dict[Address, Chips]:
    if before == after:
        return {}
    players = sorted({player for player, _ in before.items() ^ after.items()})
    changes = {player: after.get(player, 0) - before.get(player, 0) for player in players}
    return {player: chips for player, chips in changes.items() if chips}
