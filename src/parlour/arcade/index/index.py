"""Follows the chain and the clock, and gives readers rooms as they stand. Its lock is its own."""

import asyncio
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from pathlib import Path
from typing import Any

from parlour.arcade.agenda import Agenda
from parlour.arcade.index.entry import Entry
from parlour.arcade.index.snapshot import Snapshot
from parlour.arcade.index.sources import Sources
from parlour.arcade.index.store import Additions, Store
from parlour.chain import lag
from parlour.chain.deployment import Deployment
from parlour.chain.logs import Forked, LogReader, Mark, mark_at
from parlour.chain.rpc import Rpc
from parlour.core.errors import NoSuchRoom
from parlour.core.game.game import Game
from parlour.core.room import R, RoomId
from parlour.core.types import Address, Json, Seconds
from parlour.sdk.folding import no_such_room

STRIDE = 40
PAGE = 100
LOGS_IN_A_PAGE = 5000
STEPS_BETWEEN_BREAKS = 10


class Index:
    def __init__(
        self,
        path: Path,
        rpc: Rpc,
        deployment: Deployment,
        games: Mapping[str, Game[Any]],
        now: Callable[[], Seconds],
    ) -> None:
        self._rpc = rpc
        self._deployment = deployment
        self._games = games
        self._now = now
        self._sources = Sources(deployment)
        self._reader = LogReader(
            rpc, {"address": self._sources.addresses}, final=deployment.policy.blocks_are_final
        )
        self._store = Store(path)
        self._tip = self._last_mark_on_chain()
        self._reading_the_chain = threading.Lock()
        self._lock = threading.Lock()
        self._entries: dict[RoomId, Entry] = {}
        self._clock_changes: Agenda[RoomId] = Agenda()
        self.on_change: list[Callable[[RoomId], None]] = []
        """Called after a move, a record, the clock or a reorg has changed a room. They must be quick."""
        self.on_note: list[Callable[[RoomId, Json], None]] = []
        self._load()
        self.catch_up()

    # For readers.

    @property
    def block(self) -> int:
        return self._tip.number

    def room_ids(self) -> list[RoomId]:
        with self._lock:
            return list(self._entries)

    def revision(self, room_id: RoomId) -> int | None:
        """A number that is replaced at each change of the room, or `None` if there is no such room."""
        entry = self._entries.get(room_id)
        return entry.revision if entry else None

    def require(self, room_id: RoomId) -> None:
        self._entry(room_id)

    def snapshot(self, room_id: RoomId) -> Snapshot:
        with self._lock:
            return self._entry(room_id).snapshot(self._now(), self.block)

    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        def reach_the_block() -> None:
            self.catch_up()
            if self.block < block:
                raise lag.NodeIsBehind

        lag.retry(reach_the_block)
        snapshot = self.snapshot(RoomId(game.name, id))
        snapshot.require_playable()
        room: R = snapshot.room
        return room

    def row(self, room_id: RoomId) -> Json | None:
        with self._lock:
            entry = self._entries.get(room_id)
            return entry.row(self._now()) if entry else None

    def rows(self, game: str, before: int | None) -> list[Json]:
        """The newest page of a game's rooms, and then the oldest that are not finished."""
        now = self._now()
        with self._lock:
            ids = [
                each for each in self._entries if each.game == game and (before is None or each.id < before)
            ]
            ids.sort(reverse=True)
            newest = [self._entries[room_id].row(now) for room_id in ids[:PAGE]]
            oldest = [self._entries[room_id].row(now) for room_id in ids[PAGE:][-PAGE:]]
        return newest + [row for row in oldest if not row["finished"]]

    def rooms_of(self, player: Address) -> list[Json]:
        """The row of each room that the player has had a part in, with what it owes them and asks of them."""
        now, room_ids = self._now(), self._store.rooms_of(player)
        with self._lock:
            entries = [self._entries[each] for each in room_ids if each in self._entries]
            return [entry.row(now) | entry.parts([player], now)[player] for entry in entries]

    def parts(self, room_id: RoomId, players: Set[Address]) -> dict[Address, Json]:
        """For those of the players who have a part in the room: what it owes them and asks of them."""
        with self._lock:
            entry = self._entries.get(room_id)
            involved = entry.players & players if entry else ()
            return entry.parts(involved, self._now()) if entry and involved else {}

    def notes(self, room_id: RoomId, before: int, kinds: Sequence[str] = ()) -> list[Json]:
        return self._store.notes(room_id, min(before, self._entry(room_id).notes_told + 1), PAGE, kinds)

    def missed(self, room_id: RoomId, player: Address, after: int) -> Json:
        """What happened to a player since a note, and the room's other headlines."""
        return {
            "count": max(0, self._entry(room_id).notes_told - after),
            "yours": self._store.latest_of_each_kind(room_id, after, player, about_them=True),
            "others": self._store.latest_of_each_kind(room_id, after, player, about_them=False),
        }

    def logs(self, room_id: RoomId, after: tuple[int, int], contract: Address | None) -> list[Json]:
        """A page of the room's logs after a block and a position in it."""
        self.require(room_id)
        return self._store.logs_after(room_id, after, contract, LOGS_IN_A_PAGE)

    def outcomes(self, room_id: RoomId, before: int) -> list[Json]:
        self.require(room_id)
        return self._store.outcomes(room_id, before, PAGE)

    async def replay(self, room_id: RoomId, step: int) -> Snapshot:
        """The same fold, stopped early. It takes breaks, so that live games go on meanwhile."""
        if step >= self._entry(room_id).steps:  # The clock may have ended the game after its last move.
            return self.snapshot(room_id)
        entry = self._new_entry(room_id)
        for log in self._store.logs(room_id):
            if not entry.read(log, None, last_step=step):
                break
            if entry.steps % STEPS_BETWEEN_BREAKS == 0:
                await asyncio.sleep(0)
        return entry.snapshot(entry.time, self.block)

    # For the arcade's workers.

    def catch_up(self) -> None:
        with self._reading_the_chain:
            # A head that is no higher is a lagging node's, or a fork's that has yet to overtake.
            while (latest := mark_at(self._rpc, "latest")) and latest.number > self.block:
                head = self._stride_towards(latest)
                try:
                    logs = list(self._by_room(self._reader.read(self._tip, head)))
                except Forked:
                    self._roll_back()
                    continue
                self._store.add_logs(logs, head)
                added = Additions()
                with self._lock:
                    changed = self._fold(logs, self._entries, added)
                    self._finish(changed, added)
                    self._tip = head
                self._announce(changed, added)
                if head == latest:
                    return

    def pass_time(self) -> None:
        """Brings up to date the rooms that the clock has changed. The others cost nothing."""
        now, added, changed = self._now(), Additions(), []
        with self._lock:
            for room_id in self._clock_changes.take_due(now):
                if entry := self._entries.get(room_id):
                    entry.catch_up_with_the_clock(now, added)
                    changed.append(room_id)
            self._finish(changed, added)
        self._announce(changed, added)

    def touch(self, room_id: RoomId) -> None:
        """Says that the room has a new record."""
        with self._lock:
            self._entry(room_id).touch()
        self._announce([room_id], Additions())

    def close(self) -> None:
        with self._reading_the_chain:
            self._store.close()

    def _load(self) -> None:
        missed = self._sources.first_block_missed(self._store.contracts())
        if missed is not None and missed <= self.block:
            self._tip = Mark(missed - 1, "")
        self._store.cut_after(self.block)
        self._store.keep_contracts(self._sources.addresses)
        loaded = self._fold(self._by_room(self._store.logs()), self._entries, None)
        self._finish(loaded, Additions())
        for room_id in loaded:
            if self._store.last_note_number(room_id) < self._entries[room_id].notes_told:
                self._fold_again(room_id)

    def _roll_back(self) -> None:
        """After a reorg, each room that lost a log is folded again from those that stand."""
        self._tip = self._last_mark_on_chain()
        changed = self._store.cut_after(self.block)
        for room_id in changed:
            self._fold_again(room_id)
        self._announce(changed, Additions())

    def _fold_again(self, room_id: RoomId) -> None:
        refolded: dict[RoomId, Entry] = {}
        added = Additions()
        changed = self._fold(self._by_room(self._store.logs(room_id)), refolded, added)
        with self._lock:
            if refolded:
                self._entries.update(refolded)
            else:
                self._entries.pop(room_id, None)
            self._finish(changed, added)

    def _by_room(self, logs: Iterable[Json]) -> Iterator[tuple[RoomId, Json]]:
        for log in logs:
            if room_id := self._sources.room_of(log):
                yield room_id, log

    def _fold(
        self, logs: Iterable[tuple[RoomId, Json]], entries: dict[RoomId, Entry], added: Additions | None
    ) -> list[RoomId]:
        """Returns the rooms that changed."""
        changed: dict[RoomId, None] = {}
        for room_id, log in logs:
            if room_id.game in self._games:
                entry = entries.get(room_id) or self._new_entry(room_id)
                entry.read(log, added)
                if entry.notes_told:  # Otherwise the log only looked as if it were about a room.
                    entries[room_id] = entry
                    changed[room_id] = None
        return list(changed)

    def _finish(self, changed: list[RoomId], added: Additions) -> None:
        """Sets the clock for each changed room, and saves what was found out."""
        for room_id in changed:
            if (time := self._entries[room_id].next_change(added)) is not None:
                self._clock_changes.add(room_id, time)
        self._store.save(added)

    def _announce(self, changed: list[RoomId], added: Additions) -> None:
        for room_id, note in added.notes:
            for hear_note in self.on_note:
                hear_note(room_id, note)
        for room_id in changed:
            for hear_change in self.on_change:
                hear_change(room_id)

    def _entry(self, room_id: RoomId) -> Entry:
        if entry := self._entries.get(room_id):
            return entry
        if room_id.game not in self._games:
            raise NoSuchRoom
        raise no_such_room(self._games[room_id.game], room_id.id)

    def _new_entry(self, room_id: RoomId) -> Entry:
        return Entry(self._games[room_id.game], room_id.id, self._deployment.edition_of_room(*room_id))

    def _stride_towards(self, latest: Mark) -> Mark:
        """A long history is read a part at a time, so that it is never all in memory."""
        if self._deployment.policy.blocks_are_final and latest.number > self.block + STRIDE:
            return mark_at(self._rpc, hex(self.block + STRIDE)) or latest
        return latest

    def _last_mark_on_chain(self) -> Mark:
        for mark in self._store.marks():
            if mark_at(self._rpc, hex(mark.number)) == mark:
                return mark
        return Mark(self._deployment.first_block - 1, "")
