"""Ways to win at tanks that should not work, each under the classic rules and under fair play."""

import pytest

from parlour.core.errors import CannotStop
from parlour.games import tanks as do
from parlour.games.tanks import GAME, Settings
from parlour.games.tanks.rules import refusals
from parlour.kit import Twins
from tests.support.battles import ANN, BOB, CY, DI, HOST, PEOPLE, battle


@pytest.mark.parametrize(("fair_play", "prize"), [(False, 100), (True, 180)])
def test_reviving_friends_a_second_before_the_limit(sandbox, fair_play, prize):
    twins = battle(sandbox, max_epochs=11, fair_play=fair_play)
    for friend in (CY, DI):
        twins.must(BOB, do.Shoot(friend, 3))
    twins.wait(1099)
    for player in (ANN, BOB):
        twins.must(player, do.Upgrade())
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


def park_with_one_friend_and_share_by_a_truce(twins):
    for friend in (BOB, CY):
        twins.must(friend, do.Give(ANN, hearts=3))
    twins.must(ANN, do.Shoot(DI, 3))
    for friend in (BOB, CY):
        twins.must(ANN, do.Give(friend, hearts=1))
    twins.must(ANN, do.Shoot(HOST, 3))
    for friend in (ANN, BOB, CY):
        twins.must(friend, do.SignTruce())
    owed = twins.agree()["owed"]
    return owed[ANN] + owed[BOB] + owed[CY], owed[HOST], owed[DI]


@pytest.mark.parametrize(("fair_play", "prizes"), [(False, (500, 0, 0)), (True, (300, 150, 50))])
def test_friends_who_die_and_are_revived_take_nobody_s_prize(sandbox, fair_play, prizes):
    twins = battle(sandbox, players=(ANN, BOB, CY, DI, HOST), size=4, fair_play=fair_play)
    assert park_with_one_friend_and_share_by_a_truce(twins) == prizes


def test_a_battle_on_the_second_edition_keeps_its_own_fair_play(second_edition):
    twins = battle(second_edition, players=(ANN, BOB, CY, DI, HOST), size=4, fair_play=True)
    assert park_with_one_friend_and_share_by_a_truce(twins) == (500, 0, 0)


def test_a_revived_tank_keeps_its_first_place_among_the_dead_and_can_still_win(sandbox):
    twins = battle(sandbox, fair_play=True, points=20)
    for player, action in [
        (ANN, do.Shoot(BOB, 3)),
        (ANN, do.Shoot(CY, 3)),
        (ANN, do.Give(BOB, hearts=1)),
        (ANN, do.Give(CY, hearts=1)),
        (ANN, do.Shoot(DI, 3)),
    ]:
        twins.must(player, action)
    twins.wait(100)
    twins.must(CY, do.Shoot(ANN))
    twins.must(CY, do.Shoot(BOB))
    assert twins.agree()["owed"] == {HOST: 0, CY: 240, ANN: 120, DI: 40, BOB: 0}


@pytest.mark.parametrize(("fair_play", "refusal"), [(False, None), (True, refusals.DonateLater)])
def test_donating_while_the_creator_can_choose_the_players(sandbox, fair_play, refusal):
    twins = Twins(GAME, Settings(seats=2, fair_play=fair_play), PEOPLE, sandbox)
    assert twins.act(DI, do.Donate(1000)) is refusal
    twins.must(HOST, do.Donate(5))
    for player in (ANN, BOB):
        twins.must(player, do.Join())
    twins.must(DI, do.Donate(1000))


@pytest.mark.parametrize(("fair_play", "refusal"), [(False, None), (True, refusals.CannotRelease)])
def test_a_bounty_s_target_cannot_collect_it_with_a_friend(sandbox, fair_play, refusal):
    twins = battle(sandbox, fair_play=fair_play)
    twins.must(HOST, do.PostBounty(ANN, 5, 500))
    twins.must(ANN, do.Give(BOB, hearts=2))
    twins.must(BOB, do.Shoot(ANN, 1))
    if fair_play:
        assert twins.act(BOB, do.Release(1)) is refusal
    twins.must(BOB, do.Give(ANN, hearts=2))
    assert twins.act(BOB, do.Release(1)) is refusal
    twins.wait(600)
    twins.play_what_is_due()
    assert twins.agree()["owed"][HOST if fair_play else BOB] == 500


def test_a_bounty_stands_after_a_revival_and_is_paid_at_the_end(sandbox):
    twins = battle(sandbox, players=(ANN, BOB, CY), fair_play=True, entry_fee=0)
    twins.must(HOST, do.PostBounty(ANN, 5, 500))
    for player, action in [(BOB, do.Shoot(ANN, 3)), (BOB, do.Give(ANN, hearts=1)), (CY, do.Shoot(ANN))]:
        twins.must(player, action)
    twins.must(BOB, do.Shoot(CY, 3))
    twins.play_what_is_due()
    assert twins.agree()["owed"][CY] == 500


@pytest.mark.parametrize(("fair_play", "refusal"), [(False, None), (True, refusals.WouldForfeit)])
def test_a_pact_that_is_accepted_just_before_a_shot_lands(sandbox, fair_play, refusal):
    twins = battle(sandbox, fair_play=fair_play)
    twins.must(ANN, do.OfferPact(BOB, 5, 500))
    twins.must(BOB, do.Accept(1))
    assert twins.act(ANN, do.Shoot(BOB)) is refusal
    if fair_play:
        assert twins.act(ANN, do.Shoot(BOB, forfeit=499)) is refusal
        assert twins.act(ANN, do.ActTogether((do.Shoot(BOB, forfeit=500),))) is refusal
        twins.must(ANN, do.Shoot(BOB, forfeit=500))
    twins.must(BOB, do.Release(1))
    assert twins.agree()["owed"][BOB] == 1000


@pytest.mark.parametrize(("fair_play", "phase"), [(False, "playing"), (True, "over")])
def test_an_absent_tank_neither_blocks_a_truce_nor_shares_in_it(sandbox, fair_play, phase):
    twins = battle(sandbox, players=(ANN, BOB, CY), max_epochs=20, heart_every=0, fair_play=fair_play)
    assert twins.act(HOST, do.ConfirmTruce()) is refusals.NotAgreed
    for player in (ANN, BOB):
        twins.must(player, do.SignTruce())
    twins.wait(599)
    assert twins.act(HOST, do.ConfirmTruce()) is refusals.NotAgreed
    twins.wait(1)
    twins.play_what_is_due()
    reported = twins.agree()
    assert reported["phase"] == phase
    if fair_play:
        assert reported["owed"] == {HOST: 0, ANN: 150, BOB: 150, CY: 0, DI: 0}


@pytest.mark.parametrize(("fair_play", "owed"), [(False, (100, 100, 100)), (True, (150, 150, 0))])
def test_an_absent_tank_has_no_share_at_the_time_limit(sandbox, fair_play, owed):
    twins = battle(sandbox, players=(ANN, BOB, CY), max_epochs=20, fair_play=fair_play)
    twins.wait(1500)
    twins.must(ANN, do.Upgrade())
    assert twins.act(BOB, do.CheckIn()) is (None if fair_play else refusals.NeedsFairPlay)
    twins.wait(500)
    assert tuple(twins.agree()["owed"][player] for player in (ANN, BOB, CY)) == owed


def test_an_offer_can_be_declined_only_by_its_target(sandbox):
    twins = battle(sandbox, fair_play=True)
    twins.must(ANN, do.OfferPact(BOB, 5, 7))
    assert twins.act(CY, do.Decline(1)) is refusals.NoSuchOffer
    twins.must(BOB, do.Decline(1))
    assert twins.act(BOB, do.Accept(1)) is refusals.NoSuchOffer
    twins.play_what_is_due()
    assert twins.agree()["owed"][ANN] == 7


@pytest.mark.parametrize("has_started", [False, True])
def test_only_the_creator_stops_a_game_and_only_one_that_says_so(sandbox, has_started):
    assert battle(sandbox).act(HOST, do.Stop()) is CannotStop
    twins = Twins(GAME, Settings(seats=2, entry_fee=5, may_stop=True), PEOPLE, sandbox)
    for player in (ANN, BOB):
        twins.must(player, do.Join())
    if has_started:
        twins.must(HOST, do.Start(), draw=1)
    assert twins.act(ANN, do.Stop()) is CannotStop
    twins.must(HOST, do.Stop())
    assert twins.act(HOST, do.Stop()) is CannotStop
    reported = twins.agree()
    assert (reported["phase"], reported["owed"][ANN]) == ("over" if has_started else "cancelled", 5)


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
