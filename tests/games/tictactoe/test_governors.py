"""A vote for none, and a quorum."""

import pytest

from parlour.core.crowd import NoSuchProposal
from parlour.games.tictactoe import Propose, Settings, Vote, VoteForNone
from parlour.games.tictactoe.contracts.wire import encode_settings
from parlour.kit import BadSetting, Call
from tests.support.matches import ANN, BOB, G1, G2, HOST, LAYOUT, PEOPLE, bidding, close_bids


@pytest.mark.parametrize(
    ("settings", "bidders", "votes", "chosen"),
    [
        ({"may_refuse": True}, [ANN], [], ANN),
        ({"may_refuse": True}, [ANN], [VoteForNone(), Vote(ANN)], None),
        ({"quorum": 2}, [ANN, BOB], [Vote(BOB)], None),
        ({"quorum": 2}, [ANN, BOB], [Vote(BOB), Vote(BOB)], BOB),
    ],
)
def test_one_proposal_or_two_go_to_a_vote(sandbox, settings, bidders, votes, chosen):
    twins = bidding(sandbox, **settings)
    for bidder in bidders:
        twins.must(bidder, Propose(LAYOUT))
    close_bids(twins)
    if "may_refuse" not in settings:
        assert twins.act(G1, VoteForNone()) is NoSuchProposal
    for governor, vote in zip((G1, G2), votes, strict=False):
        twins.must(governor, vote)
    if len(votes) < 2:
        close_bids(twins)
    twins.agree()
    assert (twins.room.level, twins.room.staked) == (2, chosen)
    assert twins.room.ledger.owed == {bidder: 10 for bidder in bidders if bidder != chosen}


def test_the_contract_refuses_a_quorum_that_could_never_be_met(sandbox):
    settings = encode_settings(Settings((G1, G2), 10, 0, treasury=HOST, may_refuse=True, quorum=3))
    with pytest.raises(BadSetting):
        sandbox.account(PEOPLE.keys[HOST]).send(
            Call("TicTacToe", "create", {"player": HOST, "settings": settings, "options": settings})
        )
