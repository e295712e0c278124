"""Ways to win a match that should not work, each under the classic rules and under fair play; and leaving."""

from random import Random

import pytest

from parlour.chain.keys import Key
from parlour.core.crowd import NotNow
from parlour.core.errors import OtherRoom
from parlour.games import tictactoe as do
from parlour.games.tictactoe import GAME, Settings, TicTacToe
from parlour.games.tictactoe.bots.hard import best_cell
from parlour.games.tictactoe.rules import match
from parlour.games.tictactoe.rules.tactics import Position, cell_of
from parlour.kit import Twins
from tests.support.arcades import session_of
from tests.support.matches import (
    ANN,
    BOB,
    CY,
    G1,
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

BOMB, STAR = (1, 2), (0, 8)


def level_2(sandbox, **settings):
    twins = bidding(sandbox, **settings)
    twins.must(ANN, do.Propose(LAYOUT, keeper=False))
    close_bids(twins)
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


@pytest.mark.parametrize(("fair_play", "turn", "owed"), [(False, "X", (11, 0)), (True, "O", (5, 6))])
def test_withholding_a_bomb_as_the_treasury_and_the_presser(sandbox, fair_play, turn, owed):
    twins = level_2(sandbox, stake=11, treasury=XENA, fair_play=fair_play)
    play_out(twins, [BOMB])
    close_bids(twins)
    reported = twins.agree()
    assert (reported["turn"], (reported["owed"][XENA], reported["owed"][OTTO])) == (turn, owed)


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
    twins = bidding(sandbox, fair_play=fair_play)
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


@pytest.mark.parametrize("settings", [{}, {"reward": 7}, {"treasury": CY}])
def test_only_the_creator_cancels_and_only_in_the_lobby(sandbox, settings):
    twins = Twins(GAME, Settings((G1,), **settings), PEOPLE, sandbox)
    twins.must(XENA, do.Join())
    for player in (XENA, CY):
        assert twins.act(player, do.Cancel()) is match.NotTheCreator
    twins.must(HOST, do.Cancel())
    assert twins.agree()["owed"][HOST] == 2 * settings.get("reward", 0)
    assert twins.act(HOST, do.Cancel()) is twins.act(OTTO, do.Join()) is NotNow
