"""The embedded chain as a standard node. What it does not list here, it does not answer."""

import re
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from parlour.chain import transactions
from parlour.chain.rpc import RpcError
from parlour.chain.rpc_server import no_such_method, parse_transaction
from parlour.chain.transactions import GAS_CAP
from parlour.core.types import Json, Seconds, checksum
from parlour.embedded.anvil import Anvil, Genesis
from parlour.embedded.clock import Clock
from parlour.embedded.filters import Filters
from parlour.embedded.journal import Journal
from parlour.embedded.replica import Replica
from parlour.embedded.sequencer import Sequencer
from parlour.storage.failures import Foreign

MOST_LOGS = 10_000
MOST_CHOICES = 64
MOST_FEE_BLOCKS = 128
_LATEST = ("latest", "safe", "finalized")
_CALL_KEYS = ("from", "to", "data", "input", "value")


class Node:
    def __init__(self, genesis: Genesis, journal: Path, *, clock_runs: bool = True) -> None:
        self.chain_id = genesis.chain_id
        with ExitStack() as stack:
            self.journal = Journal(journal)
            stack.callback(self.journal.close)
            if self.journal.chain_id() not in (None, genesis.chain_id):
                raise Foreign(journal)
            self._replica = Replica(genesis, self.journal)
            stack.callback(self._replica.stop)
            self.clock = Clock(self.journal.clock(), self.journal.save_clock, running=clock_runs)
            self.sequencer = Sequencer(self._replica, self.journal, self.clock)
            stack.callback(self.sequencer.stop)
            self.close = stack.pop_all().close
        filters = Filters(self.journal, self._logs)
        self._methods: dict[str, Callable[..., Any]] = {
            "eth_chainId": lambda: hex(self.chain_id),
            "net_version": lambda: str(self.chain_id),
            "web3_clientVersion": lambda: "parlour",
            "eth_syncing": lambda: False,
            "eth_gasPrice": lambda: "0x0",
            "eth_maxPriorityFeePerGas": lambda: "0x0",
            "eth_blockNumber": lambda: hex(self.journal.head.number),
            "eth_getBlockByNumber": lambda tag, full=False: self._block(self._number(tag), full),
            "eth_getBlockByHash": lambda hash, full=False: self._block(_hex(hash, 32), full),
            "eth_getTransactionReceipt": lambda hash: self.journal.receipt(_hex(hash, 32)),
            "eth_getTransactionByHash": lambda hash: self._transaction(_hex(hash, 32)),
            "eth_getTransactionCount": self._nonce,
            "eth_feeHistory": self._fee_history,
            "eth_getLogs": self._logs,
            "eth_newFilter": lambda query: filters.add(dict(query)),
            "eth_newBlockFilter": lambda: filters.add(None),
            "eth_getFilterChanges": filters.changes,
            "eth_getFilterLogs": filters.all_logs,
            "eth_uninstallFilter": filters.remove,
            "eth_getBalance": lambda who, tag="latest": self._state("eth_getBalance", tag, who),
            "eth_getCode": lambda who, tag="latest": self._state("eth_getCode", tag, who),
            "eth_getStorageAt": lambda who, slot, tag="latest": self._state(
                "eth_getStorageAt", tag, who, slot
            ),
            "eth_call": lambda *params: self._run("eth_call", *params),
            "eth_estimateGas": lambda *params: self._run("eth_estimateGas", *params),
            "eth_sendRawTransaction": self._send,
        }

    @property
    def anvil(self) -> Anvil:
        return self._replica.anvil

    @property
    def seconds_for_a_block(self) -> float:
        return self._replica.seconds_for_a_block

    def busy_for_this_thread(self) -> float:
        """Seconds of work so far, here and in anvil."""
        return time.thread_time() + getattr(self._replica.asked, "seconds", 0.0)

    def now(self) -> Seconds:
        return int(self.clock.now())

    def request(self, method: str, *params: Any) -> Any:
        if method not in self._methods:
            raise no_such_method(method)
        try:
            return self._methods[method](*params)
        except (TypeError, ValueError, AttributeError, OverflowError) as error:
            cause = str(error) if isinstance(error, ValueError) else "they have the wrong shape"
            raise RpcError(f"Invalid params for {method}: {cause[:200]}.", -32602) from None

    def _send(self, raw: str) -> str:
        transaction = parse_transaction(raw)
        self.sequencer.submit(transaction).result()
        return transaction.hash

    def _run(self, method: str, call: Json, tag: Any = "latest", *overrides: Any) -> Any:
        """Runs at the next block's time, since anvil's `latest` has the last one's."""
        if any(overrides):
            raise ValueError("state overrides are not allowed")
        self._require_latest(tag)
        gas = min(int(call.get("gas") or hex(GAS_CAP), 16), GAS_CAP)
        plain = {key: call[key] for key in _CALL_KEYS if key in call} | {"gas": hex(gas)}
        return self._replica.ask(method, plain, "latest", None, {"time": hex(self.now())})

    def _state(self, method: str, tag: Any, *params: Any) -> Any:
        self._require_latest(tag)
        return self._replica.ask(method, *params, "latest")

    def _nonce(self, who: str, tag: Any = "latest") -> str:
        self._require_latest(tag)
        return hex(self.journal.nonce(checksum(_hex(who, 20))))

    def _fee_history(self, blocks: int | str, newest: Any, percentiles: list[float] | None = None) -> Json:
        """Gas is free."""
        last = min(self._number("latest" if newest == "pending" else newest), self.journal.head.number)
        count = min(int(str(blocks), 0), last + 1, MOST_FEE_BLOCKS)
        return {
            "oldestBlock": hex(last + 1 - count),
            "baseFeePerGas": ["0x0"] * (count + 1),
            "gasUsedRatio": [0.0] * count,
            "reward": [["0x0"] * len((percentiles or [])[:100])] * count,
        }

    def _block(self, number_or_hash: int | str, full: bool) -> Json | None:
        header = self.journal.header(number_or_hash)
        if header and full:
            header["transactions"] = [self._transaction(hash) for hash in header["transactions"]]
        return header

    def _transaction(self, hash: str) -> Json | None:
        raw, receipt = self.journal.raw(hash), self.journal.receipt(hash)
        if not raw or not receipt:
            return None
        place = {
            key: receipt[key]
            for key in ("blockHash", "blockNumber", "transactionIndex", "from", "to", "type")
        }
        return place | {"hash": hash, "chainId": hex(self.chain_id)} | transactions.as_json(raw)

    def _logs(self, query: Json) -> list[Json]:
        if hash := query.get("blockHash"):
            header = self.journal.header(_hex(hash, 32))
            if not header:
                raise ValueError("no block has that hash")
            first = last = int(header["number"], 16)
        else:
            first, last = (self._number(query.get(end, "latest")) for end in ("fromBlock", "toBlock"))
        topics = query.get("topics") or []
        if len(topics) > 4:
            raise ValueError("a log has at most 4 topics")
        wanted = [_choices(query.get("address"), 20), *(_choices(topic, 32) for topic in topics)]
        logs = self.journal.logs(first, last, wanted, MOST_LOGS + 1)
        if len(logs) > MOST_LOGS:
            raise RpcError(f"query returned more than {MOST_LOGS} results", -32005)
        return logs

    def _number(self, tag: Any) -> int:
        if tag == "pending":
            raise ValueError("pending blocks are not shown")
        if tag == "earliest":
            return 0
        if tag in (None, *_LATEST):
            return self.journal.head.number
        return int(tag, 16)

    def _require_latest(self, tag: Any) -> None:
        """Libraries ask for the `pending` state. It shows no more than the latest does."""
        if tag not in (None, "pending", *_LATEST) and self._number(tag) != self.journal.head.number:
            raise ValueError("only the latest state is kept")


def _hex(text: str, size: int) -> str:
    if not re.fullmatch(f"0x[0-9a-fA-F]{{{2 * size}}}", text):
        raise ValueError(f"expected {size} bytes of hex")
    return text.lower()


def _choices(wanted: Any, size: int) -> list[str]:
    choices = [wanted] if isinstance(wanted, str) else wanted or []
    if len(choices) > MOST_CHOICES:
        raise ValueError(f"a filter has at most {MOST_CHOICES} choices")
    return [_hex(choice, size) for choice in choices]
