"""The benchmarks' pages must ask for what real ones do, or their figures would flatter the arcade."""

import json
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

import parlour
from bench.history import SQUADS, Stage
from bench.pages import Page
from tests.support.arcades import Hosted, awaited, eventually
from tests.support.pages import press, select, story


class Overheard:
    """What reaches an arcade. A browser's stream is in a shared worker, where Playwright cannot see it."""

    def __init__(self, hosted):
        self.requests = []
        tracker = hosted.server.config.app
        self._app, tracker._app = tracker._app, self

    async def __call__(self, scope, receive, send):
        async def receive_and_note():
            message = await receive()
            if message.get("body"):
                self.requests.append(json.loads(message["body"])["method"])
            return message

        if scope["path"] == "/rpc":
            return await self._app(scope, receive_and_note, send)
        self.requests.append((scope["path"], sorted(dict(parse_qsl(scope["query_string"].decode())))))
        return await self._app(scope, receive, send)

    def take(self):
        taken, self.requests = self.requests, []
        return taken


def test_a_benchmark_s_page_asks_for_all_that_a_real_one_does(tmp_path, visit):
    stage, squad = Stage(tmp_path / "data"), SQUADS[0]
    (id,) = stage.start_battles([squad])
    own, *others = stage.gifts([id], [squad])[1:5]
    own_move, *their_moves = (stage.sign(order) for order in (own, *others))
    stage.close()
    with Hosted(tmp_path / "data", bots=False) as hosted:
        overheard, topic, port = Overheard(hosted), f"tanks/{id}", urlsplit(hosted.url).port

        async def imitate():
            page = await Page(topic, own[0].address).open(port)
            await page.prepare(stage, own)
            await page.send(own_move)
            await page.hear_of_moves()
            page.close()

        awaited(imitate())
        imitated_stream, *imitated_move = overheard.take()

        parlour.connect(hosted.url, key=squad[0].secret.hex()).rename("Ann")
        spectator = visit(f"{hosted.url}/{topic}")
        player = visit(f"{hosted.url}/{topic}#key={squad[0].secret.hex()}")
        for page in (spectator, player):
            expect(page.locator(".piece")).to_have_count(len(squad))
        eventually(lambda: imitated_stream in overheard.requests)
        select(player, squad[1].address)
        player.wait_for_timeout(1000)
        overheard.take()

        for move in their_moves:
            hosted.node.sequencer.submit(move).result()
            player.wait_for_timeout(300)
        for page in (spectator, player):
            expect(story(page).get_by_text("gave")).to_have_count(1 + len(their_moves))
        assert overheard.take() == []

        press(player, "Give ◆1")
        expect(story(player).get_by_text("gave")).to_have_count(2 + len(their_moves))
        player.wait_for_timeout(1000)
        assert overheard.take() == imitated_move
