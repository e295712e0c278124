"""Nothing that a visitor sends stops the arcade, and nobody else reaches its node."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from parlour.chain import transactions
from parlour.chain.keys import Key
from parlour.chain.rpc import HttpRpc, RpcError, TurnedAway, request_for
from parlour.embedded import sequencer
from parlour.embedded.anvil import Anvil
from parlour.games.pots import Pots
from tests.support.arcades import Hosted, eventually


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("data"), bots=False) as hosted:
        yield hosted


def signed(hosted, data=b"", key=None, nonce=0):
    deployment = hosted.arcade.deployment
    return transactions.sign(
        key or Key.generate(),
        chain_id=deployment.chain_id,
        nonce=nonce,
        gas=500_000,
        to=deployment.contracts["Pots"],
        data=data,
        fees=transactions.Fees(),
    )


def send(hosted, transaction):
    return HttpRpc(f"{hosted.url}/rpc").request("eth_sendRawTransaction", "0x" + transaction.raw.hex())


def still_plays(hosted):
    table = Pots.create(hosted.insider())
    table.fund(1)
    return hosted.get(table.topic)["pool"] == 1 and not hosted.arcade.chain.failure


def test_a_transaction_is_bounded(hosted):
    with pytest.raises(TurnedAway, match="at most 64 kB"):
        send(hosted, signed(hosted, bytes(100_000)))


def test_a_crowd_of_large_transactions_is_spread_over_blocks(hosted):
    crowd = [signed(hosted, bytes(60_000)) for _ in range(40)]
    with hosted.node._replica._lock:  # So that they all wait at once.
        receipts = [hosted.node.sequencer.submit(each) for each in crowd]
    blocks = [receipt.result(30)["blockNumber"] for receipt in receipts]
    assert max(map(blocks.count, blocks)) * 60_000 <= sequencer.BLOCK_BYTES
    assert still_plays(hosted)


def test_transactions_that_wait_for_a_nonce_crowd_out_no_move(hosted, monkeypatch):
    monkeypatch.setattr(sequencer, "MOST_HELD_BACK", 5)
    with pytest.raises(TurnedAway, match="waiting for an earlier nonce"):
        for _ in range(6):
            send(hosted, signed(hosted, nonce=1))
    assert still_plays(hosted)


@pytest.mark.parametrize("harm", ["our fault", "a crash"])
def test_a_transaction_that_cannot_be_mined_fails_alone(hosted, monkeypatch, caplog, harm):
    poison, others, mine = signed(hosted), [signed(hosted) for _ in range(3)], Anvil.mine

    def mine_or_fail(anvil, raws, time):
        if poison.raw in raws and harm == "our fault":
            raise TypeError("a slip")
        if poison.raw in raws:
            anvil.process.kill()
            anvil.process.wait()
        return mine(anvil, raws, time)

    monkeypatch.setattr(Anvil, "mine", mine_or_fail)
    with ThreadPoolExecutor(4) as pool:
        failed, *mined = [pool.submit(send, hosted, each) for each in (poison, *others)]
    assert "could not run that transaction" in str(failed.exception())
    assert [each.result() for each in mined] == [each.hash for each in others]
    assert "A block could not be made" in caplog.text and still_plays(hosted)


def test_a_fault_of_ours_fails_one_call_or_request_and_is_logged_as_ours(hosted, monkeypatch, caplog):
    monkeypatch.setattr(hosted.node.journal, "receipt", lambda hash: len(None))
    batch = [request_for("eth_getTransactionReceipt", ["0x" + "ab" * 32]), request_for("eth_chainId", [])]
    failed, answered = httpx.post(f"{hosted.url}/rpc", json=batch).json()
    assert (failed["error"]["code"], "result" in answered) == (-32603, True)
    with pytest.raises(RpcError, match="Invalid params"):
        HttpRpc(f"{hosted.url}/rpc").request("eth_getTransactionReceipt", 7)

    monkeypatch.setattr(hosted.arcade.index, "snapshot", lambda room: len(None))
    answer = httpx.get(f"{hosted.url}/api/pots/1")
    assert (answer.status_code, answer.json()["code"]) == (500, "our_fault")
    eventually(lambda: caplog.text.count("A fault in Parlour") == 2)


def test_a_room_s_number_of_any_length_is_refused(hosted):
    answer = httpx.get(f"{hosted.url}/api/records", params={"kind": "title", "topic": "pots/" + "9" * 5000})
    assert answer.status_code == 404


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere only browsers are kept out")
def test_no_program_can_connect_to_anvil(hosted):
    process = psutil.Process(hosted.node.anvil.process.pid)
    (listener,) = process.net_connections("tcp")
    for host in (listener.laddr.ip, "127.0.0.1"):
        with pytest.raises(OSError):
            socket.create_connection((host, listener.laddr.port), 1)
    (path,) = {each.laddr for each in process.net_connections("unix") if each.laddr}
    with pytest.raises(FileNotFoundError), socket.socket(socket.AF_UNIX) as client:
        client.connect(path)


@pytest.mark.parametrize("ahead", [0, 1000])
def test_a_block_that_the_arcade_did_not_make_is_never_journalled(hosted, ahead):
    hosted.node.anvil.rpc.request("evm_mine", {"timestamp": hosted.node.now() + ahead})
    assert still_plays(hosted)
    hosted.arcade.chain._audit.check()
    assert "journal" not in [check.part for check in hosted.arcade.health()]


def test_a_power_cut_cannot_damage_the_index(hosted):
    assert hosted.arcade.index._store.database.rows("PRAGMA synchronous") == [(1,)]
