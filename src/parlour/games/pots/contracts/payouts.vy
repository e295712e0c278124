# pragma version ==0.4.3
"""
@title Which pots win, and what each pays
@license MIT
@dev Pots count from 0 here, and a set of pots has one bit for each.
"""


@internal
@pure
def winners(pots: uint256[5], opening: uint256) -> uint256:
    winning: uint256 = 0
    for at: uint256 in range(5):
        total: uint256 = pots[at]
        if total == opening:  # No player has a stake in it.
            continue
        wins: bool = False
        if at % 2 == 1:  # Even is at 1 and Odd at 3.
            wins = total % 2 == at // 2
        else:  # Lowest, Median and Highest have 0, 2 and 4 pots below them, and no equal.
            below: uint256 = 0
            above: uint256 = 0
            for other: uint256 in pots:
                below = unsafe_add(below, convert(other < total, uint256))
                above = unsafe_add(above, convert(other > total, uint256))
            wins = below == at and above == 4 - at
        if wins:
            winning |= 1 << at
    return winning


@internal
@pure
def gross(pots: uint256[5], winning: uint256) -> uint256[5]:
    """
    @dev What each winning pot pays before the fee: its total, and its part of half the losers'.
    """
    paid: uint256[5] = empty(uint256[5])
    for at: uint256 in range(5):
        if winning >> at & 1 != 0:
            paid[at] = pots[at]
    won: uint256 = self.sum(paid)
    spoils: uint256 = (self.sum(pots) - won) // 2
    for at: uint256 in range(5):
        if paid[at] != 0:
            paid[at] += spoils * paid[at] // won
    return paid


@internal
@pure
def sum(five: uint256[5]) -> uint256:
    return unsafe_add(unsafe_add(unsafe_add(five[0], five[1]), unsafe_add(five[2], five[3])), five[4])
