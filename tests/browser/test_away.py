"""A slow game finds its players, and they can get back in."""

import asyncio
import json
import re
import threading
from contextlib import closing, contextmanager, suppress

import pytest
from playwright.sync_api import expect

from parlour.arcade.notices import notices
from parlour.games import pots, tanks
from tests.support.arcades import eventually
from tests.support.inboxes import Device
from tests.support.pages import account_of, confirm, hide, jar, press, tab, toasts
from tests.support.screens import survey

# Chromium here has no push service to subscribe with, so it is given the stand-in's subscription.
SUBSCRIBE = "PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) })"


def test_the_service_worker_shows_a_notice_with_no_tab_open(hosted, visit, service, monkeypatch):
    monkeypatch.setattr(notices, "BURST_SECONDS", 0.5)
    monkeypatch.setattr(notices, "SECONDS_BETWEEN_NOTICES", 0)
    hosted.arcade.push.added_services = [service.url]
    device, key, origin = (
        Device(service),
        hosted.get("push")["key"],
        hosted.url.replace("127.0.0.1", "localhost"),
    )
    page = visit(origin, "Ann", phone=True, permissions=["notifications"])
    page.evaluate(f"() => {{ {SUBSCRIBE % json.dumps(device.subscription)} }}")
    press(page, "10,000 chips")
    page.get_by_text("Notices", exact=True).click()
    press(page, "Turn notices on")
    page.get_by_label("It is your turn").uncheck()
    survey(page, "notices")
    ann = account_of(hosted, page)
    page.keyboard.press("Escape")
    bob = tanks.Tanks.create(hosted.player("Bob"), tanks.Settings(seats=2, size=2, points=5, epoch=3600))
    bob.join()
    tanks.Tanks(ann, bob.id).join()
    expect(page.locator(".yours")).to_contain_text("2 of 2 alive")
    eventually(lambda: not hosted.arcade.notices._bursts and not hosted.arcade.notices._notes)
    assert not service.posts, "Ann was looking"

    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] in (
        [],
        [{"errorId": "in-incognito", "errorArguments": []}],
    )
    hide(page)
    eventually(lambda: not hosted.arcade.push.is_looking(ann.player))
    page.goto("about:blank")
    bob.shoot(ann.player)
    (notice,) = eventually(lambda: device.notices(key))
    pushed = {
        "origin": origin,
        "registrationId": registrations[0]["registrationId"],
        "data": json.dumps(notice),
    }
    (worker,) = page.context.service_workers
    shown = "async () => (await registration.getNotifications()).map((it) => [it.title, it.body, it.data])"

    def deliver_and_look():
        """On a busy machine Chromium can lose a push, or a notice that is listed while it is being shown."""
        devtools.send("ServiceWorker.deliverPushMessage", pushed)
        page.wait_for_timeout(1000)
        return worker.evaluate(shown)

    assert eventually(deliver_and_look) == [["Tank Trust Tactics, game 1", "Bob shot Ann", "/tanks/1"]]


def test_a_player_signs_in_by_passphrase_and_finds_their_game_which_rests_at_night(hosted, visit):
    bob = hosted.player("Bob")
    page = visit(f"{hosted.url}/tanks/new", "Ann", phone=True, timezone_id="Asia/Tokyo")
    page.get_by_label("How many players?").fill("2")
    page.get_by_label("10 days").check()
    page.get_by_label("A title").fill("<i>Office</i> cup")
    page.get_by_text("Guest list", exact=True).click()
    press(page, "Bob")
    expect(page.locator(".outcome")).to_contain_text("It rests from 22:00 to 08:00, Asia/Tokyo time")
    survey(page, "tanks-form-slow")
    press(page, "Open the game")
    expect(page.get_by_role("heading", name="<i>Office</i> cup")).to_be_visible()
    tanks.Tanks(bob, 1).join()
    expect(page.locator(".piece")).to_have_count(2)
    tab(page, "More")
    page.get_by_label("For how long").select_option(label="1 day")
    confirm(page, "Pause the game")
    tab(page, "Play")
    expect(page.locator(".pace")).to_contain_text("Paused. It goes on in 23h 59m")
    survey(page, "tanks-paused")
    tanks.Tanks(bob, 1).say("good night")
    press(page, "9,900 chips")
    page.get_by_text("Notices", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("only over HTTPS")
    page.get_by_text("Add a passphrase").click()
    page.get_by_label("A new passphrase").fill("plum orbit tuesday lamp")
    page.keyboard.press("Enter")
    expect(toasts(page)).to_contain_text("You can now sign in anywhere")

    other = visit(hosted.url, phone=True)
    press(other, "I have played here before")
    other.get_by_label("Your name").fill("ann")
    other.get_by_label("Your passphrase").fill("plum orbit monday lamp")
    press(other, "Sign in")
    expect(other.get_by_text("That is not this player's passphrase")).to_be_visible()
    survey(other, "sign-in")
    other.get_by_label("Your passphrase").fill("plum orbit  tuesday lamp ")
    press(other, "Sign in")
    expect(other.locator(".yours")).to_contain_text(
        "<i>Office</i> cup, game 12 of 2 alive, paused1 unread message"
    )
    survey(other, "home")


@pytest.mark.thorough
def test_nine_tabs_load_and_follow_over_one_stream(hosted, visit):
    bob = hosted.player("bob")
    tables = [pots.Pots.create(bob, pots.Settings(funds=0)) for _ in range(9)]
    first = visit(f"{hosted.url}/{tables[0].topic}", "Ann", phone=True)
    pages = [first, *(first.context.new_page() for _ in tables[1:])]
    for page, table in zip(pages[1:], tables[1:], strict=True):
        page.goto(first.url.replace(tables[0].topic, table.topic))
    for page, table in zip(pages, tables, strict=True):
        table.fund(table.id)
        expect(page.locator(".round-clock")).to_contain_text(f"Next pool {table.id}")
    first.close()
    tables[-1].fund(100)
    expect(pages[-1].locator(".round-clock")).to_contain_text(f"Next pool {100 + tables[-1].id}")


@contextmanager
def a_proxy_that_buffers(port):
    """It passes a response on only once it has ended, as some tunnels do."""

    async def relay(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?i)content-length: (\d+)", head)
            body = await reader.readexactly(int(length[1]) if length else 0)
            answer, ask = await asyncio.open_connection("127.0.0.1", port)
            with closing(ask):
                ask.write(re.sub(rb"(?i)connection: keep-alive", b"connection: close", head) + body)
                writer.write(await answer.read())
        writer.close()

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(asyncio.start_server(relay, "127.0.0.1", 0), loop).result()
    yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    loop.call_soon_threadsafe(server.close)


def test_a_page_follows_and_plays_behind_a_proxy_that_buffers(hosted, visit):
    table = pots.Pots.create(hosted.player("bob"))
    with a_proxy_that_buffers(int(hosted.url.rpartition(":")[2])) as url:
        page = visit(f"{url}/{table.topic}", "Ann")
        jar(page, 1).click()
        press(page, "Bid 100 chips")
        table.fund(7)
        expect(page.locator(".round-clock")).to_contain_text("Next pool 7")
        expect(page.locator(".stake")).to_be_visible()
