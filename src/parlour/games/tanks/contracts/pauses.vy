# pragma version ==0.4.3
"""
@title Pausing a game
@license MIT
@dev A pause moves the game's start, and so every deadline, by its length. Each pause and their sum are
     bounded, so a game still ends and its fees are paid out.
"""

from parlour.contracts import refusal
from parlour.contracts import sessions
from parlour.games.tanks.contracts import refusals
from parlour.games.tanks.contracts import store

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
    @notice The timekeeper or the creator pauses the game until a time. In a pause, this moves its end,
            and only the timekeeper can bring that forward.
    """
    sessions.check(player, msg.sender, 0, id)
    field: store.Field = store.field(id, False)
    if field.epochs_left == 0:
        refusal.because(refusals.NOT_PLAYING)
    timekeeper: address = self.timekeepers[id]
    if timekeeper == empty(address) or (player != timekeeper and player != store.lobby(id).creator):
        refusal.because(refusals.NOT_THE_TIMEKEEPER)
    terms: store.Terms = store.terms(id)
    resumes: uint256 = max(block.timestamp, store.game(id).acted)
    latest: uint256 = min(block.timestamp + LONGEST_PAUSE, resumes + terms.pause_left)
    if until <= (block.timestamp if player == timekeeper else resumes) or until > latest:
        refusal.because(refusals.BAD_PAUSE)

    game: store.Game = store.game(id)
    game.started = game.started + until - resumes
    game.acted = until
    store.save_game(id, game)
    terms.heart_due = terms.heart_due + until - resumes
    terms.pause_left = terms.pause_left + resumes - until
    store.save_terms(id, terms)
    log Paused(id=id, player=player, until=until)


@external
@view
def is_paused(id: uint256) -> bool:
    return store.game(id).acted > block.timestamp


@internal
def allow(id: uint256, pauses: Pauses):
    if pauses.timekeeper == empty(address) or pauses.pause_limit > YEAR:
        refusal.because(refusal.BAD_SETTING)
    self.timekeepers[id] = pauses.timekeeper
    terms: store.Terms = store.terms(id)
    terms.pause_left = pauses.pause_limit
    store.save_terms(id, terms)
    log PausesSet(id=id, options=pauses)
