from parlour.arcade import house
from parlour.core.room import RoomId
from parlour.games.tanks import Settings, Tanks
from tests.support.arcades import eventually


def test_the_house_plays_a_secret_game_to_the_end_and_claims(hosted_with_bots, monkeypatch, caplog):
    monkeypatch.setattr(house, "PAUSE", (0, 0.05))
    hosted = hosted_with_bots
    settings = Settings(seats=9, size=6, points=2, epoch=100, max_epochs=25, entry_fee=10, secret=True)
    game = Tanks.create(hosted.player("ann"), settings)
    game.join()
    game.invite_bots()
    eventually(lambda: game.room().started, 60)
    while game.view()["phase"] == "playing":
        hosted.skip(100)
        hosted.until_the_house_rests()
    eventually(lambda: not any(chips for who, chips in game.view()["owed"].items() if who != game.player))
    hosted.arcade.index.catch_up()
    notes = hosted.arcade.index.queries.notes(RoomId("tanks", 1), before=10**9, limit=-1)
    assert {"shot", "death", "vote", "sealed", "claim"} <= {note["kind"] for note in notes}
    assert not caplog.records
