"""The embedded chain as a standard Ethereum node."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from pydantic import NonNegativeInt, ValidationError, validate_call

from parlour.chain import transactions
from parlour.chain.rpc import RpcError
from parlour.chain.rpc_server import no_such_method, parse_transaction
from parlour.chain.transactions import GAS_CAP
from parlour.core.types import Json, Seconds, checksum
from parlour.embedded.anvil import Anvil, Genesis
from parlour.embedded.clock import Clock
from parlour.embedded.filters import Filters
from parlour.embedded.journal import Journal
from parlour.embedded.params import Call, Hash, InvalidParams, LogQuery, Quantity, Tag, Who
from parlour.embedded.replica import Replica
from parlour.embedded.sequencer import Sequencer
from parlour.storage.failures import Foreign

MOST_LOGS = 10_000
MOST_FEE_BLOCKS = 128
_LATEST = (None, "latest", "safe", "finalized")

_checked = validate_call(config={"defer_build": True})


class Node:
    """Answers the methods in `_methods`, and refuses all others."""

    def __init__(self, genesis: Genesis, journal: Path, *, clock_runs: bool = True) -> None:
        self.chain_id = genesis.chain_id
        with ExitStack() as stack:
            self.journal = Journal(journal)
            stack.callback(self.journal.close)
            if self.journal.chain_id() not in (None, genesis.chain_id):
                raise Foreign(journal)
            self._replica = Replica(genesis, self.journal)
            stack.callback(self._replica.stop)
            self.journal.state.forget_before(self.journal.state.block or 0)
            self.clock = Clock(self.journal.clock(), self.journal.save_clock, running=clock_runs)
            self.sequencer = Sequencer(self._replica, self.journal, self.clock)
            stack.callback(self.sequencer.stop)
            self.close = stack.pop_all().close
        filters = Filters(self.journal, self._logs)
        self._constants = {
            "eth_chainId": hex(self.chain_id),
            "net_version": str(self.chain_id),
            "web3_clientVersion": "parlour",
            "eth_syncing": False,
            "eth_gasPrice": "0x0",
            "eth_maxPriorityFeePerGas": "0x0",
        }
        self._methods: dict[str, Callable[..., Any]] = {
            "eth_blockNumber": self._block_number,
            "eth_getBlockByNumber": self._block_by_number,
            "eth_getBlockByHash": self._block_by_hash,
            "eth_getTransactionReceipt": self._receipt,
            "eth_getTransactionByHash": self._transaction,
            "eth_getTransactionCount": self._nonce,
            "eth_feeHistory": self._fee_history,
            "eth_getLogs": self._logs,
            "eth_newFilter": _checked(filters.add_for_logs),
            "eth_newBlockFilter": _checked(filters.add_for_blocks),
            "eth_getFilterChanges": _checked(filters.changes),
            "eth_getFilterLogs": _checked(filters.all_logs),
            "eth_uninstallFilter": _checked(filters.remove),
            "eth_getBalance": self._balance,
            "eth_getCode": self._code,
            "eth_getStorageAt": self._storage,
            "eth_call": self._call,
            "eth_estimateGas": self._estimate,
            "eth_sendRawTransaction": self._send,
            "eth_sendRawTransactionSync": self._send_for_a_receipt,
        }

    @property
    def anvil(self) -> Anvil:
        return self._replica.anvil

    def busy_for_this_thread(self) -> float:
        """Seconds of work so far, here and in anvil."""
        return time.thread_time() + getattr(self._replica.asked, "seconds", 0.0)

    def now(self) -> Seconds:
        return int(self.clock.now())

    def settle(self) -> int:
        """Settles the state at the latest block, and returns its number."""
        return self._replica.settle()

    def request(self, method: str, *params: Any) -> Any:
        if method in self._constants:
            return self._constants[method]
        if method not in self._methods:
            raise no_such_method(method)
        try:
            return self._methods[method](*params)
        except ValidationError as error:
            first = error.errors()[0]
            raise InvalidParams(f"{first['msg']}, at {first['loc'][0]} of {method}") from None

    @_checked
    def _send(self, raw: str) -> str:
        return str(self._send_for_a_receipt(raw)["transactionHash"])

    @_checked
    def _send_for_a_receipt(self, raw: str) -> Json:
        return self.sequencer.submit(parse_transaction(raw)).result()

    @_checked
    def _call(self, call: Call, tag: Tag = None, *overrides: Any) -> Any:
        return self._run("eth_call", call, tag, overrides)

    @_checked
    def _estimate(self, call: Call, tag: Tag = None, *overrides: Any) -> Any:
        return self._run("eth_estimateGas", call, tag, overrides)

    def _run(self, method: str, call: Call, tag: Tag, overrides: tuple[Any, ...]) -> Any:
        """Runs a call at the next block's time, since anvil's `latest` has the last one's."""
        if any(overrides):
            raise InvalidParams("state overrides are not allowed")
        self._require_latest(tag)
        gas = min(int(call.get("gas") or hex(GAS_CAP), 16), GAS_CAP)
        return self._replica.ask(method, call | {"gas": hex(gas)}, "latest", None, {"time": hex(self.now())})

    @_checked
    def _balance(self, who: Who, tag: Tag = None) -> Any:
        self._require_latest(tag)
        return self._replica.ask("eth_getBalance", who, "latest")

    @_checked
    def _code(self, who: Who, tag: Tag = None) -> Any:
        self._require_latest(tag)
        return self._replica.ask("eth_getCode", who, "latest")

    @_checked
    def _storage(self, who: Who, slot: Quantity, tag: Tag = None) -> Any:
        self._require_latest(tag)
        return self._replica.ask("eth_getStorageAt", who, slot, "latest")

    @_checked
    def _nonce(self, who: Who, tag: Tag = None) -> str:
        self._require_latest(tag)
        return hex(self.journal.nonce(checksum(who)))

    @_checked
    def _fee_history(
        self, blocks: Quantity | NonNegativeInt, newest: Tag, percentiles: list[float] | None = None
    ) -> Json:
        """A fee history of zeros, since gas is free on this chain."""
        last = min(self._number("latest" if newest == "pending" else newest), self.journal.head.number)
        count = min(int(str(blocks), 0), last + 1, MOST_FEE_BLOCKS)
        return {
            "oldestBlock": hex(last + 1 - count),
            "baseFeePerGas": ["0x0"] * (count + 1),
            "gasUsedRatio": [0.0] * count,
            "reward": [["0x0"] * len((percentiles or [])[:100])] * count,
        }

    @_checked
    def _block_number(self) -> str:
        return hex(self.journal.head.number)

    @_checked
    def _block_by_number(self, tag: Tag, full: bool = False) -> Json | None:
        return self._block(self._number(tag), full)

    @_checked
    def _block_by_hash(self, hash: Hash, full: bool = False) -> Json | None:
        return self._block(hash, full)

    def _block(self, number_or_hash: int | str, full: bool) -> Json | None:
        header = self.journal.header(number_or_hash)
        if header and full:
            header["transactions"] = [self._transaction(hash) for hash in header["transactions"]]
        return header

    @_checked
    def _receipt(self, hash: Hash) -> Json | None:
        return self.journal.receipt(hash)

    @_checked
    def _transaction(self, hash: Hash) -> Json | None:
        raw, receipt = self.journal.raw(hash), self.journal.receipt(hash)
        if not raw or not receipt:
            return None
        place = {
            key: receipt[key]
            for key in ("blockHash", "blockNumber", "transactionIndex", "from", "to", "type")
        }
        return place | {"hash": hash, "chainId": hex(self.chain_id)} | transactions.as_json(raw)

    @_checked
    def _logs(self, query: LogQuery) -> list[Json]:
        if hash := query.get("blockHash"):
            header = self.journal.header(hash)
            if not header:
                raise InvalidParams("no block has that hash")
            first = last = int(header["number"], 16)
        else:
            first, last = self._number(query.get("fromBlock")), self._number(query.get("toBlock"))
        wanted = [_choices(query.get("address")), *map(_choices, query.get("topics") or [])]
        logs = self.journal.logs(first, last, wanted, MOST_LOGS + 1)
        if len(logs) > MOST_LOGS:
            raise RpcError(f"query returned more than {MOST_LOGS} results", -32005)
        return logs

    def _number(self, tag: Tag) -> int:
        if tag == "pending":
            raise InvalidParams("pending blocks are not shown")
        if tag == "earliest":
            return 0
        if tag in _LATEST:
            return self.journal.head.number
        return int(str(tag), 16)

    def _require_latest(self, tag: Tag) -> None:
        """Refuses an earlier block. The `pending` state, which libraries ask for, is the latest one."""
        if tag not in ("pending", *_LATEST) and self._number(tag) != self.journal.head.number:
            raise InvalidParams("only the latest state is kept")


def _choices(wanted: str | list[str] | None) -> list[str]:
    return [wanted] if isinstance(wanted, str) else wanted or []
