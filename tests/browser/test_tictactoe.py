import re

from playwright.sync_api import expect

from parlour.games.tictactoe import Settings, TicTacToe
from parlour.games.tictactoe.rules import layouts
from tests.support.arcades import eventually
from tests.support.matches import LAYOUT, X_WINS
from tests.support.pages import press

TOOLS = {"X": "X", "O": "O", "*": "Star", "B": "Bomb"}


def cell(page, row, column):
    return page.locator(f"button[data-cell='{row},{column}']")


def headline(page):
    return expect(page.locator(".headline"))


def move(page, row, column):
    expect(page.locator("[data-my-turn='true']")).to_be_visible()
    cell(page, row, column).click()


def test_a_match_goes_through_a_toss_a_vote_a_star_a_bomb_and_a_slash(hosted, visit, look):
    governor = visit(hosted.url, "Gov")
    host = hosted.player("host")
    match = TicTacToe.create(
        host, Settings((host.connection.resolve("Gov"),), reward=5, bid_time=600, move_time=900)
    )
    governor.goto(governor.url + match.topic)
    url = f"{hosted.url}/{match.topic}"
    xena, otto, ann = visit(url, "Xena"), visit(url, "Otto", phone=True), visit(url, "Ann")
    bob = visit(url, "Bob", phone=True)
    for page in (xena, otto, ann, bob):
        press(page, "Hide")
    press(xena, "Play as X")
    press(otto, "Play as O")
    for n, place in enumerate(X_WINS):
        move((xena, otto)[n % 2], *place)
    expect(otto.locator(".winning-line")).to_be_attached()
    look(otto, "ttt-line-phone")

    for page in (ann, bob):
        for place, mark in sorted(layouts.cells_of(LAYOUT).items(), key=lambda item: item[1]):
            page.get_by_role("radio", name=TOOLS[mark], exact=True).check()
            cell(page, *place).click()
    cell(ann, 0, 2).click()
    expect(ann.locator(".wrong")).to_have_count(4)  # Itself, two that it touches, and one in its column.
    expect(ann.locator(".problem")).to_contain_text("as many X as O")
    look(ann, "ttt-editor-wide")
    look(bob, "ttt-editor-phone")
    cell(ann, 0, 2).click()
    ann.reload()
    ann.get_by_label("Let the arcade reveal for me").uncheck()
    for page in (ann, bob):
        press(page, "Stake 10 chips on it")
        expect(page.locator(".stakes")).to_contain_text("Staked")
        expect(page.locator(".editor")).to_have_count(0)
    ann.reload()
    cy = visit(url, "Cy")
    cell(cy, 4, 2).click()
    cy.on("dialog", lambda dialog: dialog.accept())
    press(cy, "Send it anyway")
    expect(xena.locator(".stakes li", has_text="Cy")).to_contain_text("Slashed")
    hosted.skip(600)
    press(ann, "Tails")
    expect(xena.locator(".flourish.toss")).to_contain_text("The coin came up")
    expect(xena.locator(".stakes")).to_contain_text("Refunded")

    for place, outcome in (((0, 8), "Xena found a star"), ((1, 2), "Xena hit a bomb")):
        move(xena, *place)
        press(xena, "Press it")
        expect(otto.locator(".flourish")).to_contain_text(outcome)
        if "star" in outcome:
            look(xena, "ttt-star-wide")
    headline(xena).to_contain_text("Otto won level 2")

    for page in (ann, bob, cy):
        press(page, "Suggest a layout")
        press(page, "Stake 10 chips on it")
    expect(governor.locator(".proposals li")).to_have_count(3)
    hosted.skip(600)
    headline(governor).to_contain_text("voting")
    look(governor, "ttt-vote-wide")
    press(governor, "Vote for Cy")
    headline(otto).to_contain_text("Level 3")
    free = [
        (r, c) for r, row in enumerate(match.view()["board"]) for c, mark in enumerate(row) if mark == "."
    ]
    line = [(2, column) for column in range(3, 8)]
    for mine, theirs in zip(line, [place for place in free if place[0] == 12][::2], strict=False):
        move(xena, *mine)
        if mine != line[-1]:
            move(otto, 12, 7 if theirs != (12, 7) else 9)
            cell(otto, *theirs).tap()
            assert match.room().turn == "O", "a tap alone is no move"
            look(otto, "ttt-level3-phone")
            press(otto, "Mark ")
    headline(governor).to_contain_text("Xena wins the match")
    eventually(lambda: hosted.arcade.connection.chips(host.connection.resolve("Cy")) == 10_000 - 10 + 5)


def test_one_person_can_govern_a_match_of_bots(hosted_with_bots, visit, look):
    page = visit(f"{hosted_with_bots.url}/tictactoe/new", "Ann", phone=True)
    page.get_by_label("Govern", exact=False).first.check()
    look(page, "ttt-new-phone")
    press(page, "Open the match")
    page.get_by_role("button", name=re.compile("Vote for")).first.click(timeout=90_000)
    headline(page).to_contain_text("Level 2")
