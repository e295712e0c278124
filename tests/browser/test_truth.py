"""The page says only what is so, explains every chip, and tells the story."""

import time

import httpx
import pytest
from playwright.sync_api import expect

import parlour
from parlour.games import pots, tanks, tictactoe
from tests.support.arcades import eventually
from tests.support.matches import X_WINS
from tests.support.pages import (
    account_of,
    button,
    hide,
    jar,
    key_of,
    press,
    seat,
    select,
    story,
    tab,
    toasts,
)


@pytest.mark.thorough
def test_a_secret_gift_names_its_true_giver_however_long_its_recipient_was_gone(hosted, visit):
    people = [("Ann", False), ("Bob", False), ("Cy", False)]
    game, (ann, bob, cy), (a, b, c) = seat(hosted, visit, people, secret=True)
    bluffer, url = tanks.Tanks(account_of(hosted, cy), game.id), bob.url
    cy.close()
    bob.goto("about:blank")
    select(ann, b)
    ann.get_by_label("How many").fill("2")
    press(ann, "Give ◆2")
    expect(ann.locator(".own-notes")).to_have_text("You gave Bob 2 points, in secret.")
    bluffer.act(tanks.Bluff())
    hosted.skip(100)
    bob.route("**/rpc", lambda route: route.abort())
    bob.goto(url)
    expect(bob.locator(".vitals")).to_contain_text("6 + ? points")
    expect(bob.locator(".purse")).to_have_text("… chips")
    bob.unroute("**/rpc")
    expect(bob.locator(".away .own-notes")).to_have_text("Ann gave you 2 points, in secret.")
    expect(bob.locator(".vitals")).to_contain_text("8 points")
    expect(bob.locator(".purse")).to_have_text("10,000 chips")
    press(bob, "Got it")

    # A trade that will be refused unseals nothing, and one that never could be accepted is not sent.
    giver = tanks.Tanks(account_of(hosted, ann), game.id)
    giver.act(tanks.OfferTrade(b, 5, tanks.Goods(points=1), tanks.Goods(points=9)))
    tab(bob, "Treaties")
    expect(bob.locator(".why")).to_contain_text("That takes 9 points, and you have 8")
    expect(button(bob, "Accept")).to_be_disabled()
    expect(story(ann)).not_to_contain_text("Bob unsealed")
    select(ann, c)
    press(ann, "Treaty…")
    ann.get_by_label("Trade").check()
    ann.get_by_label("You give", exact=True).fill("50")
    expect(ann.locator("dialog .problem")).to_contain_text(
        "Ann has 3 hearts, and a trade cannot take the last"
    )
    expect(button(ann, "Make the offer")).to_be_disabled()
    ann.keyboard.press("Escape")
    ann.keyboard.press("Escape")
    select(ann, a)
    press(ann, "Bluff")
    expect(ann.locator(".own-notes").first).to_contain_text("You gave nothing")
    assert hosted.get(game.topic)["tanks"][a]["points"] == 1, "the offer's point stays in the open"


@pytest.mark.thorough
def test_a_death_is_not_buried_by_what_came_after_it(hosted, visit):
    game, (ann, bob, cy), (a, _, c) = seat(
        hosted, visit, [("Ann", True), ("Bob", False), ("Cy", False)], points=250, size=20, range=20
    )
    killer, url = tanks.Tanks(account_of(hosted, bob), game.id), ann.url
    bob.close()
    cy.close()
    battle = game.room()
    here = battle.tanks[a].at
    far = (here[0] + 13 if here[0] < 7 else (here[0] - 13) % 20, here[1])
    ann.get_by_role("application").focus()
    for _ in range(abs(far[0] - here[0])):
        ann.keyboard.press("ArrowRight" if far[0] > here[0] else "ArrowLeft")
    expect(ann.locator(".controls")).not_to_contain_text("too far")
    ann.goto("about:blank")
    killer.shoot(a, 3)
    for _ in range(27):
        killer.act_together([tanks.Give(c, points=1)] * 8)
    for _ in range(2):  # A reload does not lose it.
        ann.goto(url)
        expect(ann.locator(".away .feed").first).to_contain_text("Bob killed Ann")
    expect(ann.locator(".away")).to_contain_text("219 things happened")


def test_a_move_that_lands_as_a_player_returns_hides_nothing_that_they_missed(hosted, visit):
    game, (ann, bob), _ = seat(hosted, visit, [("Ann", False), ("Bob", False)])
    giver, url = tanks.Tanks(account_of(hosted, bob), game.id), ann.url
    giver.act(tanks.Donate(1))
    expect(story(ann)).to_contain_text("Bob added 1 chip")
    ann.goto("about:blank")
    giver.act(tanks.Donate(2))
    hosted.skip(600)

    def answer_after_another_move(route):
        query = httpx.URL(route.request.url).params
        answer = hosted.get(f"{game.topic}/missed", **query)
        giver.act(tanks.Donate(3))
        expect(story(ann)).to_contain_text("Bob added 3 chips")
        route.fulfill(json=answer)

    ann.route("**/missed?*", answer_after_another_move, times=1)
    ann.goto(url)
    expect(ann.locator(".away")).to_contain_text("2 things happened")
    expect(ann.locator(".away")).to_contain_text("Bob added 2 chips")


def test_a_bidder_reveals_from_another_screen_in_a_hidden_tab(hosted, visit):
    match = tictactoe.TicTacToe.create(hosted.player("bob"), tictactoe.Settings(reward=5, fair_play=False))
    players = [tictactoe.TicTacToe(hosted.player(name), match.id) for name in ("xena", "otto")]
    for player in players:
        player.join()
    for turn, place in enumerate(X_WINS):
        players[turn % 2].play(*place)
    page, late = (visit(f"{hosted.url}/{match.topic}", name, phone=True) for name in ("Ann", "Late"))
    for each in (page, late):
        press(each, "Design level 2")
        press(each, "Suggest")
    press(page, "Stake 10 chips")
    page.get_by_label("Let the arcade reveal for me").uncheck()
    expect(page.get_by_role("dialog")).to_contain_text("a phone may stop it")
    page.reload()
    press(page, "Design level 2")
    press(page, "Stake 10 chips")
    expect(page.get_by_label("Let the arcade reveal for me")).not_to_be_checked()
    press(page, "Yes, stake")
    expect(page.locator(".proposal")).to_be_visible()
    page.get_by_role("link", name="Parlour").click()
    hide(page)
    hosted.skip(120)
    expect(late.locator(".message")).to_contain_text("Bidding closed before you staked")
    covered = next(place for place, mark in match.room().board.items() if mark == "?")
    players[0].play(*covered)
    eventually(lambda: match.room().board[covered] != "?")

    tab(late, "Story")
    press(late, "Watch the replay")
    late.get_by_label("Jump to").select_option(label="xena won level 1, with 3 in a row")
    expect(late.locator(".winning-line")).to_be_attached()
    press(late, "Back to now")
    expect(late.locator(".cell")).to_have_count(81)
    expect(late.locator(".flourish")).to_have_count(0)


def test_a_form_opens_no_room_that_its_creator_cannot_join(hosted_with_bots, visit):
    hosted = hosted_with_bots
    page = visit(f"{hosted.url}/tictactoe/new", "Ann")
    expect(page.locator(".outcome")).to_contain_text("Your 40 chips are the rewards")
    page.get_by_text("Every setting").click()
    expect(page.get_by_label("Governors")).to_have_value("Prudence (bot), Rex (bot), Vesper (bot)")
    page.get_by_label("Governors").fill("Rex (bot), Ann")
    expect(page.locator(".problem")).to_contain_text("You could not play in this match")
    page.goto(page.url.replace("tictactoe", "tanks"))
    page.get_by_text("Every setting").click()
    page.get_by_label("Entry fee").fill("20,000")
    expect(page.locator(".problem")).to_contain_text("you have 10,000.")
    page.get_by_label("Entry fee").fill("1.5")
    expect(page.locator(".problem")).to_have_text('Entry fee: "1.5" is not a whole number.')
    page.get_by_label("I am playing").uncheck()
    page.get_by_label("Entry fee").fill("20,000")
    page.get_by_label("Fill the empty seats with bots").check()
    expect(page.locator(".problem")).to_contain_text("The house bots will not pay 20,000 chips")
    expect(button(page, "Open the game")).to_be_disabled()


def test_chips_are_topped_up_and_fees_collected_by_choice(hosted, visit):
    page = visit(hosted.url, "Ann")
    ann = account_of(hosted, page)
    table = pots.Pots.create(ann, pots.Settings(funds=5000, duration=60, extend=0, treasury=ann.player))
    pots.Pots(hosted.player("bob"), table.id).allocate(5, 1000)
    hosted.skip(60)
    page.reload()
    page.locator(".yours").get_by_text("You can collect 80 chips in fees").click()
    expect(page.locator(".purse")).to_have_text("5,000 chips")
    tab(page, "More")
    press(page, "Collect 80 chips")
    press(page, "5,080 chips")
    press(page, "Take 4,920 chips")
    expect(page.locator(".purse")).to_have_text("10,000 chips")

    other_device = visit(f"{hosted.url}/pots/999#key={key_of(page)[2:]}")
    expect(other_device.get_by_text("There is no table 999")).to_be_visible()
    page.get_by_label("Your name").fill("Annie")
    press(page, "Rename")
    expect(button(other_device, "Annie")).to_be_visible()
    stranger = visit(f"{hosted.url}/#key={'f' * 64}")
    expect(toasts(stranger)).to_contain_text("That is not a whole rejoin link")
    page.goto(f"{page.url.removesuffix(table.topic)}tanks/new")
    page.get_by_text("Every setting").click()
    page.get_by_label("Entry fee").fill("20,000")
    expect(page.locator(".problem")).to_contain_text("You can top up to 10,000 in")


def test_two_who_ask_for_a_rematch_together_get_one_game_and_their_seats_are_kept(hosted, visit):
    people = [("Ann", False), ("Bob", True), ("Cy", False)]
    game, (ann, bob, cy), _ = seat(hosted, visit, people, max_epochs=2, entry_fee=10)
    hosted.skip(7200)
    expect(bob.locator(".result")).to_contain_text("Time is up")
    press(bob, "Replay")
    bob.get_by_role("slider").fill(str(hosted.get(game.topic)["steps"]))
    expect(bob.locator(".podium")).to_be_visible()
    bob.go_back()
    rematches = [button(page, "Rematch for 10 chips") for page in (ann, bob)]
    for each in rematches:
        expect(each).to_be_enabled()
    together = (time.time() + 1) * 1000
    for each in rematches:
        each.evaluate("(it, at) => setTimeout(() => it.click(), at - Date.now())", together)
    expect(bob.locator(".pace")).to_contain_text("2 of 3 seats")
    assert len(hosted.get("tanks")["rooms"]) == 2
    with pytest.raises(parlour.Refusal):
        tanks.Tanks(hosted.player("watcher"), 2).join()
    press(cy, "Go to the rematch by")
    press(cy, "Take a seat for 10 chips")
    expect(ann.locator(".piece")).to_have_count(3)
    preview = httpx.get(f"{hosted.url}/tanks/2").text
    assert 'og:title" content="Tank Trust Tactics, game 2"' in preview
    assert 'og:description" content="3 of 3 alive. One action point' in preview


def cut_every_first_try(page, arcade):
    """Each request fails once: by turns before the arcade has it, and after."""
    tried, cuts = set(), []

    def cut(route):
        request = route.request
        key = (request.url, request.post_data)
        if key in tried:
            tried.remove(key)
            return route.continue_()
        tried.add(key)
        cuts.append(key)
        is_a_write = "records" in request.url or "sendRaw" in (request.post_data or "")
        if is_a_write or len(cuts) % 2:
            url = arcade.url + request.url.removeprefix(page.url[: page.url.index("/", 8)])
            httpx.request(
                request.method, url, content=request.post_data, headers={"content-type": "application/json"}
            )
        return route.abort()

    page.route("**/rpc", cut)
    page.route("**/api/**", cut)


FIRST_MOVES = {
    "Prudent Pot": (lambda page: jar(page, 5).tap(), lambda page: press(page, "Bid ")),
    "Tank Trust Tactics": (
        lambda page: page.locator(".reach").first.tap(force=True),
        lambda page: press(page, "Move here"),
    ),
    "CrowdSourced TicTacToe": (lambda page: page.locator("[data-my-turn='true'] .cell").first.tap(),),
}


@pytest.mark.parametrize("title", FIRST_MOVES)
def test_a_name_and_four_taps_make_one_first_move_though_every_request_is_cut(
    hosted_with_bots, visit, look, title
):
    hosted = hosted_with_bots
    page = visit(hosted.url, phone=True)
    cut_every_first_try(page, hosted)
    page.get_by_label("Pick a name to play").fill("Ann")
    taps = [
        lambda page: press(page, "Let's play"),
        lambda page: (
            expect(page.locator(".purse")).to_have_text("10,000 chips")
            or page.locator(".card", has_text=title).get_by_text("Play now").tap()
        ),
        *FIRST_MOVES[title],
    ]
    assert len(taps) <= 4
    for tap in taps:
        tap(page)
    moves = story(page).locator("[data-kind='bid'], [data-kind='move']").filter(has=page.locator(".mine"))
    expect(moves).to_have_count(1)
    expect(page.locator(".hint")).to_be_visible()
    look(page, f"first-move-{title.split()[0].lower()}")
    expect(button(page, "Sending")).to_have_count(0)
    expect(moves).to_have_count(1)
    assert len(hosted.get(f"players/{account_of(hosted, page).player}")["rooms"]) == 1
    press(page, "Turn hints off")
    expect(page.locator(".hint")).to_be_hidden()


def test_a_guest_list_that_was_cut_off_is_filed_later_and_no_fate_is_misreported(hosted, visit):
    guest = hosted.player("Guest")
    page = visit(f"{hosted.url}/tanks/new", "Host")
    page.get_by_label("How many players?").fill("2")
    page.get_by_text("Guest list", exact=True).click()
    page.get_by_label("Only these players may join").fill(f"{guest.player} {account_of(hosted, page).player}")
    page.route("**/api/records", lambda route: route.abort())
    press(page, "Open the game")
    expect(toasts(page)).to_contain_text("may or may not have arrived")
    page.unroute("**/api/records")
    page.reload()
    eventually(lambda: hosted.get("records", topic="tanks/1", kind="guests"))
    tanks.Tanks(guest, 1).join()
