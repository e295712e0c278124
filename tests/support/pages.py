"""What the tests do to a page in a browser."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

import parlour
from parlour.games import tanks

PROVING = 60_000
"""Milliseconds for a page to prove a secret gift, on a busy machine."""


def press(page, name):
    page.get_by_role("button", name=name).click()


def button(page, name):
    return page.get_by_role("button", name=name)


def tab(page, name):
    page.get_by_role("navigation").get_by_role("button", name=name).click()


def confirm(page, name):
    press(page, name)
    press(page, "Yes")


def key_of(page):
    kept = page.evaluate("() => Object.entries(localStorage).find(([key]) => key.endsWith('/players'))[1]")
    return json.loads(kept)[0]["secret"]


def account_of(arcade, page):
    return parlour.connect(arcade.url, key=key_of(page))


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def jar(page, pot):
    return page.locator(f"[data-pot='{pot}'] .jar")


def cell(page, row, column):
    return page.locator(f"button[data-cell='{row},{column}']")


def story(page):
    return page.locator("[aria-label='Story'] .feed")


def toasts(page):
    return page.locator(".toasts")


def hide(page):
    """Chromium with no window never hides a tab, so the page is told that it is."""
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")


def seat(arcade, visit, people, **settings):
    """A tank game that has begun, the page of each of `people`, and their addresses."""
    settings = tanks.Settings(**{"seats": len(people), "size": 3, "points": 6, "epoch": 3600} | settings)
    game = tanks.Tanks.create(arcade.player("host"), settings)
    pages = [visit(f"{arcade.url}/{game.topic}", name, phone=phone) for name, phone in people]
    for page in pages:
        press(page, "Take a seat")
    for page in pages:
        expect(page.locator(".piece")).to_have_count(len(people))
    return game, pages, [account_of(arcade, page).player for page in pages]


@contextmanager
def receipts_lost(page):
    """Moves land, and the page does not hear that they have."""
    page.route("**/rpc", lambda it: it.abort() if "Receipt" in it.request.post_data else it.continue_())
    yield
    page.unroute("**/rpc")


def play_an_auction(arcade, visit, look):
    """On the plain page, from the lobby to the last claim."""
    ann = visit(arcade.url, "Ann")
    look(ann, "lobby-with-another-game")
    ann.get_by_role("link", name="New lot").click()
    ann.get_by_label("Clock").fill("4")
    expect(ann.get_by_text("Clock must be from 5 to 86,400, not 4.")).to_be_visible()
    ann.get_by_label("Clock").fill("10")
    look(ann, "plain-new")
    press(ann, "Open the lot for 100 chips")
    bob = visit(f"{arcade.url}/auction/1", "<i>Bob</i>", phone=True)
    bob.get_by_label("Amount").fill("301")
    expect(bob.get_by_text("keep within the cap")).to_be_visible()
    bob.get_by_label("Amount").fill("30")
    press(bob, "Bid, paying 30 chips")
    expect(ann.locator(".stage .facts")).to_contain_text("Leader<i>Bob</i>")
    press(ann, "Bid, paying 31 chips")
    press(bob, "Bid, paying 2 chips")
    expect(bob.locator(".stage .facts")).to_contain_text("Top bid32")
    look(bob, "plain-phone")
    expect(bob.get_by_role("heading", name="Won by <i>Bob</i>")).to_be_visible()
    look(ann, "plain-over")
    for page, chips in ((bob, "10,068"), (ann, "9,932")):
        expect(page.locator(".purse")).to_have_text(f"{chips} chips")


def play_the_commons(arcade, visit, look):
    """Three people on the plain page. One seals a choice and leaves."""
    di = visit(f"{arcade.url}/commons/new", "Di")
    for label, value in (("Seats", "3"), ("Rounds", "1"), ("Round time", "15")):
        di.get_by_label(label, exact=True).fill(value)
    press(di, "Open the game for 36 chips")
    expect(di.locator(".stage .facts")).to_contain_text("PlayersDi")
    ed, cy = (visit(f"{arcade.url}/commons/1", name, phone=True) for name in ("Ed", "Cy"))
    for page in (ed, cy):
        page.get_by_role("button", name="Join", exact=True).click()
    ed.get_by_label("Amount").fill("21")
    expect(ed.get_by_text("Amount: give 0 to 20.")).to_be_visible()
    for page, amount in ((di, 20), (ed, 10), (cy, 0)):
        page.get_by_label("Amount").fill(str(amount))
        press(page, "Contribute, with a deposit of 40 chips")
    for page, amount in ((di, 20), (ed, 10), (cy, 0)):
        expect(page.locator(".message")).to_contain_text(f"You sealed: contribute {amount}.")
    look(ed, "commons-sealed")
    tab(di, "More")
    expect(di.get_by_label("Its title")).to_be_visible()
    expect(di.get_by_text("Lend your seat")).to_have_count(0)  # A friend could not pay the deposit.
    di.close()
    expect(cy.locator(".result")).to_contain_text("You won!Won by CyYou are 16 chips up", timeout=40_000)
    look(cy, "commons-result")
    expect(ed.locator(".purse")).to_have_text("10,006 chips")


STILL = """(board) => new Promise((resolve) => {
    let [last, frames] = [null, 0];
    const look = () => {
        const now = board.getAttribute("viewBox") + JSON.stringify(board.getBoundingClientRect());
        [last, frames] = [now, now === last ? frames + 1 : 0];
        frames < 5 ? requestAnimationFrame(look) : resolve();
    };
    look();
})"""


def until_the_board_is_still(page):
    page.locator(".viewport > svg").evaluate(STILL)


def select(page, address):
    press(page, "All of the board")
    until_the_board_is_still(page)
    page.mouse.click(*middle(page.locator(f"[data-tank='{address}'] .hull")))
