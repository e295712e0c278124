import asyncio
import json
import os
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from eth_account import Account as Wallet

import parlour
from parlour.arcade.index.index import Index
from parlour.arcade.index.own_rooms import OwnRooms
from parlour.arcade.league import League, Season
from parlour.arcade.public_chain import PublicChain
from parlour.chain.deployment import Deployment
from parlour.chain.provider import Provider
from parlour.chain.sending import transaction
from parlour.core.room import RoomId
from parlour.games import catalogue, pots, tanks, tictactoe
from parlour.sdk.folded_rooms import FoldedRooms
from parlour.sdk.log_sources import ChainLogs
from tests.support.arcades import PARLOUR, awaited, eventually, run
from tests.support.outside import Outside


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    """Its deployment is cut off part of the way, and resumed from a keystore."""
    with Outside(tmp_path_factory.mktemp("outside"), "osaka") as outside:
        key, flags = outside.funded(), outside.deploy_flags()
        declined = run(*flags, input="n\n", PARLOUR_KEY=key.secret.hex())
        assert (declined.returncode, transactions_of(outside, key)) == (1, 0)
        assert "gas: up to" in declined.stdout
        environment = os.environ | {"PARLOUR_KEY": key.secret.hex()}
        with subprocess.Popen(
            [*PARLOUR, *flags, "--yes"], env=environment, stdout=subprocess.DEVNULL
        ) as first:
            eventually(lambda: transactions_of(outside, key, "pending") >= 3, 60)
            first.kill()
        (keystore := outside.folder / "key.json").write_text(
            json.dumps(Wallet.encrypt(key.secret, "pw", "pbkdf2", 1000))
        )
        assert (
            "password is wrong" in run(*flags, "--yes", "--keystore", keystore, PARLOUR_PASSWORD="no").stderr
        )
        resumed = run(*flags, "--yes", "--keystore", keystore, PARLOUR_PASSWORD="pw")
        assert "Resuming" in resumed.stdout and resumed.returncode == 0, resumed.stderr
        # The forwarder.
        assert transactions_of(outside, key) == len(Deployment.read(outside.file).addresses) + 1
        yield outside


def transactions_of(outside, key, block="latest"):
    return int(outside.node.request("eth_getTransactionCount", key.address, block), 16)


def index_of(outside, rpc, folder):
    return Index(
        folder / "index.sqlite", rpc, Deployment.read(outside.file), catalogue(), lambda: int(time.time())
    )


def player(outside):
    account = parlour.connect(key=outside.funded().secret.hex(), rpc=outside.url, deployment=outside.file)
    account.top_up()
    return account


def command(outside, account, line, status=0):
    done = run(
        *line.split(),
        "--rpc",
        outside.url,
        "--deployment",
        outside.file,
        PARLOUR_KEY=account.key.secret.hex(),
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_verify_tells_this_release_from_anything_else(outside, tmp_path):
    done = run("verify", "--rpc", outside.url, "--deployment", outside.file)
    assert (done.returncode, done.stdout.count(": ok")) == (0, len(Deployment.read(outside.file).addresses))
    assert "NOT drand's evmnet" in done.stdout
    true = json.loads(outside.file.read_text())
    for lie in ({"chip": "1"}, {"contracts": true["contracts"] | {"Pots": true["contracts"]["Tanks"]}}):
        (file := tmp_path / "lie.json").write_text(json.dumps(true | lie))
        assert run("verify", "--rpc", outside.url, "--deployment", file).returncode == 1
    assert "exists" in run(*outside.deploy_flags(), "--yes", PARLOUR_KEY=outside.funded().secret.hex()).stdout
    assert json.loads(outside.file.read_text()) == true


def test_each_game_is_finished_and_paid_with_no_arcade(outside):
    def at_the_table():
        ann = player(outside)
        table = pots.Pots.create(ann, pots.Settings(duration=10, extend=0))
        table.allocate(5, 100)
        outside.until(table.room().end)
        assert "claimed 392 chips" in command(outside, ann, f"pots claim {table.id}")
        eventually(lambda: "Waiting for a bid" in command(outside, ann, "pots list"))

    def in_battle():
        ann, bob = player(outside), player(outside)
        game = tanks.Tanks.create(ann, tanks.Settings(seats=2, size=2, points=3, entry_fee=50))
        game.join()
        tanks.Tanks(bob, game.id).join()
        outside.until(int(outside.head()["timestamp"], 16) + 1)  # The draw's margin.
        assert "began" in command(outside, bob, f"tanks start {game.id}")
        assert "won" in command(outside, ann, f"tanks shoot {game.id} --target {bob.player} --shots 3")
        assert "claimed 70 chips" in command(outside, ann, f"tanks claim {game.id}")
        eventually(lambda: "(2)" in command(outside, ann, f"tanks show {game.id}"))

    def in_a_match():
        ann, bob = player(outside), player(outside)
        match = tictactoe.TicTacToe.create(
            ann, tictactoe.Settings((outside.funded().address,), reward=5, move_time=5)
        )
        match.join()
        tictactoe.TicTacToe(bob, match.id).join()
        outside.until(int(outside.head()["timestamp"], 16) + 5)
        assert "won the match" in command(outside, bob, f"tictactoe advance {match.id}")
        assert "paid 10 chips" in command(outside, ann, f"tictactoe claim {match.id}")

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda game: game(), (at_the_table, in_battle, in_a_match)))


def test_a_room_that_the_node_does_not_show_yet_is_asked_for_again(outside, monkeypatch):
    bob = player(outside)
    table, real = pots.Pots.create(player(outside)), bob.connection.rpc.request
    outside.until_every_node_has()
    stale = [outside.node.request("eth_getBlockByNumber", hex(table.receipt.block - 1), False)]

    def lagging(*request):
        return stale.pop() if stale and request[:2] == ("eth_getBlockByNumber", "latest") else real(*request)

    monkeypatch.setattr(bob.connection.rpc, "request", lagging)
    pots.Pots(bob, table.id).fund(1)
    assert (stale, bob.chips()) == ([], 9999)


def test_a_move_lands_once_when_it_is_dropped_stuck_or_raced(outside, monkeypatch):
    monkeypatch.setattr(transaction, "STUCK_AFTER", 2)
    ann = player(outside)
    table, offered = pots.Pots.create(ann, pots.Settings(funds=1)), []

    def swallow(request, until):
        if request["method"] == "eth_sendRawTransaction":
            offered.append(request["params"][0])
        return request["method"] == "eth_sendRawTransaction" and not until()

    # Dropped once; then never let through.
    for until in (
        lambda: len(offered) > 1,
        lambda: len(set(offered)) > 2,
    ):
        offered.clear()
        outside.swallow = lambda request, until=until: swallow(request, until)
        table.fund(1)
    outside.swallow = lambda request: False
    twins = [
        parlour.connect(key=ann.key.secret.hex(), rpc=outside.url, deployment=outside.file) for _ in range(2)
    ]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda twin: [pots.Pots(twin, table.id).fund(1) for _ in range(3)], twins))
    outside.until_every_node_has()
    assert table.room().pool == 1 + 2 + 6


def test_a_bot_s_session_key_plays_and_gives_its_gas_back(outside):
    ann = player(outside)
    table = pots.Pots.create(ann)
    command(outside, ann, f"account session pots helper --allowance 150 --room {table.id}")
    command(outside, ann, f"pots allocate {table.id} --pot 1 --amount 100 --as helper")
    assert "more than this session may still spend" in command(
        outside, ann, f"pots fund {table.id} --amount 51 --as helper", 1
    )
    before = ann.gas_money()
    command(outside, ann, "account revoke pots helper")
    outside.until_every_node_has()
    assert ann.gas_money() > before + 9 * 10**15
    assert "gas money" in command(outside, ann, "account top-up --as penniless", 1)


def test_the_index_rolls_back_what_a_reorg_undoes(outside, tmp_path):
    table, bob = pots.Pots.create(player(outside)), player(outside)
    index, room_id = index_of(outside, Provider(outside.url), tmp_path), RoomId("pots", table.id)
    outside.until_every_node_has()
    table = pots.Pots(bob, table.id)
    table.fund(7)
    own_rooms = OwnRooms(index, requests_are_free=True)  # So each read asks the chain, with no follower.
    assert own_rooms.room(pots.GAME, table.id, table.receipt.block).pool == table.room().pool == 7
    assert (len(index.rooms_of(bob.player)), len(index.queries.notes(room_id, 99, 99))) == (1, 2)
    undone = index.snapshot(room_id).event_id
    outside.undo(table.receipt.block)
    eventually(lambda: own_rooms.room(pots.GAME, table.id).pool == table.room().pool == 0)
    assert index.snapshot(room_id).notes_after(undone) is None, "an open page gets the whole state"
    assert (len(index.rooms_of(bob.player)), len(index.queries.notes(room_id, 99, 99))) == (0, 1)


def test_standings_follow_a_reorg(outside, tmp_path):
    ann, bob = player(outside), player(outside)
    match = tictactoe.TicTacToe.create(ann, tictactoe.Settings((outside.funded().address,)))
    match.join()
    (other := tictactoe.TicTacToe(bob, match.id)).join()
    index = index_of(outside, Provider(outside.url), tmp_path)
    league = League(index, lambda player: False, keeper=None)

    def winners():
        index.catch_up()
        rows = league.standings(Season("tictactoe"))
        return [row["player"] for row in rows if row["wins"] and row["player"] in (ann.player, bob.player)]

    outside.until_every_node_has()
    match.resign()
    eventually(lambda: winners() == [bob.player])
    outside.undo(match.receipt.block)
    eventually(lambda: winners() == [])
    other.resign()
    eventually(lambda: winners() == [ann.player])
    assert league.standings(Season("tictactoe")) == League(
        index, lambda player: False, keeper=None
    ).standings(Season("tictactoe"))


@pytest.mark.parametrize("reader", [pytest.param("index", marks=pytest.mark.thorough), "client"])
def test_a_reorg_in_the_middle_of_a_read_starts_it_again(outside, tmp_path, monkeypatch, reader):
    table, deployment = pots.Pots.create(player(outside)), Deployment.read(outside.file)
    rpc = Provider(outside.url)
    if reader == "index":
        rooms = OwnRooms(index_of(outside, rpc, tmp_path), requests_are_free=True)
    else:
        rooms = FoldedRooms(ChainLogs(rpc, deployment), deployment)
    outside.until_every_node_has()
    table.fund(7)
    doomed, real = [table.receipt.block], rpc.request

    def reorganising(method, *params):
        if doomed and method == "eth_getBlockByHash":
            outside.undo(doomed.pop())
        return real(method, *params)

    monkeypatch.setattr(outside, "faults", 0)
    monkeypatch.setattr(rpc, "request", reorganising)
    assert (rooms.room(pots.GAME, table.id, table.receipt.block).pool, doomed) == (0, [])


def test_one_address_cannot_take_every_line_to_the_provider(outside, monkeypatch):
    chain, released = PublicChain(outside.url, Deployment.read(outside.file), None), threading.Event()
    monkeypatch.setattr(
        outside, "swallow", lambda request: request["method"] == "eth_gasPrice" and released.wait()
    )

    async def story():
        flood = [
            asyncio.ensure_future(chain.answer(b'{"method":"eth_gasPrice"}', "flood")) for _ in range(70)
        ]
        await asyncio.sleep(0.1)
        try:
            return await asyncio.wait_for(chain.answer(b'{"method":"eth_chainId"}', "player"), 10)
        finally:
            released.set()
            await asyncio.gather(*flood)

    with closing(chain):
        assert awaited(story())["result"] == hex(84532)
