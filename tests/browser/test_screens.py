"""A whole game of each kind by keyboard alone, with a survey of every screen on the way."""

import re

import pytest
from playwright.sync_api import expect

from parlour.games import pots, tanks, tictactoe
from tests.support.arcades import eventually
from tests.support.matches import LAYOUT, X_WINS
from tests.support.pages import account_of, button, jar
from tests.support.screens import survey

WIDEST_NAME = "W" * 32


def reach(locator):
    expect(locator).to_be_enabled()
    for _ in range(80):
        if locator.evaluate("(it) => it === document.activeElement"):
            return
        locator.page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key never came to {locator}")


def enter(locator):
    reach(locator)
    expect(locator).to_be_enabled()
    locator.page.keyboard.press("Enter")


def arrive(visit, url):
    page = visit(url, phone=True)
    reach(page.get_by_label("Pick a name to play"))
    page.keyboard.type(WIDEST_NAME + "\n")
    expect(page.locator(".purse")).to_have_text("10,000 chips")
    return page


def open_tab(page, name):
    enter(page.get_by_role("navigation").get_by_role("button", name=name))


@pytest.mark.thorough
def test_the_lobby_and_a_round_of_pots(hosted_with_bots, visit):
    hosted = hosted_with_bots
    stranger = visit(f"{hosted.url}/pots/1", phone=True)
    expect(stranger.locator(".jar")).to_have_count(5)
    survey(stranger, "pots-stranger")
    stranger.close()
    page = arrive(visit, hosted.url)
    survey(page, "lobby")
    enter(button(page, "chips Save your rejoin link"))
    survey(page, "account")
    page.keyboard.press("Escape")
    enter(page.get_by_role("link", name="New table"))
    reach(page.get_by_label("Three house bots play too"))
    page.keyboard.press("Space")
    enter(page.get_by_text("Every setting"))
    survey(page, "pots-form")
    enter(button(page, "Open the table for 500 chips"))
    expect(button(page, "Start now")).to_be_visible()
    survey(page, "pots-waiting")
    enter(button(page, "Start now"))
    enter(jar(page, 5))
    expect(page.locator(".forecast")).to_contain_text("after this")
    survey(page, "pots-picked")
    enter(button(page, "Bid 100 chips on Highest"))
    enter(button(page, "You 100"))
    rival = pots.Pots(hosted.player("M" * 32), 2)
    rival.allocate(2, 120)
    rival.say("W" * 200)
    enter(jar(page, 4))
    survey(page, "pots-moving")
    enter(button(page, "Move to Odd for a fee of 5 chips"))
    expect(page.locator("[data-pot='4'] .stake")).to_be_visible()
    hosted.until_the_house_rests()
    assert len(rival.room().seats) == 2, "the bots were switched off"
    hosted.skip(120)
    won = eventually(lambda: rival.room().results)[0].won[account_of(hosted, page).player]
    expect(page.locator(".cover")).to_contain_text(f"You are {won - 100} chips up")
    survey(page, "pots-result")
    enter(button(page, "Play on"))
    for name in ("Talk", "Rules", "More", "Story"):
        open_tab(page, name)
        survey(page, f"pots-{name.lower()}")
    enter(button(page, "Watch the replay"))
    enter(button(page, "Next move"))
    survey(page, "pots-replay")


def test_a_tank_game(hosted, visit):
    page = arrive(visit, f"{hosted.url}/tanks/new")
    survey(page, "tanks-form")
    settings = tanks.Settings(
        seats=3, size=3, points=9, epoch=3600, entry_fee=50, secret=True, fair_play=True
    )
    game = tanks.Tanks.create(account_of(hosted, page), settings)
    page.goto(f"{page.url.removesuffix('new')}{game.id}")
    enter(button(page, "Take a seat for 50 chips"))
    expect(page.locator(".pace")).to_contain_text("1 of 3")  # The page has the first seat.
    rivals = [tanks.Tanks(hosted.player(name), game.id) for name in ("M" * 32, "Cy")]
    rivals[0].join()
    expect(page.locator(".pace")).to_contain_text("2 of 3")
    survey(page, "tanks-lobby")
    rivals[1].join()
    expect(page.locator(".piece")).to_have_count(3)
    survey(page, "tanks-start")

    def point_at(cell):
        reach(page.get_by_role("application"))
        page.keyboard.press("Escape")
        here = game.room().tanks[game.player].at
        for distance, keys in zip(
            (cell[0] - here[0], cell[1] - here[1]), (("Left", "Right"), ("Up", "Down")), strict=True
        ):
            for _ in range(abs(distance)):
                page.keyboard.press("Arrow" + keys[distance > 0])

    battle = game.room()
    taken = [tank.at for tank in battle.tanks.values()]
    point_at(next(cell for cell in battle.board.routes(taken[0], set(taken), 2)))
    enter(button(page, "Move here"))
    expect(page.locator(".vitals")).to_contain_text("8 points")
    expect(page.locator(".message")).to_contain_text("Tap a cell")
    point_at(taken[1])
    survey(page, "tanks-target")
    enter(button(page, "Treaty…"))
    reach(page.get_by_label("Pact", exact=True))
    page.keyboard.press("ArrowRight")
    expect(page.locator("dialog .outcome")).to_contain_text("each put up 50 chips")
    survey(page, "tanks-offer")
    page.keyboard.press("Escape")
    rivals[0].act(tanks.OfferPact(game.player, until=5, bond=20))
    open_tab(page, "Treaties")
    expect(button(page, "Accept")).to_be_visible()
    survey(page, "tanks-treaties")
    enter(button(page, "Sign the truce"))
    expect(page.get_by_role("dialog")).to_contain_text("each gets 50 chips")
    survey(page, "tanks-truce")
    page.keyboard.press("Escape")
    for name in ("Rules", "More"):
        open_tab(page, name)
        survey(page, f"tanks-{name.lower()}")

    url = page.url
    page.goto("about:blank")
    rivals[0].shoot(game.player, 3)
    hosted.skip(3600)
    page.goto(url)
    expect(page.locator(".away")).to_contain_text("killed")
    survey(page, "tanks-away")
    enter(button(page, "Got it"))
    point_at(taken[1])
    expect(button(page, "Vote to curse")).to_be_enabled()
    survey(page, "tanks-juror")
    enter(button(page, "Vote to curse"))
    eventually(lambda: game.room().votes)
    rivals[0].shoot(rivals[1].player, 3)
    expect(page.locator(".result")).to_contain_text(
        "You came 3rd of 3, for a prize of 15 chips. You are 35 chips down"
    )
    survey(page, "tanks-result")
    enter(button(page, "Rematch for 50 chips"))
    expect(page.locator(".pace")).to_contain_text("1 of 3")


def mark(page, place):
    expect(page.locator("[data-my-turn='true']")).to_be_visible()
    reach(page.locator(".cell[tabindex='0']"))
    here = [int(part) for part in page.evaluate("() => document.activeElement.dataset.cell").split(",")]
    for distance, keys in zip(
        (place[0] - here[0], place[1] - here[1]), (("Up", "Down"), ("Left", "Right")), strict=True
    ):
        for _ in range(abs(distance)):
            page.keyboard.press("Arrow" + keys[distance > 0])
    page.keyboard.press("Enter")


@pytest.mark.thorough
def test_a_match(hosted, visit):
    page = arrive(visit, f"{hosted.url}/tictactoe/new")
    survey(page, "ttt-form")
    governor, designer = visit(hosted.url, "Gov", phone=True), visit(hosted.url, "M" * 32, phone=True)
    settings = tictactoe.Settings(
        (account_of(hosted, governor).player,),
        lines=(3, 3, 3),
        bid_time=900,
        vote_time=900,
        move_time=900,
        fair_play=False,
    )
    rival = tictactoe.TicTacToe.create(hosted.player("Otto"), settings)
    for each in (page, governor, designer):
        each.goto(f"{each.url.removesuffix('tictactoe/new')}{rival.topic}")
    enter(button(page, "Play as X"))
    expect(button(page, "Leave")).to_be_visible()
    survey(page, "ttt-lobby")
    rival.join()

    def play_a_level(moves):
        for turn, place in enumerate(moves):
            if turn % 2:
                eventually(lambda: rival.room().turn == "O")
                rival.play(*place)
                continue
            mark(page, place)
            if rival.room().level > 1:
                enter(button(page, "Mark "))
            eventually(lambda place=place: place in rival.room().board)

    def close_the_bids(last_bid):
        for each in (page, governor, designer):
            expect(each.locator(".feed")).to_contain_text(last_bid)
        hosted.skip(900)

    play_a_level(X_WINS)
    expect(page.locator(".result")).to_contain_text("won level 1")
    survey(page, "ttt-level-won")
    enter(button(designer, "Design level 2"))
    enter(button(designer, "Suggest"))
    expect(designer.locator(".message")).to_contain_text(re.compile("valid|is a forced win"))
    survey(designer, "ttt-editor")
    enter(button(designer, "Stake 10 chips"))
    reach(designer.get_by_label("Let the arcade reveal"))
    designer.keyboard.press("Space")
    survey(designer, "ttt-stake")
    enter(button(designer, "Yes, stake"))
    expect(designer.locator(".proposal .covered :is(.star, .bomb)")).to_have_count(3)
    bidders = [tictactoe.TicTacToe(hosted.player(name), rival.id) for name in ("Bo", "Cy", "Di")]
    bidders[0].propose(LAYOUT)
    close_the_bids("Bo staked")
    expect(button(designer, "Call heads")).to_be_visible()
    survey(designer, "ttt-toss")
    enter(button(designer, "Call heads"))
    expect(page.locator(".headline")).to_contain_text("Level 2")
    play_a_level([(2, 2), (6, 2), (2, 3), (6, 4), (2, 4)])

    for bidder in bidders:
        bidder.act(bidder.game.legal(bidder.room(), bidder.player, hosted.node.now())[-1])
    close_the_bids("Di staked")
    expect(governor.locator(".message")).to_contain_text("the vote is yours")
    survey(governor, "ttt-vote")
    enter(button(governor, "Vote for this one"))
    enter(button(governor, "Yes, vote"))
    expect(page.locator(".headline")).to_contain_text("Level 3")
    survey(page, "ttt-level-3")
    play_a_level([(2, 2), (12, 2), (2, 3), (12, 4), (2, 4)])
    expect(page.locator(".result")).to_contain_text("wins the matchOn points, 6 to 0")
    survey(page, "ttt-result")
