# pragma version ==0.4.3

from parlour.games.tanks.contracts import store
from tests.proofs import claims

initializes: store


@external
def check_saving_vitals_is_saving_the_tank(
    id: uint256, player: address, it: store.Tank, hearts: uint256, points: uint256, counted: uint256
):
    store.save_tank(id, player, it)
    store.save_vitals(id, player, hearts, points, counted)
    word: uint256 = store.tanks[id][player]
    claims.claim(hearts < 2**32 and points < 2**30 and counted < 2**20)
    changed: store.Tank = it
    changed.hearts = hearts
    changed.points = points
    changed.counted = counted
    store.save_tank(id, player, changed)
    claims.claim(word == store.tanks[id][player])
