"""Checking, while the arcade runs, that only the journal's moves have changed its state."""

import logging
import time
from pathlib import Path

from parlour.embedded.anvil import Genesis
from parlour.embedded.node import Node
from parlour.embedded.replay import dump_and_stop, replayed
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
        self._checked_up_to = node.journal.state.block or 0
        self._last_seen = node.journal.head.number
        self._checked_at = time.monotonic()
        self._rest = SHORTEST_REST

    def check_if_due(self) -> None:
        head = self._node.journal.head.number
        is_a_lull, self._last_seen = head == self._last_seen, head
        rested = time.monotonic() - self._checked_at
        if head != self._checked_up_to and (rested > LONGEST_REST or (is_a_lull and rested > self._rest)):
            self.check()

    def check(self) -> None:
        started, last = time.monotonic(), self._node.settle()
        try:
            self._require_that_it_replays(self._checked_up_to, last)
        except Damaged as damage:
            with explained(self._data / MARK):
                (self._data / MARK).write_text(damage.cause)
            log.error("%s", finding_in(self._data))
        self._node.journal.state.forget_before(last)
        self._checked_up_to, self._checked_at = last, time.monotonic()
        self._rest = max(SHORTEST_REST, REST_PER_SECOND_OF_WORK * (self._checked_at - started))

    def _require_that_it_replays(self, first: int, last: int) -> None:
        journal = self._node.journal
        values = dump_and_stop(replayed(self._genesis, journal, first, last))
        if not journal.state.follows_from(first, last, values):
            raise Damaged(journal.path, f"block {last} does not replay to the state that is stored")
