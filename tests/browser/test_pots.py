from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from parlour.games.pots import Pots
from tests.support.arcades import Launched, run
from tests.support.pages import (
    jar,
    press,
    receipts_lost,
    story,
    tab,
    toasts,
)


def totals(page):
    return expect(page.locator(".total"))


def bid(page, pot, end="Min"):
    page.get_by_role("button", name=end).click()
    jar(page, pot).click()
    expect(page.locator(".forecast")).to_contain_text("If the round ended after this")
    page.get_by_role("button", name="Bid ").click()
    expect(page.locator(f"[data-pot='{pot}'] .stake")).to_be_visible()
    # The stream can show a stake before the page has its receipt.
    expect(page.get_by_role("button", name="Pick a pot")).to_be_visible()


def test_two_people_bid_reallocate_and_claim(hosted, visit, look):
    ann = visit(hosted.url, "Ann")
    assert not ann.evaluate("() => isSecureContext")
    ann.get_by_role("link", name="New table").click()
    ann.get_by_text("Every setting").click()
    ann.get_by_label("Winning fee").fill("11")
    expect(ann.get_by_text("Winning fee must be from 0 to 10, not 11.")).to_be_visible()
    look(ann, "pots-new")
    ann.get_by_label("Winning fee").fill("")
    ann.get_by_role("button", name="Open the table for 500 chips").click()
    totals(ann).to_have_text(["100"] * 5)
    expect(ann.locator(".time-left")).to_contain_text("Starts in")
    expect(ann.get_by_role("button", name="Invite")).to_be_visible()
    ann.get_by_role("button", name="Start now").click()
    expect(ann.get_by_role("button", name="Pick a pot")).to_be_visible()

    hosted.skip(3600)
    bob = visit(f"{hosted.url}/pots/2", "<b>Bob</b>", phone=True)
    expect(bob.get_by_text("A bid starts the clock")).to_be_visible()
    bid(bob, 1)
    totals(ann).to_have_text(["200", "100", "100", "100", "100"])
    expect(story(ann)).to_contain_text("<b>Bob</b> staked 100 on Lowest")
    bid(ann, 3, "Max")
    totals(bob).to_have_text(["200", "100", "340", "100", "100"])

    bob.locator(".stake").tap()
    expect(jar(bob, 4)).to_contain_text("Fee 5")
    jar(bob, 4).tap()
    expect(jar(bob, 4)).to_contain_text("Wins")
    look(bob, "pots-phone")
    bob.get_by_role("button", name="Move to Odd for a fee of 5 chips").tap()
    totals(ann).to_have_text(["100", "100", "340", "195", "100"])

    hosted.skip(hosted.get("pots/2")["ends_in"] - 12)
    ann.locator(".stake").drag_to(jar(ann, 5))
    press(ann, "Move to Highest")
    expect(bob.locator(".added")).to_contain_text("second")
    totals(bob).to_have_text(["100", "100", "100", "195", "328"])

    press(bob, "Save your rejoin link")
    link = bob.get_by_role("textbox", name="Your rejoin link").input_value()
    look(bob, "rejoin-phone")
    bob.close()
    hosted.skip(15)
    expect(toasts(ann)).to_contain_text("Collected 414 chips from table 2, for your winnings in round 2")
    expect(ann.locator(".cover")).to_contain_text("You are 174 chips up. You paid 240 and won 414")
    look(ann, "pots-wide")
    expect(ann.locator(".purse")).to_have_text("9,674 chips")

    bob = visit(link, phone=True, color_scheme="dark")
    expect(bob.locator(".purse")).to_have_text("10,145 chips")
    assert "key" not in bob.url
    look(bob, "lobby-phone")
    expect(story(ann)).to_contain_text("claimed 245 chips")


def test_a_newcomer_plays_against_the_house(hosted_with_bots, visit, look):
    page = visit(hosted_with_bots.url)
    look(page, "lobby-wide")
    page.get_by_role("link", name="Table 1").click()
    page.get_by_label("Pick a name").click()
    page.keyboard.type("The House\n")
    expect(page.get_by_text("The House is kept back")).to_be_visible()
    page.get_by_label("Pick a name").fill("Cy")
    page.keyboard.press("Enter")
    expect(page.locator(".purse")).to_have_text("10,000 chips")
    bid(page, 5)
    expect(story(page)).to_contain_text("Rexbot staked")
    page.get_by_role("button", name="Rules").click()
    look(page, "pots-rules")
    hosted_with_bots.skip(60)
    expect(page.locator(".cover")).to_contain_text("Cy")


def test_thirty_newcomers_from_one_address_all_get_to_bid(hosted, visit):
    def arrive(number):
        Pots(hosted.player(f"pupil {number}"), 1).allocate(number % 5 + 1, 100)

    teacher = visit(f"{hosted.url}/pots/1", "Teacher")
    hosted.skip(3600)
    with ThreadPoolExecutor(30) as pool:
        list(pool.map(arrive, range(30)))
    totals(teacher).to_have_text(["700"] * 5)
    bid(teacher, 2)


@pytest.mark.thorough
def test_an_open_page_catches_up_after_a_kill_and_forgets_a_replaced_chain(tmp_path, visit):
    with Launched(tmp_path / "data", "--no-bots") as first:
        table = Pots.create(first.player("bob"))
        page = visit(f"{first.url}/pots/2", "Ann")
        bid(page, 1)
        first.kill()
        expect(page.get_by_text("Connection lost")).to_be_visible()
        jar(page, 2).click()
        expect(page.locator(".forecast")).to_contain_text("cannot be reached")
    with Launched(tmp_path / "data", "--no-bots", port=first.port):
        table.allocate(5, 120)
        expect(page.locator(".feed li")).to_have_count(3)
        expect(page.locator(".forecast")).to_contain_text("If the round ended after this")
        bid(page, 3)
        totals(page).to_have_text(["200", "100", "244", "100", "220"])
    with Launched(tmp_path / "other", "--no-bots", port=first.port):
        expect(page.get_by_text("There is no table 2")).to_be_visible()
        page.get_by_role("link", name="Go to the lobby").click()
        expect(page.get_by_label("Pick a name to play")).to_be_visible()


def test_a_bid_cut_off_before_its_receipt_is_made_once_and_keeps_the_next_pick(hosted, visit):
    table = Pots.create(hosted.player("bob"))
    page = visit(f"{hosted.url}/{table.topic}", "Ann")
    bid(page, 1)
    with receipts_lost(page):
        jar(page, 2).click()
        page.get_by_role("button", name="Bid ").click()
        expect(page.locator("[data-pot='2'] .stake")).to_be_visible()
        jar(page, 3).click()
        expect(page.get_by_role("button", name="Sending…", exact=True)).to_be_disabled()
    expect(page.get_by_role("button", name="chips on Median")).to_be_enabled()
    expect(page.locator(".feed li")).to_have_count(3)


def test_a_replay_has_a_scrubber_and_a_link_to_each_moment(hosted, visit, look):
    table = Pots.create(hosted.player("ann"))
    table.allocate(1, 100)
    table.reallocate(1, 5)
    page = visit(f"{hosted.url}/pots/2")
    page.get_by_role("button", name="Watch the replay").click()
    totals(page).to_have_text(["100"] * 5)
    jar(page, 3).click()
    page.get_by_role("slider").fill("2")
    press(page, "Previous move")
    totals(page).to_have_text(["200", "100", "100", "100", "100"])
    table.allocate(2, 200)
    linked = visit(page.url, phone=True)
    expect(linked.get_by_text("Move 1 of 3")).to_be_visible()
    totals(linked).to_have_text(["200", "100", "100", "100", "100"])
    look(linked, "replay-phone")
    linked.get_by_role("button", name="Back to now").click()
    totals(linked).to_have_text(["100", "300", "100", "100", "195"])


def test_an_invite_code_admits_only_those_with_the_link(tmp_path, visit):
    with Launched(tmp_path, "--invite", "plum-tuesday") as arcade:
        expect(visit(f"{arcade.url}/pots/1?invite=wrong").get_by_text("by invitation")).to_be_visible()
        assert "by invitation" in run("pots", "show", 1, url=arcade.url).stderr
        assert httpx.post(f"{arcade.url}/rpc", json={"method": "eth_getLogs"}).status_code == 403
        link = run("account", "link", "--as", "ann", url=f"{arcade.url}/?invite=plum-tuesday").stdout.strip()
        page = visit(link)
        expect(page.locator(".purse")).to_have_text("10,000 chips")
        page.get_by_role("link", name="Table 1").click()
        tab(page, "More")
        assert (
            page.get_by_role("textbox", name="The link to this game")
            .input_value()
            .endswith("/pots/1?invite=plum-tuesday")
        )
