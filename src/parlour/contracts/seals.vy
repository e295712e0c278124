# pragma version ==0.4.3
"""
@title Sealed moves
@license MIT
@notice All players choose, and then all choices show. A seal is a hash of a choice. It comes with a deposit, and
        with its opening locked to the beacon's round for the close, so that anyone can open it afterwards.
@dev For each round its user calls `begin`; `add` for each seal; `open` and then `keep` for each player; and
     `finish`. The user moves the tokens, and checks who sent each call.
     An opening is one word: 16 bytes of salt, and 16 of choice. A player's seals open together or not at all, so
     that nobody can show only those that won. The time-lock is only logged, and never checked.
"""

from parlour.contracts import IBeacon
from parlour.contracts import refusal
from parlour.contracts import seal_store as store

initializes: store


struct Openings:
    player: address
    words: DynArray[bytes32, MAX_SEALS]


event Sealed:
    id: indexed(uint256)
    player: address
    seal: bytes32
    lock: bytes32[6]


event Opened:
    id: indexed(uint256)
    player: address
    choices: DynArray[uint256, MAX_SEALS]


event Unlocked:
    id: indexed(uint256)
    draw: uint256


MAX_SEALS: constant(uint256) = 5
MAX_BATCH: constant(uint256) = 10
SHORTEST_WINDOW: constant(uint256) = 60
WEEK: constant(uint256) = 7 * 86400

BEACON: immutable(IBeacon)

# For a round that the beacon never unlocked, the deposit that each unopened seal gets back.
refunds: HashMap[uint256, HashMap[uint256, uint256]]


@deploy
def __init__(beacon: IBeacon):
    BEACON = beacon


@external
def unlock(id: uint256):
    """
    @notice Shows that the beacon has opened the round's time-lock. A seal that is still shut a while later
            forfeits its deposit. Open to anyone.
    """
    round: store.Round = self._closed_round(id)
    if round.unopened == 0 or round.unlocked != 0:
        refusal.because(refusal.NOTHING_TO_OPEN)
    draw: uint256 = staticcall BEACON.draw(round.close)
    round.unlocked = block.timestamp
    store.save_round(id, round)
    log Unlocked(id=id, draw=draw)


@internal
def begin(id: uint256, close: uint256, deposit: uint256, most: uint256, window: uint256):
    """
    @dev Starts the next round. They count from 1, and `close` cannot move once anyone has sealed.
    """
    round: store.Round = store.Round(
        number=store.round(id).number + 1,
        close=close,
        deposit=deposit,
        most=most,
        unopened=0,
        window=max(window, SHORTEST_WINDOW),
        unlocked=0,
    )
    store.save_round(id, round)


@internal
def bring_forward(id: uint256, close: uint256):
    """
    @dev Moves the close of a round that has not been open for seals yet.
    """
    round: store.Round = store.round(id)
    round.close = close
    store.save_round(id, round)


@internal
def add(id: uint256, player: address, number: uint256, seal: bytes32, lock: bytes32[6]) -> uint256:
    """
    @dev Returns the chips that the user must now take: the deposit, less the player's credit.
    """
    round: store.Round = store.round(id)
    if number != round.number or block.timestamp >= round.close:
        refusal.because(refusal.SEALING_CLOSED)
    envelope: store.Envelope = self._envelope(id, player, number)
    if envelope.seals == round.most:
        refusal.because(refusal.TOO_MANY_SEALS)

    used: uint256 = min(envelope.credit, round.deposit)
    envelope.credit = unsafe_sub(envelope.credit, used)
    envelope.content = self._chained(envelope.content if envelope.seals != 0 else 0, seal)
    envelope.round = number
    envelope.seals = unsafe_add(envelope.seals, 1)
    store.save_envelope(id, player, envelope)
    round.unopened = unsafe_add(round.unopened, 1)
    store.save_round(id, round)
    log Sealed(id=id, player=player, seal=seal, lock=lock)
    return unsafe_sub(round.deposit, used)


@internal
def open(id: uint256, number: uint256, openings: Openings) -> DynArray[uint256, MAX_SEALS]:
    """
    @dev Returns the player's choices, and credits their deposits. It returns none if the player has no seal left
         to open, so that a batch does not fail because one of its players was quicker.
    """
    round: store.Round = self._closed_round(id)
    envelope: store.Envelope = store.envelope(id, openings.player)
    choices: DynArray[uint256, MAX_SEALS] = []
    if number != round.number or envelope.round != number or envelope.seals == 0:
        return choices
    content: uint256 = 0
    for word: bytes32 in openings.words:
        seal: bytes32 = keccak256(abi_encode(chain.id, self, id, number, openings.player, word))
        content = self._chained(content, seal)
        choices.append(convert(word, uint256) & (2**128 - 1))
    if content != envelope.content:
        refusal.because(refusal.FALSE_OPENING)

    round.unopened -= envelope.seals
    store.save_round(id, round)
    envelope.credit += envelope.seals * round.deposit
    envelope.content = choices[len(choices) - 1]
    envelope.seals = 0
    store.save_envelope(id, openings.player, envelope)
    log Opened(id=id, player=openings.player, choices=choices)
    return choices


@internal
def keep(id: uint256, player: address, chips: uint256):
    """
    @dev Moves chips from the deposits that `open` has just credited into the game.
    """
    envelope: store.Envelope = store.envelope(id, player)
    envelope.credit -= chips
    store.save_envelope(id, player, envelope)


@internal
def finish(id: uint256) -> uint256:
    """
    @dev Ends a round whose seals are open or out of time. Returns the deposits that are forfeit. If the beacon is
         silent for a week, nobody could have opened them, and they are refunded.
    """
    round: store.Round = self._closed_round(id)
    forfeit: uint256 = round.unopened * round.deposit
    if round.unopened != 0:
        if block.timestamp < (round.close + WEEK if round.unlocked == 0 else round.unlocked + round.window):
            refusal.because(refusal.STILL_OPENING)
        if round.unlocked == 0:
            self.refunds[id][round.number] = round.deposit
            forfeit = 0
    round.close = 0
    round.unopened = 0
    store.save_round(id, round)
    return forfeit


@internal
def collect(id: uint256, player: address) -> uint256:
    """
    @dev Returns the player's credit, which the user must now pay.
    """
    envelope: store.Envelope = self._envelope(id, player, self._number_in_play(id))
    credit: uint256 = envelope.credit
    if credit != 0:
        envelope.credit = 0
        store.save_envelope(id, player, envelope)
    return credit


@internal
@view
def credit(id: uint256, player: address) -> uint256:
    return self._envelope(id, player, self._number_in_play(id)).credit


@internal
@view
def deposits(id: uint256) -> uint256:
    """
    @dev The chips that stand behind unopened seals.
    """
    round: store.Round = store.round(id)
    return round.unopened * round.deposit


@internal
@view
def _number_in_play(id: uint256) -> uint256:
    round: store.Round = store.round(id)
    return round.number if round.close != 0 else 0


@internal
@view
def _envelope(id: uint256, player: address, number_in_play: uint256) -> store.Envelope:
    """
    @dev With the seals of a finished round thrown out, and refunded if they are to be.
    """
    envelope: store.Envelope = store.envelope(id, player)
    if envelope.seals != 0 and envelope.round != number_in_play:
        envelope.credit += envelope.seals * self.refunds[id][envelope.round]
        envelope.seals = 0
    return envelope


@internal
@view
def refuse_an_empty_batch(id: uint256):
    self._closed_round(id)
    refusal.because(refusal.NOTHING_TO_OPEN)


@internal
@view
def _closed_round(id: uint256) -> store.Round:
    round: store.Round = store.round(id)
    if round.close == 0:
        refusal.because(refusal.NOTHING_TO_OPEN)
    if block.timestamp < round.close:
        refusal.because(refusal.STILL_SEALED)
    return round


@internal
@pure
def _chained(earlier: uint256, seal: bytes32) -> uint256:
    return convert(keccak256(abi_encode(earlier, seal)), uint256) >> 80
