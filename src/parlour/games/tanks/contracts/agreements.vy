# pragma version ==0.4.3
"""
@title What all the tanks must agree on: the truce, a pause, and its end
@license MIT
@dev Under fair play, "all" leaves out the tanks that are absent.
"""

from parlour.contracts import refusal
from parlour.games.tanks.contracts import annex
from parlour.games.tanks.contracts import lobby
from parlour.games.tanks.contracts import pauses
from parlour.games.tanks.contracts import refusals

uses: annex


struct Wish:
    number: uint256
    until: uint256  # The earliest time that any tank has asked for.


event TruceSigned:
    id: indexed(uint256)
    player: address


event TruceLeft:
    id: indexed(uint256)
    player: address


event TruceConfirmed:
    id: indexed(uint256)


event PauseAsked:
    id: indexed(uint256)
    player: address
    until: uint256


event ResumeAsked:
    id: indexed(uint256)
    player: address


event CheckedIn:
    id: indexed(uint256)
    player: address


# Signatures are kept under a key for what they agree to. A change of that key voids them all.
signatures: HashMap[bytes32, uint256]
has_signed: HashMap[bytes32, HashMap[address, bool]]
truces_broken: HashMap[uint256, uint256]
wishes: HashMap[uint256, Wish]


@external
def sign_truce(id: uint256, player: address):
    """
    @notice When all have signed, the game ends. A death or a revival voids the signatures, and under fair play
            so does a shot.
    """
    annex.act(id, player, 0)
    standing: annex.Standing = annex.playing(id)
    if not annex.is_alive(id, player):
        refusal.because(refusals.TANK_IS_DEAD)
    truce: bytes32 = self._truce(id, standing)
    if self.has_signed[truce][player]:
        refusal.because(refusals.ALREADY_SIGNED)

    self.has_signed[truce][player] = True
    self.signatures[truce] += 1
    if self._all_have_signed(id, standing.seated, truce):
        self._end(id, standing.seated, truce)
    else:
        extcall annex.TANKS.open_truce(id)
    log TruceSigned(id=id, player=player)


@external
def leave_truce(id: uint256, player: address):
    """
    @notice Under fair play, takes the player's signature back.
    """
    annex.act(id, player, 0)
    truce: bytes32 = self._truce(id, annex.playing(id))
    if not self.has_signed[truce][player] or not staticcall annex.TANKS.fair_play(id):
        refusal.because(refusals.NOT_SIGNED)
    self.has_signed[truce][player] = False
    self.signatures[truce] -= 1
    log TruceLeft(id=id, player=player)


@external
def confirm_truce(id: uint256):
    """
    @notice Ends a game in which every tank that has not signed the truce has since become absent. Open to anyone.
    """
    standing: annex.Standing = annex.playing(id)
    truce: bytes32 = self._truce(id, standing)
    if self.signatures[truce] == 0 or not self._all_have_signed(id, standing.seated, truce):
        refusal.because(refusals.NOT_AGREED)
    self._end(id, standing.seated, truce)
    log TruceConfirmed(id=id)


@external
def check_in(id: uint256, player: address):
    """
    @notice Under fair play, shows that a living tank is not absent. So does any other action.
    """
    annex.charge(id, player, 0)
    annex.playing(id)
    self._speak(id, player)
    log CheckedIn(id=id, player=player)


@external
def pause(id: uint256, player: address, until: uint256):
    """
    @notice Under fair play, a living tank asks for a pause. Once all have, it lasts until the earliest time
            that any asked for.
    """
    annex.charge(id, player, 0)
    seated: uint256 = annex.playing(id).seated
    self._speak(id, player)
    if until <= block.timestamp or until > block.timestamp + pauses.LONGEST_PAUSE:
        refusal.because(refusals.BAD_PAUSE)

    wish: Wish = self.wishes[id]
    if wish.until <= block.timestamp:
        wish = Wish(number=wish.number + 1, until=until)
    wish.until = min(wish.until, until)
    key: bytes32 = keccak256(abi_encode("pause", id, wish.number))
    self.has_signed[key][player] = True
    if self._all_have_signed(id, seated, key):
        extcall annex.TANKS.hold(id, wish.until)
        wish.until = 0
    self.wishes[id] = wish
    log PauseAsked(id=id, player=player, until=until)


@external
def resume(id: uint256, player: address):
    """
    @notice Under fair play, a living tank asks to end the pause. It ends once all have.
    """
    annex.charge(id, player, 0)
    standing: annex.Standing = staticcall annex.TANKS.standing(id)
    resumes: uint256 = staticcall annex.TANKS.resumes_at(id)
    if standing.phase != lobby.PLAYING or resumes == block.timestamp:
        refusal.because(refusals.NOT_PAUSED)
    self._speak(id, player)

    key: bytes32 = keccak256(abi_encode("resume", id, self.wishes[id].number, resumes))
    self.has_signed[key][player] = True
    if self._all_have_signed(id, standing.seated, key):
        extcall annex.TANKS.hold(id, block.timestamp)
        self.wishes[id] = Wish(number=self.wishes[id].number + 1, until=0)
    log ResumeAsked(id=id, player=player)


@external
def on_truce_broken(id: uint256):
    """
    @notice Under fair play, `Tanks` tells of the first shot after a signature.
    """
    annex.require_tanks()
    self.truces_broken[id] += 1


@internal
def _speak(id: uint256, player: address):
    extcall annex.TANKS.attend(id, player)
    if not staticcall annex.TANKS.fair_play(id):
        refusal.because(refusals.NEEDS_FAIR_PLAY)
    if not annex.is_alive(id, player):
        refusal.because(refusals.TANK_IS_DEAD)


@internal
@view
def _all_have_signed(id: uint256, seated: uint256, key: bytes32) -> bool:
    for n: uint256 in range(seated, bound=lobby.MAX_SEATS):
        seat: annex.Seat = staticcall annex.TANKS.seat(id, n + 1)
        if seat.grade > annex.ABSENT and not self.has_signed[key][seat.player]:
            return False
    return True


@internal
def _end(id: uint256, seated: uint256, truce: bytes32):
    for n: uint256 in range(seated, bound=lobby.MAX_SEATS):
        seat: annex.Seat = staticcall annex.TANKS.seat(id, n + 1)
        if seat.grade == annex.ABSENT and self.has_signed[truce][seat.player]:
            extcall annex.TANKS.attend(id, seat.player)  # Whoever signed and then waited shares in it.
    extcall annex.TANKS.end(id)


@internal
@view
def _truce(id: uint256, standing: annex.Standing) -> bytes32:
    return keccak256(abi_encode(id, standing.deaths, standing.alive, self.truces_broken[id]))
