"""Checking, while the arcade runs, that its journal would replay at the next start."""

import logging
import time
from pathlib import Path

from parlour.embedded.anvil import Genesis
from parlour.embedded.node import Node
from parlour.embedded.replica import replayed
from parlour.storage.failures import Damaged, explained

log = logging.getLogger("parlour")

MARK = "did-not-replay"
"""A file in the arcade's folder, which holds what the audit found."""
SHORTEST_REST = 30.0
LONGEST_REST = 600.0
REST_PER_SECOND_OF_WORK = 50


def finding_in(data: Path) -> str | None:
    """What an audit found wrong with that folder's chain, until the host has accepted it."""
    mark = data / MARK
    if not mark.exists():
        return None
    return (
        f"The chain was changed by something other than a move: {mark.read_text()}. Every move is kept, but "
        f"no backup is taken of it. Restore an earlier backup or, to accept it as it is, delete {mark}."
    )


class Audit:
    """Replays the new blocks on a second anvil. It waits for a lull in play, but not for ever."""

    def __init__(self, node: Node, genesis: Genesis, data: Path) -> None:
        self._node = node
        self._genesis = genesis
        self._data = data
        self._start = node.journal.snapshot()
        self._checked_up_to = self._last_seen = node.journal.head
        self._checked_at = time.monotonic()
        self._rest = SHORTEST_REST

    def check_if_due(self) -> None:
        head = self._node.journal.head
        is_a_lull, self._last_seen = head == self._last_seen, head
        rested = time.monotonic() - self._checked_at
        if head != self._checked_up_to and (rested > LONGEST_REST or (is_a_lull and rested > self._rest)):
            self.check()

    def check(self) -> None:
        journal, started = self._node.journal, time.monotonic()
        latest_snapshot, head = journal.snapshot(), journal.head
        try:
            replayed(self._genesis, journal, self._start).stop()
        except Damaged as damage:
            with explained(self._data / MARK):
                (self._data / MARK).write_text(damage.cause)
            log.error("%s", finding_in(self._data))
            self._node.save_a_snapshot()  # A start then has no need of those blocks, so no move is lost.
            latest_snapshot = journal.snapshot()
        self._start, self._checked_up_to, self._checked_at = latest_snapshot, head, time.monotonic()
        self._rest = max(SHORTEST_REST, REST_PER_SECOND_OF_WORK * (self._checked_at - started))
