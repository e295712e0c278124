import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import parlour
from parlour.arcade.arcade import Arcade
from parlour.arcade.public_chain import PublicChain
from parlour.chain import forwarder, provider
from parlour.chain.abi import artifact
from parlour.chain.deployment import Contracts, Deployment
from parlour.chain.keys import Key
from parlour.chain.signed_moves import SignedMove
from parlour.core.errors import Unsponsored
from parlour.core.game.plan import plan_opening
from parlour.core.moves import Opening
from parlour.core.types import keccak
from parlour.embedded.folder import Folder
from parlour.games import pots, tanks
from parlour.sdk.account import Account
from tests.support.arcades import eventually, run
from tests.support.matches import LAYOUT
from tests.support.outside import API_KEY, Outside
from tests.support.sponsored import coin_of, launch, never_used_a_coin


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    with Outside(tmp_path_factory.mktemp("outside"), "osaka") as outside:
        outside.deploy()
        yield outside


def newcomer(arcade, **options):
    account = parlour.connect(arcade.url, key=Key.generate().secret.hex(), **options)
    account.top_up()
    return account


def test_each_game_is_finished_by_command_with_no_coin_through_reorgs(outside, tmp_path):
    def command(name, line):
        done = run(*line.split(), "--as", name, url=arcade.url)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def opened(name, line):
        return re.search(r"\d+", command(name, line))[0]

    def reorg():
        outside.node.request("anvil_reorg", 2, [])

    def at_the_table():
        id = opened("ann", "pots create --duration 40 --extend 0")
        command("ann", f"pots allocate {id} --pot 5 --amount 100")
        reorg()
        eventually(lambda: 392 in arcade.get(f"pots/{id}")["owed"].values(), 90)
        assert "claimed 392 chips" in command("ann", f"pots claim {id}")
        return 10_000 - 500 - 100 + 392

    def in_a_secret_battle():
        id = opened("bob", "tanks create --seats 2 --size 2 --points 2 --hearts 3 --entry-fee 50 --secret")
        for name in ("bob", "cy"):
            command(name, f"tanks join {id}")
        eventually(lambda: arcade.get(f"tanks/{id}")["phase"] == "playing", 60)
        command("cy", f"tanks give {id} --target bob --points 1")
        reorg()
        assert "won" in eventually_accepted("bob", f"tanks shoot {id} --target cy --shots 3")
        assert "claimed 70 chips" in command("bob", f"tanks claim {id}")
        return 10_000 - 50 + 70

    def eventually_accepted(name, line):
        """A move that depends on one which a reorg has undone is refused until the sponsor has sent that again."""
        return eventually(lambda: run(*line.split(), "--as", name, url=arcade.url).stdout, 60)

    def in_a_match():
        command("gov", "account show")
        id = opened("di", "tictactoe create --governors gov --reward 5 --bid-time 60")
        for name in ("di", "eve"):
            command(name, f"tictactoe join {id}")
        for number, cell in enumerate(["0,0", "1,0", "0,1", "1,1", "0,2"]):
            command(("di", "eve")[number % 2], f"tictactoe play {id} --cell {cell}")
        (tmp_path / "level.txt").write_text("\n".join(LAYOUT))
        command("fay", f"tictactoe propose {id} --layout {tmp_path / 'level.txt'}")
        command("eve", f"tictactoe resign {id}")
        fay = parlour.connect(arcade.url, name="fay")
        # The keeper refunds her.
        eventually(lambda: arcade.get(f"tictactoe/{id}")["net"][fay.player] == 0, 60)
        assert arcade.get(f"tictactoe/{id}")["phase"] == "over"

    with (
        launch(outside, tmp_path / "data", outside.funded(), "--no-bots") as arcade,
        ThreadPoolExecutor(3) as pool,
    ):
        ann, bob, _ = pool.map(lambda game: game(), (at_the_table, in_a_secret_battle, in_a_match))
        accounts = [
            parlour.connect(arcade.url, name=name) for name in ("ann", "bob", "cy", "di", "eve", "fay")
        ]
        eventually(lambda: [account.chips() for account in accounts[:2]] == [ann, bob])
        assert all(never_used_a_coin(outside, account.player) for account in accounts)
    assert "Traceback" not in arcade.errors and API_KEY not in arcade.errors + arcade.banner


def test_two_players_seal_bids_and_vanish_and_the_round_still_pays(outside, tmp_path):
    with launch(outside, tmp_path / "data", outside.funded(), "--no-bots") as arcade:
        ann, bob = newcomer(arcade), newcomer(arcade)
        table = pots.Pots.create(ann, pots.Settings(sealed=True, duration=40))
        table.allocate(5, 200)
        pots.Pots(bob, table.id).allocate(4, 101)
        assert table.room().pots == [100] * 5
        eventually(lambda: arcade.get(table.topic)["round"] == 2, 120)
        owed = arcade.get(table.topic)["owed"]
        # Highest holds 300 and Odd 201, and they share half of the other 300. Each deposit was 400.
        assert (owed[ann.player], owed[bob.player]) == (382 + 200, 256 + 299)
        assert never_used_a_coin(outside, ann.player)


def test_no_move_is_doubled_when_the_arcade_is_killed_with_a_batch_in_flight(outside, tmp_path, monkeypatch):
    monkeypatch.setattr(provider, "PATIENCE", 60)  # A move that has yet to leave waits for the restart.
    keeper = outside.funded()

    def kill_with_a_batch_in_flight(arcade, is_lost):
        def watch(request):
            if request["method"] != "eth_sendRawTransaction":
                return False
            arcade.kill()
            return is_lost

        outside.swallow = watch
        eventually(lambda: arcade.process.poll() is not None)
        outside.swallow = lambda request: False

    with ExitStack() as stack, ThreadPoolExecutor(3) as pool:
        arcade = stack.enter_context(launch(outside, tmp_path / "data", keeper, "--no-bots"))
        people = list(pool.map(lambda _: newcomer(arcade), range(3)))
        id = pots.Pots.create(people[0], pots.Settings(funds=1)).id
        outside.until_every_node_has()
        tables = [pots.Pots(person, id) for person in people]
        list(pool.map(lambda table: table.fund(1), tables))
        for is_lost in (False, True):
            moves = [pool.submit(table.fund, 10) for table in tables]
            kill_with_a_batch_in_flight(arcade, is_lost)
            arcade = stack.enter_context(
                launch(outside, tmp_path / "data", keeper, "--no-bots", port=arcade.port)
            )
            for move in moves:
                move.result(120)
        outside.until_every_node_has()
        assert tables[0].room().pool == 1 + 3 + 60
        assert [person.chips() for person in people] == [9978, 9979, 9979]


def test_a_player_is_told_when_the_sponsor_does_not_pay_and_can_pay_for_the_same_move(outside, tmp_path):
    keeper, key = outside.funded(), outside.funded()
    with launch(outside, tmp_path / "data", keeper, "--no-bots") as arcade:
        parlour.connect(arcade.url, key=key.secret.hex()).top_up()
        outside.node.request("anvil_setBalance", keeper.address, "0x0")
        flags = {"url": arcade.url, "PARLOUR_KEY": key.secret.hex()}
        refused = run("pots", "create", **flags)
        assert (
            refused.returncode != 0 and "out of gas money" in refused.stderr and "--own-gas" in refused.stderr
        )
        assert coin_of(outside, key.address) == 10**18
        assert run("pots", "create", "--own-gas", **flags).returncode == 0
        assert coin_of(outside, key.address) < 10**18
        outside.until_every_node_has()
        assert parlour.connect(arcade.url, key=key.secret.hex()).chips() == 9500
        health = run("host", "health", "--data", tmp_path / "data").stdout
        assert "In the last 24 hours it has spent" in health and keeper.address in health
    assert "out of gas money" in arcade.errors


def test_a_thousand_fresh_keys_neither_pass_the_budget_nor_shut_out_a_seated_player(
    outside, tmp_path, monkeypatch
):
    monkeypatch.setattr(outside, "faults", 0)
    keeper, deployment, budget = outside.funded(), Deployment.read(outside.file), 5 * 10**16
    edition = deployment.newest_edition("tanks")

    def open_a_game(number):
        key = Key(keccak(f"fresh {number}".encode()))
        room = tanks.GAME.rules.open(0, Opening(key.address, tanks.Settings(), 0))
        to, data = Contracts.of(tanks.GAME, edition).encode(plan_opening(tanks.GAME, room, edition.number))
        move = SignedMove(
            chain_id=deployment.chain_id,
            signer=key.address,
            to=to,
            room=0,
            data=data,
            gas=250_000,
            nonce=0,
            deadline=arcade.now() + 120,
        )
        return arcade.sponsor.take(move.signed_by(key), arcade.index.block).result(60)

    chain = PublicChain(outside.url, deployment, keeper, [outside.relay])
    with (
        closing(Folder(tmp_path / "data")) as folder,
        closing(Arcade(folder, bots=False, chain=chain, daily_budget=budget)) as arcade,
        ThreadPoolExecutor(100) as pool,
    ):
        ann = Account(arcade.connection, Key.generate())
        ann.top_up()
        table = pots.Pots.create(ann, pots.Settings(funds=0))
        table.fund(1)
        outside.until_every_node_has()
        fates = [fate for wave in range(10) for fate in pool.map(open_a_game, range(wave, 1000, 10))]
        assert {fate.state for fate in fates} == {"played", "declined"}
        assert budget * 0.4 < 10**18 - coin_of(outside, keeper.address) < budget / 2
        with pytest.raises(Unsponsored, match="gas money for today is spent"):
            for _ in range(20):
                Account(arcade.connection, Key.generate()).top_up()
        for _ in range(3):
            table.fund(1)
        assert table.room().pool == 4
        assert "running out" in next(check.text for check in arcade.health() if check.part == "sponsor")

        elsewhere = SignedMove(
            chain_id=deployment.chain_id,
            signer=ann.player,
            to=keeper.address,
            room=0,
            data=b"",
            gas=50_000,
            nonce=0,
            deadline=arcade.now() + 60,
        )
        assert (
            "only for moves in this arcade's games"
            in arcade.sponsor.offer(elsewhere.signed_by(ann.key), 0).reason
        )


def test_whatever_is_signed_and_offered_is_answered_and_no_nonsense_is_played(outside, tmp_path, monkeypatch):
    monkeypatch.setattr(outside, "faults", 0)
    keeper, deployment, key = outside.funded(), Deployment.read(outside.file), Key.generate()
    calls = [
        (
            deployment.contracts[name],
            artifact(name).encode(function, {"player": key.address, "id": 7, "rounds": []}),
        )
        for name, function in [("Pots", "claim"), ("Tanks", "upgrade"), ("TicTacToe", "resign")]
    ]
    calls += [
        (forwarder.ADDRESS, artifact("Forwarder").encode("create", {"code": b"\x00"})),
        (key.address, b""),
    ]

    @settings(max_examples=60)
    @given(
        call=st.sampled_from(calls),
        kept=st.integers(0, 100),
        added=st.binary(max_size=40),
        room=st.sampled_from([0, 7, 2**63 - 1]),
        gas=st.sampled_from([0, 100_000, 2**24 - 1]),
        nonce=st.sampled_from([0, 0, 1, 2**32 - 1]),
        lifetime=st.sampled_from([-60, 60, 60, 10**9]),
        forged=st.none() | st.binary(max_size=70),
    )
    def offer(call, kept, added, room, gas, nonce, lifetime, forged):
        fields = {
            "chain_id": deployment.chain_id,
            "signer": key.address,
            "to": call[0],
            "room": room,
            "gas": gas,
        }
        fields |= {"nonce": nonce, "deadline": int(time.time()) + lifetime}
        move = SignedMove(**fields, data=call[1][:kept] + added).signed_by(key)
        signature = move.signature if forged is None else forged
        body = fields | {"data": "0x" + move.data.hex(), "signature": "0x" + signature.hex(), "since": 0}
        answer = http.post("/api/moves", json=body)
        assert answer.status_code == 200, answer.text
        assert answer.json()["state"] in ("refused", "declined", "waiting")

    with (
        launch(outside, tmp_path / "data", keeper, "--no-bots") as arcade,
        httpx.Client(base_url=arcade.url, timeout=30) as http,
    ):
        offer()
    assert (
        forwarder.standing(
            outside.node, key.address, int(outside.node.request("eth_blockNumber"), 16)
        ).next_nonce
        == 0
    )
    assert "Traceback" not in arcade.errors
