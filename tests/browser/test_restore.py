from playwright.sync_api import expect

from parlour.games.pots import Pots
from tests.support.arcades import Launched, run
from tests.support.pages import jar, press, story


def test_an_open_page_follows_a_restored_chain(tmp_path, visit):
    data, backup = tmp_path / "data", tmp_path / "backup"
    with Launched(data, "--no-bots") as first:
        page = visit(f"{first.url}/pots/1", "Ann")
        run("backup", backup, "--data", data)
        Pots(first.player("Bob"), 1).allocate(pot=1, amount=100)
        jar(page, 5).click()
        press(page, "Bid ")
        expect(story(page)).to_contain_text("Ann staked")
    assert run("restore", backup, "--data", data).returncode == 0
    with Launched(data, "--no-bots", port=first.port):
        expect(page.locator(".purse")).to_have_text("10,000 chips")
        jar(page, 2).click()
        press(page, "Bid ")
        expect(story(page).get_by_text("staked")).to_have_count(1)
        expect(story(page)).not_to_contain_text("Bob")
