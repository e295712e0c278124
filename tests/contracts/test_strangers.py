"""Each function that acts for a player refuses anybody else, and a key for another room, before it looks at anything but its arguments."""

import pytest

from parlour.chain.abi import artifact
from parlour.core.errors import NotYourPlayer, OtherRoom
from parlour.core.moves import Call, values
from parlour.games import catalogue, pots, tanks, tictactoe
from parlour.games.tanks.contracts import wire as tank_wire
from parlour.games.tanks.rules.settings import resolve
from parlour.games.tictactoe.contracts import wire as match_wire
from tests.support.battles import ANN, BOB, DI, HOST, PEOPLE, battle

FOR_ANYONE = {"claim"}
FOR_THE_ANNEXES = {"charge", "credit", "flag", "exchange", "seal", "on_shot", "on_join", "on_death"}
FOR_THE_ANNEXES |= {"attend", "on_revival"}
FOR_THE_OWNER = {"resign"}
SETTINGS = {
    "Pots": values(pots.Settings(treasury=HOST, extend=0, bid_cap=0)),
    "Tanks": tank_wire.encode_settings(resolve(tanks.Settings())),
    "TicTacToe": match_wire.encode_settings(tictactoe.Settings((HOST,), 0, 0, treasury=HOST)),
}
ARGUMENTS = {"player": ANN, "target": BOB, "level": BOB, "path": [], "proof": [], "slots": []}
ARGUMENTS |= dict.fromkeys(("round", "pot", "source", "amount", "shots", "points", "until", "treaty"), 1)
ARGUMENTS |= dict.fromkeys(("hearts", "bond", "deposit", "withdraw"), 0)
ARGUMENTS |= dict.fromkeys(("key", "cell", "gives", "asks"), (1, 0)) | {"merge": True, "heads": True}
ARGUMENTS |= {"orders": [], "steps": [], "seal": bytes(32), "lock": [bytes(32)] * 6}


def acts_for_a_player(entry):
    return (
        entry.get("stateMutability") == "nonpayable"
        and entry.get("name") not in FOR_ANYONE | FOR_THE_ANNEXES | FOR_THE_OWNER
        and "player" in [each["name"] for each in entry["inputs"]]
    )


@pytest.mark.parametrize("contract", [name for game in catalogue().values() for name in game.contract.names])
def test_a_stranger_and_a_key_for_another_room_are_refused(sandbox, contract):
    stranger = sandbox.account(PEOPLE.keys[DI])
    if contract == "Treaties":
        battle(sandbox, fair_play=True).must(BOB, tanks.OfferPact(ANN, 5))
    elif contract == "Pots":
        pots.Pots.create(sandbox.account(PEOPLE.keys[ANN])).allocate(1, 100)
    else:
        tanks.Tanks.create(stranger)
    args = (
        ARGUMENTS
        | {"id": 1, "settings": SETTINGS.get(contract)}
        | ({"target": 2} if contract == "Pots" else {})
    )
    functions = [entry["name"] for entry in artifact(contract).abi if acts_for_a_player(entry)]
    if contract == "Pots":
        functions.append("seal")
    assert len(functions) >= 3
    for function in functions:
        with pytest.raises(NotYourPlayer):
            stranger.send(Call(contract, function, args))

    (game,) = (game for game in catalogue().values() if contract in game.contract.names)
    sandbox.account(PEOPLE.keys[ANN]).authorize(game, DI, seconds=600, allowance=1000, room=2)
    for function in functions:
        with pytest.raises(OtherRoom):
            stranger.send(Call(contract, function, args))
