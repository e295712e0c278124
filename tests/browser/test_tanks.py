import json
import re
from contextlib import suppress
from functools import partial

import pytest
from playwright.sync_api import expect

import parlour
from parlour.games.tanks import Donate, OfferPact, Resign, Settings, Tanks
from parlour.games.tanks.secret import prover
from tests.support.arcades import eventually
from tests.support.pages import (
    PROVING,
    account_of,
    button,
    confirm,
    key_of,
    press,
    receipts_lost,
    seat,
    select,
    story,
    tab,
    toasts,
    until_the_board_is_still,
)


def stats(page, address):
    return expect(page.locator(f"[data-tank='{address}'] .stats"))


def test_a_quick_game_against_bots_with_a_death_a_vote_and_a_revival(hosted_with_bots, visit, look):
    hosted = hosted_with_bots
    ann = visit(f"{hosted.url}/tanks/new", "Ann")
    expect(ann.get_by_label("Secret action points")).to_be_checked()
    ann.get_by_label("Version 2").check()
    ann.get_by_label("How many players?").fill("4")
    ann.get_by_text("Play the original, Tact").click()
    ann.get_by_text("Every setting").click()
    for label, wrong, explanation, right in [
        ("Size", "1", "no room for 4 tanks", "3"),
        ("Epoch", "0", "Epoch must be from 1", "600"),
        ("Prizes", "50, 30, 10", "sum to 100, not 90", "70, 30"),
    ]:
        ann.get_by_label(label, exact=True).fill(wrong)
        expect(ann.locator(".problem")).to_contain_text(explanation)
        ann.get_by_label(label, exact=True).fill(right)
    for label, value in {"Hearts": "90", "Points": "20", "Range": "6", "Loot": "100"}.items():
        ann.get_by_label(label, exact=True).fill(value)
    look(ann, "tanks-new")
    press(ann, "Open the game")
    expect(ann.get_by_text("1 of 4 seats are taken")).to_be_visible()
    bob = visit(f"{hosted.url}/tanks/1", "Bob", phone=True)
    press(bob, "Take a seat")
    look(bob, "tanks-lobby-phone")
    press(ann, "Fill with bots")
    expect(ann.locator(".piece")).to_have_count(4)
    ann_game, bob_game = (Tanks(account_of(hosted, page), 1) for page in (ann, bob))
    expect(story(ann)).to_contain_text(re.compile("bot (shot|moved|offered|upgraded)"))

    ann.locator(".reach").first.click(force=True)
    expect(ann.locator(".controls")).to_contain_text("could hit you there")
    look(ann, "tanks-wide")
    press(ann, "Move here")
    expect(story(ann)).to_contain_text("Ann moved 1 step")

    def give_all_hearts():
        with suppress(parlour.Refusal):  # A bot may shoot first.
            ann_game.give(bob_game.player, hearts=ann_game.room().tanks[ann_game.player].hearts)
        return not ann_game.room().tanks[ann_game.player].hearts

    bots = [player for player in ann_game.room().seats if player not in (ann_game.player, bob_game.player)]
    eventually(give_all_hearts)
    stats(ann, ann_game.player).to_have_text("dead")
    select(ann, bots[0])
    press(ann, "Vote to curse")
    expect(bob.locator(".jury")).to_contain_text("will miss the next point")
    select(bob, ann_game.player)
    bob.get_by_label("How many").fill("9")
    look(bob, "tanks-phone")
    press(bob, "Revive ♥9")
    expect(story(ann)).to_contain_text("Bob revived Ann with 9 hearts")

    ann.goto("about:blank")
    bob_game.act(Donate(5))
    hosted.skip(600 * ann_game.room().settings.max_epochs)
    ann.go_back()
    expect(ann.locator(".away")).to_contain_text("Time is up")
    expect(bob.locator(".podium [data-place='1']", has_text="Bob")).to_be_visible()
    look(bob, "tanks-podium-phone")
    expect(story(bob)).to_contain_text("Bob claimed")
    eventually(lambda: not any(hosted.get("tanks/1")["owed"][bot] for bot in bots))


def test_a_guest_joins_from_the_link_and_a_stranger_cannot(hosted, visit):
    guest, stranger = visit(hosted.url, "Guest"), visit(hosted.url, "Stranger")
    host = visit(f"{hosted.url}/tanks/new", "Host")
    host.get_by_text("Guest list", exact=True).click()
    host.get_by_label("Only these players may join").fill("Name,Wallet\nAnn,0x123")
    expect(host.locator(".problem")).to_contain_text("Line 2")
    rows = [f"x;{account_of(hosted, page).player.lower()}" for page in (host, guest)] + ["y;0x" + "1" * 40]
    file = {
        "name": "guests.csv",
        "mimeType": "text/csv",
        "buffer": "\r\n".join(["Name;Wallet", *rows]).encode("utf-16"),
    }
    host.get_by_label("A guest list file").set_input_files(file)
    expect(host.locator(".problem")).to_contain_text("The list has 3 guests for 6 seats")
    host.get_by_label("How many players?").fill("3")
    expect(host.locator(".outcome")).to_contain_text("3 guests may join")
    press(host, "Open the game")
    expect(host.get_by_text("1 of 3 seats")).to_be_visible()
    stranger.goto(host.url)
    expect(stranger.locator(".message")).to_contain_text("your address is not on it")
    expect(button(stranger, "Take a seat")).to_be_disabled()
    guest.goto(host.url)
    press(guest, "Take a seat")
    expect(guest.get_by_text("2 of 3 seats")).to_be_visible()


def test_a_tank_selected_while_a_move_lands_stays_selected(hosted, visit):
    _, (ann, _), (_, b) = seat(hosted, visit, [("Ann", False), ("Bob", False)])
    with receipts_lost(ann):
        ann.locator(".reach").first.click(force=True)
        press(ann, "Move here")
        expect(story(ann)).to_contain_text("Ann moved")
        select(ann, b)
        expect(ann.locator(".trouble")).to_contain_text("Your move may have gone through")
    expect(ann.locator(".trouble")).to_be_hidden()
    expect(ann.locator(".controls")).to_contain_text("Bob: 3 hearts")


@pytest.mark.thorough
def test_three_people_whisper_and_make_a_pact_which_one_betrays_for_a_bounty(hosted, visit, look):
    game, (ann, bob, cy), (a, b, _) = seat(hosted, visit, [("Ann", False), ("Bob", True), ("Cy", False)])

    def whisper(page, to, text):
        tab(page, "Talk")
        page.get_by_label("With whom").select_option(label=to)
        page.get_by_label("Your message").fill(text)
        press(page, "Send")
        expect(page.locator(".messages")).to_contain_text(text)

    whisper(ann, "Bob", "<img src=x> friends? 🤝")
    tab(bob, "Talk 1 new")
    press(bob, "1 unread: Ann")
    expect(bob.locator(".messages")).to_contain_text("<img src=x> friends? 🤝")
    whisper(cy, "Ann", "500 for Bob")
    python_bob = Tanks(account_of(hosted, bob), game.id)
    assert python_bob.messages() == [(a, b, "<img src=x> friends? 🤝")]
    python_bob.say("always", to=a)

    select(ann, b)
    press(ann, "Treaty…")
    ann.get_by_label("Bonded pact").check()
    expect(ann.locator("dialog .outcome")).to_contain_text("Ann and Bob each put up 50 chips")
    look(ann, "treaty-wide")
    press(ann, "Make the offer")
    tab(bob, "Treaties 1 new")
    confirm(bob, "Accept… for 50 chips")
    select(cy, b)
    press(cy, "Treaty…")
    cy.get_by_label("Bounty", exact=True).check()
    cy.get_by_label("Chips", exact=True).fill("500")
    expect(cy.locator("dialog .outcome")).to_contain_text("500 chips")
    press(cy, "Post the bounty")
    expect(ann.locator(".tie")).to_have_count(1)
    expect(ann.locator(".tie-label")).to_have_text("bond 50")
    expect(ann.locator(".bounty:not(.effect)")).to_be_visible()
    look(bob, "treaties-phone")
    expect(ann.locator(".controls")).to_contain_text("A shot forfeits your bond of 50")
    ann.get_by_label("How many").fill("3")
    confirm(ann, "Shoot dead")
    expect(toasts(bob)).to_contain_text("Collected 100 chips from game 1, for both bonds of a broken pact")
    Tanks(account_of(hosted, cy), game.id).act(Resign())
    expect(toasts(ann)).to_contain_text("Collected 500 chips from game 1, for the bounty on a kill")

    again = visit(f"{hosted.url}/{game.topic}#key={key_of(ann)[2:]}")
    tab(again, "Talk")
    again.get_by_label("With whom").select_option(label="Bob")
    expect(again.locator(".messages li > bdi")).to_have_text(["<img src=x> friends? 🤝", "always"])
    press(again, "Mute")
    expect(again.locator(".messages li")).to_have_count(1)
    tab(ann, "Talk")
    expect(button(ann, "Unmute")).to_be_visible()
    expect(button(again, "unread: Cy")).to_be_visible()
    press(ann, "1 unread: Cy")
    expect(button(again, "unread: Cy")).to_be_hidden()


def test_points_pass_in_secret_and_pay_for_a_kill(hosted, visit, look):
    people = [("Ann", False), ("Bob", False), ("Cy", False), ("Di", True)]
    hosted.skip(100)  # The beacon's round is a public count of seconds, which must not equal the gift.
    game, (ann, bob, cy, di), (_, b, c, _) = seat(hosted, visit, people, secret=True, points=37, hearts=50)
    spectator, sent = visit(f"{hosted.url}/{game.topic}"), []
    ann.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    select(ann, b)
    ann.get_by_label("How many").fill("23")
    press(ann, "Give ◆23")
    expect(toasts(bob)).to_contain_text("Ann gave you 23 points, in secret.", timeout=PROVING)
    stats(bob, b).to_have_text("♥50 ◆60")
    stats(spectator, b).to_have_text("♥50 ◆37+")
    expect(story(spectator)).to_contain_text("Ann may have passed points to Bob, Cy or Di")
    assert "23" not in story(spectator).inner_text() + "".join(
        spectator.locator(".stats").all_text_contents()
    )

    account = account_of(hosted, ann)
    seed = account.key.seed(hosted.arcade.deployment.id)
    stored = b"".join(path.read_bytes() for path in hosted.data.glob("*.*"))
    journal = hosted.node.journal
    on_chain = [raw.hex() for _, raws in journal.blocks_after(0) for raw in raws if len(raw) < 5000]
    public = [*sent, *on_chain, *map(json.dumps, journal.logs(0, 999, [], 999))]
    for secret in (seed, prover.secret_from(account.secret(prover.purpose_of_the_key(game.id))).to_bytes(32)):
        assert secret.hex() not in "".join(public)
        assert secret not in stored
    assert [each for each in public if (37).to_bytes(32).hex() in each], "the deposit is public"
    assert [each for each in public if (23).to_bytes(32).hex() in each] == []
    assert not [request for request in sent if "preview" in request or "give" in request]

    press(cy, "Bluff")
    stats(spectator, c).to_have_text("♥50 ◆0+")
    select(bob, c)
    bob.get_by_label("How many").fill("50")
    press(bob, "Shoot dead")
    expect(story(spectator)).to_contain_text("Cy surrendered their sealed points to Bob")
    look(di, "secret-phone")
    again = visit(f"{hosted.url}/{game.topic}#key={key_of(bob)[2:]}")
    stats(again, b).to_have_text("♥50 ◆47")
    assert Tanks(account_of(hosted, bob), game.id).view()["tanks"][b]["points"] == 47


@pytest.mark.thorough
def test_the_board_pans_and_zooms_with_200_tanks(hosted, visit, look):
    page = visit(hosted.url, "Ann", phone=True)
    game = Tanks.create(account_of(hosted, page), Settings("hex", seats=200, points=5))
    game.join()
    for _ in range(199):
        Tanks(hosted.insider(), game.id).join()
    page.goto(page.url + game.topic)
    expect(page.locator(".piece")).to_have_count(200)
    look(page, "tanks-200-phone")
    board, touch = page.get_by_role("application"), page.context.new_cdp_session(page)

    def view_box():
        return [float(number) for number in board.get_attribute("viewBox").split()]

    def gesture(*fingers):
        top = board.bounding_box()["y"] + 150
        for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": x + part * dx, "y": top, "id": n} for n, (x, dx) in enumerate(fingers)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    press(page, "All of the board")
    until_the_board_is_still(page)
    whole = view_box()
    gesture((150, -100), (190, 100))
    eventually(lambda: view_box()[2] < whole[2] / 2)
    until_the_board_is_still(page)
    before = view_box()
    gesture((100, 80))
    eventually(lambda: view_box()[0] < before[0])
    assert view_box()[2] == pytest.approx(before[2])


def test_a_player_who_is_not_looking_is_notified(hosted, visit):
    bob = Tanks.create(hosted.player("Bob"), Settings(seats=2, size=2, points=5))
    bob.join()
    page = visit(
        f"{hosted.url}/tanks/1".replace("127.0.0.1", "localhost"), "Ann", permissions=["notifications"]
    )
    press(page, "Take a seat")
    expect(page.locator(".piece")).to_have_count(2)
    page.evaluate("""() => {
        document.hasFocus = () => false;
        window.shown = [];
        window.Notification = class extends Notification {
            constructor(...args) { super(...args); shown.push(this.body); }
        };
    }""")
    ann = account_of(hosted, page).player
    bob.shoot(ann)
    bob.say("sorry", to=ann)
    eventually(lambda: page.evaluate("() => shown") == ["Bob shot Ann", "Bob wrote to you"])


def test_a_treaty_s_label_leaves_the_cell_between_two_tanks_readable(hosted, visit, look):
    game, pages, (a, b) = seat(hosted, visit, [("Ann", False), ("Bob", True)])
    ann, board = pages[0], game.room().board
    clients = {
        player: Tanks(account_of(hosted, page), game.id) for player, page in zip((a, b), pages, strict=True)
    }
    cells = {player: tank.at for player, tank in game.room().tanks.items()}
    for goal in ((0, 1), (2, 1)):
        away = partial(board.distance, goal)
        _, player = min((away(cell), player) for player, cell in cells.items())
        cell = cells.pop(player)
        while cell != goal:
            clients[player].move(cell := min(board.neighbours(cell), key=away))
    clients[a].act(OfferPact(b, until=5))
    clients[b].act(OfferPact(a, until=5, bond=10))
    expect(ann.locator(".tie-label")).to_have_text(["pact?", "pact?"])
    first, second = (label.bounding_box() for label in ann.locator(".tie-label").all())
    assert second["y"] - first["y"] > 0.6 * first["height"]
    look(ann, "treaty-label")
    label, number = (
        ann.locator(part).first.bounding_box() for part in (".tie-label", ".reach[data-cell='1,1'] text")
    )
    assert label["x"] + label["width"] < number["x"] or number["x"] + number["width"] < label["x"]
