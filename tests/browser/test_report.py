import pytest
from playwright.sync_api import expect

from parlour.games import pots
from tests.support.arcades import run
from tests.support.pages import press
from tests.support.screens import PHONE, look, survey
from tests.support.vyper import ROOT

NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture
def offline(browser):
    with browser.new_context(viewport=PHONE, offline=True, reduced_motion="reduce") as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "request",
            lambda it: it.url.endswith(".html") or it.url.startswith("data:") or faults.append(it.url),
        )
        yield page
        assert not faults


def to_the_end(page):
    slider = page.get_by_role("slider", name="Move")
    press(page, "Next move")
    expect(page.get_by_text("Move 1 of")).to_be_visible()
    slider.fill(slider.get_attribute("max"))


def test_a_report_s_replay_opens_from_a_file_with_no_network(offline, tmp_path):
    (tmp_path / f"{NAME}.py").write_text((ROOT / "examples/bots/vulture.py").read_text())
    (tmp_path / "typo.py").write_text("(")
    (tmp_path / "loud.py").write_text(
        "def strategy(turn):\n    turn.memory or turn.say('</script>hello')\n    turn.memory[1] = 1"
    )
    run("tournament", "tanks", tmp_path, "hunter", "guard", "--games", 4, "--report", tmp_path / "report")
    offline.goto((tmp_path / "report/index.html").as_uri())
    expect(offline.get_by_role("rowheader", name=NAME, exact=True)).to_be_visible()
    expect(offline.get_by_text("typo.py:1: SyntaxError")).to_be_visible()
    survey(offline, "report")
    offline.get_by_role("link").first.click()
    to_the_end(offline)
    expect(offline.locator(".piece")).to_have_count(4)
    expect(offline.locator(".stage")).to_contain_text("hunter")
    expect(offline.locator(".feed")).to_contain_text(NAME)
    look(offline, "recording-tanks")


def test_export_writes_a_replay_of_a_live_game_or_a_simulated_one(offline, hosted, tmp_path):
    pots.Pots(hosted.player("Ann"), 1).allocate(5, 100)
    run("export", "pots", 1, "-o", tmp_path / "pots.html", url=hosted.url)
    run("export", "tictactoe", 1, "-s", "player", "-s", "random", "-o", tmp_path / "tictactoe.html")
    for game, name in (("pots", "Ann"), ("tictactoe", "random")):
        offline.goto((tmp_path / f"{game}.html").as_uri())
        to_the_end(offline)
        expect(offline.locator(".feed")).to_contain_text(name)
        look(offline, f"recording-{game}")
