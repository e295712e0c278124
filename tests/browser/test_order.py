"""The league, and the host's desk."""

from playwright.sync_api import expect

from parlour.games import pots, tanks
from tests.support.arcades import Hosted, eventually
from tests.support.pages import account_of, button, confirm, press, seat, select, tab, toasts
from tests.support.screens import survey


def test_a_host_deals_with_a_troll_who_still_collects(tmp_path, visit):
    with Hosted(tmp_path, bots=False) as hosted:
        troll = pots.Pots.create(hosted.player("<u>Troll</u>"), pots.Settings(duration=600, extend=0))
        troll.allocate(5, 100)
        page = visit(f"{hosted.url}/{troll.topic}", "Ann")
        tab(page, "Talk")
        troll.say("you all stink")
        expect(page.locator(".messages")).to_contain_text("you all stink")
        expect(visit(f"{hosted.url}/host#wrong").get_by_text("The desk opens by the link")).to_be_visible()

        desk = visit(f"{hosted.url}/host#{hosted.arcade.desk_secret}", phone=True)
        expect(desk.get_by_label("Public messages")).to_contain_text("<u>Troll</u> you all stink")
        assert desk.url.endswith("/host")
        survey(desk, "desk")
        desk.get_by_label("Find a member").fill("troll")
        press(desk, "Manage <u>Troll</u>")
        press(desk, "Hide their messages")
        confirm(desk, "Ban")
        expect(button(desk, "Unban")).to_be_visible()
        survey(desk, "desk-member")
        desk.keyboard.press("Escape")
        desk.get_by_label("A notice for every page").fill("<b>Be kind</b>")
        press(desk, "Post")
        expect(page.locator(".messages li")).to_have_count(0)
        expect(page.locator(".hosts-notice")).to_contain_text("The host: <b>Be kind</b>")
        hosted.skip(600)
        eventually(lambda: troll.room().round == 2)

    with Hosted(tmp_path, bots=False) as hosted:
        page = visit(f"{hosted.url}/{troll.topic}#key={troll.account.key.secret.hex()}")
        expect(toasts(page)).to_contain_text("Collected 392 chips")
        tab(page, "Talk")
        page.get_by_label("Your message").fill("still here")
        press(page, "Send")
        expect(toasts(page)).to_contain_text("The host has stopped you from writing")
        expect(page.locator(".messages li")).to_have_count(0)


def test_a_player_is_told_of_a_rename_which_the_log_can_undo(hosted, visit):
    troll = visit(hosted.url, "Troll", phone=True)
    desk = visit(f"{hosted.url}/host")
    expect(desk.get_by_text("The desk opens by the link")).to_be_visible()
    desk.evaluate(f"location.hash = '{hosted.arcade.desk_secret}'")
    desk.get_by_label("Find a member").fill("troll")
    press(desk, "Manage Troll")
    desk.get_by_label("Another name").fill("Guest 7")
    press(desk, "Rename")
    expect(desk.get_by_role("dialog")).to_contain_text("Guest 7")
    expect(troll.locator(".hosts-notice")).to_contain_text("The host has renamed you Guest 7.")
    survey(troll, "renamed")
    desk.keyboard.press("Escape")
    expect(desk.get_by_label("The log")).to_contain_text("Renamed Troll to Guest 7")
    confirm(desk, "Undo")
    expect(button(troll, "Troll")).to_be_visible()
    survey(desk, "desk-log")


def test_a_name_leads_to_a_record_which_stands_beside_an_offer(hosted, visit):
    game, (ann, bob), (_, b) = seat(hosted, visit, [("W" * 32, True), ("Bob", True)], entry_fee=50)
    traitor, victim = (tanks.Tanks(account_of(hosted, page), game.id) for page in (ann, bob))
    traitor.act(tanks.OfferPact(b, until=5, bond=1))
    victim.act(tanks.Accept(1))
    select(ann, b)
    press(ann, "Treaty…")
    ann.get_by_label("Your word").check()
    survey(ann, "promise")
    press(ann, "Say it to everyone")
    expect(toasts(ann)).to_contain_text("You have given your word")
    traitor.act(tanks.Shoot(b, forfeit=1))
    traitor.act(tanks.OfferPact(b, until=5))
    tab(bob, "Treaties")
    expect(bob.locator(".trust")).to_contain_text("pacts broken 1 and promises broken 1")
    traitor.shoot(b, 2)
    bob.locator(".podium .name").first.click()
    expect(bob.locator(".deeds")).to_contain_text("pacts broken1")
    expect(bob.locator(".chart")).to_be_visible()
    survey(bob, "player")
    bob.get_by_role("link", name="Tank Trust Tactics", exact=True).click()
    expect(bob.locator(".standings tbody tr")).to_contain_text(["1. WWW", "2. Bob"])
    survey(bob, "standings")
