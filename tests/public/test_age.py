"""What a deployment costs when it is a day old, counted by the proxy."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from time import sleep
from types import SimpleNamespace

import httpx
import pytest

import parlour
from parlour.arcade import follower
from parlour.arcade.index.index import Index
from parlour.chain.deployment import Deployment
from parlour.chain.logs import Implausible, LogReader, Mark
from parlour.core.errors import QuotaSpent
from parlour.games import catalogue, pots, tanks
from tests.support.aged import DAY_OF_BLOCKS, Aged
from tests.support.arcades import PARLOUR, Launched, eventually, run

CAP = 200
SCAN = DAY_OF_BLOCKS // CAP


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    with Aged(tmp_path_factory.mktemp("old"), "osaka") as old:
        old.faults, old.cap = 0, CAP
        old.deploy()
        old.key = old.funded()
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PARLOUR_HOME", str(old.folder))
            ann = parlour.connect(key=old.key.secret.hex(), rpc=old.url, deployment=old.file)
            pots.Pots.create(ann, pots.Settings(duration=5, extend=0)).allocate(5, 100)
            game = tanks.Tanks.create(ann, tanks.Settings(entry_fee=7))
            game.join()
            game.cancel()
            tanks.Tanks.create(ann)
        old.age()
        yield old


def direct(old, line):
    old.requests.clear()
    done = run(*line.split(), "--rpc", old.url, "--deployment", old.file, PARLOUR_KEY=old.key.secret.hex())
    assert done.returncode == 0, done.stderr
    return done


def last_block(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT max(number) FROM marks").fetchone()[0]


@pytest.mark.thorough
def test_with_no_arcade_a_claim_reads_nothing_and_a_long_read_is_done_once(old):
    assert "was paid 7 chips" in direct(old, "tanks claim 1").stdout and old.requests["eth_getLogs"] == 0
    assert "was paid" in direct(old, "pots claim 1").stdout and old.requests["eth_getLogs"] == 0

    flags = ["--rpc", old.url, "--deployment", old.file]
    usual, old.swallow = old.swallow, lambda request: sleep(0.02)  # A read that is quick says nothing.
    with subprocess.Popen(
        [*PARLOUR, "pots", "show", "1", *flags], stderr=subprocess.PIPE, text=True
    ) as first:
        assert "Reading the chain: block" in first.stderr.readline()
        first.kill()
    old.swallow = usual
    (cache,) = Path(os.environ["PARLOUR_HOME"], "chains").glob("*.sqlite")
    left = (DAY_OF_BLOCKS - last_block(cache)) // CAP
    assert "Round 2" in direct(old, "pots show 1").stdout.title()
    assert old.requests["eth_getLogs"] < 1.1 * left + 20 and left < SCAN - 20

    direct(old, "tanks donate 2 --amount 1")
    print("The second command's requests:", old.requests)
    assert old.requests["eth_getLogs"] <= 20

    with closing(sqlite3.connect(cache)) as database, database:
        database.execute("UPDATE marks SET hash = '0x01' WHERE number > ?", (DAY_OF_BLOCKS,))
        database.execute("DELETE FROM logs WHERE block > ?", (DAY_OF_BLOCKS,))
    assert "The prize is 1 chip" in direct(old, "tanks show 2").stdout, (
        "blocks that were replaced are read again"
    )


def test_through_an_arcade_a_move_takes_a_few_requests_and_a_first_start_keeps_its_progress(
    old, tmp_path, monkeypatch
):
    flags = ["--rpc", old.url, "--deployment", old.file]
    old.requests.clear()
    with subprocess.Popen(
        [*PARLOUR, "up", "--port", "0", "--data", tmp_path / "data", *flags],
        stderr=subprocess.PIPE,
        text=True,
    ) as first:
        eventually(lambda: old.requests["eth_getLogs"] > 300, 60)
        old.quota_is_spent = True
        assert "quota is spent" in first.stderr.read()
    old.quota_is_spent = False
    old.requests.clear()
    with Launched(tmp_path / "data", *flags) as arcade:
        assert old.requests["eth_getLogs"] < 1.1 * (SCAN - 280)
        sent, send = [], httpx.Client.send
        monkeypatch.setattr(
            httpx.Client,
            "send",
            lambda self, request, **options: sent.append(request.url.port) or send(self, request, **options),
        )
        old.requests.clear()
        tanks.Tanks(parlour.connect(arcade.url, key=old.key.secret.hex()), 2).join()
        print("A move's requests:", sent.count(arcade.port), old.requests)
        assert sent.count(arcade.port) <= 20 and old.requests["eth_getLogs"] <= 3

        old.quota_is_spent = True
        eventually(lambda: "quota is spent" in (arcade.get("health")["trouble"] or ""))
        assert "quota is spent" in httpx.get(f"{arcade.url}/api/events?once=true").text
        with pytest.raises(QuotaSpent):
            parlour.connect(arcade.url, key=old.key.secret.hex()).chips()
        old.quota_is_spent = False


class Empty:
    """A chain of five blocks a second in which nothing happens, by a clock that the test moves."""

    def __init__(self, first_block):
        self.seconds, self.first_block, self.requests, self.logs = 0, first_block, 0, []

    def request(self, method, asked, *_):
        self.requests += 1
        if method == "eth_getLogs":
            if int(asked["toBlock"], 16) - int(asked["fromBlock"], 16) >= CAP:
                raise parlour.chain.rpc.RpcError("block range too large")
            return self.logs
        number = self.first_block + 5 * self.seconds if asked == "latest" else int(asked, 16)
        hashes = {"hash": f"0x{number:064x}", "parentHash": f"0x{number - 1:064x}"}
        return {"number": hex(number), "timestamp": hex(10**9 + number // 5), "logsBloom": "0x0"} | hashes


def test_an_idle_day_fits_a_free_plan(old, tmp_path, monkeypatch):
    deployment = Deployment.read(old.file)
    chain = Empty(deployment.first_block)
    monkeypatch.setattr(follower, "time", SimpleNamespace(monotonic=lambda: chain.seconds))
    with closing(
        Index(tmp_path / "index.sqlite", chain, deployment, catalogue(), lambda: chain.seconds)
    ) as index:
        following = follower.Follower(index, lambda: chain.seconds, requests_are_free=False)
        for chain.seconds in range(86_400):
            following.work()
        print("An idle day's requests:", chain.requests)
        assert chain.requests <= 20_000 and index.block > DAY_OF_BLOCKS - 400
        following.hurry()
        following.work()
        assert index.block == deployment.first_block + 5 * chain.seconds


def test_a_log_s_time_hash_and_number_are_doubted():
    chain = Empty(1000)
    reader, after, head = LogReader(chain, {"address": []}, final=False), Mark(99, ""), Mark(200, "")
    for time, hash in (
        ("0x0", f"0x{150:064x}"),
        (hex(10**12), f"0x{150:064x}"),
        (hex(10**9 + 30), "0x" + "0" * 64),
        (None, None),
    ):
        chain.logs = [{"blockNumber": hex(150), "logIndex": "0x0", "blockTimestamp": time, "blockHash": hash}]
        ((log,), _) = reader.read_a_part(after, head)
        assert (log["blockTimestamp"], log["blockHash"]) == (hex(10**9 + 30), f"0x{150:064x}")
    chain.logs[0]["blockNumber"] = "0x0"
    with pytest.raises(Implausible):
        reader.read_a_part(after, head)


def test_a_session_s_gas_money_allows_for_a_layer_1_fee(old, tmp_path):
    ann = parlour.connect(key=old.funded().secret.hex(), rpc=old.url, deployment=old.file)
    without = ann.suggested_gas_money()
    old.charge_for_layer_1(10**15)
    assert ann.suggested_gas_money() > without + 9 * 10**16
    flags = ["--rpc", old.url, "--deployment", old.file]
    for line in ("account session pots helper --allowance 0 --all-rooms", "account revoke pots helper"):
        done = run(*line.split(), *flags, PARLOUR_KEY=ann.key.secret.hex())
        assert done.returncode == 0, done.stderr
    assert ann.gas_money() > 10**18 - 5 * 10**15
    assert (
        "for putting it on layer 1"
        in run(*old.deploy_flags(tmp_path / "new.json"), input="n\n", PARLOUR_KEY=ann.key.secret.hex()).stdout
    )
