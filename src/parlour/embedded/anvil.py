"""The anvil process, which never outlives the one that started it."""

import gzip
import json
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from typing import NamedTuple

from parlour.chain.rpc import HttpRpc, RpcError
from parlour.core.errors import Unavailable
from parlour.core.types import Json, Seconds
from parlour.embedded import tips

PROGRAM = str(files("parlour") / "_built/anvil")
VERSION = "1.7.1"
BLOCK_GAS = 100_000_000

# Later forks slow down as blocks pile up, and without pruning anvil writes gigabytes.
_FLAGS = f"""--quiet --no-cors --host 127.0.0.1 --hardfork cancun --prune-history --transaction-block-keeper 2
    --accounts 0 --no-mining --order fifo --base-fee 0 --gas-price 0 --disable-min-priority-fee
    --gas-limit {BLOCK_GAS} --disable-default-create2-deployer --disable-console-log""".split()

# A sibling of anvil waits on our end of a pipe, which closes however we die, then ends their group.
_TETHER = 'exec 3<&0; (read -r _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@"'
_ANY_REMEDY = "Something may have killed it, such as a lack of memory. Start the arcade again."
_REMEDIES = {
    "GLIBC": "It needs glibc 2.35, as in Ubuntu 22.04 or Debian 12. Upgrade the system, or use a container of either.",
    "libusb": "On an Intel Mac it needs libusb: run `brew install libusb`.",
    "dyld|built for macOS": "On Apple silicon it needs macOS 15.5. Upgrade the system.",
    "not found|No such file|format error": "It needs Linux with glibc, not musl as in Alpine, or macOS. If you have that, install Parlour again.",
    "Permission denied": "It may not be run from where it is. Install Parlour on a disk that is not mounted noexec.",
}


class Genesis(NamedTuple):
    chain_id: int
    time: Seconds


class Block(NamedTuple):
    header: Json
    receipts: list[Json]
    rejected: dict[bytes, RpcError]


class Anvil:
    def __init__(self, genesis: Genesis, snapshot: bytes | None = None) -> None:
        self.port = port = _free_port()
        self.rpc = HttpRpc(f"http://127.0.0.1:{port}")
        flags = [*_FLAGS, "--port", port, "--chain-id", genesis.chain_id, "--timestamp", genesis.time]
        with tempfile.NamedTemporaryFile(suffix=".json") as state, tempfile.TemporaryFile() as errors:
            if snapshot:
                state.write(_trimmed(snapshot))
                state.flush()
                flags += ["--load-state", state.name]
            self.process = subprocess.Popen(
                ["/bin/sh", "-c", _TETHER, "tether", PROGRAM, *map(str, flags)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,
            )
            if not self._answers_as(genesis.chain_id):
                self.stop()
                errors.seek(0)
                raise Unavailable(why_it_did_not_start(errors.read(500).decode(errors="replace").strip()))

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def mine(self, transactions: Sequence[bytes], time: Seconds) -> Block:
        """Makes one block. Anvil takes a batch in an order of its own, which the receipts give."""
        self._fill_the_faucet_for(transactions)
        sent = self.rpc.batch([("eth_sendRawTransaction", "0x" + raw.hex()) for raw in transactions])
        rejected = {raw: no for raw, no in zip(transactions, sent, strict=True) if isinstance(no, RpcError)}
        self.rpc.request("evm_mine", {"timestamp": time})
        header, receipts = self.rpc.batch(
            [("eth_getBlockByNumber", "latest", False), ("eth_getBlockReceipts", "latest")]
        )
        if len(receipts) + len(rejected) < len(transactions):
            self.rpc.request("anvil_dropAllTransactions")
        return Block(header, receipts, rejected)

    def replay(self, transactions: Sequence[bytes], time: Seconds) -> str:
        """Makes a block again, and returns its hash.

        The transactions are sent one at a time, because anvil does not keep the order of a batch.
        """
        self._fill_the_faucet_for(transactions)
        for raw in transactions:
            with suppress(RpcError):  # The hash will tell.
                self.rpc.request("eth_sendRawTransaction", "0x" + raw.hex())
        return str(self.mine([], time).header["hash"])

    def snapshot(self) -> bytes:
        return bytes.fromhex(self.rpc.request("anvil_dumpState")[2:])

    def stop(self) -> None:
        self.rpc.close()
        self.process.kill()
        self.process.communicate()

    def _fill_the_faucet_for(self, transactions: Sequence[bytes]) -> None:
        if tips.draw_on_the_faucet(transactions):
            self.rpc.request("anvil_setBalance", tips.FAUCET.address, hex(tips.MOST))

    def _answers_as(self, chain_id: int) -> bool:
        deadline = time.monotonic() + 60
        while self.alive and time.monotonic() < deadline:
            try:
                return int(self.rpc.request("eth_chainId"), 16) == chain_id
            except Unavailable:
                time.sleep(0.01)
        return False


def why_it_did_not_start(complaint: str) -> str:
    remedy = next((remedy for sign, remedy in _REMEDIES.items() if re.search(sign, complaint)), _ANY_REMEDY)
    return f"anvil, which runs the embedded chain, did not start. {remedy} It said: {complaint or 'nothing'}"


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _trimmed(snapshot: bytes) -> bytes:
    """The journal answers for the past. The EVM needs only the blocks that `blockhash` can name."""
    state = json.loads(gzip.decompress(snapshot))
    blocks = sorted(state["blocks"], key=lambda block: int(block["header"]["number"], 16))
    return json.dumps(state | {"blocks": blocks[-257:], "transactions": []}).encode()
