"""Every room's state, folded from the chain's logs. It is a cache: delete it and it comes back."""

import logging
import threading
from collections.abc import Iterable, Mapping
from itertools import takewhile
from pathlib import Path
from typing import Any

from parlour.arcade.entry import Entry, Listener
from parlour.arcade.log_cache import LogCache, Mark
from parlour.chain.deployment import Deployment
from parlour.chain.logs import LogReader
from parlour.chain.rpc import Rpc
from parlour.core.game import Game
from parlour.core.moves import Note, Opening
from parlour.core.strategy import R
from parlour.core.types import Json, Seconds
from parlour.sdk.folding import no_such_room, read_step

log = logging.getLogger("parlour")


class Index:
    def __init__(self, path: Path, rpc: Rpc, deployment: Deployment, games: Mapping[str, Game[Any]]) -> None:
        self._rpc = rpc
        self._before_first = deployment.first_block - 1
        self._sources = {
            deployment.contracts[name].lower(): (game, name)
            for game in games.values()
            for name in game.contracts
        }
        self._reader = LogReader(rpc, {"address": list(self._sources)})
        self._cache = LogCache(path)
        self._following = threading.Lock()
        self.lock = threading.RLock()
        """Held by whoever reads or changes an entry."""
        self.entries: dict[str, Entry] = {}
        self.listeners: list[Listener] = []
        """Told of each new note, under the lock, so they must be quick."""
        self._tip = self._last_mark_on_chain()
        self._cache.cut_after(self.block)
        self._fold(self._cache.logs(), self.entries)
        self.catch_up()

    @property
    def block(self) -> int:
        return self._tip.number if self._tip else self._before_first

    def entry(self, game: Game[Any], id: int) -> Entry:
        if entry := self.entries.get(f"{game.name}/{id}"):
            return entry
        raise no_such_room(game, id)

    def all_entries(self) -> list[Entry]:
        with self.lock:
            return list(self.entries.values())

    def room(self, game: Game[R], id: int) -> R:
        self.catch_up()
        with self.lock:
            room: R = self.entry(game, id).room.copy()
            return room

    def catch_up(self) -> None:
        with self._following:
            head = self._mark("latest")
            if head is None or head == self._tip or head.number < self.block:
                return
            if self._tip and self._mark(hex(self.block)) not in (self._tip, None):
                self._roll_back()
            logs = [
                (f"{self._sources[each['address'].lower()][0].name}/{int(each['topics'][1], 16)}", each)
                for span in self._reader.read(self.block + 1, head.number)
                for each in span.logs
            ]
            self._cache.extend(logs, head)
            with self.lock:
                self._fold(logs, self.entries)
                self._tip = head

    def replay(self, game: Game[Any], id: int, step: int) -> Entry:
        """The same fold, stopped early."""
        topic, entries = self.entry(game, id).topic, dict[str, Entry]()
        self._fold(
            takewhile(lambda _: topic not in entries or entries[topic].steps < step, self._cache.logs(topic)),
            entries,
        )
        return entries[topic]

    def close(self) -> None:
        with self._following:
            self._cache.close()

    def _roll_back(self) -> None:
        """After a reorg, each room that lost a log is folded again from those that stand."""
        self._tip = self._last_mark_on_chain()
        for topic in self._cache.cut_after(self.block):
            refolded: dict[str, Entry] = {}
            self._fold(self._cache.logs(topic), refolded)
            with self.lock:
                self.entries.pop(topic, None)
                self.entries.update(refolded)

    def _fold(self, logs: Iterable[tuple[str, Json]], entries: dict[str, Entry]) -> None:
        for topic, each in logs:
            game, contract = self._sources[each["address"].lower()]
            try:
                step = read_step(game, contract, each)
                if isinstance(step, Opening):
                    entries[topic] = Entry(
                        game, int(each["topics"][1], 16), step, each["blockHash"], self._announce
                    )
                elif step:
                    entries[topic].play(step, each["blockHash"])
            except Exception:  # One room's trouble must not stop the others.
                log.exception("The rules and the contract disagree about %s. Please report this.", topic)

    def _announce(self, entry: Entry, note: Note, time: Seconds) -> None:
        if self.entries.get(entry.topic) is entry:  # Not one that is being folded again.
            for listener in self.listeners:
                listener(entry, note, time)

    def _last_mark_on_chain(self) -> Mark | None:
        return next((mark for mark in self._cache.marks() if self._mark(hex(mark.number)) == mark), None)

    def _mark(self, tag: str) -> Mark | None:
        header = self._rpc.request("eth_getBlockByNumber", tag, False)
        return Mark(int(header["number"], 16), header["hash"]) if header else None
