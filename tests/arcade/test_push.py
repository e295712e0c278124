import socket
import time

import httpx
import pytest

import parlour
from parlour.arcade.backups.copies import copy
from parlour.arcade.notices import courier, push, services
from parlour.arcade.notices.post_office import Reach
from parlour.core.errors import BadInput
from parlour.games import tanks, tictactoe
from tests.support.arcades import Hosted, eventually, started_battle
from tests.support.inboxes import Device, inbox


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(push, "BURST_SECONDS", 1.5)
    monkeypatch.setattr(push, "SECONDS_BETWEEN_NOTICES", 0)
    monkeypatch.setattr(courier, "FIRST_RETRY", 0.2)


def a_match(ann, bob, move_time=86_400):
    first = tictactoe.TicTacToe.create(ann, tictactoe.Settings(move_time=move_time))
    second = tictactoe.TicTacToe(bob, first.id)
    first.join()
    second.join()
    return first, second


def is_empty(hosted):
    return not hosted.arcade.post.outbox.destinations()


def a_battle(*accounts):
    return started_battle(accounts, points=20, epoch=3600)


def test_a_burst_is_one_notice_that_a_browser_can_open_also_from_a_backup(tmp_path, service):
    with Hosted(tmp_path / "data", bots=False) as hosted:
        hosted.arcade.post.push.added_services = [service.url]
        accounts, key = [hosted.player(name) for name in ("Ann", "Bob", "Cy")], hosted.get("push")["key"]
        ann, bob, cy = a_battle(*accounts)
        bob.messages()
        everything, choosy = (
            Device(service).subscribe(bob.account),
            Device(service).subscribe(bob.account, off=["You are shot"], muted=[ann.player]),
        )
        ann.say("meet me at the wall", to=bob.player)
        ann.act_together([tanks.Shoot(bob.player), tanks.Shoot(bob.player, 2)])
        (notice,) = eventually(lambda: everything.notices(key))
        assert (notice["title"], notice["path"]) == ("Tank Trust Tactics, game 1", "/tanks/1")
        assert {"Ann shot Bob 2 times", "Ann killed Bob, who joins the jury"} <= set(
            notice["body"].splitlines()
        )
        assert "wall" not in notice["body"]
        chosen = eventually(lambda: choosy.notices(key))[0]["body"]
        assert "Ann killed Bob" in chosen and chosen.count("Ann") == 1
        copy(hosted.data, tmp_path / "backup")

    with Hosted(tmp_path / "backup", bots=False) as hosted:
        hosted.arcade.post.push.added_services = [service.url]
        service.script += [410, 410]
        cy = tanks.Tanks(parlour.connect(hosted.url, key=cy.account.key.secret.hex()), 1)
        cy.give(bob.player, hearts=1)
        eventually(lambda: "Cy revived Bob with 1 heart" in everything.notices(key)[-1]["body"])
        eventually(lambda: not hosted.arcade.records.database.rows("SELECT * FROM subscriptions"))


def test_a_turn_and_its_deadline_are_told_but_not_to_a_player_who_is_looking(hosted, service):
    hosted.arcade.post.push.added_services = [service.url]
    ann, bob, key = hosted.player("ann"), hosted.player("bob"), hosted.get("push")["key"]
    devices = [Device(service).subscribe(account, token="only mine") for account in (ann, bob)]

    def say_looking(account, token):
        body = {"player": account.player, "token": token, "is_looking": True}
        return httpx.post(f"{hosted.url}/api/looking", json=body).json()["is_subscribed"]

    assert say_looking(bob, "only mine")
    assert not say_looking(ann, "a stranger's guess")
    a_match(ann, bob)
    eventually(lambda: any("It is your turn" in each["body"] for each in devices[0].notices(key)))
    hosted.skip(86_400 - 3000)
    eventually(lambda: "minutes" in devices[0].notices(key)[-1]["body"])
    assert not devices[1].notices(key)
    first, *_, warning = devices[0].posts()
    assert 2900 < int(warning.headers["ttl"]) <= 3000 and len(warning.headers["topic"]) == 32
    assert devices[0].notices(key)[-1]["expires"] == pytest.approx(time.time() + 3000, abs=100)
    assert first.headers["authorization"] == warning.headers["authorization"]


def test_a_notice_outlasts_a_restart_and_comes_once(tmp_path, service):
    reach = Reach(push_services=[service.url])
    with Hosted(tmp_path, bots=False, reach=reach) as hosted:
        ann, bob, key = hosted.player("ann"), hosted.player("bob"), hosted.get("push")["key"]
        device = Device(service).subscribe(bob, off=["A game begins"])
        a_match(ann, bob)[0].play(0, 0)
    assert not service.posts
    with Hosted(tmp_path, bots=False, reach=reach) as hosted:
        eventually(lambda: service.posts and is_empty(hosted))
    (tmp_path / "index.sqlite").unlink()
    with Hosted(tmp_path, bots=False, reach=reach) as hosted:
        tictactoe.TicTacToe(parlour.connect(hosted.url, key=ann.key.secret.hex()), 1).say("hi", to=ann.player)
        eventually(lambda: hosted.arcade.post.outbox.last_message)
        assert is_empty(hosted)
    assert device.lines_taken(key) == ["It is your turn"]


def test_what_stops_being_true_while_a_service_fails_is_dropped_and_the_rest_arrives(hosted, service):
    hosted.arcade.post.push.added_services = [service.url]
    accounts, key = [hosted.player(name) for name in ("ann", "bob", "cy")], hosted.get("push")["key"]
    device = Device(service).subscribe(accounts[1], off=["A game begins"])
    service.script += [503] * 1000
    first, second = a_match(*accounts[:2])
    ann, bob, _ = a_battle(*accounts)
    bob.messages()
    first.play(0, 0)
    ann.say("psst", to=bob.player)
    ann.act(tanks.OfferPact(bob.player, until=5))
    ann.shoot(bob.player)
    eventually(
        lambda: all(any(word in each["body"] for each in device.notices(key)) for word in ("turn", "shot"))
    )
    assert "HTTP 503" in str(hosted.arcade.health())

    second.play(1, 1)
    ann.act(tanks.Withdraw(1))
    bob.account.publish(bob.topic, "read", f'{{"{ann.player}":{10**6}}}')
    failed = len(service.posts)
    eventually(lambda: len(service.posts) > failed)
    service.script[:] = [429]
    eventually(lambda: is_empty(hosted))
    assert [line for line in device.lines_taken(key) if line != "It is your turn"] == ["ann shot bob"]
    assert not any(
        device.open(post, key)["path"] == "/tictactoe/1" for post in device.posts() if post.status == 204
    )
    assert "notices" not in [check.part for check in hosted.arcade.health()]


@pytest.mark.parametrize(
    "url", [None, "https://localhost", "https://den", "https://den.local:8443", "https://192.0.2.1"]
)
def test_the_contact_is_one_that_apple_takes(url):
    assert services.contact_for(url) == "mailto:parlour@example.com"
    assert services.contact_for("https://games.example.org:8443") == "https://games.example.org"


@pytest.fixture
def other_service():
    with inbox() as server:
        yield server


def test_a_service_that_hangs_or_redirects_holds_up_nothing(hosted, service, other_service):
    hosted.arcade.post.push.added_services = [service.url, other_service.url]
    accounts = [hosted.player(name) for name in ("ann", "bob")]
    for _ in range(10):
        Device(service).subscribe(accounts[1])
    Device(other_service).subscribe(accounts[0])
    service.gate.clear()
    service.script += [307] * 100
    ann, bob = a_battle(*accounts)
    eventually(lambda: other_service.posts)
    ann.shoot(bob.player, 3)
    assert hosted.get("tanks/1")["phase"] == "over"
    eventually(lambda: len(other_service.posts) > 1)
    assert not service.posts
    service.gate.set()
    eventually(lambda: len(service.posts) >= 20)
    assert "/redirected" not in {post.path for post in service.posts}


REFUSED = """http://fcm.googleapis.com/x https://fcm.googleapis.com:8443/x https://fcm.googleapis.com.evil.example/x
    https://fcm.googleapis.com@evil.example/x https://evil.example/fcm.googleapis.com https://evil.example#.push.apple.com
    https://evil.example\\.push.apple.com https://evilpush.apple.com/x https://127.0.0.1/x https://[::1]/x https://192.0.2.1/x
    file:///etc/passwd //fcm.googleapis.com/x https://[ nonsense""".split()


@pytest.mark.parametrize("endpoint", REFUSED)
def test_an_address_that_is_no_push_service_is_refused_with_no_connection(endpoint, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(socket, "getaddrinfo", None)
    with pytest.raises(BadInput):
        services.require_known(endpoint, ["http://127.0.0.1:9"])


def test_the_browsers_services_are_known_and_a_host_adds_only_https_or_loopback():
    for host in ("fcm.googleapis.com", "wns2-ln2p.notify.windows.com", "web.push.apple.com"):
        services.require_known(f"https://{host}/abc", [])
    assert services.added_by_the_host("https://push.example.org/") == "https://push.example.org"
    with pytest.raises(BadInput):
        services.added_by_the_host("http://push.example.org")
