from commons.game import GAME, Contribute, Settings

from parlour.kit import BadAmount, Twins


def test_the_free_rider_gains_most():
    with Twins.on_a_new_chain(GAME, Settings(seats=3, rounds=1), "ann", "bob", "cy") as twins:
        host, ann, bob, cy = twins.players
        for player in (ann, bob, cy):
            twins.must(player, GAME.parse_action({"do": "join"}))
        assert twins.act(ann, Contribute(21)) is BadAmount
        twins.must(ann, Contribute(20))
        twins.must(bob, Contribute(10))
        twins.wait(30)
        twins.play_what_is_due()
        assert twins.room.totals() == {ann: -4, bob: 6, cy: 16}
        assert twins.agree()["owed"] == {host: 18, ann: 36, bob: 46, cy: 16}
