# pragma version ==0.4.3
"""
@title What `Treaties` and `Vault` know of `Tanks`
@license MIT
"""

from parlour.contracts import forwarded
from parlour.contracts import refusal
from parlour.games.tanks.contracts import lobby
from parlour.games.tanks.contracts import refusals
from parlour.games.tanks.contracts import store


struct Standing:
    phase: uint256
    epoch: uint256
    seated: uint256
    alive: uint256
    deaths: uint256


struct Seat:
    player: address
    grade: uint256
    death: uint256  # As in `store.Tank`.


interface ITanks:
    def seat(id: uint256, number: uint256) -> Seat: view
    def attend(id: uint256, player: address): nonpayable
    def resumes_at(id: uint256) -> uint256: view
    def hold(id: uint256, until: uint256): nonpayable
    def standing(id: uint256) -> Standing: view
    def tank(id: uint256, player: address) -> store.Tank: view
    def charge(player: address, sender: address, amount: uint256, id: uint256): nonpayable
    def fair_play(id: uint256) -> bool: view
    def is_paused(id: uint256) -> bool: view
    def open_truce(id: uint256): nonpayable
    def credit(id: uint256, player: address, amount: uint256): nonpayable
    def flag(id: uint256, player: address, in_treaty: bool, surrendered: bool): nonpayable
    def exchange(
        id: uint256, player: address, offerer: address, pays: uint256[2], gets: uint256[2]
    ): nonpayable
    def end(id: uint256): nonpayable
    def seal(
        id: uint256, player: address, deposit: uint256, withdraw: uint256, slots: DynArray[address, 31]
    ): nonpayable


# The tanks of the highest grade share the win. Under the classic rules a living tank is always `UNBEATEN`.
DEAD: constant(uint256) = 0
ABSENT: constant(uint256) = 1
REVIVED: constant(uint256) = 2
UNBEATEN: constant(uint256) = 3

TANKS: immutable(ITanks)


@deploy
def __init__(tanks: address):
    TANKS = ITanks(tanks)


@internal
@view
def require_tanks():
    if msg.sender != TANKS.address:
        refusal.because(refusals.NOT_AN_ANNEX)


@internal
def charge(id: uint256, player: address, amount: uint256):
    """
    @dev Sessions and approvals are the game's, so one of each serves all three contracts.
    """
    sender: address = forwarded.sender()
    if amount != 0 or sender != player:
        extcall TANKS.charge(player, sender, amount, id)


@internal
def act(id: uint256, player: address, amount: uint256):
    """
    @dev Charges the player, and notes that their tank is not absent.
    """
    extcall TANKS.attend(id, player)
    self.charge(id, player, amount)


@internal
@view
def playing(id: uint256) -> Standing:
    standing: Standing = staticcall TANKS.standing(id)
    if standing.phase != lobby.PLAYING:
        refusal.because(refusals.NOT_PLAYING)
    if staticcall TANKS.is_paused(id):
        refusal.because(refusals.PAUSED)
    return standing


@internal
@view
def is_alive(id: uint256, player: address) -> bool:
    return (staticcall TANKS.tank(id, player)).hearts != 0
