# pragma version ==0.4.3
"""
@title What every action of a tank has in common: points, range, the timer and death
@license MIT
"""

from parlour.contracts import refusal
from parlour.games.tanks import board
from parlour.games.tanks import refusals
from parlour.games.tanks import store

uses: store

# The game in play. It is loaded once a call, since copying it from function to function is dear.
struct Field:
    id: uint256
    game: store.Game
    epoch: uint256


@internal
@view
def field(id: uint256) -> Field:
    game: store.Game = store.game(id)
    epoch: uint256 = unsafe_div(unsafe_sub(block.timestamp, game.started), game.epoch)
    if game.started == 0 or epoch >= game.max_epochs:
        refusal.because(refusals.NOT_PLAYING)
    return Field(id=id, game=game, epoch=epoch)


@internal
@view
def tank(field: Field, player: address) -> store.Tank:
    """
    @dev With the points of the epochs that have begun since it was saved, less one for a curse.
    """
    tank: store.Tank = store.tank(field.id, player)
    if tank.seat == 0:
        refusal.because(refusals.NO_SUCH_TANK)
    if tank.hearts != 0:
        tank.points = unsafe_add(tank.points, unsafe_sub(field.epoch, tank.counted))
        if tank.seat == field.game.jury_seat:
            if tank.counted <= field.game.jury_epoch and field.game.jury_epoch < field.epoch:
                tank.points -= 1
    tank.counted = field.epoch
    return tank


@internal
def actor(field: Field, player: address, actions: uint256) -> store.Tank:
    """
    @dev A living tank that the timer lets make `actions` now. It may save the game's own timer.
    """
    tank: store.Tank = self.tank(field, player)
    if tank.hearts == 0:
        refusal.because(refusals.TANK_IS_DEAD)
    if field.game.gap != 0 and actions != 0:
        if actions > 1:
            refusal.because(refusals.ONE_AT_A_TIME)
        wait: uint256 = field.game.gap * (field.game.alive if field.game.shared_gap else 1)
        if (tank.acted != 0 and block.timestamp < tank.acted + wait) or (
            block.timestamp < field.game.acted + field.game.gap
        ):
            refusal.because(refusals.TOO_SOON)
        tank.acted = block.timestamp
        if field.game.shared_gap:
            field.game.acted = block.timestamp
            store.save_game(field.id, field.game)
    return tank


@internal
@view
def target(field: Field, actor: store.Tank, player: address, may_be_dead: bool) -> store.Tank:
    tank: store.Tank = self.tank(field, player)
    if tank.seat == actor.seat:
        refusal.because(refusals.NOT_YOURSELF)
    if board.distance(field.game.hex, actor.column, actor.row, tank.column, tank.row) > actor.range_:
        refusal.because(refusals.OUT_OF_RANGE)
    if tank.hearts == 0 and not may_be_dead:
        refusal.because(refusals.TARGET_IS_DEAD)
    return tank


@internal
@pure
def spend(points: uint256, price: uint256) -> uint256:
    if price > points:
        refusal.because(refusals.TOO_FEW_POINTS)
    return unsafe_sub(points, price)


@internal
def bury(field: Field, tank: store.Tank) -> (store.Tank, uint256):
    """
    @dev Counts a death, which may end the game. Returns the dead tank and the loot taken from it.
    """
    game: store.Game = store.game(field.id)  # The timer or a revival may have changed it.
    game.alive -= 1
    if game.alive == 1:
        game.max_epochs = field.epoch
    store.save_game(field.id, game)
    terms: store.Terms = store.terms(field.id)
    terms.deaths += 1
    store.save_terms(field.id, terms)
    loot: uint256 = tank.points * game.loot // 100
    tank.points -= loot
    tank.death = terms.deaths
    tank.holds_loot = game.secret and game.loot != 0
    return tank, loot
