"""The anvil process, which never outlives the one that started it."""

import gzip
import json
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json

from parlour.chain.rpc import RpcError, Unreachable
from parlour.core.errors import Unavailable
from parlour.core.types import Json, Seconds
from parlour.embedded import state_server, tips
from parlour.embedded.ipc import IpcRpc

PROGRAM = str(files("parlour") / "_built/anvil")
VERSION = "1.7.1"
BLOCK_GAS = 100_000_000

# Later forks slow down as blocks pile up, and without pruning anvil writes gigabytes.
FLAGS = f"""--quiet --no-cors --hardfork cancun --prune-history --transaction-block-keeper 2
    --accounts 0 --no-mining --order fifo --base-fee 0 --gas-price 0 --disable-min-priority-fee
    --gas-limit {BLOCK_GAS} --disable-default-create2-deployer --disable-console-log""".split()

_PORTS_THAT_BROWSERS_BLOCK = (1719, 1720, 1723, 3659, 6566, 6665, 6666, 6667, 6668, 6669, 6697, 10080)
"""From the Fetch standard's list of bad ports, less the late additions that Chromium still opens."""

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


class Fork(NamedTuple):
    """Where an anvil starts: the settled state that a journal has for a block."""

    journal: Path
    block: int


class Block(NamedTuple):
    header: Json
    receipts: list[Json]
    rejected: dict[bytes, RpcError]


class Anvil:
    """An anvil process. Whoever can reach it can rewrite the chain, so this holds the only connection."""

    def __init__(self, genesis: Genesis, start: Fork | bytes | None = None) -> None:
        """Starts at a fork, at a snapshot of the journal's format 1, or with an empty chain."""
        started = time.monotonic()
        self._state_server: subprocess.Popen[bytes] | None = None
        host, port = address_out_of_reach(sys.platform)
        flags = [*FLAGS, "--host", host, "--port", port]
        flags += ["--chain-id", genesis.chain_id, "--timestamp", genesis.time]
        # The socket's name goes with this folder, and then nobody else can connect.
        with tempfile.TemporaryDirectory() as private, tempfile.TemporaryFile() as errors:
            ipc, state = Path(private, "ipc"), Path(private, "state.json")
            if isinstance(start, Fork):
                flags += self._serve_the_state(start, genesis, Path(private, "state.ipc"))
            elif start:
                state.write_bytes(_trimmed(start))
                flags += ["--load-state", state]
            self.process = subprocess.Popen(
                ["/bin/sh", "-c", _TETHER, "tether", PROGRAM, *map(str, flags), f"--ipc={ipc}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,
            )
            rpc = self._connect(ipc)
            if rpc is None:
                self._end_the_process()
                errors.seek(0)
                raise Unavailable(why_it_did_not_start(errors.read(500).decode(errors="replace").strip()))
            self.rpc = rpc
        self.seconds_to_start = time.monotonic() - started

    @property
    def alive(self) -> bool:
        return all(each.poll() is None for each in (self.process, self._state_server) if each)

    def mine(self, transactions: Sequence[bytes], time: Seconds) -> Block:
        """Makes one block. Anvil takes a batch in an order of its own, which the receipts give."""
        self._fill_the_faucet_for(transactions)
        sent = self.rpc.batch([("eth_sendRawTransaction", "0x" + raw.hex()) for raw in transactions])
        rejected = {raw: no for raw, no in zip(transactions, sent, strict=True) if isinstance(no, RpcError)}
        self.rpc.request("evm_mine", {"timestamp": time})
        header, receipts = self.rpc.batch(
            [("eth_getBlockByNumber", "latest", False), ("eth_getBlockReceipts", "latest")]
        )
        if not self.alive:
            raise Unreachable("anvil could not read the settled state.")
        if len(receipts) + len(rejected) < len(transactions):
            self.rpc.request("anvil_dropAllTransactions")
        return Block(header, receipts, rejected)

    def replay(self, transactions: Sequence[bytes], time: Seconds) -> Block:
        """Makes a block again. The transactions go one at a time, because anvil does not keep the order of a batch."""
        self._fill_the_faucet_for(transactions)
        for raw in transactions:
            with suppress(RpcError):  # The receipts will tell.
                self.rpc.request("eth_sendRawTransaction", "0x" + raw.hex())
        return self.mine([], time)

    def latest_header(self) -> Json:
        return dict(self.rpc.request("eth_getBlockByNumber", "latest", False))

    def dump(self) -> Json:
        """All that anvil holds. After a fork, that is the accounts and words that transactions have touched."""
        dump: Json = from_json(gzip.decompress(bytes.fromhex(self.rpc.request("anvil_dumpState")[2:])))
        return dump

    def stop(self) -> None:
        self._end_the_process()
        self.rpc.close()

    def _end_the_process(self) -> None:
        for process in filter(None, (self.process, self._state_server)):
            process.kill()
            process.communicate()

    def _serve_the_state(self, fork: Fork, genesis: Genesis, path: Path) -> list[object]:
        """Starts the state server, which ends when anvil does. Returns the flags with which anvil forks from it."""
        with socket.socket(socket.AF_UNIX) as listening:
            listening.bind(str(path))
            listening.listen()
            arguments = (listening.fileno(), fork.journal.resolve().as_uri(), fork.block, genesis.chain_id)
            self._state_server = subprocess.Popen(
                [sys.executable, "-I", "-S", state_server.__file__, *map(str, arguments)],
                pass_fds=[listening.fileno()],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        return [
            "--fork-url",
            path,
            "--fork-block-number",
            fork.block,
            "--no-storage-caching",
            "--no-rate-limit",
        ]

    def _fill_the_faucet_for(self, transactions: Sequence[bytes]) -> None:
        if tips.draw_on_the_faucet(transactions):
            self.rpc.request("anvil_setBalance", tips.FAUCET.address, hex(tips.MOST))

    def _connect(self, ipc: Path) -> IpcRpc | None:
        deadline = time.monotonic() + 60
        while self.alive and time.monotonic() < deadline:
            try:
                return IpcRpc(ipc)
            except OSError:
                time.sleep(0.005)
        return None


def why_it_did_not_start(complaint: str) -> str:
    remedy = next((remedy for sign, remedy in _REMEDIES.items() if re.search(sign, complaint)), _ANY_REMEDY)
    return f"anvil, which runs the embedded chain, did not start. {remedy} It said: {complaint or 'nothing'}"


def address_out_of_reach(platform: str) -> tuple[str, int]:
    """A host and a port for anvil, which insists on listening for TCP.

    Linux lets a program listen at the loopback's broadcast address, and lets none connect to it. Elsewhere
    the port is one that no browser will open.
    """
    if platform == "linux":
        return "127.255.255.255", 0
    for port in random.sample(_PORTS_THAT_BROWSERS_BLOCK, len(_PORTS_THAT_BROWSERS_BLOCK)):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return "127.0.0.1", port
    raise Unavailable("This machine runs too many embedded chains at once. Stop one of them.")


def _trimmed(snapshot: bytes) -> bytes:
    """A snapshot as anvil loads it, with only the blocks that `blockhash` can name. The journal has the rest."""
    state = json.loads(gzip.decompress(snapshot))
    blocks = sorted(state["blocks"], key=lambda block: int(block["header"]["number"], 16))
    return json.dumps(state | {"blocks": blocks[-257:], "transactions": []}).encode()
