"""A newcomer on a phone, who taps as fast as a person does, from the first screen to the end of a game."""

import re

import pytest
from playwright.sync_api import expect

from parlour.games import pots, tanks, tictactoe
from tests.support.matches import X_WINS
from tests.support.pages import account_of, button, cell, confirm, jar, middle, press, seat, tab, toasts
from tests.support.screens import survey


def test_all_three_games_are_on_the_first_screen_and_play_now_waits_for_a_name(hosted_with_bots, visit):
    hosted_with_bots.player("Taken")
    page = visit(hosted_with_bots.url, phone=True)
    for card in page.locator(".card").all():
        expect(card.get_by_text("Play now")).to_be_in_viewport()
    survey(page, "first-screen")
    press(page, "Play now for 100 chips")
    page.keyboard.type("taken\n")
    expect(button(page, "That is me: sign in")).to_be_in_viewport()
    page.get_by_label("Pick a name to play").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator(".piece")).to_have_count(5)
    assert page.evaluate("() => document.fonts.check('1em Fredoka') && document.fonts.size") == 2
    board = page.locator(".viewport").bounding_box()
    assert board["height"] > 290
    expect(
        page.locator(".beacon").or_(page.locator(".piece[data-mine='false'] .hull")).first
    ).to_be_attached()
    survey(page, "tanks-play-now")


def test_a_hurried_bid_is_sent_once_even_as_the_least_bid_changes(hosted, visit):
    table = pots.Pots.create(hosted.player("Bob"))
    page = visit(f"{hosted.url}/{table.topic}", "Ann", phone=True)
    expect(page.locator(".message")).to_contain_text("5 bids and 10 moves left")
    spot = middle(button(page, "Pick a pot"))
    page.touchscreen.tap(*middle(jar(page, 5)))
    for _ in range(3):
        page.touchscreen.tap(*spot)
    expect(page.locator(".stake")).to_have_text(["You 100"])
    page.get_by_label("Chips to bid").fill("123")
    jar(page, 1).tap()
    press(page, "Bid 123 chips")
    expect(page.locator(".message")).to_contain_text("As it stands")
    jar(page, 2).tap()
    table.allocate(3, 200)
    expect(page.get_by_label("Chips to bid")).to_have_value("184")
    page.touchscreen.tap(*spot)
    expect(page.locator(".stake")).to_have_text(["You 123", "You 184", "You 100"])


def test_a_watcher_and_a_replay_are_told_each_result(hosted, visit):
    table = pots.Pots.create(hosted.player("Bob"), pots.Settings(duration=60, extend=0))
    watcher = visit(f"{hosted.url}/{table.topic}", phone=True)
    expect(jar(watcher, 1)).to_be_visible()
    for round in (1, 2):
        table.allocate(1, table.room().min_bid)
        hosted.skip(60)
        expect(watcher.locator(".cover")).to_contain_text(f"Round {round} is over")
        expect(watcher.locator(".cover [data-wins='false']").first).to_contain_text("not lowest")
        press(watcher, "Play on")
    tab(watcher, "Story")
    press(watcher, "Watch the replay")
    expect(watcher.locator(".cover")).to_contain_text("Round 1 is over")
    press(watcher, "Next move")
    expect(watcher.locator(".scrubber")).to_contain_text(re.compile("Bob staked .* on Lowest"))
    survey(watcher, "pots-replay-told")


def test_a_control_says_why_not_and_tanks_answer_an_offer_a_pause_and_a_truce(hosted, visit):
    people = [("Ann", True), ("Bob", False)]
    game, (ann, bob), (a, _) = seat(hosted, visit, people, cease_fire=50, max_epochs=100)
    bobs = tanks.Tanks(account_of(hosted, bob), game.id)
    button(ann, "Move here").tap(force=True)
    expect(toasts(ann)).to_contain_text("Tap a cell first.")
    bobs.act(tanks.OfferPact(a, 500, 5))
    tab(ann, "Treaties")
    expect(ann.locator(".treaties")).to_contain_text("through the game's end")
    bobs.act(tanks.Pause(hosted.arcade.now() + 7200))
    tab(ann, "Play")
    press(ann, "Agree")
    tab(ann, "Treaties")
    expect(ann.locator(".why")).to_contain_text("The game is paused")
    tab(ann, "Play")
    for page in (ann, bob):
        press(page, "Ask to go on now")
    tab(ann, "Treaties")
    press(ann, "Decline")
    expect(toasts(bob)).to_contain_text("Ann declined pact 1")
    tab(ann, "Play")
    hosted.skip(3600 * 20)
    press(ann, "I am here")
    bobs.act(tanks.SignTruce())
    press(ann, "See it")
    confirm(ann, "Sign the truce")
    expect(ann.locator(".result")).to_contain_text("You share the win!")
    press(ann, "Share")
    assert ann.locator(".picture").evaluate("(it) => it.decode().then(() => it.naturalWidth)") == 1200
    survey(ann, "share")


def test_a_player_leaves_a_lobby_says_when_ready_and_is_told_of_a_loss_on_time(hosted, visit):
    governor = hosted.player("Gov")
    otto = tictactoe.TicTacToe.create(
        hosted.player("Otto"), tictactoe.Settings((governor.player,), bid_time=900)
    )
    page = visit(f"{hosted.url}/{otto.topic}", "Ann", phone=True)
    for name in ("Play as X", "Leave", "Play as X"):
        press(page, name)
    expect(button(page, "Leave")).to_be_visible()
    otto.join()
    for turn, place in enumerate(X_WINS):
        if turn % 2:
            otto.play(*place)
        else:
            expect(page.locator("[data-my-turn='true']")).to_be_visible()
            cell(page, *place).tap()
            expect(page.locator(".cell.X.last")).to_have_attribute("data-cell", f"{place[0]},{place[1]}")
    press(page, "I am ready")
    expect(page.locator(".message")).to_contain_text("when Otto is ready too")
    otto.act(tictactoe.Ready())
    expect(page.locator(".message")).to_contain_text("Make 5 in a row")
    otto.play(0, 0)
    expect(page.locator("[data-my-turn='true']")).to_be_visible()
    cell(page, 8, 8).tap()
    survey(page, "ttt-aimed")
    url = page.url
    page.get_by_role("link", name="Parlour").click()
    expect(page.locator(".yours .tag")).to_contain_text("Your move")
    page.goto("about:blank")
    hosted.skip(400)
    page.goto(url)
    expect(page.locator(".result")).to_contain_text("Ann ran out of time")


@pytest.mark.parametrize("path", ["", "pots/1", "standings/pots"])
def test_a_lost_connection_shows_on_every_screen(hosted, visit, path):
    page = visit(f"{hosted.url}/{path}", "Ann", phone=True)
    hosted.server.should_exit = True
    expect(page.get_by_text("Connection lost")).to_be_in_viewport()
