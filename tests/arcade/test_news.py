import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from parlour.arcade.news import Webhook
from parlour.core.errors import BadInput
from parlour.games.tanks import Settings, Tanks
from tests.support.arcades import eventually


@pytest.fixture
def service():
    """Answers with each of `script` in turn, and then accepts."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            server.gate.wait()
            status = server.script.pop(0) if server.script else 204
            server.posts.append((time.monotonic(), status, body))
            self.send_response(status)
            if status == 429:
                self.send_header("Retry-After", "3")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.script, server.posts, server.gate = [], [], threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()


@pytest.mark.parametrize("path", ["/api/webhooks/1/token", "/services/T/B/token"])
def test_news_is_text_keeps_to_the_limits_and_never_holds_up_a_game(hosted, service, path, caplog):
    hosted.arcade.send_news(
        Webhook.parse(f"http://127.0.0.1:{service.server_port}{path}"), "https://games.example.org"
    )
    service.script += [500, 429]
    ann = Tanks.create(hosted.player("@everyone"), Settings(seats=3, size=3, points=9, epoch=100))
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
        return "\n".join(
            body.get("content") or body["text"] for _, status, body in service.posts if status == 204
        )

    eventually(lambda: "won" in delivered(), 30)
    news = delivered()
    assert [news.count(word) for word in ("began", " shot ", "is dead", "cursed", "won")] == [1, 2, 2, 1, 1]
    assert "https://games.example.org/tanks/1" in news
    assert not any(live in news for live in ("@everyone", "<!channel>", "https://b.c"))
    times, last = [post[0] for post in service.posts], service.posts[-1][2]
    assert times[2] - times[1] >= 3
    assert last.get("allowed_mentions") == {"parse": []} if "api" in path else last["mrkdwn"] is False
    assert "token" not in caplog.text


def test_another_kind_of_address_is_refused():
    with pytest.raises(BadInput):
        Webhook.parse("https://example.org/hook")
