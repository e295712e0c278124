"""An arcade that runs as its own process, as a host starts it."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import psutil

from parlour.chain import retries
from parlour.chain.rpc import HttpRpc, Unreachable
from parlour.embedded import anvil

PARLOUR = (sys.executable, "-m", "parlour")


@dataclass
class Running:
    port: int
    seconds_to_start: float
    process: psutil.Process

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def family(self) -> list[psutil.Process]:
        """With anvil."""
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.family())

    def megabytes_written(self) -> float:
        """To the disk. Only Linux counts this."""
        return float(sum(each.io_counters().write_bytes for each in self.family()) / 2**20)

    def megabytes(self) -> float:
        return sum(each.memory_info().rss for each in self.family()) / 2**20


@contextmanager
def running(data: Path) -> Iterator[Running]:
    started = time.monotonic()
    with subprocess.Popen(
        [*PARLOUR, "up", "--data", str(data), "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as up:
        assert up.stdout
        try:
            port = int(up.stdout.readline().rpartition(":")[2])
            yield Running(port, time.monotonic() - started, psutil.Process(up.pid))
        finally:
            up.terminate()
            up.wait()


def show(what: str, figure: float, unit: str) -> None:
    print(f"{what:<52}{figure:10,.{0 if figure >= 20 else 2}f} {unit}", flush=True)


@contextmanager
def bare_anvil(genesis: anvil.Genesis, fork: anvil.Fork) -> Iterator[int]:
    """The port of an anvil with the arcade's flags and state, which clients can reach by HTTP."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with patch.object(anvil, "address_out_of_reach", return_value=("127.0.0.1", port)):
        bare = anvil.Anvil(genesis, fork)
    try:
        retries.retry(lambda: HttpRpc(f"http://127.0.0.1:{port}").request("eth_chainId"), Unreachable, 60)
        yield port
    finally:
        bare.stop()
