"""Every room's state, folded from the chain's logs. It is a cache: delete it and it comes back."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from parlour.arcade.entry import Entry, Listener
from parlour.arcade.log_cache import LogCache
from parlour.chain.deployment import Deployment
from parlour.chain.logs import Forked, LogReader, Mark, mark_at
from parlour.chain.rpc import Rpc
from parlour.core.game import Game
from parlour.core.moves import Note, Opening
from parlour.core.strategy import R
from parlour.core.types import Json, Seconds
from parlour.sdk.folding import no_such_room, read_step

log = logging.getLogger("parlour")

STRIDE = 40
LAG_TRIES = 40


class Index:
    def __init__(self, path: Path, rpc: Rpc, deployment: Deployment, games: Mapping[str, Game[Any]]) -> None:
        self._rpc = rpc
        self._final = deployment.embedded
        self._before_first = Mark(deployment.first_block - 1, "")
        self._sources = {
            deployment.contracts[name].lower(): (game, name)
            for game in games.values()
            for name in game.contracts
        }
        self._reader = LogReader(rpc, {"address": list(self._sources)}, final=self._final)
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
        return self._tip.number

    def entry(self, game: Game[Any], id: int) -> Entry:
        if entry := self.entries.get(f"{game.name}/{id}"):
            return entry
        raise no_such_room(game, id)

    def all_entries(self) -> list[Entry]:
        with self.lock:
            return list(self.entries.values())

    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        for _ in range(LAG_TRIES):
            self.catch_up()
            if self._final or self.block >= block:
                break
            time.sleep(0.25)
        with self.lock:
            room: R = self.entry(game, id).room.copy()
            return room

    def catch_up(self) -> None:
        with self._following:
            # A head that is no higher is a lagging node's, or a fork's that has yet to overtake.
            while (latest := mark_at(self._rpc, "latest")) and latest.number > self.block:
                head = self._stride_towards(latest)
                try:
                    logs = [(self._topic(each), each) for each in self._reader.read(self._tip, head)]
                except Forked:
                    self._roll_back()
                    continue
                self._cache.extend(logs, head)
                with self.lock:
                    self._fold(logs, self.entries)
                    self._tip = head
                if head == latest:
                    return

    def replay(self, game: Game[Any], id: int, step: int) -> Iterator[Entry]:
        """The same fold, stopped early. It yields after each log, so that the caller can give way to live games."""
        topic, entries = self.entry(game, id).topic, dict[str, Entry]()
        for each in self._cache.logs(topic):
            self._fold([each], entries)
            yield entries[topic]
            if entries[topic].steps >= step:
                return

    def close(self) -> None:
        with self._following:
            self._cache.close()

    def _stride_towards(self, latest: Mark) -> Mark:
        """A long history is read a part at a time, so that it is never all in memory."""
        if self._final and latest.number > self.block + STRIDE:
            return mark_at(self._rpc, hex(self.block + STRIDE)) or latest
        return latest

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

    def _announce(self, entry: Entry, note: Note, when: Seconds) -> None:
        if self.entries.get(entry.topic) is entry:  # Not one that is being folded again.
            for listener in self.listeners:
                listener(entry, note, when)

    def _topic(self, each: Json) -> str:
        return f"{self._sources[each['address'].lower()][0].name}/{int(each['topics'][1], 16)}"

    def _last_mark_on_chain(self) -> Mark:
        return next(
            (mark for mark in self._cache.marks() if mark_at(self._rpc, hex(mark.number)) == mark),
            self._before_first,
        )
