# pragma version ==0.4.3
"""
@title A short list of who may play in a room
@license MIT
@dev Its user keeps a flag for whether a room has a list, so that an open room pays nothing for this.
"""

from parlour.contracts import refusal

MAX_GUESTS: constant(uint256) = 64

is_listed: HashMap[uint256, HashMap[address, bool]]


@internal
def keep(id: uint256, guests: DynArray[address, MAX_GUESTS]):
    for guest: address in guests:
        self.is_listed[id][guest] = True


@internal
@view
def require(id: uint256, player: address):
    if not self.is_listed[id][player]:
        refusal.because(refusal.NOT_A_GUEST)
