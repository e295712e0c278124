"""No room harms another."""

import time

from parlour.arcade.agenda import Agenda
from parlour.core.room import RoomId
from parlour.core.types import DAY
from parlour.games import tanks, tictactoe
from tests.support.arcades import eventually


def invited(account, **settings):
    game = tanks.Tanks.create(account, tanks.Settings(**settings))
    game.invite_bots()
    return game


def test_a_bot_risks_little_in_one_room_or_for_one_creator_and_says_so(hosted_with_bots):
    arcade = hosted_with_bots
    greedy, ann = arcade.player("greedy"), arcade.player("ann")

    def excuse(game):
        return arcade.get(game.topic)["bots"]["excuse"]

    dear = invited(greedy, seats=8, entry_fee=10_000)
    assert "at most 1,000 in one room" in eventually(lambda: excuse(dear)) and not dear.room().seats
    for _ in range(2):
        invited(greedy, seats=2, entry_fee=1000)
    third = invited(greedy, seats=2, entry_fee=1000)
    eventually(
        lambda: any(
            "one creator's rooms" in (arcade.get(f"tanks/{id}")["bots"]["excuse"] or "")
            for id in (2, 3, third.id)
        )
    )
    fair = invited(ann, seats=2, entry_fee=100)
    eventually(lambda: fair.room().started)


def test_the_keeper_stops_spawning_in_a_game_that_is_left_alone(hosted):
    ann, bob = hosted.player("ann"), hosted.player("bob")
    game = tanks.Tanks.create(
        ann, tanks.Settings(seats=2, size=500, epoch=1, max_epochs=10**6, heart_every=1)
    )
    game.join()
    tanks.Tanks(bob, game.id).join()
    eventually(lambda: hosted.skip(1) or len(game.room().hearts) == 8, 60)
    hosted.skip(100)
    game.wait(0)
    assert game.wait(2) == ([], []) and len(game.room().hearts) == 8


def test_a_bot_rests_in_a_quiet_room_and_wakes_at_a_move(hosted_with_bots):
    ann, house = hosted_with_bots.player("ann"), hosted_with_bots.arcade.house_bots
    match = tictactoe.TicTacToe.create(
        ann, tictactoe.Settings((hosted_with_bots.player("gov").player,), move_time=DAY)
    )
    match.join()
    match.invite_bots()
    room_id = RoomId("tictactoe", match.id)
    eventually(lambda: match.view()["phase"] == "playing")

    def are_resting_after_a_quiet_hour():
        bots = dict(house._players[room_id])
        for bot in bots.values():
            bot.room_changed_at = time.monotonic() - 3600
        return all(
            3000 < house._turns.time_of((room_id, number)) - time.monotonic() < 4000 for number in bots
        )

    eventually(are_resting_after_a_quiet_hour)
    match.play(1, 1)
    eventually(lambda: "O" in str(match.view()["board"]))


def test_a_worker_with_much_to_do_leaves_the_rest_for_its_next_run():
    agenda = Agenda()
    for room in range(5):
        agenda.add(room, room)
    taken = []
    for room in agenda.take_due_for_a_second(9):
        taken.append(room)
        time.sleep(1)
    assert (taken, agenda.take_due(9)) == ([0], [1, 2, 3, 4])
