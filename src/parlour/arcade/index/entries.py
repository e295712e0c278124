"""The rooms that are in memory: every live one, and a few settled ones that somebody has asked for."""

import time
from collections import OrderedDict
from collections.abc import Mapping
from typing import Any

from parlour.arcade.index.entry import STEPS_BETWEEN_CHECKPOINTS, Entry
from parlour.arcade.index.store import Additions, Listing, Store
from parlour.chain.deployment import Deployment
from parlour.chain.log_store import LogStore
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.sdk.checkpoints import code_of

SETTLED_KEPT = 64
LOGS_AT_ONCE = 1000
SECONDS_BETWEEN_CHECKPOINTS = 30


class Entries:
    """The rooms in memory. A room is **settled** once it is finished, and nothing is due in it. The caller holds the index's lock."""

    def __init__(
        self, store: Store, logs: LogStore, deployment: Deployment, games: Mapping[str, Game[Any]]
    ) -> None:
        self._store = store
        self._logs = logs
        self._deployment = deployment
        self._games = games
        self.live: dict[RoomId, Entry] = {}
        self._settled: OrderedDict[RoomId, Entry] = OrderedDict()
        self._unlisted: set[RoomId] = set()
        """Rooms that have changed since their row was saved."""
        self._listed: dict[RoomId, Listing] = {}
        """As last saved. A game's clock may tick each second for days, and seldom changes its row."""
        self._unsaved: set[RoomId] = set()
        """Rooms that have had a move since their latest checkpoint."""
        self._saved_at = time.monotonic()
        for game in games.values():
            store.keep_code(game.name, code_of(game, __package__))

    @property
    def has_rows_to_save(self) -> bool:
        return bool(self._unlisted)

    def get(self, room_id: RoomId, added: Additions) -> Entry | None:
        if entry := self.live.get(room_id) or self._settled.get(room_id):
            return entry
        if room_id.game not in self._games or not self._store.has(room_id):
            return None
        entry = self.fold(room_id, added)
        if not entry.notes_told:  # Its logs only looked as if they were about a room, or a reorg took them.
            self._store.drop(room_id)
            return None
        self._keep_a_while(entry)
        return entry

    def new(self, room_id: RoomId) -> Entry:
        return Entry(self._games[room_id.game], room_id.id, self._deployment.edition_of_room(*room_id))

    def fold(self, room_id: RoomId, added: Additions, steps: int | None = None) -> Entry:
        """Folds a room from its nearest checkpoint, to the end or through so many moves. It needs no lock."""
        entry = self.new(room_id)
        if checkpoint := self._store.checkpoint(room_id, steps):
            entry.restore(checkpoint)
        at_once = LOGS_AT_ONCE if steps is None else STEPS_BETWEEN_CHECKPOINTS
        while logs := self._logs.of_room(
            entry.edition.contracts.values(), room_id.id, entry.position, at_once
        ):
            if not all(entry.read(log, added, float("inf") if steps is None else steps) for log in logs):
                break
        return entry

    def note_a_change(self, entry: Entry, *, is_a_move: bool) -> None:
        self._settled.pop(entry.room_id, None)
        self.live[entry.room_id] = entry
        self._unlisted.add(entry.room_id)
        if is_a_move:
            self._unsaved.add(entry.room_id)

    def forget(self, room_id: RoomId) -> None:
        self.live.pop(room_id, None)
        self._settled.pop(room_id, None)
        self._unlisted.discard(room_id)
        self._listed.pop(room_id, None)
        self._unsaved.discard(room_id)

    def save(self, added: Additions, *, everything: bool = False) -> None:
        """Saves the rows that have changed, lets go of what has settled, and now and then takes checkpoints."""
        listings = [self.live[room_id].listing(added) for room_id in self._unlisted]
        listings = [listing for listing in listings if listing != self._listed.get(listing.room_id)]
        settled = {listing.room_id for listing in listings if listing.parts is not None}
        to_save = set(settled)
        if everything or time.monotonic() > self._saved_at + SECONDS_BETWEEN_CHECKPOINTS:
            to_save |= self._unsaved
            self._saved_at = time.monotonic()
        if listings or to_save:
            self._store.save_rooms(
                listings, [(room_id, self.live[room_id].checkpoint()) for room_id in to_save]
            )
        self._unlisted.clear()
        self._listed |= {listing.room_id: listing for listing in listings}
        self._unsaved -= to_save
        for room_id in settled:
            del self._listed[room_id]
            self._keep_a_while(self.live.pop(room_id))

    def _keep_a_while(self, entry: Entry) -> None:
        self._settled[entry.room_id] = entry
        if len(self._settled) > SETTLED_KEPT:
            self._settled.popitem(last=False)
