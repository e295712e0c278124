"""A room is the fold of its logs through the rules."""

from dataclasses import replace
from typing import Any, Generic, Protocol

from parlour.chain.abi import artifact
from parlour.chain.deployment import Edition
from parlour.core.errors import Diverged, NoSuchRoom, Refusal
from parlour.core.fields import later_settings_off
from parlour.core.game.game import Game
from parlour.core.moves import Event, Move, Note, Opening
from parlour.core.room import R
from parlour.core.story import note_of_the_opening
from parlour.core.types import Json, Seconds

MOST_NOTES = 1000


class Rooms(Protocol):
    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        """A copy of the room as of the chain's latest block, which is `block` or a later one."""

    def notes(self, game: Game[Any], id: int, after: int) -> dict[int, Note]:
        """The story after the note with that number, by number. Of a long one it gives the last `MOST_NOTES`."""

    def logs(self, game: Game[Any], id: int, block: int = 0) -> list[Json]:
        """All of the room's logs, up to `block` or a later one."""

    def needs_a_long_read(self) -> bool:
        """Whether much of the chain would have to be read before any room could be given."""


def no_such_room(game: Game[Any], id: int) -> NoSuchRoom:
    return NoSuchRoom(f"There is no {game.noun} {id}. `parlour {game.name} list` shows those that there are.")


class Fold(Generic[R]):
    """One room, as far as its logs have been read. What the rules cannot follow raises `Diverged`."""

    def __init__(self, game: Game[R], id: int, edition: Edition) -> None:
        self.game = game
        self.id = id
        self.opening: Opening | None = None
        self.room: R | None = None
        self._edition = edition.number
        self._names = {address.lower(): name for name, address in edition.contracts.items()}

    def read(self, log: Json) -> Move | None:
        """Returns the move in a log, which is then to be played. A log that opens the room has none."""
        decoded = artifact(self._names[log["address"].lower()], self.game.contract.package).decode_log(log)
        if decoded is None:
            raise self.diverged(f"an event that the rules do not know, {log['topics'][0]}")
        event = Event(*decoded, int(log["blockTimestamp"], 16))
        if "id" not in event.args:  # Such as a session's, whose first topic is a player.
            return None
        try:
            step = self._with_options(event) if "options" in event.args else self._read(event)
            if isinstance(step, Move):
                return step
            self.opening, self.room = step, self.game.rules.open(self.id, step)
        except Refusal as refusal:
            raise self.diverged(f"settings that the rules refuse ({refusal})") from refusal
        except Exception as error:
            raise self.diverged(f"an event that the rules do not know, {event.name}") from error
        return None

    def play(self, move: Move) -> list[Note]:
        """Plays a move that the chain has taken, so that a refusal means that the room has diverged."""
        if self.room is None:
            raise self.diverged("a move before its opening")
        try:
            return self.game.rules.play(self.room, move)
        except Exception as error:
            raise self.diverged(f"a move that the rules refuse, {move.action.verb()} ({error})") from error

    def note_of_the_opening(self) -> Note:
        assert self.room
        return note_of_the_opening(self.game, self.room)

    def _read(self, event: Event) -> Opening | Move:
        """An event's move, or its opening. Later editions' settings are off in that, until their own events follow."""
        step = self.game.read(event)
        if isinstance(step, Move):
            return step
        settings = replace(step.settings, **later_settings_off(self.game.rules.settings))
        return step._replace(settings=settings, edition=self._edition)

    def _with_options(self, event: Event) -> Opening:
        """The opening with later editions' settings. A released event cannot change, so they follow `Created` in their own."""
        assert self.opening
        return self.opening._replace(settings=replace(self.opening.settings, **event.args["options"]))

    def diverged(self, cause: str) -> Diverged:
        return Diverged(
            f"{self.game.noun.capitalize()} {self.id} has diverged: the chain has {cause}. Its chips are "
            "still in its contract. Upgrade Parlour and the game, and report this if that does not mend it."
        )


def history(rooms: Rooms, game: Game[Any], id: int, edition: Edition) -> tuple[Opening, list[Move]]:
    fold = Fold(game, id, edition)
    moves = [move for log in rooms.logs(game, id) if (move := fold.read(log))]
    if fold.opening is None:
        raise no_such_room(game, id)
    return fold.opening, moves


def notes_of_the_clock(game: Game[R], room: R, since: Seconds, now: Seconds) -> list[Note]:
    return [note for _, note in game.rules.clock_notes(room, since, now)] if now > since else []
