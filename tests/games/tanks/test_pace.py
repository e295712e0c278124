"""The cease-fire, the endgame, leaving, and several actions at once."""

import pytest

from bench import pace
from parlour.core.moves import Call
from parlour.core.types import keccak, words
from parlour.games import tanks as do
from parlour.games.tanks import GAME, Goods, Settings
from parlour.games.tanks.contracts import wire
from parlour.games.tanks.rules import refusals
from parlour.games.tanks.rules.settings import resolve
from parlour.kit import DAY, NOBODY, BadAmount, BadSetting, Twins
from parlour.scenarios.file import Act
from tests.support.battles import ANN, BOB, CY, DI, HOST, PEOPLE, battle


def test_nobody_shoots_until_the_cease_fire_ends(sandbox):
    twins = battle(sandbox, cease_fire=2)
    twins.must(ANN, do.Upgrade())
    twins.wait(199)
    assert twins.act(ANN, do.Shoot(BOB)) is refusals.CeaseFire
    twins.wait(1)
    twins.must(ANN, do.Shoot(BOB))


def test_no_heart_is_gained_in_the_endgame(sandbox):
    twins = battle(sandbox, max_epochs=10, endgame=8, heart_every=50)
    twins.must(ANN, do.OfferTrade(BOB, 9, Goods(hearts=1), Goods(points=1)))
    twins.must(ANN, do.OfferTrade(BOB, 9, Goods(points=1), Goods(hearts=1)))
    twins.must(ANN, do.OfferTrade(BOB, 9, Goods(points=2), Goods(points=1)))
    twins.wait(199)
    twins.must(ANN, do.BuyHeart())
    twins.wait(1)
    for action in (do.BuyHeart(), do.Give(ANN, hearts=1), do.Accept(1), do.Accept(2)):
        assert twins.act(BOB, action) is refusals.Endgame
    assert twins.act(BOB, do.Spawn(), draw=1) is refusals.NoHeartDue
    twins.must(BOB, do.Accept(3))


def test_every_range_grows_each_second_epoch_of_the_endgame(sandbox):
    twins = battle(sandbox, players=(ANN, BOB), size=9, range=1, max_epochs=30, endgame=28)
    distance = twins.room.board.distance(*(tank.at for tank in twins.room.tanks.values()))
    ranges = []
    while twins.act(ANN, do.Shoot(BOB)) is refusals.OutOfRange:
        ranges.append(twins.agree()["tanks"][ANN]["range"])
        twins.wait(100)
    assert distance > 2
    assert ranges == [reach for reach in range(1, distance) for _ in range(2)]


@pytest.mark.parametrize(
    "options",
    [
        {"cease_fire": 256},
        {"endgame": 512},
        {"max_epochs": 5, "cease_fire": 6},
        {"max_epochs": 5, "endgame": 6},
    ],
)
def test_both_sides_refuse_a_pace_that_does_not_fit(sandbox, options):
    with pytest.raises(BadSetting):
        resolve(Settings(**{"max_epochs": 1000} | options))
    encoded = wire.encode_settings(resolve(Settings(max_epochs=1000))) | options
    with pytest.raises(BadSetting):
        sandbox.account(PEOPLE.keys[ANN]).send(
            Call("Tanks", "create", {"player": ANN, "settings": encoded, "options": encoded})
        )


def test_a_tank_that_resigns_is_out_for_good_and_keeps_its_place(sandbox):
    twins = battle(sandbox, players=(ANN, BOB, CY))
    twins.must(CY, do.Resign())
    assert twins.act(CY, do.Resign()) is refusals.TankIsDead
    assert twins.act(CY, do.Vote(ANN)) is refusals.HasResigned
    assert twins.act(ANN, do.Give(CY, hearts=1)) is refusals.HasResigned
    twins.must(BOB, do.Resign())
    assert [twins.agree()["owed"][player] for player in (ANN, BOB, CY)] == [180, 90, 30]


def test_a_victim_can_still_surrender_when_its_killer_has_resigned(sandbox):
    twins = battle(sandbox, secret=True)
    twins.must(DI, do.Give(CY, points=2))
    ann, cy = (twins.contracts.clients[player] for player in (ANN, CY))
    ann.shoot(CY, 3)
    ann.resign()
    cy.vote(BOB)
    assert ann.report([])["tanks"][CY]["points"] == 0


def test_a_creator_cancels_a_lobby_and_everyone_is_owed_what_they_paid(sandbox):
    twins = Twins(GAME, Settings(entry_fee=100, fair_play=False), PEOPLE, sandbox)
    for player in (ANN, BOB):
        twins.must(player, do.Join())
    twins.must(CY, do.Donate(7))
    assert twins.act(ANN, do.Cancel()) is refusals.NotTheCreator
    twins.must(HOST, do.Cancel())
    assert twins.act(HOST, do.Start(), draw=1) is refusals.CannotStart
    assert twins.act(HOST, do.Cancel()) is refusals.LobbyClosed
    assert twins.agree()["owed"] == {HOST: 0, ANN: 100, BOB: 100, CY: 7, DI: 0}


def test_actions_together_are_all_or_none(sandbox):
    twins = battle(sandbox, size=5, points=12)
    here = twins.room.tanks[ANN].at
    step = next(iter(twins.room.board.routes(here, {tank.at for tank in twins.room.tanks.values()}, 1)))
    actions = (
        do.Move((step, here)),
        do.Shoot(BOB, 3),
        do.Give(BOB, hearts=1),
        do.Move((step,)),
        do.Give(CY, points=1),
        do.BuyHeart(),
        do.Upgrade(),
    )
    assert twins.act(ANN, do.ActTogether((*actions, do.Shoot(CY, 4)))) is refusals.TooFewHearts
    assert twins.act(ANN, do.ActTogether(())) is BadAmount
    twins.contracts.clients[ANN].act_together(actions)
    twins.model.act(Act(ANN, do.ActTogether(actions), False, None))
    assert twins.agree()["tanks"][ANN] == {"at": list(step), "hearts": 3, "points": 13, "range": 10}


@pytest.mark.parametrize("gap_scope", ["game", "tank"])
def test_actions_together_are_no_way_round_the_timer(sandbox, gap_scope):
    twins = battle(sandbox, gap=10, gap_scope=gap_scope)
    assert twins.act(ANN, do.ActTogether((do.Shoot(BOB), do.Shoot(BOB)))) is refusals.TooSoon
    twins.must(ANN, do.ActTogether((do.Shoot(BOB),)))


def test_sealed_points_pay_for_actions_together_and_are_not_given_in_the_open(sandbox):
    twins = battle(sandbox, secret=True, points=2)
    twins.must(BOB, do.Give(ANN, points=2))
    assert twins.act(ANN, do.ActTogether((do.Give(CY, points=1),))) is refusals.GiftsAreSecret
    twins.must(ANN, do.ActTogether((do.Shoot(CY, 2), do.Shoot(DI, 2))))
    assert twins.agree()["tanks"][ANN]["points"] == 0


@pytest.mark.parametrize(
    ("verb", "amount", "steps"), [(6, 0, []), (wire.MOVE, 1, []), (wire.UPGRADE, 0, [(0, 0)])]
)
def test_orders_that_make_no_sense_are_refused(sandbox, verb, amount, steps):
    twins, orders = battle(sandbox), [{"verb": verb, "target": NOBODY, "amount": amount}]
    with pytest.raises(BadAmount):
        args = {"id": twins.room.id, "player": ANN, "orders": orders, "steps": steps}
        sandbox.account(PEOPLE.keys[ANN]).send(Call("Tanks", "act_together", args))


def test_nobody_is_revived_once_the_count_of_deaths_is_nearly_full(sandbox):
    twins = battle(sandbox)
    twins.must(ANN, do.Shoot(BOB, 3))
    twins.room.deaths = 2**30 - 4
    overwrite_deaths(sandbox, twins.room.id, twins.room.deaths)
    assert twins.act(ANN, do.Give(BOB, hearts=1)) is refusals.NoRevival


def overwrite_deaths(sandbox, id, deaths):
    """No test could die so often. It finds the game's terms among the first mappings by the count that they hold."""
    rpc, address = sandbox.node.anvil.rpc, sandbox.connection.deployment.contracts["Tanks"]
    for slot in ("0x" + keccak(words(mapping, id)).hex() for mapping in range(12)):
        word = int(rpc.request("eth_getStorageAt", address, slot, "latest"), 16)
        if word >> 109 & 2**30 - 1 == 1 and word & 255 == 3:
            return rpc.request(
                "anvil_setStorageAt", address, slot, "0x" + words(word + (deaths - 1 << 109)).hex()
            )
    raise AssertionError("The terms were not found.")


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "length"), [("square", 600), ("hex", 10 * DAY)])
def test_the_form_s_games_keep_their_pace(preset, length):
    found = pace.pace_of(pace.Form(preset, 6, length), games=10)
    assert found.holds, found


@pytest.mark.slow
@pytest.mark.parametrize("strategy", [pace.idle, pace.only_pacts])
def test_doing_nothing_or_only_offering_pacts_loses_to_the_house(strategy):
    wins, chips = pace.against_the_house(strategy, games=60)
    assert wins <= 0.2
    assert chips < 0
