"""One room as the index holds it: its state, and when the clock will next change it."""

import logging
import math
import pickle
import zlib
from collections import Counter, deque
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Any

from parlour.arcade.index.queries import Queries
from parlour.arcade.index.snapshot import Snapshot
from parlour.arcade.index.store import Additions, Listing
from parlour.chain.deployment import Edition
from parlour.chain.log_store import START, position_of
from parlour.core.errors import Diverged
from parlour.core.fields import players_in
from parlour.core.game.game import Game
from parlour.core.game.parts import Summary
from parlour.core.game.rules import Outcome
from parlour.core.moves import Headline, Move, Trait
from parlour.core.room import RoomId
from parlour.core.story import Line, Storyteller, plain_line
from parlour.core.types import DAY, NOBODY, Address, Chips, Json, Seconds
from parlour.sdk.folding import Fold

log = logging.getLogger("parlour")

NOTES_KEPT = 200
STEPS_BETWEEN_CHECKPOINTS = 200
EMPTY_LOBBY_GOES_QUIET = 3600
_CHECKPOINTED = "position steps time active notes_told diverged players _block_hash _blocks_of_notes _last_note_time _last_round_noted _gains_noted _teller".split()
_revisions = count(1)


def no_part(room_id: RoomId) -> Json:
    """The `Part` of a player whom a room owes nothing and asks nothing of."""
    return {
        "game": room_id.game,
        "id": room_id.id,
        "owed": 0,
        "owed_for": [],
        "awaited": False,
        "until": None,
        "is_final": False,
        "due": [],
        "offers": [],
    }


class Entry:
    """One room in the index. A method that changes it puts what it finds out in `added`."""

    def __init__(self, game: Game[Any], id: int, edition: Edition) -> None:
        self.game = game
        self.room_id = RoomId(game.name, id)
        self.edition = edition
        self.fold = Fold(game, id, edition)
        self.position = START
        """Of the last log that was read."""
        self.steps = 0
        self.time = 0
        """The story is told up to here."""
        self.active = 0
        """The time of the opening, or of the last move by a player."""
        self.notes_told = 0
        self.diverged: str | None = None
        self.players: frozenset[Address] = frozenset()
        """Everyone who has had a part in the room."""
        self.revision = next(_revisions)
        """Replaced whenever a move, a record or the clock changes the room."""
        self._block_hash = ""
        """Of the latest move."""
        self._blocks_of_notes: deque[str] = deque(maxlen=NOTES_KEPT)
        self._teller = Storyteller()
        self._last_note_time = 0
        self._last_round_noted = 0
        self._gains_noted: dict[Address, Chips] = {}
        """As of the last outcome."""

    def checkpoint(self) -> bytes:
        """The room as bytes that only the same code can read. The notes are left out, since the store has them."""
        state = {name: getattr(self, name) for name in _CHECKPOINTED}
        return zlib.compress(pickle.dumps((self.fold.opening, self.fold.room, state)), 1)

    def restore(self, checkpoint: bytes) -> None:
        self.fold.opening, self.fold.room, state = pickle.loads(zlib.decompress(checkpoint))
        vars(self).update(state)

    def read(self, chain_log: Json, added: Additions, last_step: float = math.inf) -> bool:
        """Folds one log. Returns false, and does nothing, once the room has diverged or at a move after `last_step`."""
        if self.diverged:
            return False
        self.touch()
        try:
            move = self.fold.read(chain_log)
            if move and self.steps >= last_step:
                return False
            self.position = position_of(chain_log)
            if move:
                self._play(move, chain_log["blockHash"], added)
            else:
                self._note_the_opening(chain_log["blockHash"], added)
        except Exception as error:  # One room's trouble must not stop the others.
            self._diverge(error, added)
        return True

    def catch_up_with_the_clock(self, now: Seconds, added: Additions) -> None:
        if self.diverged:
            return
        self.touch()
        try:
            self._pass_time(now, added)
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

    def snapshot(self, now: Seconds, block: int, queries: Queries) -> Snapshot:
        if self.fold.room is None or self.fold.opening is None:
            raise Diverged(self.diverged)
        return Snapshot(
            game=self.game,
            room_id=self.room_id,
            edition=self.edition,
            room=pickle.loads(_pickled(self, self.revision)),
            opened=self.fold.opening.time,
            time=self.time if self.diverged else max(now, self.time),
            block=block,
            revision=self.revision,
            steps=self.steps,
            players=self.players,
            diverged=self.diverged,
            notes_told=self.notes_told,
            blocks_of_notes=tuple(self._blocks_of_notes),
            queries=queries,
        )

    def listing(self, added: Additions) -> Listing:
        """The room's row, as of the time up to which its story is told."""
        try:
            return self._listing(added)
        except Exception as error:
            self._diverge(error, added)
            return self._listing(added)

    def parts(self, players: Iterable[Address], now: Seconds) -> dict[Address, Json]:
        """What the room owes each player and asks of them."""
        parts = {player: no_part(self.room_id) for player in players}
        if self.diverged:
            return parts
        game, room, now = self.game, self.fold.room, max(now, self.time)
        for player, chips in game.rules.owed(room, now).items():
            if chips and player in parts:
                parts[player] |= {"owed": chips, "owed_for": list(game.page.owed_for(room, player, now))}
        awaiting = game.awaiting(room, now)
        for player in parts.keys() & set(awaiting.players):
            parts[player] |= {"awaited": True, "until": awaiting.until, "is_final": awaiting.is_final}
        for due in game.due(room, now):
            if due.player and due.player in parts and Trait.CLAIMS not in due.action.traits:
                parts[due.player]["due"].append(due.action.verb())
        for player, part in parts.items():
            part["offers"] = game.page.offers(room, player, now)
        return parts

    def standing(self, player: Address, now: Seconds) -> Json:
        """How a player stands in the room, and the room's next deadline."""
        if self.diverged:
            return {}
        game, room, now = self.game, self.fold.room, max(now, self.time)
        return {"standing": game.page.standing(room, player, now), "deadline": game.awaiting(room, now).until}

    @property
    def was_called_off(self) -> bool:
        """Whether it ended with no result."""
        if self.diverged or self._last_round_noted:
            return False
        return self.game.summary(self.fold.room, self.time).finished

    def _listing(self, added: Additions) -> Listing:
        if self.diverged:
            creator = self.fold.opening.creator if self.fold.opening else NOBODY
            summary = Summary("Diverged", "The rules cannot follow what is on the chain", [], False, False)
            return Listing(
                self.room_id,
                {"id": self.room_id.id, "creator": creator, "active": self.active} | summary._asdict(),
                0,
                {},
                {},
            )
        game, room = self.game, self.fold.room
        row = game.row(room, self.time) | {"active": self.active}
        goes_quiet = self.active + (DAY if row["players"] else EMPTY_LOBBY_GOES_QUIET)
        is_settled = (
            row["finished"] and self.next_change(added) is None and not list(game.due(room, self.time))
        )
        owed = (
            [player for player, chips in game.rules.owed(room, self.time).items() if chips]
            if is_settled
            else []
        )
        parts = self.parts(owed, self.time) if is_settled else None
        return Listing(
            self.room_id, row, goes_quiet, parts, self._new_gains() if self._last_round_noted else {}
        )

    def _play(self, move: Move, block_hash: str, added: Additions) -> None:
        self._pass_time(move.time, added)
        notes = self.fold.play(move)
        self.steps += 1
        self._block_hash = block_hash
        for line in self._teller.of_a_move(self.game, self._room, move, notes):
            self._tell(line, move.time, added)
        if move.player != NOBODY:
            self.active = move.time
            added.movers.add(move.player)
            self._note_players([move.player], added)
        self._note_outcomes(added)
        if self.steps % STEPS_BETWEEN_CHECKPOINTS == 0:
            added.checkpoints.append((self.room_id, self.steps, self.checkpoint()))

    def _pass_time(self, now: Seconds, added: Additions) -> None:
        if now > self.time and self.fold.room:
            for time, note in self.game.rules.clock_notes(self.fold.room, self.time, now):
                self._tell(self._teller.of_the_clock(self.game, self._room, note, time), time, added)
            self.time = now
            self._note_outcomes(added)

    def _note_the_opening(self, block_hash: str, added: Additions) -> None:
        opening = self.fold.opening
        if opening is None:
            return
        if not self.notes_told:
            self.time = self.active = opening.time
            self._block_hash = block_hash
            self._tell(self._teller.of_the_opening(self.game, self._room), opening.time, added)
        self._note_players([opening.creator, *players_in(opening.settings)], added)

    def _diverge(self, error: Exception, added: Additions) -> None:
        if not isinstance(error, Diverged):
            error = self.fold.diverged(f"something that made the game's code raise {error!r}")
        log.error("%s: %s", self.game.title, error)
        self.diverged = str(error)
        self._tell(plain_line(Headline("diverged", self.diverged.rstrip("."))), self.time, added)

    @property
    def _room(self) -> Any:
        return self.fold.room

    def _tell(self, line: Line, time: Seconds, added: Additions) -> None:
        self.notes_told += 1
        self._last_note_time = time
        told = {**line, "number": self.notes_told, "step": self.steps, "time": time}
        self._blocks_of_notes.append(self._block_hash)
        added.notes.append((self.room_id, told))

    def _note_players(self, players: list[Address], added: Additions) -> None:
        new = set(players) - self.players - {NOBODY}
        if new:
            self.players |= new
            added.players += [(self.room_id, player) for player in new]

    def _note_outcomes(self, added: Additions) -> None:
        """Adds any new outcome, at the time of the last note, which is the same whenever the room is folded."""
        for outcome in self.game.outcomes(self.fold.room, self.time):
            if outcome.round > self._last_round_noted:
                self._last_round_noted = outcome.round
                found = {
                    "round": outcome.round,
                    "places": outcome.places,
                    "winners": _winners(outcome),
                    "chips": self._new_gains() if outcome.chips is None else outcome.chips,
                    "time": self._last_note_time,
                }
                self._gains_noted = self._gains()
                added.outcomes.append((self.room_id, found))

    def _gains(self) -> dict[Address, Chips]:
        """What each purse has gained from the room, counting what it is owed."""
        room = self._room
        gains = Counter(room.ledger.net)
        gains.update(self.game.rules.owed(room, self.time))
        gains[room.creator] -= room.ledger.opening
        return dict(gains)

    def _new_gains(self) -> dict[Address, Chips]:
        gains = Counter(self._gains())
        gains.subtract(self._gains_noted)
        return {player: chips for player, chips in gains.items() if chips}


def _winners(outcome: Outcome) -> list[Address]:
    if outcome.winners is not None:
        return list(outcome.winners)
    first = [player for player, place in outcome.places.items() if place == 1]
    return [] if len(first) == len(outcome.places) > 1 else first


@lru_cache(maxsize=64)
def _pickled(entry: Entry, revision: int) -> bytes:
    """A room's bytes, from which each reader gets a copy. Many ask for a busy room between two changes."""
    return pickle.dumps(entry.fold.room)
