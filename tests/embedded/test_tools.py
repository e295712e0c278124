"""The usual tools, with their own defaults."""

import json
import subprocess

import httpx
import pytest
from web3 import Web3

import parlour
from parlour.embedded import anvil
from parlour.games import pots
from parlour.kit import deploy
from tests.support.arcades import Hosted, Launched
from tests.support.arcades import run as run_parlour
from tests.support.vyper import NODE, ROOT

ETHERS = """
import { Contract, JsonRpcProvider, Wallet } from "ethers";
const [url, key] = process.argv.slice(1);
const get = async (path) => (await fetch(`${url}/api/${path}`)).json();
const provider = new JsonRpcProvider(`${url}/rpc`);
const wallet = new Wallet(key, provider);
const pots = new Contract((await get("pots/1")).contracts.Pots, (await get("pots/contracts/Pots")).abi, wallet);
const heard = new Promise((hear) => pots.on("Funded", (id, player, amount) => hear(Number(amount))));
const standings = await Promise.all(Array.from({ length: 150 }, (_, n) => pots.standing(1, { gasLimit: 1e6 + n })));
const { hash } = await (await pots.fund(1, wallet.address, 3)).wait();
const { from, signature } = await provider.getTransaction(hash);
const refusal = await pots.fund.staticCall(1, wallet.address, 0).catch(({ revert }) => `${revert.name} ${revert.args}`);
console.log(JSON.stringify([standings.length, from, signature.r.length, refusal, await heard]));
process.exit();
"""
VIEM = """
import { createWalletClient, http, publicActions } from "viem";
import { privateKeyToAccount } from "viem/accounts";
const [url, key] = process.argv.slice(1);
const get = async (path) => (await fetch(`${url}/api/${path}`)).json();
const account = privateKeyToAccount(key);
const client = createWalletClient({ account, transport: http(`${url}/rpc`, { batch: true }) }).extend(publicActions);
const pots = { address: (await get("pots/1")).contracts.Pots, abi: (await get("pots/contracts/Pots")).abi };
const filter = await client.createContractEventFilter({ ...pots, eventName: "Funded" });
const standings = await Promise.all(Array.from({ length: 150 }, () => client.readContract({ ...pots, functionName: "standing", args: [1n] })));
const fund = (amount) => ({ ...pots, functionName: "fund", args: [1n, account.address, amount] });
await client.waitForTransactionReceipt({ hash: await client.writeContract(fund(3n)) });
const refusal = await client.simulateContract(fund(0n)).catch(({ cause }) => `${cause.data.errorName} ${cause.data.args}`);
const logs = await client.getFilterChanges({ filter });
console.log(JSON.stringify([standings.length, refusal, logs.map(({ args }) => Number(args.amount))]));
"""


@pytest.fixture
def ann(hosted):
    account = hosted.player("ann")
    pots.Pots(account, 1).fund(1)
    return account


def node(program, hosted, ann):
    command = [NODE, "--input-type=module", "-e", program, hosted.url, f"0x{ann.key.secret.hex()}"]
    done = subprocess.run(command, cwd=ROOT / "web", capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_ethers(hosted, ann):
    assert node(ETHERS, hosted, ann) == [150, ann.player, 66, "Refused 8", 3]


def test_viem(hosted, ann):
    assert node(VIEM, hosted, ann) == [150, "Refused 8", [3]]


def test_cast(hosted, ann, tmp_path):
    (cast,) = (ROOT / "web/node_modules/@foundry-rs").glob("cast-*/bin/cast")
    cast.chmod(0o755)

    def run(*arguments):
        done = subprocess.run(
            [cast, *arguments, "--rpc-url", f"{hosted.url}/rpc", "--json"],
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    fund = [hosted.get("pots/1")["contracts"]["Pots"], "fund(uint256,address,uint256)", "1", ann.player, "3"]
    for kind in ([], ["--legacy"]):
        receipt = run("send", *fund, "--private-key", ann.key.secret.hex(), *kind)
        assert run("tx", receipt["transactionHash"])["from"] == ann.player.lower()
    run_parlour("backup", tmp_path / "copy", "--data", hosted.data)
    with Hosted(tmp_path / "copy", bots=False) as replayed:
        assert replayed.get("pots/1")["pool"] == 7, "the coin for cast's tip is in the journal too"


def test_web3(hosted, ann):
    web3 = Web3(Web3.HTTPProvider(f"{hosted.url}/rpc"))
    contract = web3.eth.contract(
        hosted.get("pots/1")["contracts"]["Pots"], abi=hosted.get("pots/contracts/Pots")["abi"]
    )
    funded, blocks = contract.events.Funded.create_filter(from_block="latest"), web3.eth.filter("latest")
    call = contract.functions.fund(1, ann.player, 3).build_transaction(
        {"from": ann.player, "nonce": web3.eth.get_transaction_count(ann.player)}
    )
    hash = web3.eth.send_raw_transaction(
        web3.eth.account.sign_transaction(call, ann.key.secret).raw_transaction
    )
    assert blocks.get_new_entries() == [web3.eth.wait_for_transaction_receipt(hash)["blockHash"]]
    assert [event.args.amount for event in funded.get_new_entries()] == [3] and funded.get_new_entries() == []
    assert web3.eth.uninstall_filter(funded.filter_id) and web3.eth.fee_history(2, "latest", [50])[
        "reward"
    ] == [[0], [0]]


def test_a_host_can_allow_another_origin_and_a_builder_s_contracts(hosted, ann, tmp_path):
    def allowed(url, origin):
        asking = {
            "Origin": origin,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "content-type",
        }
        return httpx.options(f"{url}/rpc", headers=asking).headers.get("access-control-allow-origin")

    with Launched(
        tmp_path / "open", "--no-bots", "--allow-origin", "http://localhost:5173/", "--allow-contracts"
    ) as arcade:
        mine = "http://localhost:5173"
        assert [
            allowed(arcade.url, mine),
            allowed(arcade.url, "http://localhost:1"),
            allowed(hosted.url, mine),
        ] == [mine, None, None]
        contract = deploy(arcade.player("ann"), ROOT / "tests/support/Shifty.vy")
        contract.send("teach", author=ann.player, manner=0, reply=b"")
        assert contract.read("author") == ann.player
    with pytest.raises(parlour.Refusal, match="--allow-contracts"):
        deploy(ann, ROOT / "tests/support/Shifty.vy").send("teach", author=ann.player, manner=0, reply=b"")


@pytest.mark.parametrize(
    ("complaint", "remedy"),
    [
        ("libc.so.6: version GLIBC_2.35 not found", "Ubuntu 22.04"),
        ("dyld: Library not loaded: libusb-1.0.0.dylib", "brew install"),
    ],
)
def test_where_anvil_cannot_start_the_cause_and_the_remedy_are_named(
    tmp_path, monkeypatch, complaint, remedy
):
    (program := tmp_path / "anvil").write_text(f"#!/bin/sh\necho '{complaint}' >&2; exit 1\n")
    program.chmod(0o755)
    monkeypatch.setattr(anvil, "PROGRAM", str(program))
    with pytest.raises(parlour.Unavailable, match=remedy):
        anvil.Anvil(anvil.Genesis(1, 0))
