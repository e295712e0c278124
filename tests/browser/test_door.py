"""The page at an arcade that is by invitation, and what another site's page can reach."""

import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

import parlour
from parlour.embedded import anvil
from parlour.games.pots import Pots
from tests.support.arcades import eventually, free_port, run
from tests.support.pages import account_of, confirm, jar, key_of, press, tab, toasts
from tests.support.servers import serving

OPEN_A_SOCKET = """(url) => new Promise((resolve) => {
    try {
        const socket = new WebSocket(url);
        socket.onopen = () => resolve(true);
        socket.onerror = () => resolve(false);
    } catch {
        resolve(false);
    }
})"""


@pytest.mark.parametrize("platform", sorted({sys.platform, "darwin", "an ordinary port"}))
def test_another_site_s_page_cannot_open_a_socket_to_anvil(browser, platform):
    is_ordinary = platform == "an ordinary port"
    host, port = ("127.0.0.1", free_port()) if is_ordinary else anvil.address_out_of_reach(platform)
    command = [anvil.PROGRAM, *anvil.FLAGS, "--host", host, "--port", str(port)]
    with (
        subprocess.Popen(command) as node,
        serving(lambda path: (200, "<p>hello")) as site,
        browser.new_page() as page,
    ):
        try:
            (listener,) = eventually(lambda: psutil.Process(node.pid).net_connections())
            page.goto(site.replace("127.0.0.1", "localhost"))
            assert page.evaluate(OPEN_A_SOCKET, f"ws://localhost:{listener.laddr.port}") == is_ordinary
        finally:
            node.kill()


def test_members_stay_in_through_a_first_and_a_new_code_and_a_stranger_meets_the_door(hosted, visit, look):
    ann = visit(f"{hosted.url}/pots/1", "Ann", phone=True)
    desk = visit(f"{hosted.url}/host#{hosted.arcade.desk_secret}", phone=True)
    press(desk, "Make it by invitation")
    expect(desk.get_by_text("newcomers who have this link")).to_be_visible()
    first = hosted.arcade.records.orders.invite
    confirm(desk, "Change the desk's secret")
    expect(desk.get_by_text("Keep the desk's new link")).to_be_visible()
    expect(desk.get_by_text("Keep the desk's new link")).to_contain_text(hosted.arcade.desk_secret)
    press(desk, "Make a new code")
    expect(desk.get_by_label("The invite code")).not_to_have_value(first)
    look(desk, "desk-door", must_fit=False)
    jar(ann, 5).click()
    press(ann, "Bid ")
    expect(ann.locator(".purse")).to_have_text("9,900 chips")
    ann.context.clear_cookies()
    ann.reload()
    expect(ann.locator(".purse")).to_have_text("9,900 chips")

    stranger = visit(f"{hosted.url}/pots/1?invite={first}", phone=True)
    expect(stranger.get_by_role("heading", name="This arcade is by invitation")).to_be_visible()
    look(stranger, "door")
    stranger.get_by_label("rejoin link").fill("#key=" + "ab" * 32)
    press(stranger, "Rejoin")
    expect(stranger.get_by_text("Ask its host for the link, which")).to_be_visible()
    stranger.get_by_label("rejoin link").fill(f"#key={key_of(ann)[2:]}")
    press(stranger, "Rejoin")
    expect(stranger.locator(".purse")).to_have_text("9,900 chips")
    expect(
        visit(f"{hosted.url}/host#{hosted.arcade.desk_secret}").get_by_text("Who is let in")
    ).to_be_visible()


def test_a_page_talks_with_a_session_key_and_its_owner_reads_along(hosted, visit):
    ann, page = parlour.connect(hosted.url, name="ann"), visit(f"{hosted.url}/pots/1", "Bob")
    run(*"account session pots helper --allowance 0 --room 1 --as ann".split(), url=hosted.url)
    helper, bob = Pots(parlour.connect(hosted.url, name="helper"), 1), account_of(hosted, page).player
    eventually(lambda: hosted.get("records", topic="arcade", kind="keys", player=bob))
    helper.say("psst", to="Bob")
    tab(page, "Talk")
    press(page, "1 unread: ann")
    page.get_by_label("Your message").fill("what?")
    press(page, "Send")
    eventually(lambda: [message.text for message in helper.messages()] == ["psst", "what?"])
    owner = visit(f"{hosted.url}/pots/1#key={ann.key.secret.hex()}")
    tab(owner, "Talk")
    owner.get_by_label("With whom").select_option(label="Bob")
    expect(owner.locator(".messages li")).to_contain_text(["psst", "what?"])


@pytest.mark.parametrize("has_arrived", [True, False])
def test_a_move_that_a_reload_cuts_short_is_played_once_and_the_player_is_told(hosted, visit, has_arrived):
    page, offers = visit(f"{hosted.url}/pots/1", "Ann", phone=True), set()
    account_of(hosted, page).prepare_to_pay("Pots", 1)

    def lose_the_answer(route):
        request = route.request.post_data_json
        if request["method"] == "eth_sendRawTransaction":
            offers.add(request["params"][0])
            if has_arrived:
                route.fetch(url=f"{hosted.url}/rpc")
        is_lost = request["method"] in ("eth_sendRawTransaction", "eth_getTransactionReceipt")
        return route.abort() if is_lost else route.continue_()

    page.route("**/rpc", lose_the_answer)
    jar(page, 5).click()
    press(page, "Bid ")
    expect(page.get_by_text("Finding out")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Finding out")).to_be_visible()
    jar(page, 5).click()
    page.unroute("**/rpc")
    expect(toasts(page)).to_contain_text("Your earlier move, allocate in table 1, was played.")
    expect(page.locator(".purse")).to_have_text("9,900 chips")
    assert len(offers) == 1
