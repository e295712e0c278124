from parlour.games.tanks import GAME, Join, Settings, Start
from parlour.kit import Twins
from tests.support.twins import people_called

PEOPLE, (HOST, ANN, BOB, CY, DI) = people_called("host", "ann", "bob", "cy", "di")


def battle(sandbox, players=(ANN, BOB, CY, DI), people=PEOPLE, **settings):
    """A game that has started, in which every tank can reach every other. Its rules are classic unless said."""
    settings = {
        "seats": len(players),
        "size": 3,
        "range": 9,
        "points": 10,
        "entry_fee": 100,
        "epoch": 100,
        "fair_play": False,
    } | settings
    twins = Twins(GAME, Settings(**settings), people, sandbox)
    for player in players:
        twins.must(player, Join())
    twins.must(HOST, Start(), draw=1)
    return twins
