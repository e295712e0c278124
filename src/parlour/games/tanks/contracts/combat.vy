# pragma version ==0.4.3
"""
@title What every action of a tank has in common: points, range, the timer and death
@license MIT
"""

from parlour.contracts import refusal
from parlour.games.tanks.contracts import board
from parlour.games.tanks.contracts import refusals
from parlour.games.tanks.contracts import store

uses: store

# Dying and reviving cost no points, so only this keeps `deaths` within its width.
MOST_DEATHS: constant(uint256) = 2**30 - 1

# Under fair play, when the latest pause ends. `Game.acted` holds that too, and must then not start the timer.
pause_ends: HashMap[uint256, uint256]


@internal
@view
def tank(field: store.Field, player: address) -> store.Tank:
    """
    @dev With the points of the epochs that have begun since it was saved, less one for a curse.
    """
    tank: store.Tank = store.tank(field.id, player)
    if tank.seat == 0:
        refusal.because(refusals.NO_SUCH_TANK)
    if tank.hearts != 0:
        tank.points = unsafe_add(tank.points, unsafe_sub(field.epoch, tank.counted))
        if tank.seat == field.cursed:
            if tank.counted <= field.cursed_in and field.cursed_in < field.epoch:
                tank.points -= 1
    tank.counted = field.epoch
    return tank


@internal
def actor(field: store.Field, player: address, actions: uint256) -> store.Tank:
    """
    @dev A living tank that the timer lets make `actions` now.
    """
    tank: store.Tank = self.tank(field, player)
    if tank.hearts == 0:
        refusal.because(refusals.TANK_IS_DEAD)
    if field.has_timer:
        if actions != 0:
            self._use_timer(field.id, tank.acted, actions)
            tank.acted = block.timestamp
    if field.fair_play:
        tank.voted = unsafe_add(field.epoch, 1)
    return tank


@internal
@view
def target(field: store.Field, actor: store.Tank, player: address, may_be_dead: bool) -> store.Tank:
    tank: store.Tank = self.tank(field, player)
    if tank.seat == actor.seat:
        refusal.because(refusals.NOT_YOURSELF)
    distance: uint256 = board.distance(field.hex, actor.column, actor.row, tank.column, tank.row)
    if distance > actor.range_:
        if distance > actor.range_ + self.extra_range(field.epochs_left, field.endgame):
            refusal.because(refusals.OUT_OF_RANGE)
    if tank.hearts == 0:
        if not may_be_dead:
            refusal.because(refusals.TARGET_IS_DEAD)
    return tank


@internal
@pure
def extra_range(epochs_left: uint256, endgame: uint256) -> uint256:
    """
    @dev One more cell for every tank as the endgame begins, and another each second epoch.
    """
    if epochs_left == 0 or epochs_left > endgame:
        return 0
    return (endgame - epochs_left) // 2 + 1


@internal
@pure
def require_no_endgame(field: store.Field):
    if field.epochs_left <= field.endgame:
        refusal.because(refusals.ENDGAME)


@internal
@pure
def spend(points: uint256, price: uint256) -> uint256:
    if price > points:
        refusal.because(refusals.TOO_FEW_POINTS)
    return unsafe_sub(points, price)


@internal
def count_a_death(id: uint256, epoch: uint256) -> uint256:
    """
    @dev It may end the game. Returns which of the game's deaths it is.
    """
    game: store.Game = store.game(id)
    game.alive -= 1
    if game.alive == 1:
        game.max_epochs = epoch
    store.save_game(id, game)
    terms: store.Terms = store.terms(id)
    terms.deaths += 1
    store.save_terms(id, terms)
    return terms.deaths


@internal
def place_among_the_dead(id: uint256, epoch: uint256, earlier_death: uint256) -> uint256:
    """
    @dev Counts a death, and returns the tank's `death`. Under fair play, one that has died before keeps its place.
    """
    death: uint256 = self.count_a_death(id, epoch)
    return earlier_death if earlier_death != 0 and store.fair_play(id) else death


@internal
def count_a_revival(field: store.Field, tank: store.Tank):
    if tank.holds_loot:
        refusal.because(refusals.MUST_SURRENDER)
    if tank.voted == store.RESIGNED:
        refusal.because(refusals.HAS_RESIGNED)
    game: store.Game = store.game(field.id)
    if game.fair_play and field.epochs_left <= (game.max_epochs + 9) // 10:
        refusal.because(refusals.NO_REVIVAL)
    if store.terms(field.id).deaths + game.alive >= MOST_DEATHS:
        refusal.because(refusals.NO_REVIVAL)
    game.alive += 1
    store.save_game(field.id, game)


@internal
def _use_timer(id: uint256, acted: uint256, actions: uint256):
    if actions > 1:
        refusal.because(refusals.ONE_AT_A_TIME)
    game: store.Game = store.game(id)
    wait: uint256 = game.gap * (game.alive if game.shared_gap else 1)
    if acted != 0 and block.timestamp < acted + wait:
        refusal.because(refusals.TOO_SOON)
    if block.timestamp < game.acted + game.gap:
        if game.acted != self.pause_ends[id]:
            refusal.because(refusals.TOO_SOON)
        if game.shared_gap:
            self.pause_ends[id] = 0
    if game.shared_gap:
        game.acted = block.timestamp
        store.save_game(id, game)
