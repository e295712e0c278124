"""Takes the manual's pictures: `pytest tests/browser/pictures.py`. An ordinary run of the tests leaves it out."""

from functools import partial
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from parlour.games import pots, tanks, tictactoe
from tests.browser import test_class
from tests.support.matches import LAYOUT, X_WINS
from tests.support.pages import account_of, jar, press, until_the_board_is_still
from tests.support.screens import WIDE
from tests.support.vyper import ROOT

FOLDER = ROOT / "docs/pictures"
GAP = 40


@pytest.fixture
def browser(whole_chromium):
    """The headless shell spaces letters unevenly."""
    return whole_chromium


def picture_of(page):
    page.wait_for_timeout(800)
    page.evaluate("() => document.querySelectorAll('.toasts').forEach((each) => each.style.display = 'none')")
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def keep(picture, name):
    FOLDER.mkdir(exist_ok=True)
    picture.convert("RGB").quantize(dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)


def test_the_games(hosted_with_bots, visit):
    hosted, phones = hosted_with_bots, []
    page = visit(hosted.url, "Ann", phone=True)
    home, ann = page.url, account_of(hosted, page)
    keep(picture_of(page), "lobby")

    table = pots.Pots.create(ann, pots.Settings(duration=120, bid_cap=150))
    for name, pot in (("Bob", 2), ("Cy", 5), ("Dee", 3)):
        pots.Pots(hosted.player(name), table.id).allocate(pot, table.room().min_bid + pot)
    page.goto(home + table.topic)
    jar(page, 4).tap()
    phones.append(picture_of(page))
    keep(phones[-1], "pots")

    page.goto(home)
    press(page, "Play now for 100 chips")
    expect(page.locator(".piece")).to_have_count(5)
    for _ in range(4):
        hosted.skip(25)
        hosted.until_the_house_rests()
    tanks.Tanks(ann, 1).act(tanks.CheckIn())
    page.evaluate("() => [...document.querySelectorAll('.away button')].map((each) => each.click())")
    until_the_board_is_still(page)
    phones.append(picture_of(page))
    keep(phones[-1], "tanks")

    bidder, governor = hosted.player("Bea"), hosted.player("Gus")
    match = tictactoe.TicTacToe.create(ann, tictactoe.Settings(governors=(governor.player,)))
    players = [match, tictactoe.TicTacToe(hosted.player("Otto"), match.id)]
    for player in players:
        player.join()
    for turn, place in enumerate(X_WINS):
        players[turn % 2].play(*place)
    tictactoe.TicTacToe(bidder, match.id).propose(LAYOUT)
    for player in players:
        player.act(tictactoe.Ready())
    tictactoe.TicTacToe(governor, match.id).act(tictactoe.Vote(bidder.player))
    for turn in range(7):
        plays = [each for each in players[1 - turn % 2].legal() if isinstance(each, tictactoe.Play)]
        empty = [each for each in plays if each.cell not in match.room().board]
        players[1 - turn % 2].act(empty[len(empty) // 3 + 5 * turn])
    page.goto(home + match.topic)
    phones.append(picture_of(page))

    width, height = phones[0].size
    together = Image.new("RGB", (3 * width + 4 * GAP, height + 2 * GAP), "#123f31")
    for place, phone in enumerate(phones):
        together.paste(phone, (GAP + place * (width + GAP), GAP))
    keep(together, "games")


def test_a_class(tmp_path, visit, monkeypatch):
    monkeypatch.setenv("PARLOUR_SHOTS", str(tmp_path))
    monkeypatch.setattr("tests.browser.conftest.HOST", "localhost")
    monkeypatch.setattr(test_class, "Hosted", partial(test_class.Hosted, links=["http://192.168.1.20:8000"]))
    test_class.test_two_rounds_with_a_latecomer_a_leaver_and_a_restart(tmp_path, visit)
    for name in ("class-projector", "class-playing", "class-results"):
        keep(Image.open(tmp_path / f"{name}.wide.light.png").crop((0, 0, WIDE["width"], 720)), name)
