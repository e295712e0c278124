"""Follows the chain and the clock, and gives readers rooms as they stand. Its lock is its own."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from parlour.arcade.agenda import Agenda
from parlour.arcade.index import store
from parlour.arcade.index.entries import Entries
from parlour.arcade.index.entry import Entry, no_part
from parlour.arcade.index.queries import Queries
from parlour.arcade.index.snapshot import Snapshot
from parlour.arcade.index.sources import Sources
from parlour.arcade.index.store import Additions, Store
from parlour.chain.deployment import Deployment
from parlour.chain.log_store import START, LogStore, Position
from parlour.chain.logs import Mark
from parlour.chain.rpc import Rpc
from parlour.core.errors import NoSuchRoom
from parlour.core.game.game import Game
from parlour.core.game.parts import Summary
from parlour.core.game.rules import Awaiting
from parlour.core.room import RoomId
from parlour.core.types import Address, Json, Seconds
from parlour.sdk.folding import no_such_room

SECONDS_BETWEEN_SAVES = 2
ROOMS_LOADED_AT_ONCE = 200


class Index:
    def __init__(
        self,
        path: Path,
        rpc: Rpc,
        deployment: Deployment,
        games: Mapping[str, Game[Any]],
        now: Callable[[], Seconds],
    ) -> None:
        self._deployment = deployment
        self._games = games
        self.now = now
        self._sources = Sources(deployment)
        self._store = Store(store.open_file(path, checks=True))
        self._logs = LogStore(rpc, deployment, self._store.database)
        self.queries = Queries(self._store.database)
        """Its lists of rooms may be two seconds old. `fresh_queries` has them as of now."""
        self._tip = self._logs.tip()
        self._reading_the_chain = threading.Lock()
        self._lock = threading.RLock()
        self._entries = Entries(self._store, self._logs, deployment, games)
        self._clock_changes: Agenda[RoomId] = Agenda()
        self._saved_at = 0.0
        self._glanced_at = self._tip
        self.head = self._tip.number
        """The latest block that it knows of."""
        self.rollbacks = 0
        self.on_change: list[Callable[[RoomId], None]] = []
        """Called after a move, a record, the clock or a reorg has changed a room. They must be quick."""
        self.on_reorg: list[Callable[[], None]] = []
        """Called before the rooms are rolled back."""
        self.on_notes: list[Callable[[list[tuple[RoomId, Json]]], None]] = []
        """Called with each note as it is first told."""
        self.on_movers: list[Callable[[Set[Address]], None]] = []
        self._load()
        self.catch_up()
        self.pass_time()

    # For readers.

    @property
    def block(self) -> int:
        return self._tip.number

    def live_rooms(self) -> list[RoomId]:
        with self._lock:
            return list(self._entries.live)

    def revision(self, room_id: RoomId) -> int | None:
        """A number that is replaced at each change of the room, or `None` if there is no such room."""
        entry = self._entries.live.get(room_id) or self._find(room_id)
        return entry.revision if entry else None

    def require(self, room_id: RoomId) -> None:
        self._entry(room_id)

    def snapshot(self, room_id: RoomId) -> Snapshot:
        with self._lock:
            return self._entry(room_id).snapshot(self.now(), self.block, self.queries)

    def fresh_queries(self) -> Queries:
        self.pass_time(saves=True)
        return self.queries

    def rooms_of(self, player: Address) -> list[Json]:
        """The row of each room that the player has had a part in, with what it owes them and asks of them."""
        rows = []
        for room_id, row, settled_part in self.fresh_queries().rooms_of(player):
            if room_id.game in self._games:
                part = (
                    self.parts(room_id, {player}).get(player)
                    if room_id in self._entries.live
                    else settled_part
                )
                rows.append(row | (part or no_part(room_id)))
        return rows

    def parts(self, room_id: RoomId, players: Set[Address]) -> dict[Address, Json]:
        """What the room owes and asks of each of those players who has a part in it."""
        with self._lock:
            entry = self._find(room_id)
            involved = entry.players & players if entry else ()
            return entry.parts(involved, self.now()) if entry and involved else {}

    def standing(self, room_id: RoomId, player: Address) -> Json:
        """How a player stands in a room that is live, and its next deadline."""
        with self._lock:
            entry = self._entries.live.get(room_id)
            return entry.standing(player, self.now()) if entry else {}

    def summary(self, room_id: RoomId) -> Summary:
        with self._lock:
            entry = self._entry(room_id)
            return entry.game.summary(entry.fold.room, max(self.now(), entry.time))

    def was_called_off(self, room_id: RoomId) -> bool:
        with self._lock:
            entry = self._find(room_id)
            return entry is None or entry.was_called_off

    def awaiting(self, room_id: RoomId) -> Awaiting:
        with self._lock:
            entry = self._entry(room_id)
            return (
                Awaiting()
                if entry.diverged
                else entry.game.awaiting(entry.fold.room, max(self.now(), entry.time))
            )

    def logs(
        self, room_id: RoomId, after: Position = START, limit: int = -1, contract: Address | None = None
    ) -> list[Json]:
        contracts = [
            each for each in self._entry(room_id).edition.contracts.values() if contract in (None, each)
        ]
        return self._logs.of_room(contracts, room_id.id, after, limit)

    def replay(self, room_id: RoomId, step: int) -> Snapshot:
        """The room after so many moves. It is folded from a checkpoint, so the cost does not grow with the room."""
        if step >= self._entry(room_id).steps:  # The clock may have ended the game after its last move.
            last = self.snapshot(room_id)
            return replace(last, time=max(self._entry(room_id).active, last.notes()[-1]["time"]))
        entry = self._entries.fold(room_id, Additions(), step)
        return entry.snapshot(entry.time, self.block, self.queries)

    # For the arcade's workers.

    def catch_up(self, at_least: int = 0) -> None:
        """Reads the chain up to its latest block, which is `at_least` or a later one."""
        head = self._logs.head(at_least)
        with self._reading_the_chain:
            # A head that is no higher is a lagging node's, or a fork's that has yet to overtake.
            if head.number > self.block:
                self.head = head.number
                self._logs.follow(head, self._take_in, self._roll_back)

    def glance(self) -> bool:
        """Returns whether nothing has happened, in a few requests however many blocks there are.

        A lagging node may hide the newest logs, so the index moves on only to the head of the glance before.
        """
        with self._reading_the_chain:
            latest = self._logs.head()
            if latest.number <= self.block:
                return True
            earlier, self._glanced_at, self.head = self._glanced_at, latest, latest.number
            if not self._logs.reader.is_quiet(self._tip, latest):
                return False
            if self.block < earlier.number <= latest.number:
                self._take_in(self._tip, [], earlier)
            return True

    def next_clock_change(self, room_id: RoomId | None = None) -> float:
        """When the clock will next change that room, or else any room."""
        return self._clock_changes.time_of(room_id) if room_id else self._clock_changes.next_time()

    def seconds_to_a_save(self) -> float:
        if not self._entries.has_rows_to_save:
            return math.inf
        return self._saved_at + SECONDS_BETWEEN_SAVES - time.monotonic()

    def pass_time(self, *, saves: bool = False) -> None:
        """Brings up to date the rooms that the clock has changed. The others cost nothing."""
        now = self.now()
        with self._changing(saves=saves) as (changed, added):
            for room_id in self._clock_changes.take_due(now):
                if entry := self._entries.live.get(room_id):
                    entry.catch_up_with_the_clock(now, added)
                    self._note_a_change(entry, added, is_a_move=False)
                    changed.append(room_id)

    def touch(self, room_id: RoomId) -> None:
        """Says that the room has a new record."""
        with self._changing() as (changed, _):
            self._entry(room_id).touch()
            changed.append(room_id)

    def close(self) -> None:
        with self._reading_the_chain, self._lock:
            try:
                self._entries.save(Additions(), everything=True)
            finally:
                self._store.database.close()

    @contextmanager
    def _changing(self, *, saves: bool = False) -> Iterator[tuple[list[RoomId], Additions]]:
        """Holds the lock, and then saves what was found out and tells the listeners."""
        changed: list[RoomId] = []
        added = Additions()
        with self._lock:
            yield changed, added
            self._store.save(added)
            if saves or time.monotonic() > self._saved_at + SECONDS_BETWEEN_SAVES:
                self._save_rooms()
        self._announce(changed, added)

    def _save_rooms(self) -> None:
        added = Additions()
        self._entries.save(added)
        self._store.save(added)
        self._saved_at = time.monotonic()

    def _take_in(self, after: Mark, logs: list[Json], reached: Mark) -> None:
        added = Additions()
        with self._lock:
            entries: dict[RoomId, Entry] = {}
            by_room = list(self._by_room(logs))
            for room_id, log in by_room:
                if room_id.game in self._games:
                    if room_id not in entries:
                        entries[room_id] = self._find(room_id) or self._entries.new(room_id)
                    entries[room_id].read(log, added)
            changed = [room_id for room_id, entry in entries.items() if entry.notes_told]
            try:
                for room_id in changed:
                    self._note_a_change(entries[room_id], added, is_a_move=True)
                with self._store.database.transaction() as database:
                    self._logs.add(database, after, logs, reached)
                    store.unsettle(database, {room_id for room_id, _ in by_room})
                    store.add_findings(database, added)
            except BaseException:  # These logs will be read again, and must then find the rooms as they were.
                for room_id in changed:
                    self._entries.forget(room_id)
                raise
            self._tip = reached
            if time.monotonic() > self._saved_at + SECONDS_BETWEEN_SAVES:
                self._save_rooms()
        self._announce(changed, added)

    def _note_a_change(self, entry: Entry, added: Additions, *, is_a_move: bool) -> None:
        self._entries.note_a_change(entry, is_a_move=is_a_move)
        if (due := entry.next_change(added)) is not None:
            self._clock_changes.add(entry.room_id, due)

    def _load(self) -> None:
        missed = self._sources.first_block_missed(self._store.contracts())
        block = self._logs.last_block_that_stands()
        self._cut_after(block if missed is None else min(block, missed - 1))
        self._store.keep_contracts(self._logs.addresses)
        live = [room_id for game in self._games for room_id in self._store.live_rooms(game)]
        for start in range(0, len(live), ROOMS_LOADED_AT_ONCE):
            self._fold_again(live[start : start + ROOMS_LOADED_AT_ONCE])

    def _roll_back(self) -> None:
        """Undoes a reorg's blocks, and folds again each room that lost a log."""
        block = self._logs.last_block_that_stands()
        for hear_of_a_reorg in self.on_reorg:
            hear_of_a_reorg()
        with self._lock:
            rooms = self._cut_after(block)
            self._fold_again(rooms)
            self.rollbacks += 1
        self._announce(rooms, Additions())

    def _cut_after(self, block: int) -> list[RoomId]:
        """Drops all that follows a block, and returns the rooms that lost logs."""
        with self._store.database.transaction() as database:
            rooms = {room_id for room_id, _ in self._by_room(self._logs.cut_after(database, block))}
            store.start_again(database, rooms)
        self._tip = self._logs.tip()
        return list(rooms)

    def _fold_again(self, rooms: Iterable[RoomId]) -> None:
        for room_id in rooms:
            self._entries.forget(room_id)
            added = Additions()
            if entry := self._entries.get(room_id, added):
                self._note_a_change(entry, added, is_a_move=bool(added.notes))
            self._store.save(added)
        self._save_rooms()

    def _by_room(self, logs: Iterable[Json]) -> Iterator[tuple[RoomId, Json]]:
        for log in logs:
            if room_id := self._sources.room_of(log):
                yield room_id, log

    def _announce(self, changed: list[RoomId], added: Additions) -> None:
        for room_id in changed:
            for hear_change in self.on_change:
                hear_change(room_id)
        if added.notes:
            for hear_notes in self.on_notes:
                hear_notes(added.notes)
        for hear_movers in self.on_movers:
            hear_movers(added.movers)

    def _find(self, room_id: RoomId) -> Entry | None:
        with self._lock:
            return self._entries.get(room_id, Additions())

    def _entry(self, room_id: RoomId) -> Entry:
        if entry := self._entries.live.get(room_id) or self._find(room_id):
            return entry
        if room_id.game not in self._games:
            raise NoSuchRoom
        raise no_such_room(self._games[room_id.game], room_id.id)
