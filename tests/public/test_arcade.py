import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import httpx
import pytest

import parlour
from parlour.bots.live import LiveBot
from parlour.games import pots, tanks, tictactoe
from tests.support.arcades import Launched, eventually
from tests.support.outside import API_KEY, RANGE_ERRORS, Outside


def launch(outside, data):
    return Launched(data, "--rpc", outside.url, "--deployment", outside.file, key=outside.funded())


def bot(client, strategy):
    deadline = time.monotonic() + 200

    def impatient(turn):
        assert time.monotonic() < deadline, client.view()
        return client.game.strategy(strategy)(turn)

    LiveBot(client, impatient, limit=1000, joins=strategy != "bidder", tell=print).run()


def gambler(table, outside):
    while (room := table.room()).ledger.net.get(table.player, 0) <= 0:
        with suppress(parlour.Refusal):
            if room.rounds_owing(table.player):
                table.claim()
            else:
                table.allocate(5, room.min_bid)
        outside.until_every_node_has()


@pytest.mark.parametrize("hardfork", ["osaka", pytest.param("cancun", marks=pytest.mark.thorough)])
def test_all_three_games_are_played_through_a_bad_provider_and_reorgs(tmp_path, hardfork):
    with Outside(tmp_path, hardfork) as outside, ThreadPoolExecutor(8) as pool:
        outside.deploy()
        with launch(outside, tmp_path / "one") as one, launch(outside, tmp_path / "two") as two:
            people = [
                parlour.connect((one, two)[n % 2].url, key=outside.funded().secret.hex()) for n in range(7)
            ]
            assert all(pool.map(lambda person: person.top_up(), people))
            a, b, c, d, e, f, g = people
            rules = tictactoe.Settings((a.player,), reward=5, lines=(3, 3, 3), bid_time=14, vote_time=5)
            settings = [
                pots.Settings(duration=12, extend=0),
                tanks.Settings(seats=2, size=2, points=9, entry_fee=50),
                rules,
            ]
            kinds = (pots.Pots, tanks.Tanks, tictactoe.TicTacToe)
            table, _, _ = pool.map(lambda kind, *args: kind.create(*args), kinds, (a, b, d), settings)
            outside.until_every_node_has()
            parts = [
                (tanks.Tanks, b, "hunter"),
                (tanks.Tanks, c, "hunter"),
                (kinds[2], d, "player"),
                (kinds[2], e, "player"),
            ]
            parts += [(kinds[2], f, "bidder"), (kinds[2], g, "bidder")]
            players = [
                partial(gambler, table, outside),
                *(partial(bot, kind(who, 1), part) for kind, who, part in parts),
            ]
            calm = threading.Event()

            def to_the_end(player):
                player()
                calm.wait(120)
                player()  # This chain forgets what a reorg undoes, which may be a last move or a claim.

            playing = [pool.submit(to_the_end, player) for player in players]
            for steps in (1, 3, 6):
                eventually(lambda steps=steps: one.get("tictactoe/1")["steps"] >= steps, 60)
                outside.node.request("anvil_reorg", 2, [])
                outside.until_every_node_has()
            # An arcade learns of a fork when it overtakes. Until then a claim that it undid still looks paid.
            overtaking = int(outside.node.request("eth_blockNumber"), 16) + 1
            for each in (one, two):
                eventually(lambda each=each: each.get("tanks/1", block=overtaking)["block"] >= overtaking, 60)
            calm.set()
            for game in playing:
                game.result(timeout=240)

            outside.until_every_node_has()
            head = int(outside.node.request("eth_blockNumber"), 16)
            with launch(outside, tmp_path / "fresh") as fresh:
                for topic in ("pots/1", "tanks/1", "tictactoe/1"):
                    steps = fresh.get(topic, block=head)["steps"]
                    stories = [
                        each.get(topic, block=head) and each.get(f"{topic}/replay", step=steps)
                        for each in (one, two, fresh)
                    ]
                    assert stories[0] == stories[1] == stories[2]
            assert (one.get("tanks/1")["phase"], one.get("tictactoe/1")["phase"]) == ("over", "over")
            assert sum(person.chips() for person in people[1:]) == 60_000
            assert outside.seen == {"range", "lag", "429", "rate", "time-out"}
            query = {"method": "eth_getLogs", "params": [{"fromBlock": "0x0", "toBlock": "0x20"}]}
            shown = []

            def is_shown_the_error_that_holds_the_key():
                """The proxy takes its range errors in turn, and may lose any reply."""
                shown.extend(httpx.post(f"{one.url}/rpc", json=query).text for _ in RANGE_ERRORS)
                return "10 block range" in "".join(shown)

            eventually(is_shown_the_error_that_holds_the_key)
            assert "error" in httpx.post(f"{one.url}/rpc", json={"method": "anvil_mine"}).json()
            shown.append(json.dumps(one.get("arcade")))
    assert API_KEY not in "".join([*shown, one.banner, one.errors, two.errors])
    assert "Traceback" not in one.errors + two.errors
