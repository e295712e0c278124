# pragma version ==0.4.3
"""
@title A stand-in for `Tanks`, which says whatever it is told to, and counts the chips that it holds for treaties
"""

from parlour.games.tanks.contracts import annex
from parlour.games.tanks.contracts import store

held: public(uint256)
phase: uint256
epoch: uint256
hearts: uint256
is_fair: bool


@external
def script(phase: uint256, epoch: uint256, hearts: uint256, is_fair: bool):
    self.phase = phase
    self.epoch = epoch
    self.hearts = hearts
    self.is_fair = is_fair


@external
def charge(player: address, sender: address, amount: uint256, id: uint256):
    self.held = unsafe_add(self.held, amount)


@external
def credit(id: uint256, player: address, amount: uint256):
    self.held = unsafe_sub(self.held, amount)


@external
@view
def standing(id: uint256) -> annex.Standing:
    return annex.Standing(phase=self.phase, epoch=self.epoch, seated=2, alive=2, deaths=0)


@external
@view
def tank(id: uint256, player: address) -> store.Tank:
    tank: store.Tank = empty(store.Tank)
    tank.hearts = self.hearts
    return tank


@external
@view
def seat(id: uint256, number: uint256) -> annex.Seat:
    return annex.Seat(player=convert(number, address), grade=self.hearts, death=0)


@external
@view
def fair_play(id: uint256) -> bool:
    return self.is_fair


@external
@view
def is_paused(id: uint256) -> bool:
    return False


@external
@view
def resumes_at(id: uint256) -> uint256:
    return self.epoch


@external
def pass_on(to: address, call: Bytes[260]):
    raw_call(to, call)


@external
def __default__():
    pass
