"""Reading a deployment of format 1, which names its contracts and not the games that they belong to."""

from parlour.core.types import Json

_GAMES = {"pots": ["Pots"], "tanks": ["Tanks", "Treaties", "Vault"], "tictactoe": ["TicTacToe"]}


def editions(deployment: Json) -> list[Json]:
    addresses, transactions = deployment["contracts"], deployment.get("transactions", {})
    created = [name for name in addresses if name != "Token" or deployment["play_token"]]
    return [
        {
            "game": game,
            "number": 1,
            "first_id": 1,
            "contracts": {name: addresses[name] for name in names},
            "first_block": deployment.get("first_block", 0),
            "first_nonce": deployment.get("first_nonce", 0) + created.index(names[0]),
            "transactions": {name: transactions[name] for name in names if name in transactions},
        }
        for game, names in _GAMES.items()
    ]
