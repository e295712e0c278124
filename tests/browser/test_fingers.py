"""No control changes under a finger, and what is typed stays as it was typed."""

from playwright.sync_api import expect

from parlour.games import pots, tanks, tictactoe
from tests.support.matches import LAYOUT, X_WINS
from tests.support.pages import account_of, button, jar, middle, press, seat, select, story, tab


def drum(page, spot, taps=8):
    for _ in range(taps):
        page.touchscreen.tap(*spot)
        page.wait_for_timeout(150)  # The pace of an eager thumb.


def test_tapping_on_after_a_kill_does_nothing_more(hosted, visit):
    game, (ann, _, cy), (_, b, c) = seat(
        hosted, visit, [("Ann", True), ("Bob", False), ("Cy", False)], hearts=1, size=4, range=3
    )
    select(ann, b)
    ann.get_by_label("How many").fill("3")
    ann.keyboard.press("Backspace")
    ann.keyboard.type("1.5")
    expect(ann.locator(".message")).to_have_text('How many: "1.5" is not a whole number.')
    expect(button(ann, "Shoot")).to_be_disabled()
    ann.get_by_label("How many").fill("1")
    expect(button(ann, "Shoot dead")).to_be_enabled()
    expect(ann.locator(".controls")).not_to_contain_text("last heart")
    drum(ann, middle(button(ann, "Shoot dead")))
    expect(story(ann)).to_contain_text("Ann took 6 points from Bob as loot")
    assert [tank.hearts for tank in game.room().tanks.values()] == [1, 0, 1]
    press(ann, "Revive ♥1")
    expect(ann.get_by_role("dialog")).to_contain_text("Give your last heart?")
    press(ann, "No, go back")

    select(ann, c)
    press(ann, "Treaty…")
    ann.get_by_label("For how many more epochs").fill("0")
    battle = game.room()
    free = battle.board.routes(battle.tanks[c].at, {tank.at for tank in battle.tanks.values()}, 1)
    tanks.Tanks(account_of(hosted, cy), game.id).move(next(iter(free)))
    expect(story(ann)).to_contain_text("Cy moved")
    expect(ann.get_by_role("dialog")).to_contain_text("To the end of this epoch")
    ann.keyboard.press("Escape")
    expect(ann.locator(".message")).to_contain_text("Cy: 1 heart")


def test_tapping_on_does_nothing_in_the_question_that_the_first_tap_opened(hosted, visit):
    game, (ann, bob), (a, _) = seat(hosted, visit, [("Ann", True), ("Bob", False)])
    tanks.Tanks(account_of(hosted, bob), game.id).act(tanks.OfferPact(a, until=5))
    tab(ann, "Treaties")
    expect(button(ann, "Accept")).to_be_enabled()
    spot = middle(button(ann, "Accept"))
    # Wherever the dialog falls on this screen, a name in it lies under the finger.
    ann.evaluate("() => document.styleSheets[0].insertRule('dialog a { position: fixed; inset: 0 }')")
    for _ in range(3):
        ann.touchscreen.tap(*spot)
    expect(ann.get_by_role("dialog")).to_contain_text("Accept this pact?")


def test_a_pick_at_a_table_does_not_outlive_its_round(hosted, visit):
    table = pots.Pots.create(hosted.player("bob"), pots.Settings(funds=5000, duration=60, extend=0))
    page = visit(f"{hosted.url}/{table.topic}", "Ann", phone=True)
    jar(page, 1).tap()
    page.get_by_label("Chips to bid").fill("10.5")
    expect(page.locator(".forecast")).to_contain_text('"10.5" is not a whole number')
    page.get_by_label("Chips to bid").fill("1,500")
    press(page, "Bid 1,500 chips on Lowest")
    page.locator(".stake").tap()
    jar(page, 3).tap()
    spot = middle(button(page, "Move to Median"))
    hosted.skip(60)
    expect(page.locator(".cover")).to_contain_text("You are 1,500 chips down")
    drum(page, spot, 4)
    expect(button(page, "Pick a pot")).to_be_disabled()
    expect(page.get_by_label("Chips to bid")).to_have_value(str(table.room().min_bid))
    assert not table.room().seats


def test_a_second_tap_does_not_press_a_covered_cell(hosted, visit):
    rival = tictactoe.TicTacToe.create(hosted.player("bob"), tictactoe.Settings(fair_play=False))
    page = visit(f"{hosted.url}/{rival.topic}", "Ann", phone=True)
    ann = tictactoe.TicTacToe(account_of(hosted, page), rival.id)
    for client in (ann, rival):
        client.join()
    for turn, place in enumerate(X_WINS):
        (ann, rival)[turn % 2].play(*place)
    tictactoe.TicTacToe(hosted.player("cy"), rival.id).propose(LAYOUT)
    hosted.skip(120)
    expect(page.locator(".covered")).to_have_count(3)
    page.locator(".covered").last.tap()
    drum(page, middle(page.locator(".covered").last), 5)
    expect(button(page, "Press it")).to_be_enabled()
    assert rival.room().stage == "playing"


def test_a_message_is_sent_once_and_a_private_draft_stays_private(hosted, visit):
    bob = pots.Pots(hosted.player("Bob"), 1)
    bob.messages()
    page = visit(f"{hosted.url}/pots/1", "Ann", phone=True)
    tab(page, "Talk")
    page.get_by_label("With whom").select_option(label="Somebody else…")
    page.get_by_label("To whom?").fill("bo")
    press(page, "Bob")
    page.get_by_label("Your message").fill("   ")
    expect(button(page, "Send")).to_be_disabled()
    page.get_by_label("Your message").fill("between us")
    page.get_by_label("With whom").select_option(label="Everyone")
    expect(page.get_by_label("Your message")).to_have_value("")
    page.get_by_label("Your message").fill("hello")
    expect(button(page, "Send")).to_be_enabled()
    button(page, "Send").click(click_count=3)
    expect(page.locator(".messages li > bdi")).to_have_text(["hello"])
    assert [message.text for message in bob.messages()] == ["hello"]
