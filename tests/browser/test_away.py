"""A slow game finds its players, and they can get back in."""

import asyncio
import json
import re
import threading
import time
from contextlib import closing, contextmanager, suppress

import pytest
from playwright.sync_api import expect

from parlour.arcade.notices import push
from parlour.core.room import RoomId
from parlour.core.types import DAY
from parlour.games import pots, tanks
from tests.support.arcades import Hosted, eventually, run
from tests.support.inboxes import Device
from tests.support.pages import (
    PROVING,
    account_of,
    button,
    confirm,
    hide,
    jar,
    key_of,
    press,
    seat,
    select,
    story,
    tab,
    toasts,
)
from tests.support.screens import survey

# Chromium here has no push service to subscribe with, so it is given the stand-in's subscription.
SUBSCRIBE = "PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) })"


def test_the_service_worker_shows_a_notice_with_no_tab_open(hosted, visit, service, monkeypatch):
    monkeypatch.setattr(push, "BURST_SECONDS", 0.5)
    monkeypatch.setattr(push, "SECONDS_BETWEEN_NOTICES", 0)
    hosted.arcade.post.push.added_services = [service.url]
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
    outbox = hosted.arcade.post.outbox
    eventually(lambda: outbox.bookmark(RoomId("tanks", 1)).awaited and not outbox.destinations())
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
    eventually(lambda: not hosted.arcade.post.push.is_looking(ann.player))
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
    pushed["data"] = json.dumps(
        notice | {"body": "You have 9 seconds left", "expires": 1, "lasting": "Still true"}
    )
    eventually(lambda: deliver_and_look() == [["Tank Trust Tactics, game 1", "Still true", "/tanks/1"]])


def test_a_subscription_is_renewed_with_no_tap_and_one_that_is_lost_shows_as_off(hosted, visit, service):
    hosted.arcade.post.push.added_services = [service.url]
    page = visit(hosted.url.replace("127.0.0.1", "localhost"), "Ann", permissions=["notifications"])
    as_safari = "Notification.requestPermission = async () => 'denied'"
    device = Device(service)
    page.add_init_script(f"{as_safari}; {SUBSCRIBE % json.dumps(device.subscription)}")
    kept_as = f"parlour/1/{hosted.arcade.deployment.id}/push"
    page.evaluate("(name) => localStorage.setItem(name, '[]')", kept_as)
    page.reload()
    eventually(lambda: hosted.arcade.records.database.rows("SELECT * FROM subscriptions"))
    page.add_init_script("PushManager.prototype.subscribe = async () => { throw new Error() }")
    page.reload()
    eventually(lambda: page.evaluate("(name) => localStorage.getItem(name)", kept_as) == "null")


def test_a_seat_is_lent_to_a_friend_and_its_player_is_later_forgotten(hosted, visit):
    game, (ann, bob), (a, b) = seat(hosted, visit, [("Ann", True), ("Bob", False)], secret=True, hearts=9)
    tab(ann, "More")
    ann.get_by_text("Going away? Lend your seat").click()
    survey(ann, "lending")
    press(ann, "Make a link for a friend")
    link = ann.get_by_label("The link for your friend").input_value()
    expect(toasts(bob)).to_contain_text("Ann has lent their seat")
    expect(bob.get_by_text("A friend plays for Ann, for up to 1 day.")).to_be_visible()

    friend = visit(link, phone=True)
    expect(button(friend, "A lent seat")).to_be_visible()
    assert "#" not in friend.url
    select(friend, b)
    press(friend, "Give ◆1")
    expect(toasts(bob)).to_contain_text("Ann gave you 1 point, in secret.", timeout=PROVING)
    tanks.Tanks(account_of(hosted, bob), game.id).say("who is this?", to=a)
    tab(friend, "Talk")
    friend.get_by_label("Your message").fill("Ann is away")
    press(friend, "Send")
    tab(bob, "Talk")
    expect(bob.locator(".messages")).to_contain_text("Ann is away")
    press(friend, "A lent seat")
    survey(friend, "borrowed")

    press(ann, "Take it back")
    expect(ann.get_by_text("Going away? Lend your seat")).to_be_visible()
    expect(toasts(visit(link))).to_contain_text("That seat is no longer lent.")
    by_command = run("account", "lend", "tanks", 1, "--json", url=hosted.url, PARLOUR_KEY=key_of(ann))
    second = visit(json.loads(by_command.stdout)["link"])
    select(second, b)
    second.get_by_label("How many").fill("2")
    press(second, "Give ◆2")
    expect(toasts(bob)).to_contain_text("Ann gave you 2 points, in secret.", timeout=PROVING)

    press(ann, "10,000 chips")
    ann.get_by_text("Your data", exact=True).click()
    survey(ann, "own-data")
    with ann.expect_download() as download:
        press(ann, "Download it")
    assert "Ann is away" in download.value.path().read_text()
    confirm(ann, "Delete it")
    expect(ann.locator(f"[data-tank='{a}']")).to_contain_text("Player")
    again = visit(f"{hosted.url}/#key={key_of(ann).removeprefix('0x')}")
    expect(again.locator(".purse")).to_have_text("10,000 chips")


@pytest.fixture
def at_noon_in_tokyo(tmp_path):
    with Hosted(
        tmp_path / "data", bots=False, real_clock=lambda: time.time() // DAY * DAY + 3 * 3600
    ) as hosted:
        yield hosted


def test_a_player_signs_in_by_passphrase_and_finds_their_game_which_rests_at_night(at_noon_in_tokyo, visit):
    hosted = at_noon_in_tokyo
    bob = hosted.player("Bob")
    page = visit(f"{hosted.url}/tanks/new", "Ann", phone=True, timezone_id="Asia/Tokyo")
    page.get_by_label("How many players?").fill("2")
    page.get_by_label("10 days").check()
    page.get_by_label("A title").fill("<i>Office</i> cup")
    page.get_by_text("Guest list", exact=True).click()
    press(page, "Bob")
    expect(page.locator(".outcome")).to_contain_text("It rests from 22:00 to 08:00, Asia/Tokyo time")
    expect(page.get_by_text("2 guests: Ann and Bob.")).to_be_visible()
    survey(page, "tanks-form-slow")
    press(page, "Open the game")
    expect(page.get_by_role("heading", name="<i>Office</i> cup")).to_be_visible()
    expect(page.get_by_label("The seats")).to_contain_text("2 guests: Ann and Bob.")
    tanks.Tanks(bob, 1).join()
    expect(page.locator(".piece")).to_have_count(2)
    expect(page.locator(".message")).to_contain_text(re.compile("The game sleeps at .*10:00"))
    tab(page, "More")
    page.get_by_label("For how long").select_option(label="1 day")
    confirm(page, "Ask for a pause")
    tanks.Tanks(bob, 1).act(tanks.Pause(eventually(lambda: hosted.get("tanks/1")["pause_asked_until"])))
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
        "<i>Office</i> cup, game 12 of 2 alive, pausedYou have 3 hearts"
    )
    expect(other.locator(".yours")).to_contain_text("1 unread message")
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
        expect(story(page)).to_contain_text("bob added 7 chips")
        expect(page.locator(".stake")).to_be_visible()
