"""What the tests do to a page in a browser."""

from contextlib import contextmanager

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name).click()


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
    expect(ann.get_by_text("clock must be from 5 to 86,400, not 4.")).to_be_visible()
    ann.get_by_label("Clock").fill("10")
    look(ann, "plain-new")
    press(ann, "Open the lot for 100 chips")
    bob = visit(f"{arcade.url}/auction/1", "<i>Bob</i>", phone=True)
    press(bob, "Hide")
    bob.get_by_label("Amount").fill("301")
    expect(bob.get_by_text("keep within the cap")).to_be_visible()
    bob.get_by_label("Amount").fill("30")
    press(bob, "Bid, paying 30 chips")
    expect(ann.locator(".facts")).to_contain_text("Leader<i>Bob</i>")
    press(ann, "Bid, paying 31 chips")
    press(bob, "Bid, paying 2 chips")
    expect(bob.locator(".facts")).to_contain_text("Top bid32")
    look(bob, "plain-phone")
    expect(bob.get_by_role("heading", name="Won by <i>Bob</i>")).to_be_visible()
    look(ann, "plain-over")
    for page, chips in ((bob, "10,068"), (ann, "9,932")):
        press(page, "Claim")
        expect(page.locator(".purse")).to_have_text(f"{chips} chips")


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
    press(page, "Show the whole board")
    page.locator(".viewport").scroll_into_view_if_needed()
    until_the_board_is_still(page)
    box = page.locator(f"[data-tank='{address}'] .hull").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
