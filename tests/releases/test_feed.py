"""The first release's feed and its test, unchanged, on today's module."""

from parlour.chain.keys import Key
from parlour.core.moves import Call
from parlour.core.types import words
from tests.support.contracts import BURN, Deployed, shifty


def test_the_crowd_replaces_the_ranking_and_the_last_good_one_serves(sandbox):
    owner, governor, ann, bob, cy = (sandbox.account(Key(bytes([n]) * 32)) for n in range(1, 6))
    deployment = sandbox.connection.deployment
    shared = {
        "token": deployment.contracts["Token"],
        "beacon": deployment.contracts["Beacon"],
        "chip": deployment.chip,
    }
    feed = Deployed(owner, "tests/releases/0.1.0/Feed.vy", **shared, governors=[governor.player], stake=10)
    for bidder in (ann, bob, cy):
        bidder.send(Call("Token", "approve", {"spender": feed.address, "amount": 2**200}))
    for text in ("one", "two", "three"):
        feed.send("post", text=text)
    feed.send("like", post=2)
    assert feed.read("page") == (3, 2, 1)

    def close_bids():
        sandbox.wait(3600)
        feed.send("advance")

    most_liked, before = Deployed(ann, "examples/feed/MostLiked.vy"), owner.chips()
    feed.send("propose", ann, ranker=most_liked.address)
    feed.send("propose", bob, ranker=shifty(bob, reply=words(*[0] * 8)).address)
    close_bids()
    feed.send("claim")
    assert (feed.read("page"), owner.chips()) == ((2, 3, 1), before + 10)

    oldest_first = [shifty(bidder, reply=words(*range(7, -1, -1))) for bidder in (ann, bob, cy)]
    for ranker in oldest_first:
        feed.send("propose", ranker.account, ranker=ranker.address)
    close_bids()
    feed.send("vote", governor, bidder=cy.player)
    assert feed.read("page") == (1, 2, 3)
    oldest_first[2].send("teach", author=cy.player, manner=BURN, reply=b"")
    assert feed.read("page") == (2, 3, 1)

    for bidder in (ann, bob, cy):
        feed.send("claim", bidder)
    assert sandbox.connection.chips(feed.address) == 0
