"""Ways to win at tanks that should not work, each under the classic rules and under fair play."""

import pytest

from parlour.games import tanks as do
from parlour.games.tanks import GAME, Settings
from parlour.games.tanks.rules import refusals
from parlour.kit import Twins
from tests.support.battles import ANN, BOB, CY, DI, HOST, PEOPLE, battle

both = pytest.mark.parametrize("fair_play", [False, True])


@pytest.mark.parametrize(("fair_play", "prize"), [(False, 100), (True, 180)])
def test_reviving_friends_a_second_before_the_limit(sandbox, fair_play, prize):
    twins = battle(sandbox, max_epochs=11, fair_play=fair_play)
    for friend in (CY, DI):
        twins.must(BOB, do.Shoot(friend, 3))
    twins.wait(1099)
    for friend in (CY, DI):
        twins.act(ANN, do.Give(friend, hearts=1))
    twins.wait(1)
    assert twins.agree()["owed"][BOB] == prize


def test_the_last_tenth_is_rounded_up(sandbox):
    twins = battle(sandbox, max_epochs=11, fair_play=True)
    for victim in (CY, DI):
        twins.must(BOB, do.Shoot(victim, 3))
    twins.wait(899)
    twins.must(ANN, do.Give(CY, hearts=1))
    twins.wait(1)
    assert twins.act(ANN, do.Give(DI, hearts=1)) is refusals.NoRevival
    twins.must(ANN, do.Give(CY, hearts=1))


@both
def test_revived_friends_can_take_every_prize_by_a_truce_as_the_rules_warn(sandbox, fair_play):
    twins = battle(sandbox, players=(ANN, BOB, CY, DI, HOST), size=4, points=20, fair_play=fair_play)
    for victim in (CY, DI, HOST):
        twins.must(BOB, do.Shoot(victim, 3))
    for friend in (CY, DI):
        twins.must(ANN, do.Give(friend, hearts=1))
    twins.must(ANN, do.Shoot(BOB, 3))
    for friend in (ANN, CY, DI):
        twins.must(friend, do.SignTruce())
    owed = twins.agree()["owed"]
    assert owed[ANN] + owed[CY] + owed[DI] == 500


@pytest.mark.parametrize(("fair_play", "refusal"), [(False, None), (True, refusals.DonateLater)])
def test_donating_while_the_creator_can_choose_the_players(sandbox, fair_play, refusal):
    twins = Twins(GAME, Settings(seats=2, fair_play=fair_play), PEOPLE, sandbox)
    assert twins.act(DI, do.Donate(1000)) is refusal
    twins.must(HOST, do.Donate(5))
    for player in (ANN, BOB):
        twins.must(player, do.Join())
    twins.must(DI, do.Donate(1000))


@both
def test_a_bounty_s_target_can_collect_it_with_a_friend_as_the_rules_warn(sandbox, fair_play):
    twins = battle(sandbox, fair_play=fair_play)
    twins.must(HOST, do.PostBounty(ANN, 5, 500))
    twins.must(ANN, do.Give(BOB, hearts=2))
    twins.must(BOB, do.Shoot(ANN, 1))
    twins.must(BOB, do.Give(ANN, hearts=2))
    twins.must(BOB, do.Release(1))
    assert twins.agree()["owed"][BOB] == 500


@pytest.mark.parametrize(("fair_play", "points"), [(False, 1), (True, 11)])
def test_dying_to_vote_and_being_revived_each_epoch(sandbox, fair_play, points):
    twins = battle(sandbox, points=1, loot=0, fair_play=fair_play)
    for _ in range(10):
        twins.must(ANN, do.Give(BOB, hearts=3))
        twins.act(ANN, do.Vote(CY))
        twins.must(BOB, do.Give(ANN, hearts=3))
        twins.wait(100)
    assert twins.agree()["tanks"][CY]["points"] == points


def test_the_dead_vote_from_the_next_epoch(sandbox):
    twins = battle(sandbox, fair_play=True)
    twins.must(BOB, do.Shoot(ANN, 3))
    twins.wait(99)
    assert twins.act(ANN, do.Vote(BOB)) is refusals.AlreadyVoted
    twins.wait(1)
    twins.must(ANN, do.Vote(BOB))


@pytest.mark.parametrize(("fair_play", "phase"), [(False, "over"), (True, "playing")])
def test_attacking_a_signer_and_then_signing(sandbox, fair_play, phase):
    twins = battle(sandbox, players=(ANN, BOB), fair_play=fair_play)
    twins.must(ANN, do.SignTruce())
    twins.must(BOB, do.Shoot(ANN, 1))
    twins.must(BOB, do.SignTruce())
    assert twins.agree()["phase"] == phase
    if fair_play:
        twins.must(ANN, do.SignTruce())
        assert twins.agree()["phase"] == "over"


@pytest.mark.parametrize(("fair_play", "phase"), [(False, "over"), (True, "playing")])
def test_taking_back_a_signature(sandbox, fair_play, phase):
    twins = battle(sandbox, players=(ANN, BOB), fair_play=fair_play)
    assert twins.act(ANN, do.LeaveTruce()) is refusals.NotSigned
    twins.must(ANN, do.SignTruce())
    twins.act(ANN, do.LeaveTruce())
    twins.must(BOB, do.SignTruce())
    assert twins.agree()["phase"] == phase


@pytest.mark.parametrize(("fair_play", "refusal"), [(False, None), (True, refusals.WasRemoved)])
def test_sitting_down_again_after_being_removed(sandbox, fair_play, refusal):
    twins = Twins(GAME, Settings(entry_fee=7, fair_play=fair_play), PEOPLE, sandbox)
    for action in (do.Join(), do.Leave(), do.Join()):
        twins.must(ANN, action)
    twins.must(HOST, do.Remove(ANN))
    assert twins.act(ANN, do.Join()) is refusal
    twins.must(HOST, do.Cancel())
    twins.must(ANN, do.Claim())
    assert twins.held() == 0
