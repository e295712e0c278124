import json

import pytest

from parlour.arcade.notices.news import Links
from parlour.arcade.notices.outlets import AppriseService, Webhook
from parlour.core.errors import BadInput
from parlour.games.tanks import Settings, Tanks
from tests.support.arcades import eventually


@pytest.mark.parametrize("path", ["/api/webhooks/1/token", "/services/T/B/token"])
def test_news_is_text_keeps_to_the_limits_and_never_holds_up_a_game(hosted, service, path, caplog):
    hosted.arcade.send_news(
        Webhook.parse(f"http://127.0.0.1:{service.server_port}{path}"), Links("https://games.example.org")
    )
    service.gate.clear()
    service.script += [500, 429]
    ann = Tanks.create(hosted.player("@everyone"), Settings(seats=3, size=3, points=9, epoch=100))
    ann.set_title("@here <https://b.c>")
    bob, cy = (Tanks(hosted.player(name), 1) for name in ("<!channel> **x**", "[a](https://b.c)"))
    for player in (ann, bob, cy):
        player.join()
    eventually(lambda: ann.room().started)
    ann.shoot(bob.player, 3)
    bob.vote(ann.player)
    hosted.skip(100)
    ann.shoot(cy.player, 3)
    assert not service.posts, "the whole game was played while the webhook hung"
    service.gate.set()

    def delivered():
        bodies = [json.loads(post.body) for post in service.posts if post.status == 204]
        return "\n".join(body.get("content") or body["text"] for body in bodies)

    eventually(lambda: "won" in delivered(), 30)
    news = delivered()
    assert [news.count(word) for word in ("began", " shot ", "is dead", "cursed", "won", "opened")] == [
        1,
        2,
        2,
        1,
        1,
        1,
    ]
    assert "https://games.example.org/tanks/1" in news
    assert not any(live in news for live in ("@everyone", "@here", "<!channel>", "https://b.c"))
    times, last = [post[0] for post in service.posts], json.loads(service.posts[-1].body)
    assert times[2] - times[1] >= 3
    assert last.get("allowed_mentions") == {"parse": []} if "api" in path else last["mrkdwn"] is False
    assert "token" not in caplog.text


def test_another_kind_of_address_is_refused():
    with pytest.raises(BadInput):
        Webhook.parse("https://example.org/hook")


def test_a_player_who_asks_is_mentioned_and_a_link_says_whether_it_lets_anyone_in(hosted, service):
    hosted.arcade.send_news(Webhook.parse(f"{service.url}/api/webhooks/1/token"), Links("https://a.example"))
    hosted.arcade.send_news(
        AppriseService(service.url.replace("http", "json") + "/apprise"), Links("https://a.example", True)
    )
    ann, bob = hosted.player("ann"), hosted.player("bob")
    with pytest.raises(BadInput, match="not a Discord user id"):
        bob.publish("arcade", "mention", "&1> @everyone")
    bob.publish("arcade", "mention", "123456789012345678")
    game = Tanks.create(ann)
    Tanks(bob, game.id).messages()
    game.say("a secret plan", to=bob.player)
    hosted.order("invite", detail="plum-tuesday")
    Tanks.create(hosted.insider())
    post = eventually(lambda: next((each for each in service.posts if b"<@" in each.body), None))
    body = json.loads(post.body)
    assert "<@123456789012345678> You have a private message" in body["content"]
    assert body["allowed_mentions"] == {"parse": [], "users": ["123456789012345678"]}
    assert "(for those who have been invited)" in body["content"]
    eventually(
        lambda: any(
            b"tanks/2?invite=plum-tuesday" in each.body for each in service.posts if each.path == "/apprise"
        )
    )
    assert not any(b"secret plan" in each.body for each in service.posts)
