"""Each game from Play now to its end, on a phone, with taps that wait for nothing. The clock runs a little fast."""

import time
from contextlib import suppress
from itertools import count
from random import Random

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from parlour.core.wording import with_names
from parlour.games import pots, tanks, tictactoe
from tests.support.arcades import eventually
from tests.support.pages import account_of, button, cell, jar, tab

pytestmark = pytest.mark.thorough
BETWEEN_TAPS = 0.18


def tap(locator):
    """Taps where the thing is now, if it is there, whether or not it is ready."""
    if middle := locator.evaluate_all(
        "([it]) => it && it.checkVisibility({ visibilityProperty: true }) && (({ x, y, width, height }) => [x + width / 2, y + height / 2])(it.getBoundingClientRect())"
    ):
        locator.page.touchscreen.tap(*middle)
        time.sleep(BETWEEN_TAPS)


def hammer(page, name):
    for _ in range(3):
        tap(button(page, name))


def play_now(hosted, visit, place):
    page = visit(hosted.url, "Ann", phone=True)
    page.get_by_text("Play now").nth(place).tap()
    expect(page.locator(".room")).to_be_visible()
    return page, account_of(hosted, page)


def require_a_true_purse(hosted, page, account):
    paid = f"players/{account.player}/payments"
    eventually(lambda: page.locator(".purse").inner_text() == f"{10_000 + hosted.get(paid)['total']:,} chips")
    assert account.chips() == 10_000 + hosted.get(paid)["total"]


def test_three_rounds_of_prudent_pot(hosted_with_bots, visit, look):
    page, account = play_now(hosted_with_bots, visit, 0)
    table = pots.Pots(account, 1)
    for round in (1, 2, 3):
        for pot in (round, round + 2):
            tap(jar(page, pot))
            for _ in range(6):
                tap(button(page, "Bid "))
        assert set(table.room().seat(account.player).stakes) == {round, round + 2}
        look(page, f"now-pots-{round}")
        while table.room().round == round:
            hosted_with_bots.skip(5)
            time.sleep(0.5)
        expect(page.locator(".cover")).to_contain_text(f"ound {round}")
        look(page, f"now-pots-{round}-result")
        hammer(page, "Play on")
    require_a_true_purse(hosted_with_bots, page, account)


@pytest.mark.parametrize("manner", ["bold", "friendly"])
def test_the_ten_minute_war(hosted_with_bots, visit, look, manner):
    page, account = play_now(hosted_with_bots, visit, 1)
    game, me = tanks.Tanks(account, 1), account.player
    expect(page.locator(".piece")).to_have_count(5)
    for turn in count():
        battle, now = game.room(), hosted_with_bots.node.now()
        if battle.phase(now) == "over":
            break
        if turn % 10 == 0:
            look(page, f"now-tanks-{manner}-{turn:03}")
        hammer(page, "Got it")
        own = battle.tanks[me]
        foes = [tank for tank in battle.living() if tank is not own]
        nearest = min(foes, key=lambda foe: battle.board.distance(own.at, foe.at))
        if manner == "friendly" and any(isinstance(each, tanks.Accept) for each in game.legal()):
            tap(button(page, "Treaties"))
            hammer(page, "Accept")
            with suppress(PlaywrightTimeout):  # The offer may have lapsed.
                button(page, "Yes").click(timeout=5000)
                expect(page.get_by_role("dialog")).to_have_count(0)
            tab(page, "Play")
        tap(button(page, "All of the board"))
        tap(page.locator(f"[data-tank='{nearest.player}'] .hull"))
        if not own.hearts:
            hammer(page, "Vote to curse")
        elif nearest in battle.in_range(own, now):
            hammer(page, "Shoot")
        elif own.points > (0 if manner == "bold" else 3):
            step_towards(page, battle, own, nearest)
        time.sleep(0.5)
        hosted_with_bots.skip(5)
    expect(page.locator(".result")).to_contain_text("You")
    look(page, f"now-tanks-{manner}-result")
    require_a_true_purse(hosted_with_bots, page, account)
    assert game.room().tanks[me].has_acted
    print(
        *(f"{note['time'] - battle.started:4} {note['text']}" for note in story_of(hosted_with_bots)),
        sep="\n",
    )


def story_of(hosted):
    told = hosted.get("tanks/1/notes")
    return [note | {"text": with_names(note["text"], told["names"])} for note in told["notes"]]


def step_towards(page, battle, own, foe):
    """Finds the cell on the screen from where two tanks are drawn."""
    here, there = (page.locator(f"[data-tank='{tank.player}'] .hull").bounding_box() for tank in (own, foe))
    steps = battle.board.distance(own.at, foe.at)
    page.touchscreen.tap(
        here["x"] + here["width"] / 2 + (there["x"] - here["x"]) / steps,
        here["y"] + here["height"] / 2 + (there["y"] - here["y"]) / steps,
    )
    hammer(page, "Move here")


def test_a_match_of_three_levels(hosted_with_bots, visit, look):
    page, account = play_now(hosted_with_bots, visit, 2)
    match, random = tictactoe.TicTacToe(account, 1), Random(1)
    for turn in count():
        if (room := match.room()).finished:
            break
        if turn % 6 == 0:
            look(page, f"now-tictactoe-{turn:03}")
        if plays := [each for each in match.legal() if isinstance(each, tictactoe.Play)]:
            place = min(
                plays, key=lambda play: sum(abs(n - room.side // 2) for n in play.cell) + 4 * random.random()
            )
            tap(cell(page, *place.cell))
            hammer(page, "Mark this cell")
            hammer(page, "Press it")
        hammer(page, "I am ready")
        time.sleep(1)
    expect(page.locator(".result")).to_contain_text("You")
    look(page, "now-tictactoe-result")
    assert room.level == 3
    require_a_true_purse(hosted_with_bots, page, account)
