from dataclasses import replace
from itertools import product

import pytest

from parlour.chain.abi import artifact
from parlour.chain.keys import Key
from parlour.core.errors import BadAmount, BadSetting, NoDrawYet, NoSuchRoom, NothingToClaim, NotYourPlayer
from parlour.core.moves import Call, Opening
from parlour.core.types import WEEK, YEAR
from parlour.games import tanks as do
from parlour.games.tanks import GAME, Settings, Tanks
from parlour.games.tanks.contracts import wire
from parlour.games.tanks.rules import refusals
from parlour.games.tanks.rules.settings import resolve
from parlour.kit import Twins
from tests.support.arcades import session_of
from tests.support.battles import ANN, BOB, CY, DI, HOST, PEOPLE, battle
from tests.support.twins import people_called


def test_both_sides_refuse_settings_that_make_no_game(sandbox):
    host = sandbox.account(PEOPLE.keys[HOST])
    for changes in [
        {"seats": 1}, {"seats": 201, "size": 99}, {"size": 3}, {"preset": "hex", "size": 1}, {"size": 501},
        {"hearts": 0}, {"hearts": 256}, {"range": 0}, {"range": 1001}, {"points": 2**16}, {"loot": 101},
        {"epoch": 0}, {"epoch": YEAR + 1}, {"max_epochs": 0}, {"max_epochs": 10**6 + 1}, {"lobby": 0},
        {"lobby": YEAR + 1}, {"gap": YEAR + 1}, {"heart_every": YEAR + 1}, {"heart_price": 2**16},
        {"upgrade_price": 2**16}, {"entry_fee": 2**40 + 1}, {"prizes": (60, 30, 9)}, {"prizes": (255, 101, 0)},
        {"secret": True, "loot": 50}, {"secret": True, "seats": 33},
    ]:  # fmt: skip
        settings = replace(resolve(Settings()), **changes)
        with pytest.raises(BadSetting):
            GAME.rules.open(1, Opening(HOST, settings, 0))
        with pytest.raises(BadSetting):
            host.send(Call("Tanks", "create", {"player": HOST, "settings": wire.encode_settings(settings)}))


def test_entry_fees_and_donations_reach_the_prize(sandbox):
    twins = battle(sandbox)
    twins.must(HOST, do.Donate(3))
    for victim in (BOB, CY, DI):
        twins.must(ANN, do.Shoot(victim, 3))
    assert twins.agree()["owed"] == {HOST: 0, ANN: 243, BOB: 0, CY: 40, DI: 120}


def test_nobody_can_plant_a_heart_or_reach_what_is_for_the_annexes(sandbox):
    twins = battle(sandbox)
    assert twins.act(ANN, do.Spawn(), draw=1) is refusals.NoHeartDue
    ann = sandbox.account(PEOPLE.keys[ANN])
    args = {
        "id": 1,
        "amount": 1,
        "in_treaty": True,
        "surrendered": True,
        "deposit": 0,
        "withdraw": 9,
        "slots": [],
    }
    args |= dict.fromkeys(("player", "sender", "offerer", "target", "killer"), ANN)
    args |= {"pays": [0, 0], "gets": [1, 0], "key": [1, 2], "epoch": 0, "killed": True, "until": 0}
    hooks = {
        "Tanks": "charge credit flag exchange end seal attend hold",
        "Treaties": "on_shot on_revival",
        "Vault": "on_join on_death",
    }
    for contract, functions in hooks.items():
        assert not [entry for entry in artifact(contract).abi if "init" in entry.get("name", "")]
        for function in functions.split():
            with pytest.raises(refusals.NotAnAnnex):
                ann.send(Call(contract, function, args))


def test_start_works_once_and_only_with_a_draw(sandbox):
    twins = Twins(GAME, Settings(seats=2, size=2, points=3), PEOPLE, sandbox)
    twins.must(ANN, do.Join())
    assert twins.act(ANN, do.Start(), draw=1) is refusals.CannotStart
    twins.must(BOB, do.Join())
    assert twins.act(ANN, do.Start()) is NoDrawYet
    twins.must(ANN, do.Start(), draw=1)
    assert twins.act(ANN, do.Start(), draw=2) is refusals.CannotStart
    twins.must(ANN, do.Shoot(BOB, 3))
    assert twins.act(ANN, do.Start(), draw=2) is refusals.CannotStart


def test_a_game_that_nobody_starts_is_refunded(sandbox):
    twins = Twins(GAME, Settings(seats=3, entry_fee=5, fair_play=False), PEOPLE, sandbox)
    for player in (ANN, BOB):
        twins.must(player, do.Join())
    assert twins.act(ANN, do.Remove(BOB)) is refusals.NotTheCreator
    twins.must(HOST, do.Remove(ANN))
    for player in (ANN, CY):
        twins.must(player, do.Join())
    twins.must(ANN, do.Donate(2))
    sandbox.wait(WEEK)
    assert twins.act(ANN, do.Start(), draw=1) is refusals.CannotStart
    assert twins.agree()["owed"] == {HOST: 0, ANN: 12, BOB: 5, CY: 5, DI: 0}
    twins.must(ANN, do.Claim())
    assert twins.act(ANN, do.Claim()) is NothingToClaim


def test_odd_gifts_cannot_break_the_count_of_the_living(sandbox):
    twins = battle(sandbox)
    twins.must(ANN, do.Shoot(BOB, 3))
    assert twins.act(ANN, do.Give(CY, hearts=0)) is BadAmount
    assert twins.act(ANN, do.Give(BOB, hearts=0)) is refusals.TargetIsDead
    assert twins.act(ANN, do.Give(ANN, hearts=3)) is refusals.NotYourself
    assert twins.act(ANN, do.Give(HOST, hearts=3)) is refusals.NoSuchTank
    twins.must(ANN, do.Give(BOB, hearts=3))
    assert twins.contracts.host._read("standing")["alive"] == len(twins.room.living()) == 3


def test_a_revived_tank_is_no_juror_but_its_vote_stands(sandbox):
    twins = battle(sandbox, loot=0)
    twins.must(ANN, do.Shoot(BOB, 3))
    twins.must(BOB, do.Vote(ANN))
    twins.must(CY, do.Give(BOB, hearts=1))
    sandbox.wait(100)
    assert twins.act(BOB, do.Vote(ANN)) is refusals.TankIsAlive
    assert [tank["points"] for tank in twins.agree()["tanks"].values()] == [7, 11, 11, 11]


def test_a_tie_curses_nobody_and_curses_in_a_row_all_count(sandbox):
    twins = battle(sandbox, loot=0)
    for victim in (CY, DI):
        twins.must(ANN, do.Shoot(victim, 3))
    for votes in ((ANN, BOB), (BOB, BOB), (BOB,), (ANN,)):
        for juror, accused in zip((CY, DI), votes, strict=False):
            twins.must(juror, do.Vote(accused))
        assert twins.act(CY, do.Vote(ANN)) is refusals.AlreadyVoted
        sandbox.wait(100)
    assert [tank["points"] for tank in twins.agree()["tanks"].values()] == [4 + 3, 10 + 2, 10, 10]


def test_two_players_strand_nothing(sandbox):
    twins = battle(sandbox, (ANN, BOB))
    twins.must(ANN, do.Shoot(BOB, 3))
    for player in (ANN, BOB):
        twins.must(player, do.Claim())
    assert twins.held() == 0


def test_a_delegate_cannot_take_the_prize_and_can_be_revoked(sandbox):
    twins, key = battle(sandbox, (ANN, BOB)), Key(b"d" * 32)
    owner = sandbox.account(PEOPLE.keys[ANN])
    owner.authorize(GAME, key.address, seconds=100, allowance=5, all_rooms=True)
    delegate, before = Tanks(session_of(owner, key), 1), owner.chips()
    delegate.act(do.PostBounty(BOB, 5, 5))
    delegate.shoot(BOB, 3)
    delegate.claim()
    assert (owner.chips() - before, sandbox.connection.chips(key.address)) == (135, 0)
    owner.revoke(GAME, key.address)
    for action in (do.Shoot(BOB), do.SignTruce()):
        with pytest.raises(NotYourPlayer):
            delegate.submit(twins.room, action)


@pytest.mark.parametrize("preset", ["square", "hex"])
def test_a_path_crosses_patches_but_never_the_edge(sandbox, preset):
    twins = battle(sandbox, (ANN, BOB), preset=preset, size=20, points=500)
    board, tank = twins.room.board, twins.room.tanks[ANN]
    for step in board.steps:
        path = [(tank.at[0] + n * step[0], tank.at[1] + n * step[1]) for n in range(1, 33)]
        inside = tuple(cell for cell in path if board.has(cell))
        if len(inside) < 32:
            assert twins.act(ANN, do.Move(tuple(path[: len(inside) + 1]))) in (
                refusals.BadStep,
                refusals.CellTaken,
            )
        twins.act(ANN, do.Move(inside))
        twins.agree()


def test_a_step_goes_to_a_neighbour_and_picks_up_its_heart(sandbox):
    twins = battle(sandbox, (ANN, BOB), size=5, heart_every=50, points=20)
    sandbox.wait(50)
    twins.must(HOST, do.Spawn(), draw=1)
    battle_, (heart,) = twins.room, twins.room.hearts
    board, start, taken = battle_.board, battle_.tanks[ANN].at, battle_.tanks[BOB].at
    cells = [cell for cell in product(range(5), repeat=2) if cell != taken]
    far = next(cell for cell in cells if board.distance(start, cell) == 2)
    assert twins.act(ANN, do.Move((far,))) is refusals.BadStep
    path = [start]
    while path[-1] != heart:
        near = [cell for cell in cells if board.distance(path[-1], cell) == 1 and cell not in path]
        path.append(min(near, key=lambda cell: board.distance(cell, heart)))
    twins.must(ANN, do.Move(tuple(path[1:])))
    assert twins.agree()["tanks"][ANN]["hearts"] == 4


def test_leaving_a_free_game_moves_no_chip(sandbox):
    twins = Twins(GAME, Settings(entry_fee=0), PEOPLE, sandbox)
    twins.must(ANN, do.Join())
    twins.must(ANN, do.Leave())
    assert len(twins.contracts.clients[ANN].receipt.logs) == 1


def test_a_game_that_does_not_exist_takes_no_donation(sandbox):
    with pytest.raises(NoSuchRoom):
        sandbox.account(PEOPLE.keys[ANN]).send(Call("Tanks", "donate", {"id": 1, "player": ANN, "amount": 1}))


@pytest.mark.slow
def test_an_action_costs_the_same_with_200_tanks_as_with_8(sandbox):
    people, (_, *players) = people_called("host", *(f"p{n}" for n in range(200)))
    costs = []
    for seats in (8, 200):
        twins = battle(sandbox, players[:seats], people, size=500, range=1000, max_epochs=5)
        assert twins.contracts.clients[HOST].receipt.gas < 2**23
        a, b, c = players[:3]
        actions = [
            (a, do.Shoot(b)),
            (a, do.Give(c, points=1)),
            (a, do.Upgrade()),
            (a, do.Shoot(b, 2)),
            (b, do.Vote(c)),
        ]
        mover = next(t for t in twins.room.living() if t.player != b and t.at[0] % 8 < 7 and t.at[0] < 499)
        costs.append(
            [
                twins.must(*each)
                for each in [*actions, (mover.player, do.Move(((mover.at[0] + 1, mover.at[1]),)))]
            ]
        )
        sandbox.wait(500)
        assert twins.act(b, do.Claim()) is NothingToClaim
        assert twins.must(players[seats - 1], do.Claim()) < 2**23
    # An address or a cell may have a zero byte more or less.
    assert costs[1] == pytest.approx(costs[0], abs=100)


def test_only_a_lobby_of_two_or_more_is_closed_early(sandbox):
    twins = Twins(GAME, Settings(seats=3), PEOPLE, sandbox)
    twins.must(ANN, do.Join())
    assert twins.act(HOST, do.Begin()) is refusals.TooFewTanks
    twins.must(BOB, do.Join())
    twins.must(HOST, do.Begin())
    assert twins.act(CY, do.Join()) is refusals.LobbyClosed


def test_orders_that_make_no_sense_are_refused(sandbox):
    twins = battle(sandbox, players=(ANN, BOB, CY), heart_price=0)
    assert twins.act(ANN, do.Shoot(BOB, 0)) is BadAmount
    assert twins.act(ANN, do.Give(BOB, hearts=4)) is refusals.TooFewHearts
    assert twins.act(ANN, do.BuyHeart()) is refusals.NoHeartsForSale
    twins.must(ANN, do.Shoot(BOB, 3))
    assert twins.act(BOB, do.Vote(BOB)) is refusals.TargetIsDead
    twins.must(ANN, do.Shoot(CY, 3))
    assert twins.act(HOST, do.Donate(1)) is refusals.NotPlaying


@pytest.mark.parametrize(("preset", "price"), [("square", 17), ("hex", 13)])
def test_an_upgrade_with_no_set_price_costs_by_the_ring_that_it_adds(sandbox, preset, price):
    twins = battle(sandbox, preset=preset, range=1, points=20, upgrade_price=0)
    twins.must(ANN, do.Upgrade())
    assert twins.agree()["tanks"][ANN]["points"] == 20 - price
