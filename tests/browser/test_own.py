"""What belongs to a player follows them, reaches them on any screen, and never reaches the next player."""

import json

from playwright.sync_api import expect

from parlour.games import pots, tanks, tictactoe
from tests.support.arcades import eventually
from tests.support.matches import X_WINS
from tests.support.pages import account_of, button, confirm, jar, key_of, press, seat, tab, toasts
from tests.support.screens import survey


def link_of(hosted, page, path=""):
    return f"{hosted.url}/{path}#key={key_of(page)[2:]}"


def test_drafts_and_mutes_follow_a_player_and_leave_with_them(hosted, visit):
    match = tictactoe.TicTacToe.create(hosted.player("Bob"), tictactoe.Settings(bid_time=900))
    players = [tictactoe.TicTacToe(hosted.player(name), match.id) for name in ("Xena", "Otto")]
    for player in players:
        player.join()
    for turn, place in enumerate(X_WINS):
        players[turn % 2].play(*place)
    match.say("hello")
    ann = visit(f"{hosted.url}/{match.topic}", "Ann", phone=True)
    press(ann, "Design level 2")
    press(ann, "Suggest")
    expect(ann.locator(".editor :is(.cell.star, .cell.bomb)")).to_have_count(3)
    press(ann, "Clear")
    press(ann, "Undo")
    tab(ann, "Talk")
    ann.get_by_label("Your message").fill("half a thou")
    ann.locator(".writer").click()
    press(ann, "Mute")
    expect(button(ann, "Unmute")).to_be_visible()

    borrowed = visit(hosted.url, "Cy", phone=True)
    borrowed.goto(borrowed.url + link_of(hosted, ann, match.topic).removeprefix(hosted.url + "/"))
    expect(toasts(borrowed)).to_contain_text("You are now playing as Ann. To go back to Cy")
    press(borrowed, "Design level 2")
    expect(borrowed.locator(".editor :is(.cell.star, .cell.bomb)")).to_have_count(3)
    tab(borrowed, "Talk")
    expect(borrowed.get_by_label("Your message")).to_have_value("half a thou")
    expect(borrowed.locator(".messages li")).to_have_count(0)

    url, anns = borrowed.url, account_of(hosted, ann).player
    press(borrowed, "10,000 chips")
    with borrowed.expect_navigation():
        confirm(borrowed, "Sign out")
    expect(button(borrowed, "Cy")).to_be_visible()
    kept = borrowed.evaluate("() => JSON.stringify(localStorage)")
    for trace in (key_of(ann), anns, "half a thou"):
        assert trace not in kept
    borrowed.goto(url)
    tab(borrowed, "Talk")
    expect(borrowed.locator(".messages li")).to_have_count(1)
    expect(borrowed.get_by_label("Your message")).to_have_value("")


def test_what_release_0_2_kept_in_the_browser_goes_to_its_player(hosted, visit):
    bob = pots.Pots(hosted.player("Bob"), 1)
    bob.say("hello")
    page = visit(f"{hosted.url}/pots/1", "Ann")
    kept = {"muted": [bob.player], "hints": False}
    for name, value in kept.items():
        stored = [f"parlour/1/{hosted.arcade.deployment.id}/{name}", json.dumps(value)]
        page.evaluate("([name, value]) => localStorage.setItem(name, value)", stored)
    page.reload()
    eventually(lambda: hosted.get("records", topic="arcade", kind="preferences"))
    other = visit(link_of(hosted, page, "pots/1"))
    tab(other, "Talk")
    expect(other.get_by_role("option", name="Bob (muted)")).to_be_attached()
    expect(other.locator(".hint")).to_be_hidden()


def test_a_player_is_told_on_any_screen_and_on_a_new_device_and_only_once(hosted, visit):
    game, (ann, bob), (a, _) = seat(hosted, visit, [("Ann", True), ("Bob", False)], hearts=9, points=9)
    shooter = tanks.Tanks(account_of(hosted, bob), game.id)
    bob.close()
    tab(ann, "Talk")
    shooter.shoot(a)
    expect(toasts(ann)).to_contain_text("Bob shot Ann.")
    expect(button(ann, "Play 1 new")).to_be_visible()
    ann.get_by_role("link", name="Parlour").click()
    ann.get_by_role("link", name="Table 1").click()
    expect(jar(ann, 1)).to_be_visible()
    shooter.shoot(a)
    expect(toasts(ann)).to_contain_text("Tank Trust Tactics, game 1: Bob shot Ann.")
    link = link_of(hosted, ann)
    ann.close()
    for _ in range(5):
        shooter.shoot(a)
    shooter.act(tanks.PostBounty(a, 9, 50))
    shooter.act(tanks.OfferPact(a, 9))
    shooter.act(tanks.Withdraw(2))

    phone = visit(link, phone=True)
    expect(phone.locator(".yours")).to_contain_text("New: Bob pays 50 chips to whoever next shoots Ann dead")
    survey(phone, "home-with-news")
    phone.locator(".yours").get_by_role("link", name="game 1").click()
    expect(phone.locator(".away")).to_contain_text("Bob shot Ann ×6")
    expect(phone.locator(".away")).not_to_contain_text("offered pact")
    press(phone, "Got it")
    phone.get_by_role("link", name="Parlour").click()
    expect(phone.locator(".yours")).to_contain_text("You have 2 hearts")
    expect(phone.locator(".yours")).not_to_contain_text("New:")


def test_each_change_of_a_purse_has_its_line_whichever_device_made_it(hosted, visit):
    page = visit(hosted.url, "Ann", phone=True)
    table = pots.Pots.create(account_of(hosted, page), pots.Settings(duration=60, extend=0))
    table.allocate(5, 200)
    expect(page.locator(".purse")).to_have_text("9,300 chips")
    expect(page.locator(".yours")).to_contain_text("You have paid 200 chips, and would now win 490")
    hosted.skip(60)
    expect(page.locator(".purse")).to_have_text("9,790 chips")
    press(page, "9,790 chips")
    page.get_by_text("Where your chips went").click()
    expect(page.locator(".payments .change")).to_have_text(["+490", "−200", "−500", "+10,000"])
    survey(page, "payments")
