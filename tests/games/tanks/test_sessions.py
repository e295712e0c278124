"""What a stolen session key could do to a tank."""

import pytest

from parlour.chain.keys import Key
from parlour.core.errors import OtherRoom, OwnerMustSign, SessionOverspent
from parlour.core.moves import Call
from parlour.games import tanks as do
from parlour.games.tanks import GAME, Settings, Tanks
from parlour.games.tanks.rules import refusals
from tests.support.arcades import session_of
from tests.support.battles import ANN, BOB, DI, PEOPLE, battle

KEY = Key(b"s" * 32)


def session_for(sandbox, player, **terms):
    owner = sandbox.account(PEOPLE.keys[player])
    owner.authorize(GAME, KEY.address, seconds=600, all_rooms="room" not in terms, **terms)
    return session_of(owner, KEY, GAME, 1)


def test_a_bond_that_a_key_forfeits_counts_against_its_allowance(sandbox):
    twins = battle(sandbox)
    twins.must(ANN, do.OfferPact(BOB, 5, 5000))
    twins.must(BOB, do.Accept(1))
    with pytest.raises(SessionOverspent):
        Tanks(session_for(sandbox, ANN, allowance=4999), 1).shoot(BOB)
    game = Tanks(session_for(sandbox, ANN, allowance=5001), 1)
    game.shoot(BOB)
    game.shoot(BOB)  # The pact is broken, so this forfeits nothing.
    assert sandbox.connection.read(Call("Tanks", "session", {"player": ANN, "key": KEY.address}))[1] == 1


def test_a_key_for_one_room_plays_there_and_nowhere_else(sandbox):
    here, elsewhere = battle(sandbox).room.id, battle(sandbox).room.id
    session = session_for(sandbox, ANN, allowance=10, room=here)
    Tanks(session, here).shoot(BOB)
    Tanks(session, here).act(do.OfferPact(BOB, 5, 10))
    with pytest.raises(OtherRoom):
        Tanks(session, elsewhere).give(BOB, hearts=3)
    with pytest.raises(OtherRoom):
        Tanks.create(session)


def test_a_key_cannot_choose_its_owner_s_vault_key(sandbox):
    owner, session = sandbox.account(PEOPLE.keys[ANN]), session_for(sandbox, ANN, allowance=0)
    Tanks(session, Tanks.create(owner, Settings()).id).join()
    game = Tanks.create(owner, Settings(secret=True))
    with pytest.raises(refusals.OwnerMustJoin):
        Tanks(session_of(owner, KEY, GAME, game.id), game.id).join()
    game.join()


@pytest.mark.parametrize(("contract", "function"), [("Tanks", "open_truce"), ("Treaties", "on_truce_broken")])
def test_only_the_game_s_own_contracts_open_or_break_a_truce(sandbox, contract, function):
    with pytest.raises(refusals.NotAnAnnex):
        sandbox.account(PEOPLE.keys[DI]).send(Call(contract, function, {"id": 1}))


def test_a_key_cannot_give_the_game_away(sandbox):
    battle(sandbox)
    game = Tanks(session_for(sandbox, ANN, allowance=1000), 1)
    for action in (do.Resign(), do.Give(BOB, hearts=3), do.ActTogether((do.Give(BOB, hearts=3),))):
        with pytest.raises(OwnerMustSign):
            game.act(action)
    game.give(BOB, hearts=2)
