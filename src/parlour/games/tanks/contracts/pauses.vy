# pragma version ==0.4.3
"""
@title Pausing a game
@license MIT
@dev A pause moves the game's start, and so every deadline, by its length. Each pause and their sum are
     bounded, so a game still ends and its fees are paid out.
"""

from parlour.contracts import refusal
from parlour.contracts import sessions
from parlour.games.tanks.contracts import combat
from parlour.games.tanks.contracts import refusals
from parlour.games.tanks.contracts import store

uses: combat
uses: sessions
uses: store


struct Pauses:
    timekeeper: address
    pause_limit: uint256
    quiet: String[64]  # A schedule for the timekeeper to follow. The contract only logs it.


event PausesSet:
    id: indexed(uint256)
    options: Pauses


event Paused:
    id: indexed(uint256)
    player: address
    until: uint256


LONGEST_PAUSE: constant(uint256) = 4 * 86400
YEAR: constant(uint256) = 365 * 86400

timekeepers: HashMap[uint256, address]


@external
def pause(id: uint256, player: address, until: uint256):
    """
    @notice The timekeeper pauses the game until a time. In a pause, this moves its end. Under fair play a
            timekeeper who plays cannot, and the tanks agree on a pause in `Treaties`. Under the classic rules
            the creator can too, but cannot bring a pause's end forward.
    """
    sessions.check(player, msg.sender, 0, id)
    field: store.Field = store.field(id, False)
    if field.epochs_left == 0:
        refusal.because(refusals.NOT_PLAYING)
    timekeeper: address = self.timekeepers[id]
    may_pause: bool = player == timekeeper or player == store.lobby(id).creator
    if field.fair_play:
        may_pause = player == timekeeper and store.tanks[id][player] == 0
    if timekeeper == empty(address) or not may_pause:
        refusal.because(refusals.NOT_THE_TIMEKEEPER)
    if until <= (block.timestamp if player == timekeeper else self.resumes(id)):
        refusal.because(refusals.BAD_PAUSE)
    self.hold(id, until)
    log Paused(id=id, player=player, until=until)


@external
@view
def is_paused(id: uint256) -> bool:
    return self.resumes(id) > block.timestamp


@external
@view
def resumes_at(id: uint256) -> uint256:
    """
    @return When the pause ends, or now if there is none.
    """
    return self.resumes(id)


@internal
@view
def resumes(id: uint256) -> uint256:
    return max(block.timestamp, store.game(id).acted)


@internal
def hold(id: uint256, until: uint256):
    """
    @dev Makes the game go on at `until`, which is not in the past.
    """
    terms: store.Terms = store.terms(id)
    resumes: uint256 = self.resumes(id)
    if until > min(block.timestamp + LONGEST_PAUSE, resumes + terms.pause_left):
        refusal.because(refusals.BAD_PAUSE)
    game: store.Game = store.game(id)
    game.started = game.started + until - resumes
    game.acted = until
    store.save_game(id, game)
    terms.heart_due = terms.heart_due + until - resumes
    terms.pause_left = terms.pause_left + resumes - until
    store.save_terms(id, terms)
    if game.fair_play:
        combat.pause_ends[id] = until


@internal
def allow(id: uint256, pauses: Pauses):
    if pauses.pause_limit > YEAR or (pauses.timekeeper == empty(address) and not store.fair_play(id)):
        refusal.because(refusal.BAD_SETTING)
    self.timekeepers[id] = pauses.timekeeper
    log PausesSet(id=id, options=pauses)
