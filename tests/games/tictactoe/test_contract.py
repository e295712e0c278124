"""Moves out of turn, out of time and out of role, which the contract and the rules refuse alike."""

from parlour.core.crowd import AlreadyProposed, NothingIsDue, NotYourCall, NoVoteLeft, OneRoleEach
from parlour.games import tictactoe as do
from parlour.games.tictactoe import GAME, Settings
from parlour.games.tictactoe.rules.match import CellNotFree
from parlour.kit import Twins
from tests.support.matches import ANN, BOB, G1, G2, HOST, LAYOUT, OTTO, PEOPLE, XENA, bidding, close_bids


def test_a_player_has_one_seat_and_a_cell_one_mark(sandbox):
    twins = Twins(GAME, Settings(governors=(G1, G2), fair_play=False), PEOPLE, sandbox)
    twins.must(XENA, do.Join())
    assert twins.act(XENA, do.Join()) is OneRoleEach
    assert twins.act(G1, do.Join()) is OneRoleEach
    twins.must(OTTO, do.Join())
    twins.must(XENA, do.Play((0, 0)))
    assert twins.act(OTTO, do.Play((0, 0))) is CellNotFree
    assert twins.act(XENA, do.Advance()) is NothingIsDue


def test_a_lobby_that_is_stopped_gives_its_reward_back(sandbox):
    twins = Twins(GAME, Settings(governors=(G1, G2), reward=7, may_stop=True), PEOPLE, sandbox)
    twins.must(HOST, do.Stop())
    assert twins.agree()["owed"][HOST] == 14


def test_a_bidder_proposes_once_and_only_the_earlier_calls_the_toss(sandbox):
    twins = bidding(sandbox)
    twins.must(ANN, do.Propose(LAYOUT))
    assert twins.act(ANN, do.Propose(LAYOUT)) is AlreadyProposed
    twins.must(BOB, do.Propose(LAYOUT))
    close_bids(twins)
    assert twins.act(BOB, do.Call("heads")) is NotYourCall


def test_only_a_governor_votes_and_only_once(sandbox):
    twins = bidding(sandbox, may_refuse=True)
    twins.must(ANN, do.Propose(LAYOUT))
    close_bids(twins)
    assert twins.act(BOB, do.Vote(ANN)) is NoVoteLeft
    twins.must(G1, do.Vote(ANN))
    assert twins.act(G1, do.Vote(ANN)) is NoVoteLeft
