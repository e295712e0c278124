from parlour.core.errors import BadAmount, NothingToClaim
from parlour.games import tanks as do
from parlour.games.tanks import Goods
from parlour.games.tanks.rules import refusals
from tests.support.battles import ANN, BOB, CY, DI, HOST, battle


def test_only_the_next_killer_gets_a_bounty_and_only_once(sandbox):
    twins = battle(sandbox)
    twins.must(HOST, do.PostBounty(BOB, 5, 50))
    assert twins.act(HOST, do.Withdraw(1)) is refusals.CannotWithdraw
    assert twins.act(CY, do.Release(1)) is refusals.CannotRelease
    twins.must(ANN, do.Shoot(BOB, 3))
    twins.must(DI, do.Give(BOB, hearts=1))
    twins.must(HOST, do.PostBounty(BOB, 5, 7))
    twins.must(CY, do.Shoot(BOB, 1))
    for number in (1, 2):
        twins.must(DI, do.Release(number))
        assert twins.act(DI, do.Release(number)) is refusals.CannotRelease
    assert twins.act(DI, do.Claim()) is NothingToClaim
    assert twins.agree()["owed"] == {HOST: 0, ANN: 50, BOB: 0, CY: 7, DI: 0}


def test_a_bounty_goes_back_after_a_late_kill_or_a_death_by_gift(sandbox):
    twins = battle(sandbox)
    twins.must(HOST, do.PostBounty(BOB, 0, 50))
    twins.must(HOST, do.PostBounty(CY, 0, 5))
    twins.must(CY, do.Give(DI, hearts=3))
    sandbox.wait(100)
    twins.must(ANN, do.Shoot(BOB, 3))
    for number in (1, 2):
        twins.must(ANN, do.Release(number))
    assert twins.agree()["owed"][HOST] == 55


def test_one_side_cannot_shorten_a_pact(sandbox):
    twins = battle(sandbox)
    twins.must(ANN, do.OfferPact(BOB, 9))
    twins.must(BOB, do.Accept(1))
    twins.must(ANN, do.OfferPact(BOB, 0))
    assert twins.act(BOB, do.Accept(2)) is refusals.AlreadyInPact
    twins.must(ANN, do.Withdraw(1))
    assert twins.act(ANN, do.Withdraw(1)) is refusals.CannotWithdraw
    assert twins.act(CY, do.Withdraw(1)) is refusals.CannotWithdraw
    assert twins.act(ANN, do.Shoot(BOB)) is refusals.PactForbids
    twins.must(BOB, do.Withdraw(1))
    twins.must(ANN, do.Shoot(BOB))


def test_a_trade_takes_both_ranges_and_no_last_heart(sandbox):
    twins = battle(sandbox, hearts=2)
    twins.must(ANN, do.OfferTrade(BOB, 5, Goods(hearts=2), Goods(hearts=1)))
    assert twins.act(BOB, do.Accept(1)) is refusals.TooFewHearts
    twins.must(ANN, do.OfferTrade(BOB, 5, Goods(points=11), Goods(points=5)))
    assert twins.act(BOB, do.Accept(2)) is refusals.TooFewPoints
    sandbox.wait(100)
    twins.must(BOB, do.Accept(2))
    assert twins.act(BOB, do.Accept(2)) is refusals.NoSuchOffer
    assert twins.agree()["tanks"][BOB]["points"] == 17


def test_a_death_or_a_revival_voids_the_truce(sandbox):
    twins = battle(sandbox)
    for change in (do.Shoot(DI, 3), do.Give(DI, hearts=1)):
        twins.must(ANN, do.SignTruce())
        twins.must(BOB, do.SignTruce())
        assert twins.act(BOB, do.SignTruce()) is refusals.AlreadySigned
        twins.must(CY, change)
    for player in (CY, DI, ANN):
        twins.must(player, do.SignTruce())
    assert twins.agree()["phase"] == "playing"
    twins.must(BOB, do.SignTruce())
    assert twins.agree()["phase"] == "over"


def test_a_shot_costs_the_same_with_one_bounty_as_with_a_hundred(sandbox):
    costs = []
    for bounties in (1, 100):
        twins = battle(sandbox)
        for _ in range(bounties):
            twins.contracts.clients[HOST].submit(twins.room, do.PostBounty(BOB, 9, 1))
        costs.append([twins.must(ANN, do.Shoot(BOB, shots)) for shots in (1, 2)])
    assert costs[0] == costs[1]


def test_the_dead_make_no_treaties_and_carry_no_bounty(sandbox):
    twins = battle(sandbox)
    twins.must(BOB, do.OfferPact(CY, 5))
    twins.must(DI, do.OfferPact(BOB, 5))
    twins.must(ANN, do.Shoot(BOB, 3))
    for action in (do.SignTruce(), do.OfferPact(CY, 5), do.Accept(2)):
        assert twins.act(BOB, action) is refusals.TankIsDead
    for action in (do.PostBounty(BOB, 5, 1), do.OfferPact(BOB, 5), do.Accept(1)):
        assert twins.act(CY, action) is refusals.TargetIsDead


def test_a_bond_has_a_limit(sandbox):
    twins = battle(sandbox)
    assert twins.act(ANN, do.OfferPact(BOB, 5, 2**40 + 1)) is BadAmount
    twins.must(ANN, do.OfferPact(BOB, 5, 2**40))


def test_an_offer_can_be_taken_back_and_cannot_end_in_the_past(sandbox):
    twins = battle(sandbox)
    sandbox.wait(100)
    assert twins.act(ANN, do.OfferPact(BOB, 0)) is refusals.BadLastEpoch
    twins.must(ANN, do.OfferPact(BOB, 1))
    twins.must(ANN, do.Withdraw(1))
    assert twins.act(BOB, do.Accept(1)) is refusals.NoSuchOffer
