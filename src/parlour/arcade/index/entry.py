"""One room as the index holds it: its state, its recent story, and when the clock will next change it."""

import logging
import math
import pickle
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Any

from parlour.arcade.index.snapshot import Snapshot
from parlour.arcade.index.store import Additions
from parlour.chain.deployment import Edition
from parlour.core.errors import Diverged
from parlour.core.fields import players_in
from parlour.core.game.game import Game
from parlour.core.moves import Headline, Move, Note, Trait
from parlour.core.room import RoomId
from parlour.core.types import NOBODY, Address, Json, Seconds
from parlour.sdk.folding import Fold

log = logging.getLogger("parlour")

NOTES_KEPT = 200
_revisions = count(1)


class Entry:
    """A method that changes the room puts what it finds out in `added`, unless that is `None`."""

    def __init__(self, game: Game[Any], id: int, edition: Edition) -> None:
        self.game = game
        self.room_id = RoomId(game.name, id)
        self.edition = edition
        self.fold = Fold(game, id, edition)
        self.steps = 0
        self.time = 0
        """The story is told up to here."""
        self.notes_told = 0
        self.diverged: str | None = None
        self.revision = next(_revisions)
        """Replaced whenever a move, a record or the clock changes the room."""
        self._block_hash = ""
        self._recent_notes: deque[tuple[str, Json]] = deque(maxlen=NOTES_KEPT)
        self._last_round_noted = 0
        self.players: frozenset[Address] = frozenset()
        """Everyone who has had a part in the room."""

    def read(self, chain_log: Json, added: Additions | None, last_step: float = math.inf) -> bool:
        """Returns false, and does nothing, once the room has diverged or at a move after `last_step`."""
        if self.diverged:
            return False
        self.touch()
        try:
            move = self.fold.read(chain_log)
            if move is None:
                self._note_the_opening(chain_log["blockHash"], added)
            elif self.steps < last_step:
                self._play(move, chain_log["blockHash"], added)
            else:
                return False
        except Exception as error:  # One room's trouble must not stop the others.
            self._diverge(error, added)
        return True

    def catch_up_with_the_clock(self, now: Seconds, added: Additions) -> None:
        if self.diverged:
            return
        self.touch()
        try:
            self._pass_time(now, added)
            self._note_outcomes(added)
        except Exception as error:
            self._diverge(error, added)

    def touch(self) -> None:
        self.revision = next(_revisions)

    def next_change(self, added: Additions) -> Seconds | None:
        if self.diverged:
            return None
        try:
            return self.game.next_change(self.fold.room, self.time)
        except Exception as error:
            self._diverge(error, added)
            return None

    def snapshot(self, now: Seconds, block: int) -> Snapshot:
        if self.fold.room is None:
            raise Diverged(self.diverged)
        return Snapshot(
            game=self.game,
            room_id=self.room_id,
            edition=self.edition,
            room=pickle.loads(_pickled(self, self.revision)),
            time=self.time if self.diverged else max(now, self.time),
            block=block,
            revision=self.revision,
            steps=self.steps,
            players=self.players,
            diverged=self.diverged,
            recent_notes=tuple(self._recent_notes),
        )

    def row(self, now: Seconds) -> Json:
        if not self.diverged:
            return self.game.row(self.fold.room, max(now, self.time))
        return {
            "id": self.room_id.id,
            "creator": self.fold.opening.creator if self.fold.opening else NOBODY,
            "status": "Diverged",
            "detail": "The rules cannot follow what is on the chain",
            "players": [],
            "joinable": False,
            "finished": False,
        }

    def parts(self, players: Iterable[Address], now: Seconds) -> dict[Address, Json]:
        """What the room owes each player and asks of them. `due` has the verbs that only they can send."""
        nothing = {"owed": 0, "owed_for": [], "awaited": False, "until": None, "due": []}
        parts: dict[Address, Json] = {
            player: {"game": self.game.name, "id": self.room_id.id} | nothing for player in players
        }
        if self.diverged:
            return parts
        game, room, now = self.game, self.fold.room, max(now, self.time)
        for player, chips in game.rules.owed(room, now).items():
            if chips and player in parts:
                parts[player] |= {"owed": chips, "owed_for": list(game.page.owed_for(room, player, now))}
        awaiting = game.awaiting(room, now)
        for player in parts.keys() & set(awaiting.players):
            parts[player] |= {"awaited": True, "until": awaiting.until}
        for due in game.due(room, now):
            if due.player and due.player in parts and Trait.CLAIMS not in due.action.traits:
                parts[due.player]["due"] = [*parts[due.player]["due"], due.action.verb()]
        return parts

    def _play(self, move: Move, block_hash: str, added: Additions | None) -> None:
        self._pass_time(move.time, added)
        notes = self.fold.play(move)
        self.steps += 1
        self._block_hash = block_hash
        for note in notes:
            self._tell(note, move.time, added)
        self._note_players([move.player], added)
        self._note_outcomes(added)

    def _pass_time(self, now: Seconds, added: Additions | None) -> None:
        if now > self.time and self.fold.room:
            for time, note in self.game.rules.clock_notes(self.fold.room, self.time, now):
                self._tell(note, time, added)
            self.time = now

    def _note_the_opening(self, block_hash: str, added: Additions | None) -> None:
        opening = self.fold.opening
        if opening is None:
            return
        if not self.notes_told:
            self.time, self._block_hash = opening.time, block_hash
            self._tell(Note("open", f"{opening.creator} opened the {self.game.noun}"), opening.time, added)
        self._note_players([opening.creator, *players_in(opening.settings)], added)

    def _diverge(self, error: Exception, added: Additions | None) -> None:
        if not isinstance(error, Diverged):
            error = self.fold.diverged(f"something that made the game's code raise {error!r}")
        log.error("%s: %s", self.game.title, error)
        self.diverged = str(error)
        self._tell(Headline("diverged", self.diverged.rstrip(".")), self.time, added)

    def _tell(self, note: Note, time: Seconds, added: Additions | None) -> None:
        self.notes_told += 1
        told = {
            "kind": note.kind,
            "text": note.text,
            "data": note.data,
            "headline": isinstance(note, Headline),
            "number": self.notes_told,
            "step": self.steps,
            "time": time,
        }
        self._recent_notes.append((f"{self._block_hash}:{self.notes_told}", told))
        if added is not None:
            added.notes.append((self.room_id, told))

    def _note_players(self, players: list[Address], added: Additions | None) -> None:
        new = set(players) - self.players - {NOBODY}
        if new:
            self.players |= new
        if added is not None:
            added.players += [(self.room_id, player) for player in new]

    def _note_outcomes(self, added: Additions | None) -> None:
        if added is None:
            return
        for outcome in self.game.outcomes(self.fold.room, self.time):
            if outcome.round > self._last_round_noted:
                self._last_round_noted = outcome.round
                added.outcomes.append((self.room_id, outcome._asdict()))


@lru_cache(maxsize=256)
def _pickled(entry: Entry, revision: int) -> bytes:
    """Many readers ask for a busy room between two of its changes."""
    return pickle.dumps(entry.fold.room)
