# pragma version ==0.4.3
"""
@title `deaths` keeps within its width
@dev A game starts with no deaths and 200 tanks at most, and only these two functions change either count.
"""

from parlour.games.tanks.contracts import combat
from parlour.games.tanks.contracts import store
from tests.proofs import claims

initializes: store
initializes: combat[store := store]


@internal
def _any_game(game: uint256, terms: uint256):
    store.games[1] = game
    store.terms_of[1] = terms
    claims.assume(self._deaths_to_come() < 2**30)


@internal
@view
def _deaths_to_come() -> uint256:
    return store.terms(1).deaths + store.game(1).alive


@external
def check_a_death(game: uint256, terms: uint256, epoch: uint256):
    self._any_game(game, terms)
    claims.assume(epoch < 2**20)
    before: store.Terms = store.terms(1)
    claims.claim(combat.count_a_death(1, epoch) == before.deaths + 1)
    claims.claim(store.terms(1).deaths == before.deaths + 1 and store.terms(1).donated == before.donated)
    claims.claim(self._deaths_to_come() < 2**30)


@external
def check_a_revival(game: uint256, terms: uint256, field: store.Field, tank: store.Tank):
    self._any_game(game, terms)
    alive: uint256 = store.game(1).alive
    claims.assume(alive < 200)  # One of the 200 at most is dead.
    claims.assume(field.id == 1)
    combat.count_a_revival(field, tank)
    claims.claim(store.game(1).alive == alive + 1 and self._deaths_to_come() < 2**30)
