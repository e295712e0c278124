from collections import Counter

from parlour.arcade import house
from parlour.games.tanks import Settings, Tanks
from tests.support.arcades import eventually


def test_the_house_plays_a_secret_game_to_the_end_and_claims(hosted_with_bots, monkeypatch, caplog):
    monkeypatch.setattr(house, "PAUSE", (0, 0.05))
    hosted, kinds = hosted_with_bots, Counter()
    hosted.arcade.index.on_note.append(lambda room_id, note: kinds.update([note["kind"]]))
    settings = Settings(seats=9, size=6, points=2, epoch=100, max_epochs=25, entry_fee=10, secret=True)
    game = Tanks.create(hosted.player("ann"), settings)
    game.join()
    game.invite_bots()
    eventually(lambda: game.room().started, 60)
    while game.view()["phase"] == "playing":
        hosted.skip(100)
        hosted.until_the_house_rests()
    eventually(lambda: not any(chips for who, chips in game.view()["owed"].items() if who != game.player))
    assert {"shot", "death", "vote", "sealed", "claim"} <= kinds.keys()
    assert not caplog.records
