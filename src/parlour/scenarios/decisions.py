"""A game as rows for a spreadsheet: one for each decision, and one for each payment that no decision of the player's made."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any

from parlour.core import choices
from parlour.core.fields import as_json, dump, key
from parlour.core.game.game import Game
from parlour.core.moves import Action, Move
from parlour.core.seals import Opened, Seal
from parlour.core.types import NOBODY, Address, Chips, Json, Seconds
from parlour.scenarios.export import Transcript

COLUMNS = (
    "room",
    "round",
    "step",
    "time",
    "seconds",
    "player",
    "name",
    "action",
    "chips",
    "owed",
    "arguments",
)
PAYMENT = "payment"
TIME_FORMAT = "%Y-%m-%d %H:%M:%S"


def columns_of(game: Game[Any]) -> list[str]:
    """The columns of a game's sheet. Each argument of its actions has one of its own."""
    arguments = [key(each.name) for kind in game.rules.actions for each in fields(kind)]  # type: ignore[arg-type]
    return list(dict.fromkeys([*COLUMNS, *arguments]))


def rows_of(transcript: Transcript) -> Iterator[Json]:
    """A room's rows. `chips` is what a row did to the player's purse, and `owed` what it did to their claim."""
    game, opening = transcript.game, transcript.opening
    room, books = game.rules.open(transcript.id, opening), _Books()

    def row(step: int, round: int, time: Seconds, player: Address, action: str, arguments: Json) -> Json:
        chips, owed = books.take_the_changes_of(player)
        return {name: value for name, value in arguments.items() if isinstance(value, int | str)} | {
            "room": transcript.id,
            "round": round,
            "step": step,
            "time": datetime.fromtimestamp(time, UTC).strftime(TIME_FORMAT),
            "seconds": time - opening.time,
            "player": "" if player == NOBODY else player,
            "name": transcript.names.get(player, ""),
            "action": action,
            "chips": chips,
            "owed": owed,
            "arguments": json.dumps(arguments, default=as_json),
        }

    def payments(step: int, round: int, time: Seconds) -> list[Json]:
        return [row(step, round, time, player, PAYMENT, {}) for player in books.players_with_changes()]

    def play(step: int, move: Move) -> list[Json]:
        round = game.simulation.round_of(room, move.time)
        books.note(room, game.rules.owed(room, move.time))
        by_the_clock = payments(step - 1, round, move.time)
        decisions = _decisions_in(room, move.action)
        game.rules.play(room, move)
        books.note(room, game.rules.owed(room, move.time))
        decided = [
            row(step, round, move.time, move.player, each.verb(), _arguments_of(each)) for each in decisions
        ]
        return by_the_clock + decided + payments(step, round, move.time)

    books.note(room, {})
    yield row(0, game.simulation.round_of(room, opening.time), opening.time, opening.creator, "create", {})
    for step, move in enumerate(transcript.moves, 1):
        yield from play(step, move)
        if transcript.lacks_automatic_moves:
            for automatic in game.automatic_moves(room, move.time):
                yield from play(step, automatic)
    books.note(room, game.rules.owed(room, transcript.now))
    yield from payments(len(transcript.moves), game.simulation.round_of(room, transcript.now), transcript.now)


class _Books:
    """Each player's purse and claim, and how far the rows have accounted for them."""

    def __init__(self) -> None:
        self._now: dict[Address, tuple[Chips, Chips]] = {}
        self._in_the_rows: dict[Address, tuple[Chips, Chips]] = {}

    def note(self, room: Any, owed: dict[Address, Chips]) -> None:
        purses = Counter(room.ledger.net)
        purses[room.creator] -= room.ledger.opening
        self._now = {player: (purses[player], owed.get(player, 0)) for player in [*self._now, *purses, *owed]}

    def players_with_changes(self) -> list[Address]:
        return [player for player, both in self._now.items() if both != self._in_the_rows.get(player, (0, 0))]

    def take_the_changes_of(self, player: Address) -> tuple[Chips, Chips]:
        before, now = self._in_the_rows.get(player, (0, 0)), self._now.get(player, (0, 0))
        self._in_the_rows[player] = now
        return now[0] - before[0], now[1] - before[1]


def _decisions_in(room: Any, action: Action) -> list[Action]:
    """What was decided. A player's opened seals hold the moves that they made earlier in the round."""
    if isinstance(action, Opened):
        return [choices.from_a_number(room.seals.kind, choice) for choice in action.choices]
    return [action]


def _arguments_of(action: Action) -> Json:
    if isinstance(action, Seal):
        return {}
    return {name: value for name, value in dump(action).items() if value is not None}
