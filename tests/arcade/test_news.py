import json
import random
import time
from contextlib import ExitStack

import pytest

import parlour
from parlour.arcade.notices import courier, news
from parlour.arcade.notices.news import Links
from parlour.arcade.notices.outlets import AppriseService, Webhook
from parlour.arcade.notices.post_office import Reach
from parlour.core.errors import BadInput
from parlour.games.tanks import Settings, Tanks
from tests.support.arcades import Hosted, Launched, eventually

DISCORD = "/api/webhooks/1/token"


@pytest.fixture
def host_with(tmp_path, monkeypatch):
    monkeypatch.setattr(news, "PAUSE", 0.2)
    monkeypatch.setattr(courier, "FIRST_RETRY", 0.2)
    with ExitStack() as stack:

        def host(*outlets, holds_the_invite=False):
            reach = Reach(outlets, Links("https://games.example.org", holds_the_invite))
            return stack.enter_context(Hosted(tmp_path / "data", bots=False, reach=reach))

        yield host


def through_apprise(service, *paths):
    return AppriseService.parse(" ".join(service.url.replace("http", "json") + path for path in paths))


def taken(service, path):
    bodies = [
        json.loads(post.body) for post in list(service.posts) if post.path == path and post.status < 300
    ]
    return "\n".join(body.get("content") or body["message"] for body in bodies)


@pytest.mark.parametrize("path", [DISCORD, "/services/T/B/token"])
def test_news_is_text_keeps_to_the_limits_and_never_holds_up_a_game(host_with, service, path, caplog):
    service.gate.clear()
    service.script += [500, 429]
    hosted = host_with(Webhook.parse(service.url + path))
    ann = Tanks.create(hosted.player("@everyone"), Settings(seats=3, size=3, points=9, epoch=100))
    ann.set_title("@here <https://b.c>")
    bob, cy = (Tanks(hosted.player(name), 1) for name in ("<!channel> **x**", "[a](https://b.c)"))
    for player in (ann, bob, cy):
        player.join()
    eventually(lambda: ann.room().started)
    ann.shoot(bob.player, 3)
    hosted.skip(100)
    bob.vote(ann.player)
    hosted.skip(100)
    ann.shoot(cy.player, 3)
    assert not service.posts, "the whole game was played while the webhook hung"
    service.gate.set()

    def delivered():
        bodies = [json.loads(post.body) for post in service.posts if post.status == 204]
        return "\n".join(body.get("content") or body["text"] for body in bodies)

    eventually(lambda: "won" in delivered(), 30)
    text = delivered()
    counts = {
        "began": 1,
        " shot ": 2,
        " killed ": 2,
        "cursed": 1,
        "won": 1,
        "everyone opened": 1,
        "house opened": 1,
    }
    assert {words: text.count(words) for words in counts} == counts
    assert "https://games.example.org/tanks/1" in text
    assert not any(live in text for live in ("@everyone", "@here", "<!channel>", "https://b.c"))
    times, last = [post[0] for post in service.posts], json.loads(service.posts[-1].body)
    assert times[2] - times[1] >= 3
    assert last.get("allowed_mentions") == {"parse": []} if "api" in path else last["mrkdwn"] is False
    assert "token" not in caplog.text


def test_another_kind_of_address_is_refused():
    with pytest.raises(BadInput):
        Webhook.parse("https://example.org/hook")


def test_a_player_who_asks_is_mentioned_and_a_link_says_whether_it_lets_anyone_in(host_with, service):
    hosted = host_with(Webhook.parse(service.url + DISCORD))
    ann, bob = hosted.player("ann"), hosted.player("bob")
    with pytest.raises(BadInput, match="not a Discord user id"):
        bob.publish("arcade", "mention", "&1> @everyone")
    bob.publish("arcade", "mention", "123456789012345678")
    game = Tanks.create(ann)
    Tanks(bob, game.id).messages()
    hosted.order("invite", detail="plum-tuesday")
    game.say("a secret plan", to=bob.player)
    post = eventually(lambda: next((each for each in service.posts if b"<@" in each.body), None))
    body = json.loads(post.body)
    assert "<@123456789012345678> You have a private message" in body["content"]
    assert body["allowed_mentions"] == {"parse": [], "users": ["123456789012345678"]}
    assert "(for those who have been invited)" in body["content"]
    assert not any(b"secret plan" in each.body for each in service.posts)


def test_each_of_apprise_s_services_has_its_own_retries_and_gets_no_markup(host_with, service):
    hosted = host_with(*through_apprise(service, "/good", "/bad"), holds_the_invite=True)
    service.answer = lambda path, body: (500 if path == "/bad" and b"game 1" in body else 200, b"")
    ann = hosted.player("<!channel> **x** [a](b)")
    hosted.order("invite", detail="plum-tuesday")
    Tanks.create(ann)
    eventually(lambda: [post.status for post in service.posts].count(500) >= 3)
    assert "JSON" in " ".join(check.text for check in hosted.arcade.health() if not check.is_well)
    Tanks.create(ann)
    eventually(
        lambda: all("tanks/2?invite=plum-tuesday" in taken(service, path) for path in ("/good", "/bad"))
    )
    assert taken(service, "/good").count("tanks/1") == 1
    assert not any(mark in taken(service, "/good") for mark in "<*[")


def test_long_news_is_cut_to_a_service_s_limit(host_with, service):
    (outlet,) = through_apprise(service, "/short")
    assert AppriseService.parse(f"pover://{'u' * 30}@{'t' * 30}")[0].longest == 1024
    outlet.longest = 250
    service.gate.clear()
    ann = host_with(outlet).player("ann")
    for _ in range(6):
        Tanks.create(ann)
    service.gate.set()
    eventually(lambda: taken(service, "/short").count("ann opened") == 6)
    assert max(len(json.loads(post.body)["message"]) for post in service.posts) <= 250


def test_a_forum_gets_one_thread_and_another_refusal_is_shown(host_with, service, caplog):
    def as_a_forum(path, body):
        if b"game 3" in body:
            return 400, b"{}"
        if b"thread_name" in body or "thread_id=7" in path:
            return 200, b'{"channel_id": "7"}'
        return 400, b'{"code": 220001}'

    service.answer = as_a_forum
    hosted = host_with(Webhook.parse(service.url + DISCORD))
    ann = hosted.player("ann")
    for path in (f"{DISCORD}?wait=true", f"{DISCORD}?thread_id=7"):
        Tanks.create(ann)
        eventually(lambda path=path: taken(service, path))
    Tanks.create(ann)
    eventually(lambda: "HTTP 400" in str(hosted.arcade.health()) and "HTTP 400" in caplog.text)


def test_kills_and_failures_lose_no_news_and_repeat_only_what_was_being_sent(tmp_path, service):
    chance, key, kills = random.Random(1), None, []
    service.answer = lambda path, body: (chance.choice([204, 204, 204, 500, 503]), b"")
    flags = ("--no-bots", "--webhook", service.url + DISCORD)
    for rest in (0, 0.3, 2.45, 2.6):
        with Launched(tmp_path / "data", *flags) as arcade:
            ann = parlour.connect(arcade.url, key=key) if key else arcade.player("ann")
            key = ann.key.secret.hex()
            for _ in range(3):
                Tanks.create(ann)
            time.sleep(rest)
            arcade.kill()
            kills.append(time.monotonic())
    with Launched(tmp_path / "data", *flags):
        eventually(lambda: all(f"tanks/{id}\n" in taken(service, DISCORD) for id in range(1, 13)), 60)
    settled = [
        post
        for post in service.posts
        if post.status == 204 and all(abs(post.time - at) > 0.5 for at in kills)
    ]
    assert all(sum(f"tanks/{id}\\n".encode() in post.body for post in settled) <= 1 for id in range(1, 13))
