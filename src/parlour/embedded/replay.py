"""Running the journal's blocks again, and checking that each comes out as it is stored.

It compares what players rely on, and not the block's hash, which another version of anvil may work out otherwise.
"""

import zlib
from collections.abc import Sequence
from typing import Any

from parlour.chain.rpc import Unreachable
from parlour.core.errors import Unavailable
from parlour.core.types import Json
from parlour.embedded.anvil import Anvil, Block, Fork, Genesis, why_it_did_not_start
from parlour.embedded.journal import Head, Journal
from parlour.embedded.state import Values, values_in
from parlour.storage.failures import Damaged


def caught_up(genesis: Genesis, journal: Journal) -> Anvil:
    """A new anvil that has all of the journal's blocks. Raises `Damaged` if they do not come out as they are stored."""
    if journal.is_in_memory:
        return _with_no_fork(genesis, journal)
    start = journal.state.block
    if start is None:
        start = _settle_for_the_first_time(genesis, journal)
    if start > journal.head.number:
        raise Damaged(journal.path, "it has lost its latest blocks")
    anvil = replayed(genesis, journal, start, journal.head.number)
    if start == journal.head.number or anvil.latest_header()["hash"] == journal.head.hash:
        return anvil
    # Stored blocks keep their hashes, and an anvil that forks after them takes those over.
    journal.state.settle(journal.head.number, dump_and_stop(anvil))
    return Anvil(genesis, Fork(journal.path, journal.head.number))


def replayed(genesis: Genesis, journal: Journal, settled: int, last: int) -> Anvil:
    """A new anvil that has run the blocks from one at which the state was settled."""
    return _run(Anvil(genesis, Fork(journal.path, settled)), journal, settled, last)


def dump_and_stop(anvil: Anvil) -> Values:
    """The accounts and words that an anvil holds. It is stopped, whether or not it gives them."""
    try:
        return values_in(anvil.dump())
    finally:
        anvil.stop()


def _settle_for_the_first_time(genesis: Genesis, journal: Journal) -> int:
    """Settles a new chain, or one from the journal's format 1, and returns the block."""
    values = dump_and_stop(_with_no_fork(genesis, journal))
    journal.state.settle(journal.head.number, values)
    journal.drop_the_snapshot()
    return journal.head.number


def _with_no_fork(genesis: Genesis, journal: Journal) -> Anvil:
    """A new anvil that holds the whole state itself."""
    snapshot = journal.snapshot()
    try:
        anvil = Anvil(genesis, snapshot.state if snapshot else None)
    except (OSError, EOFError, zlib.error) as error:
        raise Unavailable(f"Cannot load the snapshot in {journal.path}: {error}") from error
    return _run(anvil, journal, snapshot.block if snapshot else 0, journal.head.number)


def _run(anvil: Anvil, journal: Journal, after: int, last: int) -> Anvil:
    """Runs blocks on an anvil, which is stopped if that fails. An empty journal takes its first block from it."""
    try:
        if journal.head.number < 0:
            journal.commit(Block(anvil.latest_header(), [], {}), {})
        for head, transactions in journal.blocks_after(after):
            if head.number > last:
                break
            block = anvil.replay(transactions, head.time)
            if not _is_as_stored(block, head, journal):
                raise Damaged(journal.path, f"block {head.number} does not replay as it is stored")
    except Unreachable:
        anvil.stop()
        raise Unavailable(why_it_did_not_start("")) from None
    except BaseException:
        anvil.stop()
        raise
    return anvil


def _is_as_stored(block: Block, head: Head, journal: Journal) -> bool:
    stored = journal.header(head.number) or {}
    return (
        stored["hash"] == head.hash
        and all(block.header[name] == stored[name] for name in ("number", "timestamp", "transactions"))
        and _relied_on(block.receipts) == _relied_on(journal.outcomes(head.number))
    )


def _relied_on(receipts: Sequence[Json]) -> list[Any]:
    return [
        (
            each["status"],
            each["gasUsed"],
            [(log["address"], log["topics"], log["data"]) for log in each["logs"]],
        )
        for each in receipts
    ]
