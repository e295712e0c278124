import pytest

from parlour import Refusal
from parlour.core.crowd import (
    NobodyServes,
    NoInvitationLeft,
    NothingIsDue,
    NotNow,
    OneRoleEach,
    TooManyProposals,
)
from parlour.core.types import words
from parlour.kit import DAY, NOBODY, Playground
from tests.support.contracts import BURN, Deployed, shifty
from tests.support.vyper import ROOT

FEED = "examples/feed/Feed.vy"
OLDEST_FIRST = words(*range(7, -1, -1))


class Feed(Deployed):
    def __init__(self, chain, source=FEED):
        self.chain, self.governors = chain, [chain.player(f"governor {n}") for n in range(3)]
        shared = {"token": chain.token.address, "beacon": chain.beacon, "chip": chain.chip}
        governors = [each.player for each in self.governors]
        super().__init__(chain.player("host"), source, **shared, governors=governors, stake=10)
        for text in ("one", "two", "three"):
            self.send("post", text=text)
        self.send("like", post=2)

    def bid(self, name, path=None):
        bidder = self.chain.player(name)
        self.chain.token.send("approve", bidder, spender=self.address, amount=2**200)
        ranker = Deployed(bidder, path) if path else shifty(bidder, reply=OLDEST_FIRST)
        self.send("propose", bidder, ranker=ranker.address)
        return ranker

    def decide(self, *names):
        """Each name is one governor's vote, and `None` is a vote for none."""
        self.chain.wait(3600)
        self.send("advance")
        for governor, name in zip(self.governors, names, strict=False):
            self.send("vote", governor, bidder=self.chain.player(name).player if name else NOBODY)
        if len(names) < 3:
            self.chain.wait(3600)
            self.send("advance")

    def install(self):
        self.chain.wait(DAY)
        self.send("install")

    def owed(self, name):
        return self.read("owed", arg0=0, arg1=self.chain.player(name).player)


@pytest.fixture
def feed():
    with Playground() as chain:
        yield Feed(chain)


@pytest.mark.parametrize(
    ("bidders", "votes"),
    [("a", ()), ("a", ("a",)), ("a", ("a", None, None)), ("ab", ()), ("ab", ("a", "b", None))],
)
def test_a_lone_proposal_and_a_pair_need_a_quorum(feed, bidders, votes):
    for name in bidders:
        feed.bid(name)
    feed.decide(*votes)
    with pytest.raises(NothingIsDue):
        feed.install()
    assert (feed.read("page"), [feed.owed(name) for name in bidders]) == ((3, 2, 1), [10] * len(bidders))


def test_the_choice_waits_a_day_and_its_stake_is_at_risk_while_it_serves(feed):
    with pytest.raises(NobodyServes):
        feed.send("dismiss")
    feed.bid("ann", "examples/feed/MostLiked.vy")
    feed.decide("ann", "ann", None)
    feed.chain.wait(DAY - 1)
    with pytest.raises(NothingIsDue):
        feed.send("install")
    with pytest.raises(NotNow):
        feed.bid("bob")
    assert feed.read("page") == (3, 2, 1)
    feed.install()
    assert (feed.read("page"), feed.owed("ann")) == ((2, 3, 1), 0)
    with pytest.raises(Refusal):
        feed.send("dismiss")

    ranker = feed.bid("bob")
    feed.decide("bob", "bob")
    feed.install()
    assert (feed.read("page"), feed.owed("ann")) == ((1, 2, 3), 10)
    ranker.send("teach", author=ranker.account.player, manner=BURN, reply=b"")
    assert feed.read("page") == (2, 3, 1), "the last good one stands in"
    feed.send("dismiss", ranker.account)
    assert (feed.owed("bob"), feed.owed("host")) == (0, 10), "retiring is no way round a slash"


def test_copies_cannot_shut_out_a_bidder_whom_one_governor_invites(feed):
    for n in range(13):
        feed.bid(f"copy {n}")
    for name in ("copy 13", "ann"):
        with pytest.raises(TooManyProposals):
            feed.bid(name)
    first, second, third = feed.governors
    for governor, name in ((first, "copy 13"), (second, "copy 14")):
        feed.send("invite", governor, bidder=feed.chain.player(name).player)
        feed.bid(name)
    ann = feed.chain.player("ann")
    for sender in (first, ann):
        with pytest.raises(NoInvitationLeft):
            feed.send("invite", sender, bidder=ann.player)
    with pytest.raises(OneRoleEach):
        feed.send("invite", third, bidder=first.player)
    feed.send("invite", third, bidder=ann.player)
    feed.bid("ann", "examples/feed/MostLiked.vy")
    feed.decide("copy 0", "ann", "ann")
    feed.install()
    assert feed.read("page") == (2, 3, 1)


@pytest.fixture(scope="module")
def unguarded(tmp_path_factory):
    lines = (ROOT / FEED).read_text().splitlines()
    source = tmp_path_factory.mktemp("unguarded") / "Feed.vy"
    source.write_text("\n".join(line for line in lines if "crowd.guard(" not in line))
    return source


@pytest.mark.parametrize(("votes", "is_elected"), [((), False), ((None, "ann"), False), (("ann",), True)])
def test_a_builder_who_asks_for_no_safeguards_still_gets_a_vote_on_a_lone_proposal(
    votes, is_elected, unguarded
):
    with Playground() as chain:
        feed = Feed(chain, unguarded)
        ranker = feed.bid("ann")
        feed.decide(*votes)
        assert (ranker.address in feed.read("incoming", arg0=0).values()) == is_elected
