import re

import pytest
from playwright.sync_api import expect

from parlour.games.tictactoe import Settings, TicTacToe
from parlour.games.tictactoe.rules import layouts
from tests.support.arcades import eventually
from tests.support.matches import LAYOUT, X_WINS
from tests.support.pages import (
    button,
    cell,
    confirm,
    press,
)

TOOLS = {"X": "X", "O": "O", "*": "Star", "B": "Bomb"}


def headline(page):
    return expect(page.locator(".headline"))


def move(page, row, column):
    expect(page.locator("[data-my-turn='true']")).to_be_visible()
    cell(page, row, column).click()


@pytest.mark.thorough
def test_a_match_goes_through_a_toss_a_vote_a_star_a_bomb_and_a_slash(hosted, visit, look):
    governor = visit(hosted.url, "Gov")
    host = hosted.player("host")
    match = TicTacToe.create(
        host,
        Settings((host.connection.resolve("Gov"),), reward=5, bid_time=600, move_time=900, fair_play=False),
    )
    governor.goto(governor.url + match.topic)
    url = f"{hosted.url}/{match.topic}"
    xena, otto, ann = visit(url, "Xena"), visit(url, "Otto", phone=True), visit(url, "Ann")
    bob = visit(url, "Bob", phone=True)
    press(xena, "Play as X")
    press(otto, "Play as O")
    for n, place in enumerate(X_WINS):
        move((xena, otto)[n % 2], *place)
    expect(otto.locator(".winning-line")).to_be_attached()
    look(otto, "ttt-line-phone")

    expect(otto.locator(".result")).to_contain_text("Xena won level 1, with 3 in a row")
    for page in (ann, bob):
        press(page, "Design level 2")
        for place, mark in sorted(layouts.cells_of(LAYOUT).items(), key=lambda item: item[1]):
            page.get_by_role("radio", name=TOOLS[mark], exact=True).check()
            cell(page, *place).click()
    cell(ann, 0, 2).click()
    expect(ann.locator(".wrong")).to_have_count(4)  # Itself, two that it touches, and one in its column.
    expect(ann.locator(".message")).to_contain_text("as many X as O")
    look(ann, "ttt-editor-wide")
    look(bob, "ttt-editor-phone")
    cell(ann, 0, 2).click()
    ann.reload()
    press(ann, "Design level 2")
    for page in (ann, bob):
        press(page, "Stake 10 chips")
        page.get_by_label("Let the arcade reveal for me").set_checked(page is bob)
        press(page, "Yes, stake")
        expect(page.locator(".stakes")).to_contain_text("Staked")
        expect(page.locator(".editor")).to_have_count(0)
    ann.reload()
    cy = visit(url, "Cy")
    press(cy, "Design level 2")
    cell(cy, 4, 2).click()
    press(cy, "Stake 10 chips")
    expect(cy.get_by_text("you will lose 10 chips")).to_be_visible()
    press(cy, "Send it anyway")
    expect(xena.locator(".stakes li", has_text="Cy")).to_contain_text("Slashed")
    hosted.skip(600)
    press(ann, "Call tails")
    expect(xena.locator(".message")).to_contain_text(
        re.compile("Make 5 in a row. The coin came up .*, so the level by (Ann|Bob) wins")
    )
    expect(xena.locator(".stakes")).to_contain_text("Refunded")

    for place, outcome in (((0, 8), "Xena found a star"), ((1, 2), "Xena hit a bomb")):
        move(xena, *place)
        press(xena, "Press it")
        expect(otto.locator(".flourish")).to_contain_text(outcome)
        if "star" in outcome:
            look(xena, "ttt-star-wide")
    expect(xena.locator(".result")).to_contain_text("Otto won level 2, as Xena hit a bomb")

    for page in (ann, bob, cy):
        press(page, "Design level 3")
        press(page, "Suggest")
        confirm(page, "Stake 10 chips")
    expect(button(governor, "See 3 proposals")).to_be_visible()
    hosted.skip(600)
    headline(governor).to_contain_text("voting")
    look(governor, "ttt-vote-wide")
    for _ in range(2):
        press(governor, "Next proposal")
    expect(governor.locator(".message")).to_contain_text("3 of 3, by Cy, with 0 votes. You are a governor")
    confirm(governor, "Vote for this one")
    headline(otto).to_contain_text("Level 3")
    free = [
        (r, c) for r, row in enumerate(match.view()["board"]) for c, mark in enumerate(row) if mark == "."
    ]
    line = [(2, column) for column in range(3, 8)]
    for mine, theirs in zip(line, [place for place in free if place[0] == 12][::2], strict=False):
        move(xena, *mine)
        if mine != line[-1]:
            move(otto, 12, 7 if theirs != (12, 7) else 9)
            press(otto, "Whole board")
            cell(otto, *theirs).tap()
            assert match.room().turn == "O", "a tap alone is no move"
            look(otto, "ttt-level3-phone")
            press(otto, "Mark ")
    expect(governor.locator(".result")).to_contain_text("Xena wins the matchOn points, 4 to 2")
    eventually(lambda: hosted.arcade.connection.chips(host.connection.resolve("Cy")) == 10_000 - 10 + 5)


@pytest.mark.thorough
def test_one_person_can_govern_a_match_of_bots(hosted_with_bots, visit, look):
    page = visit(f"{hosted_with_bots.url}/tictactoe/new", "Ann", phone=True)
    page.get_by_label("Govern", exact=False).first.check()
    look(page, "ttt-new-phone")
    press(page, "Open the match")
    page.get_by_role("button", name="Vote for this one").click(timeout=90_000)
    press(page, "Yes")
    headline(page).to_contain_text("Level 2")
