import re

from playwright.sync_api import expect

from parlour.games import tanks, tictactoe
from tests.support.arcades import eventually
from tests.support.matches import X_WINS, a_forced_win
from tests.support.pages import (
    button,
    confirm,
    press,
    select,
    tab,
    toasts,
)


def test_a_newcomer_s_first_game_with_the_form_s_own_settings(hosted_with_bots, visit, look):
    hosted = hosted_with_bots
    ann = visit(f"{hosted.url}/tanks/new", "Ann", phone=True)
    ann.get_by_text("Fill the empty seats with bots").click()
    expect(ann.get_by_text("It opens with a cease-fire of 1 minute 15 seconds")).to_be_visible()
    look(ann, "pace-form")
    press(ann, "Open the game")
    expect(ann.locator(".pace")).to_contain_text("Cease-fire. Shots in", timeout=60_000)
    expect(ann.get_by_text("You have an offer")).to_be_visible(timeout=60_000)
    look(ann, "pace-cease-fire")
    tab(ann, "Treaties")
    button(ann, "Accept").first.click()
    press(ann, "Yes, accept")
    expect(ann.locator(".treaties")).to_contain_text(re.compile("In force: [^.]*Ann"))
    expect(ann.locator(".messages li").first).to_be_attached()
    tab(ann, "Play")
    hosted.skip(hosted.get("tanks/1")["endgame_begins"] - hosted.node.now())
    expect(ann.locator(".pace")).to_contain_text("Endgame")
    expect(ann.get_by_role("button", name="Buy")).to_be_disabled()
    look(ann, "pace-endgame")
    tab(ann, "More")
    press(ann, "Resign")
    look(ann, "pace-resign")
    press(ann, "Yes, resign")
    tab(ann, "Play")
    expect(ann.get_by_text("You have resigned")).to_be_visible()


def test_walking_and_shooting_is_one_transaction(hosted, visit, look):
    bob = hosted.player("bob")
    game = tanks.Tanks.create(bob, tanks.Settings(seats=2, size=9, range=1, points=12))
    game.join()
    ann = visit(f"{hosted.url}/{game.topic}", "Ann", phone=True)
    press(ann, "Take a seat")
    eventually(lambda: game.room().started)
    battle = game.room()
    own, other = (tank.at for tank in battle.tanks.values())
    if battle.board.distance(own, other) == 1:
        routes = battle.board.routes(own, {other}, 3)
        cell = next(cell for cell in routes if battle.board.distance(cell, other) > 1)
        path = [cell]
        while routes[path[0]] != own:
            path.insert(0, routes[path[0]])
        game.move(*path)
    expect(ann.locator(".piece")).to_have_count(2)
    select(ann, bob.player)
    ann.get_by_label("How many").fill("3")
    look(ann, "walk-and-shoot")
    head = hosted.node.journal.head.number
    press(ann, "then shoot dead")
    expect(ann.get_by_role("heading", name="Ann won, as the last tank alive")).to_be_visible()
    assert hosted.node.journal.head.number == head + 1


def test_a_classic_lobby_is_cancelled_and_its_fee_claimed(hosted, visit):
    ann = visit(f"{hosted.url}/tanks/new", "Ann")
    ann.get_by_text("Play the original, Tact").click()
    expect(ann.get_by_text("The rules are classic")).to_be_visible()
    press(ann, "Open the game and take a seat for 100 chips")
    expect(ann.locator(".pace")).to_contain_text("Cancelled in")
    tab(ann, "More")
    press(ann, "Cancel the game")
    press(ann, "No, go back")
    assert hosted.get("tanks/1")["phase"] == "lobby"
    press(ann, "Cancel the game")
    press(ann, "Yes, cancel the game")
    expect(toasts(ann)).to_contain_text("100 chips from game 1, for what you paid into a cancelled game")
    expect(ann.locator(".clock")).not_to_contain_text("Prize")
    assert not any(hosted.get("tanks/1")["settings"][name] for name in ("fair_play", "cease_fire", "endgame"))


def test_a_forced_win_is_shown_and_a_player_resigns(hosted, visit, look):
    bob, cy = hosted.player("bob"), hosted.player("cy")
    match = tictactoe.TicTacToe.create(bob, tictactoe.Settings(fair_play=True))
    ann = hosted.player("ann")
    clients = [tictactoe.TicTacToe(player, match.id) for player in (ann, bob)]
    for client in clients:
        client.join()
    for turn, cell in enumerate(X_WINS):
        clients[turn % 2].play(*cell)
    page = visit(f"{hosted.url}/{match.topic}#key={ann.key.secret.hex()}", phone=True)
    tictactoe.TicTacToe(cy, match.id).propose(a_forced_win(match.room()))
    press(page, "See 1 proposal")
    expect(page.get_by_text("A forced win for O")).to_be_visible()
    look(page, "forced-win")
    tab(page, "More")
    confirm(page, "Resign")
    expect(page.locator(".result")).to_contain_text(
        "bob wins the matchann resigned, which loses the whole match"
    )
