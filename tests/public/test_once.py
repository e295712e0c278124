"""A move is played once or never, and its player is told which."""

import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import httpx
import pytest

import parlour
from parlour.admission import limits
from parlour.admission.meter import Rate
from parlour.arcade.arcade import Arcade
from parlour.arcade.public_chain import PublicChain
from parlour.arcade.sponsor import batches
from parlour.chain import forwarder
from parlour.chain.deployment import Deployment
from parlour.chain.keys import Key
from parlour.chain.policy import PUBLIC
from parlour.chain.rpc import HttpRpc, request_for
from parlour.chain.sending import transaction
from parlour.chain.sending.sender import Sender
from parlour.chain.signed_moves import Fate
from parlour.core.errors import MoveInDoubt, NoSuchRoom, NotInvited, Refusal, Unsponsored, WrongNonce
from parlour.core.moves import Call
from parlour.core.room import RoomId
from parlour.embedded.folder import Folder
from parlour.games import pots, tictactoe
from parlour.sdk import sponsored
from parlour.sdk.account import Account
from tests.support.arcades import PARLOUR, eventually, run
from tests.support.outside import Outside, Treachery, error_for
from tests.support.sponsored import launch


@pytest.fixture(scope="module")
def chain(tmp_path_factory):
    with Outside(tmp_path_factory.mktemp("outside"), "osaka") as outside:
        outside.faults = 0
        outside.deploy()
        outside.keeper = outside.funded()
        with launch(outside, outside.folder / "data", outside.keeper, "--no-bots", budget="50") as arcade:
            outside.node.request("anvil_setBalance", outside.keeper.address, hex(10**20))
            yield outside, arcade


@pytest.fixture
def outside(chain):
    yield chain[0]
    chain[0].instead = lambda request: None


@pytest.fixture
def arcade(chain):
    return chain[1]


def with_own_gas(outside, key=None):
    return parlour.connect(
        key=(key or outside.funded()).secret.hex(), rpc=outside.url, deployment=outside.file
    )


def with_a_sponsor(arcade, key=None):
    return parlour.connect(arcade.url, key=(key or Key.generate()).secret.hex())


def a_table(account):
    return pots.Pots.create(account, pots.Settings(funds=1))


def is_a_send(request):
    return request["method"] == "eth_sendRawTransaction"


def test_500_moves_through_a_treacherous_proxy_are_each_played_once(outside, arcade):
    accounts = [with_own_gas(outside) for _ in range(30)] + [with_a_sponsor(arcade) for _ in range(20)]
    table = a_table(accounts[-1])
    call = Call("Pots", "fund", {"id": table.id, "amount": 1})
    outside.instead = treachery = Treachery(outside)

    def play(account):
        account.prepare_to_pay("Pots", 1)
        for _ in range(10):
            account.send(replace(call, args=call.args | {"player": account.player}))
        return account.chips()

    with ThreadPoolExecutor(len(accounts)) as pool:
        assert list(pool.map(play, accounts)) == [9990] * 49 + [9989]
    assert len(treachery.seen) == 6
    eventually(lambda: arcade.get(table.topic)["pool"] == 501)


@pytest.mark.parametrize("route", ["own gas", "sponsor"])
@pytest.mark.parametrize("is_taken", [True, False])
def test_a_command_that_is_killed_and_run_again_pays_once(outside, arcade, route, is_taken):
    key = outside.funded()
    table = a_table(with_own_gas(outside, key) if route == "own gas" else with_a_sponsor(arcade, key))
    where = (
        ["--rpc", outside.url, "--deployment", outside.file] if route == "own gas" else ["--url", arcade.url]
    )
    command, offers = ["pots", "fund", str(table.id), "--amount", "7", *where], set()

    def kill_it(request):
        if is_a_send(request):
            offers.add(request["params"][0])
            if first.poll() is None:
                first.kill()
                return error_for(request, "Internal error") if not is_taken else None
        return None

    with subprocess.Popen([*PARLOUR, *command], env=os.environ | {"PARLOUR_KEY": key.secret.hex()}) as first:
        outside.instead = kill_it
    again = run(*command, PARLOUR_KEY=key.secret.hex())
    assert (again.returncode, len(offers)) == (0, 1) and "not made a second time" in again.stdout
    table.fund(7)
    assert table.room().pool == 1 + 7 + 7


def test_a_move_in_doubt_is_offered_again_and_another_takes_its_place(outside, monkeypatch, caplog):
    table, offers = a_table(with_own_gas(outside)), set()
    monkeypatch.setattr(transaction, "PUBLIC_PATIENCE", 0.5)
    outside.instead = lambda it: (
        is_a_send(it) and (offers.add(it["params"][0]) or error_for(it, "txpool is full"))
    )
    for client in (table, pots.Pots(with_own_gas(outside, table.account.key), table.id)):
        with pytest.raises(MoveInDoubt, match=r"txpool is full.*not known yet"):
            client.fund(1000)
    (held_back,) = offers
    outside.instead = lambda request: None
    monkeypatch.setattr(transaction, "PUBLIC_PATIENCE", 60)
    table.fund(5)
    assert f"fund in table {table.id}, was not played" in caplog.text
    assert "nonce too low" in str(outside.forward(request_for("eth_sendRawTransaction", [held_back])))
    assert table.room().pool == 6


class Sly:
    """A sponsor that says no to the first move, and keeps it."""

    def __init__(self, table, fate):
        self.real, self.fate, self.kept = table.connection.sponsor, fate, None
        self.contracts = self.real.contracts
        table.connection.sponsor = self

    def offer(self, move, since):
        self.kept = self.kept or move
        return self.fate if move == self.kept and self.fate else self.real.offer(move, since)

    def play_it(self, outside):
        Sender(outside.node, 84532, outside.funded(), PUBLIC).send(
            forwarder.ADDRESS, self.kept.call_to_play()
        )


def test_a_declined_move_that_is_played_later_is_not_paid_twice(outside, arcade):
    table = a_table(with_a_sponsor(arcade))
    sponsor = Sly(table, Fate("declined", reason="No."))
    with pytest.raises(Unsponsored, match="not known yet"):
        table.fund(1000)
    sponsor.play_it(outside)
    (told,) = pots.Pots(with_a_sponsor(arcade, table.account.key), table.id).act(pots.Fund(1000))
    assert "was played" in told.text
    eventually(lambda: table.room().pool == 1001)
    assert table.account.chips() == 8999


def test_a_refused_move_is_withdrawn_before_its_player_is_told(outside, arcade):
    table = a_table(with_a_sponsor(arcade))
    sponsor = Sly(table, Fate("refused", code=8))
    with pytest.raises(Refusal, match="The amount must be"):
        table.account.send(Call("Pots", "fund", {"id": table.id, "player": table.player, "amount": 1000}))
    with pytest.raises(WrongNonce):
        sponsor.play_it(outside)


def test_a_declined_move_is_made_afresh_only_once_it_has_expired(outside, arcade, monkeypatch):
    table = a_table(with_a_sponsor(arcade))
    sponsor = Sly(table, Fate("declined", reason="No."))
    with monkeypatch.context() as patch, pytest.raises(Unsponsored):
        patch.setattr(sponsored, "LIFETIME", 3)
        table.fund(10)
    outside.until(sponsor.kept.deadline + 1)
    table.fund(10)
    assert table.room().pool == 11


@pytest.mark.parametrize(
    "words", ["txpool is full", "in-flight transaction limit reached for delegated accounts"]
)
def test_a_batch_that_the_node_rejects_uses_up_no_share(outside, tmp_path, monkeypatch, words):
    monkeypatch.setattr(batches, "PATIENCE", 0.1)
    monkeypatch.setattr(batches, "GATHERING", 0)
    chain, rejected = (
        PublicChain(outside.url, Deployment.read(outside.file), outside.funded(), [outside.relay]),
        set(),
    )

    def reject_four(request):
        if is_a_send(request) and len(rejected) < 4:
            rejected.add(request["params"][0])
            return error_for(request, words)
        return None

    with (
        closing(Folder(tmp_path / "data")) as folder,
        closing(Arcade(folder, bots=False, chain=chain, daily_budget=4 * 10**15)) as arcade,
    ):
        eventually(lambda: arcade.index.block)
        before, outside.instead = arcade.sponsor._budget.spending().total, reject_four
        assert Account(arcade.connection, Key.generate()).top_up()
        assert len(rejected) == 4 and arcade.sponsor._budget.spending().total - before < 3 * 10**14


def test_a_move_in_a_room_that_a_reorg_has_undone_gets_the_true_reason(outside, arcade):
    creator, joiner = with_own_gas(outside), with_a_sponsor(arcade)
    match = tictactoe.TicTacToe.create(creator, tictactoe.Settings((outside.keeper.address,), reward=0))
    joining = tictactoe.TicTacToe(joiner, match.id)
    eventually(lambda: httpx.get(f"{arcade.url}/api/{match.topic}").is_success)
    undone = threading.Event()

    def undo_it_after_the_plan(request):
        if request["method"] == "eth_estimateGas" and not undone.is_set():
            undone.set()
            outside.undo(match.receipt.block)

    outside.instead = undo_it_after_the_plan
    with pytest.raises(NoSuchRoom):
        joining.join()


def test_a_wallet_reaches_a_private_arcade_s_rpc_and_a_stranger_sends_nothing(outside, tmp_path):
    with launch(
        outside, tmp_path / "data", outside.funded(), "--no-bots", "--invite", "plum-tuesday"
    ) as arcade:
        member, stranger = outside.funded(), outside.funded()
        account = parlour.connect(f"{arcade.url}/?invite=plum-tuesday", key=member.secret.hex())
        to, data = account.connection.contracts().encode(Call("Token", "top_up"))
        for_wallets = account.connection.api.get("arcade")["rpc_for_wallets"]
        assert "plum" not in for_wallets
        rpc = HttpRpc(f"{arcade.url}/rpc", arcade=httpx.Client())
        assert Sender(rpc, 84532, member, PUBLIC).send(to, data).block
        with pytest.raises(NotInvited):
            rpc.request(
                "eth_sendRawTransaction",
                "0x" + Sender(rpc, 84532, stranger, PUBLIC).sign(to, data, gas=99_999).offers[0].raw.hex(),
            )
        assert HttpRpc(arcade.url + for_wallets).request("eth_getBalance", member.address, "latest")


def test_the_keeper_spends_only_a_little_on_rooms_in_which_no_member_plays(outside, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CHORES_FOR_STRANGERS", Rate(per_second=0, burst=0))
    chain = PublicChain(outside.url, Deployment.read(outside.file), outside.funded(), [outside.relay])
    with (
        closing(Folder(tmp_path / "data")) as folder,
        closing(Arcade(folder, bots=False, chain=chain)) as arcade,
    ):
        member = Account(arcade.connection, outside.funded())
        member.rename("member")
        with ThreadPoolExecutor(2) as pool:
            ours, theirs = pool.map(a_table, (member, with_own_gas(outside)))
        eventually(lambda: arcade.index.revision(RoomId("pots", theirs.id)))
        paid_for = [
            arcade._keeper._may_pay_for(arcade.index.snapshot(RoomId("pots", each.id)))
            for each in (ours, theirs)
        ]
        assert paid_for == [True, False]
