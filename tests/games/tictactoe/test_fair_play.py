"""Ways to win a match that should not work, each under the classic rules and under fair play; and leaving."""

from random import Random

import pytest

from parlour.chain.keys import Key
from parlour.core.crowd import NotNow
from parlour.core.errors import CannotStop, NotAGuest, OtherRoom, OwnerMustSign
from parlour.games import tictactoe as do
from parlour.games.tictactoe import GAME, Settings, TicTacToe
from parlour.games.tictactoe.bots.hard import best_cell
from parlour.games.tictactoe.rules import match
from parlour.games.tictactoe.rules.layouts import draw
from parlour.games.tictactoe.rules.tactics import Position, cell_of
from parlour.kit import Turn, Twins
from tests.support.arcades import session_of
from tests.support.matches import (
    ANN,
    BOB,
    CY,
    G1,
    G2,
    HOST,
    LAYOUT,
    OTTO,
    PEOPLE,
    XENA,
    a_forced_win,
    bidding,
    close_bids,
    play_out,
)
from tests.support.twins import people_called

BOMB, STAR = (1, 2), (0, 8)


def level_2(sandbox, **settings):
    twins = bidding(sandbox, **settings)
    twins.must(ANN, do.Propose(LAYOUT, keeper=False))
    close_bids(twins)
    if twins.room.phase == "voting":
        for governor in (G1, G2):
            twins.must(governor, do.Vote(ANN))
    return twins


@pytest.mark.parametrize(("fair_play", "results"), [(False, ["X"]), (True, ["X", "draw"])])
def test_a_level_with_no_empty_cell_left(sandbox, fair_play, results):
    twins = level_2(sandbox, lines=(3, 9, 9), fair_play=fair_play)
    play_out(twins, [STAR])
    twins.must(ANN, do.Reveal())
    empty = [(r, c) for r in range(9) for c in range(9) if (r, c) not in twins.room.board]
    Random(1).shuffle(empty)
    play_out(twins, empty)
    assert twins.agree()["results"] == results


def withhold(sandbox, cell, **settings):
    twins = level_2(sandbox, stake=11, treasury=XENA, opener="x", **settings)
    play_out(twins, [cell])
    close_bids(twins)
    reported = twins.agree()
    return reported["turn"], reported["stars"]["X"], (reported["owed"][XENA], reported["owed"][OTTO])


@pytest.mark.parametrize(("fair_play", "outcome"), [(False, ("X", 0, (11, 0))), (True, ("X", 1, (5, 6)))])
def test_withholding_a_star_takes_nothing_from_whoever_pressed_it(sandbox, fair_play, outcome):
    assert withhold(sandbox, STAR, fair_play=fair_play) == outcome


def test_a_match_on_the_second_edition_keeps_its_own_fair_play(second_edition):
    assert withhold(second_edition, BOMB, fair_play=True) == ("O", 0, (5, 6))


def test_by_default_a_creator_who_plays_gets_no_more_of_a_slashed_stake(sandbox):
    twins = bidding(sandbox, fair_play=True, stake=11)
    twins.must(ANN, do.Propose(("X" * 9,) * 9))
    assert [twins.agree()["owed"][player] for player in (HOST, XENA, OTTO)] == [0, 5, 6]


@pytest.mark.parametrize("chosen", [0, 17])
def test_sixteen_addresses_cannot_shut_a_bidder_out(sandbox, chosen):
    people, everyone = people_called("host", "xena", "otto", "g1", "g2", *(f"bidder {n}" for n in range(19)))
    *bidders, copier = everyone[5:]
    twins, drawn = bidding(sandbox, people=people, fair_play=True), [draw(9, Random(n)) for n in range(18)]
    for bidder, rows in zip(bidders, drawn, strict=True):
        twins.must(bidder, do.Propose(rows))
    for copied in (drawn[15], drawn[16]):
        assert twins.act(copier, do.Propose(copied)) is match.CopiedLayout
    close_bids(twins)
    assert not any(twins.agree()["owed"].values())
    for governor in (G1, G2):
        twins.must(governor, do.Vote(bidders[chosen]))
    owed = twins.agree()["owed"]
    assert [owed[bidder] for bidder in bidders] == [0 if n == chosen else 50 for n in range(18)]
    twins.must(OTTO, do.Resign())
    for player in everyone:
        twins.act(player, do.Claim())
    assert twins.held() == 0


def test_a_lone_forced_win_needs_a_vote_and_the_house_refuses_it(sandbox):
    twins = bidding(sandbox, fair_play=True)
    twins.must(ANN, do.Propose(a_forced_win(twins.room)))
    close_bids(twins)
    turn = Turn(twins.room, G1, twins.now, Random(1), {}, GAME.legal)
    assert GAME.house_strategy("governor")(turn) == do.VoteForNone()
    close_bids(twins)
    assert (twins.agree()["level"], twins.room.staked) == (2, None)


def test_bids_close_when_both_players_are_ready(sandbox):
    assert bidding(sandbox).act(XENA, do.Ready()) is NotNow
    twins = bidding(sandbox, fair_play=True)
    assert twins.act(ANN, do.Ready()) is match.NotAPlayer
    twins.must(XENA, do.Ready())
    assert twins.act(XENA, do.Ready()) is NotNow
    twins.must(ANN, do.Propose(LAYOUT))
    twins.must(OTTO, do.Ready())
    assert twins.agree()["phase"] == "voting"
    assert twins.act(OTTO, do.Ready()) is NotNow


def test_x_can_leave_a_lobby_and_only_a_guest_takes_the_seat(sandbox):
    twins = Twins(GAME, Settings((G1,), guests=(XENA, OTTO)), PEOPLE, sandbox)
    twins.must(XENA, do.Join())
    assert twins.act(OTTO, do.Leave()) is match.NotAPlayer
    twins.must(XENA, do.Leave())
    assert twins.act(ANN, do.Join()) is NotAGuest
    for player in (OTTO, XENA):
        twins.must(player, do.Join())
    assert twins.act(OTTO, do.Leave()) is NotNow
    twins.must(OTTO, do.Play((0, 0)))


@pytest.mark.parametrize("start", [bidding, level_2])
def test_only_the_creator_stops_a_match_and_the_leader_wins(sandbox, start):
    assert start(sandbox).act(HOST, do.Stop()) is CannotStop
    twins = start(sandbox, may_stop=True)
    assert twins.act(XENA, do.Stop()) is CannotStop
    twins.must(HOST, do.Stop())
    assert twins.act(HOST, do.Stop()) is CannotStop
    assert twins.agree()["winner"] == "X"


def test_a_key_cannot_resign(sandbox):
    key, owner, id = Key(b"s" * 32), sandbox.account(PEOPLE.keys[XENA]), bidding(sandbox).room.id
    owner.authorize(GAME, key.address, seconds=600, allowance=1000, room=id)
    with pytest.raises(OwnerMustSign):
        TicTacToe(session_of(owner, key, GAME, id), id).resign()


@pytest.mark.parametrize(("fair_play", "refusal"), [(False, None), (True, match.CopiedLayout)])
def test_proposing_a_copy(sandbox, fair_play, refusal):
    twins = bidding(sandbox, fair_play=fair_play)
    moved = ("...X..O*.", *LAYOUT[1:])
    twins.must(CY, do.Propose(moved))
    twins.must(ANN, do.Propose(LAYOUT))
    with_other_contents = tuple(row.replace("B", "*") for row in LAYOUT)
    assert twins.act(BOB, do.Propose(with_other_contents)) is refusal
    twins.agree()


@pytest.mark.parametrize("fair_play", [False, True])
def test_a_forced_win_is_shown_and_is_one(sandbox, fair_play):
    twins = bidding(sandbox, fair_play=fair_play, opener="x", may_refuse=False, quorum=0)
    twins.must(ANN, do.Propose(a_forced_win(twins.room)))
    twins.must(BOB, do.Propose(("X.......O", "*.......B", *["." * 9] * 6, "*........")))
    proposals = GAME.view(twins.room, twins.now)["contests"][0]["proposals"]
    assert [proposal["forced_win"] for proposal in proposals] == ["X", None]

    close_bids(twins)
    twins.must(ANN, do.Call("heads"))
    twins.must(HOST, do.Advance(), draw=0)
    while len(twins.room.results) == 1:
        position = Position.of(twins.room)
        if twins.room.turn == "O":
            cell = best_cell(position)
        elif not twins.room.fresh:
            cell = position.winning_opening(4)
        else:
            cell = next(filter(None, map(position.sure_win, range(5))))
        play_out(twins, [cell_of(cell)])
    assert twins.agree()["results"] == ["X", "X"]


@pytest.mark.parametrize("limited", [False, True])
def test_only_a_key_for_every_room_can_pay_itself_as_a_treasury(sandbox, limited):
    key, owner = Key(b"s" * 32), sandbox.account(PEOPLE.keys[ANN])
    own = bidding(sandbox).room.id
    owner.authorize(GAME, key.address, seconds=600, allowance=10, room=own, all_rooms=not limited)
    trap = TicTacToe(session_of(owner, key, GAME, own + 1), bidding(sandbox, treasury=key.address).room.id)
    if limited:
        with pytest.raises(OtherRoom):
            trap.propose(("X" * 9,) * 9, force=True)
    else:
        trap.propose(("X" * 9,) * 9, force=True)
    assert trap.view()["owed"].get(key.address, 0) == (0 if limited else 10)


def test_resigning_in_a_level_pays_its_bidder(sandbox):
    twins = level_2(sandbox, reward=7)
    assert twins.act(ANN, do.Resign()) is match.NotAPlayer
    twins.must(XENA, do.Resign())
    reported = twins.agree()
    assert (reported["winner"], reported["owed"][ANN], reported["owed"][HOST]) == ("O", 17, 7)
    assert twins.act(OTTO, do.Resign()) is NotNow


def test_resigning_during_the_bids_refunds_them(sandbox):
    twins = bidding(sandbox, reward=7)
    twins.must(ANN, do.Propose(LAYOUT))
    twins.must(OTTO, do.Resign())
    reported = twins.agree()
    assert (reported["winner"], reported["owed"][ANN], reported["owed"][HOST]) == ("X", 10, 14)
    assert twins.act(BOB, do.Propose(LAYOUT)) is NotNow


def test_resigning_cannot_save_a_bidder_who_has_missed_a_reveal(sandbox):
    twins = level_2(sandbox)
    play_out(twins, [BOMB])
    twins.wait(120)
    assert twins.act(XENA, do.Resign()) is NotNow


@pytest.mark.parametrize("settings", [{}, {"reward": 0, "treasury": HOST}, {"reward": 0, "treasury": CY}])
def test_only_the_creator_cancels_and_only_in_the_lobby(sandbox, settings):
    twins = Twins(GAME, Settings((G1,), **settings), PEOPLE, sandbox)
    twins.must(XENA, do.Join())
    for player in (XENA, CY):
        assert twins.act(player, do.Cancel()) is match.NotTheCreator
    twins.must(HOST, do.Cancel())
    assert twins.agree()["owed"][HOST] == 2 * settings.get("reward", 20)
    assert twins.act(HOST, do.Cancel()) is twins.act(OTTO, do.Join()) is NotNow
