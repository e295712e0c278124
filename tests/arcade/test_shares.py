import asyncio
import sys
import time

import httpx
import pytest

from parlour.admission import guard as guards
from parlour.admission.shares import BURST, Share, Shares
from tests.support.arcades import awaited

HOUR = 3600


def test_a_debtor_waits_only_while_another_address_is_about():
    async def gets_a_turn(shares, client):
        waiting = asyncio.ensure_future(shares.turn(shares.of(client)))
        for _ in range(10):
            await asyncio.sleep(0)
        return not waiting.cancel()

    async def story():
        shares = Shares(closing=lambda: False)
        shares.of("flood").charge(HOUR)
        assert await gets_a_turn(shares, "flood")
        shares.of("flood").charge(HOUR)
        assert await gets_a_turn(shares, "player")
        assert not await gets_a_turn(shares, "flood")
        assert await gets_a_turn(shares, "player")

    awaited(story())


def test_a_debtor_is_turned_away_when_the_arcade_stops():
    shares = Shares(closing=lambda: True)
    shares.of("player")
    shares.of("flood").charge(HOUR)
    assert not awaited(shares.turn(shares.of("flood")))


def test_work_is_charged_only_while_a_request_is_in_hand(monkeypatch):
    worked = [0.0]
    monkeypatch.setattr(time, "process_time", lambda: worked[0])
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
    flood = httpx.Client(base_url=hosted.url, transport=httpx.HTTPTransport(local_address="127.0.0.2"))
    assert hosted.get("health")["ok"]
    assert flood.post("/rpc", json={"method": "eth_chainId"}).json()["result"]
    with pytest.raises(httpx.ReadTimeout):
        flood.get("/api/health", timeout=1)
    assert flood.get("/api/health").status_code == 429
    assert hosted.get("health")["ok"]
