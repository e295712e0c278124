"""What the index keeps across rooms, and what it leaves alone."""

from parlour.arcade.http import rooms as routes
from parlour.core.room import RoomId
from parlour.games import pots, tictactoe
from tests.support.arcades import Hosted, eventually


def test_a_player_s_rooms_come_with_what_each_asks_and_owes(hosted):
    ann, bob, cy = map(hosted.player, ("ann", "bob", "cy"))
    table = pots.Pots.create(ann, pots.Settings(duration=60, extend=0))
    pots.Pots(bob, table.id).allocate(5, 100)
    match = tictactoe.TicTacToe.create(cy, tictactoe.Settings(move_time=600))
    for player in (bob, ann):
        tictactoe.TicTacToe(player, match.id).join()
    hosted.skip(60)
    eventually(lambda: table.room().round == 2)
    rooms = hosted.get(f"players/{bob.player}")["rooms"]
    assert [(room["game"], room["awaited"], room["owed"]) for room in rooms] == [
        ("tictactoe", True, 0),
        ("pots", False, 392),
    ]
    assert hosted.get(f"{table.topic}/outcomes")["outcomes"][0]["places"] == {bob.player: 1}


def test_a_room_s_whole_story_is_read_a_page_at_a_time_also_from_a_rebuilt_index(tmp_path, monkeypatch):
    monkeypatch.setattr(routes, "PAGE", 3)

    def story(hosted):
        notes = []
        while page := hosted.get("pots/2/notes", before=notes[0]["number"] if notes else 99)["notes"]:
            notes = page + notes
        return notes

    with Hosted(tmp_path, bots=False) as hosted:
        table = pots.Pots.create(hosted.player("ann"))
        for amount in range(1, 8):
            table.fund(amount)
        told = story(hosted)
    assert [note["number"] for note in told] == list(range(1, 9))
    (tmp_path / "index.sqlite").unlink()
    with Hosted(tmp_path, bots=False) as hosted:
        assert story(hosted) == told


def test_a_reader_cannot_change_a_room(hosted):
    hosted.arcade.index.snapshot(RoomId("pots", 1)).room.pool = 77
    assert hosted.get("pots/1")["pool"] == 0


def test_the_clock_wakes_only_the_rooms_that_it_changes(hosted):
    ann = hosted.player("ann")
    quiet, due = (pots.Pots.create(ann, pots.Settings(duration=seconds, extend=0)) for seconds in (5000, 30))
    hosted.get(due.topic)
    changed = []
    hosted.arcade.index.on_change.append(changed.append)
    hosted.skip(1000)
    eventually(lambda: RoomId("pots", due.id) in changed)
    assert RoomId("pots", quiet.id) not in changed
