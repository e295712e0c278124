from random import Random

import pytest
from auction.game import GAME, BadBid, Bid, Claim, Settings, TooLate

from parlour.kit import NothingToClaim, Twins


def test_the_runner_up_pays_too():
    with Twins.on_a_new_chain(GAME, Settings(), "ann", "bob") as twins:
        seller, ann, bob = twins.players
        twins.must(ann, Bid(60))
        assert twins.act(bob, Bid(60)) is BadBid
        twins.must(bob, Bid(70))
        twins.must(ann, Bid(110))
        twins.wait(20)
        assert twins.act(bob, Bid(120)) is TooLate
        assert twins.agree()["owed"] == {seller: 180, ann: 100, bob: 0}
        twins.must(ann, Claim())
        assert twins.act(ann, Claim()) is NothingToClaim


@pytest.mark.parametrize("seed", range(5))
def test_the_contract_and_the_rules_agree_and_every_chip_is_paid(seed):
    random = Random(seed)
    with Twins.on_a_new_chain(GAME, Settings(), "ann", "bob", "cy") as twins:
        for _ in range(10 * seed):
            action = random.choice([Bid(twins.room.top_bid + random.randrange(30)), Claim()])
            twins.act(random.choice(twins.players), action)
            twins.wait(random.randrange(5))
            twins.agree()
        twins.wait(200)
        for player in twins.players:
            twins.act(player, Claim())
        assert twins.held() == 0
