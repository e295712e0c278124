from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from eth_account import Account as Wallet

from parlour.chain import transactions
from parlour.chain.keys import Key
from parlour.chain.rpc import HttpRpc, RpcError, outcome_of, request_for
from parlour.embedded import tips
from parlour.games.pots import Pots
from parlour.sdk.account import Account
from tests.support.arcades import Hosted, eventually

SPIN = "0x5b5f56"
SAY_GAS = "0x5a5f5260205ff3"
SAY_TIME = "0x425f5260205ff3"
SOMEBODY = Key(b"x" * 32).address


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("data"), bots=False) as hosted:
        yield hosted


@pytest.fixture
def rpc(hosted):
    return HttpRpc(f"{hosted.url}/rpc")


def signed(hosted, key=None, **changes):
    deployment = hosted.arcade.deployment
    fields = {"chain_id": deployment.chain_id, "nonce": 0, "gas": 100_000, "to": deployment.contracts["Pots"]}
    made = transactions.sign(
        key or Key.generate(), **fields | {"data": b""} | changes, fees=transactions.Fees()
    )
    return "0x" + made.raw.hex()


def test_each_forbidden_request_is_refused_alone_and_in_a_batch(hosted, rpc):
    pots = hosted.arcade.deployment.contracts["Pots"]
    unprotected = Wallet.sign_transaction({"nonce": 0, "gas": 50_000, "gasPrice": 0, "to": pots}, b"u" * 32)
    cheats = [
        "anvil_setBalance",
        "anvil_dumpState",
        "anvil_impersonateAccount",
        "evm_mine",
        "evm_increaseTime",
        "hardhat_setCode",
        "eth_sendTransaction",
        "eth_sendUnsignedTransaction",
        "eth_accounts",
        "eth_sign",
        "eth_simulateV1",
        "eth_newPendingTransactionFilter",
        "debug_traceCall",
        "txpool_content",
        "ots_getApiLevel",
    ]
    forbidden = [((method,), "not available") for method in cheats] + [
        (("eth_call", {"to": pots}, "latest", {pots: {"code": SAY_GAS}}), "overrides"),
        (("eth_call", {"to": pots}, "latest", None, {"time": "0x1"}), "overrides"),
        (("eth_estimateGas", {"to": pots}, "latest", {pots: {"balance": "0x1"}}), "overrides"),
        (("eth_getBlockByNumber", "pending", True), "pending"),
        (("eth_getLogs", {"toBlock": "pending"}), "pending"),
        (("eth_call", {"data": SPIN}, "latest"), "(?i)out ?of ?gas"),
        (("eth_sendRawTransaction", signed(hosted, chain_id=1)), "this chain's id"),
        (("eth_sendRawTransaction", unprotected.raw_transaction.to_0x_hex()), "this chain's id"),
        (("eth_sendRawTransaction", signed(hosted, to=SOMEBODY)), "arcade's contracts"),
        (("eth_sendRawTransaction", signed(hosted, to=None, gas=3_000_001)), "at most 3,000,000"),
        (("eth_sendRawTransaction", signed(hosted, gas=2**24 + 1)), "at most 16,777,216"),
        (("eth_sendRawTransaction", signed(hosted, value=1)), "(?i)funds"),
        (("eth_sendRawTransaction", signed(hosted, tips.FAUCET)), "the chain's own"),
        (("eth_sendRawTransaction", "0x04c0"), "type 4"),
        (("eth_sendRawTransaction", "zz"), "Cannot read"),
    ]
    for call, cause in forbidden:
        with pytest.raises(RpcError, match=cause):
            rpc.request(*call)
    calls = [call for call, _ in forbidden] + [("eth_chainId",)]
    batch = httpx.post(f"{hosted.url}/rpc", json=[request_for(call[0], call[1:]) for call in calls])
    *refused, chain_id = map(outcome_of, batch.json())
    assert all(isinstance(answer, RpcError) for answer in refused)
    assert int(chain_id, 16) == hosted.arcade.deployment.chain_id


def test_a_call_has_capped_gas_and_the_next_block_s_time(hosted, rpc):
    assert int(rpc.request("eth_call", {"data": SAY_GAS, "gas": hex(10**9)}, "latest"), 16) < 3_000_000
    hosted.skip(1000)
    assert int(rpc.request("eth_call", {"data": SAY_TIME}), 16) >= hosted.node.journal.head.time + 1000


def test_the_pending_state_shows_nothing_that_is_not_journalled(hosted, rpc):
    key = Key.generate()
    rpc.request("eth_sendRawTransaction", signed(hosted, key, nonce=1))
    assert rpc.request("eth_getTransactionCount", key.address, "pending") == "0x0"
    numbers = {rpc.request("eth_call", {"data": "0x435f5260205ff3"}, tag) for tag in ("pending", "latest")}
    assert len(numbers) == 1


def test_oversized_and_malformed_requests_are_refused(hosted):
    def post(content):
        return httpx.post(f"{hosted.url}/rpc", content=content, verify=False)

    assert post(b" " * 300_000).status_code == 413
    assert post(iter([b" " * 100_000] * 3)).status_code == 413
    assert (
        "1 to 1,000"
        in post(b"[" + b",".join([b'{"method":"eth_chainId"}'] * 1001) + b"]").json()["error"]["message"]
    )
    for body in (
        b"",
        b"{",
        b"[]",
        b"7",
        b"[" * 100_000,
        b'{"method":1}',
        b'{"method":"eth_call","params":{"a":1}}',
    ):
        assert post(body).json()["error"]["code"] in (-32700, -32600, -32602)


def test_a_nonce_gap_is_held_until_it_is_filled_and_a_repeat_is_mined_once(hosted, rpc):
    key = Key.generate()
    first, second = signed(hosted, key), signed(hosted, key, nonce=1)
    held = rpc.request("eth_sendRawTransaction", second)
    assert rpc.request("eth_getTransactionReceipt", held) is None
    hash = rpc.request("eth_sendRawTransaction", first)
    eventually(lambda: rpc.request("eth_getTransactionReceipt", held))
    assert rpc.request("eth_sendRawTransaction", first) == hash
    assert rpc.request("eth_getTransactionCount", key.address, "pending") == "0x2"
    assert rpc.request("eth_getTransactionByHash", held)["nonce"] == "0x1"
    with pytest.raises(RpcError, match="nonce too low"):
        rpc.request("eth_sendRawTransaction", signed(hosted, key, gas=99_999))


def test_a_key_that_burns_gas_is_stopped_and_its_neighbour_is_not(hosted, rpc):
    key = Key.generate()
    with pytest.raises(RpcError, match="gas burnt"):
        for nonce in range(13):
            rpc.request("eth_sendRawTransaction", signed(hosted, key, nonce=nonce))
            hosted.arcade.chain._gateway._gas_by_key.charge(key.address, 16e6)
    assert rpc.request("eth_sendRawTransaction", signed(hosted))


def test_two_clients_on_one_key_each_land_their_move_once(hosted):
    ann = hosted.player("ann")
    table = Pots.create(ann)
    tabs = [Pots(Account(ann.connection, ann.key), table.id) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda tab: [tab.fund(1) for _ in range(3)], tabs))
    assert table.room().pool == 12
