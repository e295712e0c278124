import asyncio
import sys
import time

import httpx
import pytest

from parlour.admission import guard as guards
from parlour.admission.shares import BURST, Share, Shares
from parlour.admission.turns import Turns
from tests.support.arcades import awaited

HOUR = 3600


@pytest.fixture
def worked(monkeypatch):
    """The seconds of work that the process has done."""
    seconds = [0.0]
    monkeypatch.setattr(time, "process_time", lambda: seconds[0])
    return seconds


async def gets_a_turn(shares, client):
    waiting = asyncio.ensure_future(shares.turn(shares.of(client)))
    for _ in range(10):
        await asyncio.sleep(0)
    return not waiting.cancel()


def test_a_debtor_waits_only_while_another_address_is_about_and_the_arcade_is_busy(worked):
    async def story():
        shares = Shares(closing=lambda: False)
        worked[0] += HOUR
        shares.of("flood").charge(HOUR)
        assert await gets_a_turn(shares, "flood")
        shares.of("flood").charge(HOUR)
        assert await gets_a_turn(shares, "player")
        assert not await gets_a_turn(shares, "flood")
        assert await gets_a_turn(shares, "player")

    awaited(story())


def test_a_class_at_one_address_is_not_held_back_while_the_arcade_has_time_to_spare(worked):
    async def story():
        shares = Shares(closing=lambda: False)
        assert await gets_a_turn(shares, "neighbour")
        for _ in range(5):
            shares.of("class").charge(HOUR)
            assert await gets_a_turn(shares, "class")

    awaited(story())


def test_a_crowded_room_takes_turns_with_a_quiet_one():
    served = []

    async def ask(turns, room):
        share = Share()
        share.begin()
        async with turns.of(room, share):
            await asyncio.sleep(0.001)
            served.append(room)

    async def story():
        turns = Turns()
        await asyncio.gather(*(ask(turns, "crowded") for _ in range(20)), ask(turns, "quiet"))

    awaited(story())
    assert served.index("quiet") == 1


def test_a_debtor_is_turned_away_when_the_arcade_stops(worked):
    shares = Shares(closing=lambda: True)
    worked[0] += HOUR
    shares.of("player")
    shares.of("flood").charge(HOUR)
    assert not awaited(shares.turn(shares.of("flood")))


def test_work_is_charged_only_while_a_request_is_in_hand(worked):
    share = Share()
    worked[0] += HOUR
    share.begin()
    share.begin()
    worked[0] += BURST * 0.9  # Two requests at once are not charged twice.
    share.end()
    share.end()
    worked[0] += HOUR
    share.begin()
    with share.idle():
        worked[0] += HOUR
    share.end()
    assert not share.seconds_in_debt()
    share.begin()
    worked[0] += HOUR
    assert share.seconds_in_debt() > HOUR


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_a_flood_is_held_back_and_then_refused_while_a_player_is_served(hosted, monkeypatch):
    monkeypatch.setattr(guards, "RPC_SECONDS_PER_BYTE", 1)
    monkeypatch.setattr(guards, "MOST_WAITING", 1)
    monkeypatch.setattr(
        Share, "cap_the_debt", lambda share, seconds: share.charge(HOUR * seconds)
    )  # Always busy.
    flood = httpx.Client(base_url=hosted.url, transport=httpx.HTTPTransport(local_address="127.0.0.2"))
    assert hosted.get("health")["ok"]
    assert flood.post("/rpc", json={"method": "eth_chainId"}).json()["result"]
    with pytest.raises(httpx.ReadTimeout):
        flood.get("/api/health", timeout=1)
    assert flood.get("/api/health").status_code == 429
    assert hosted.get("health")["ok"]
