# pragma version ==0.4.3
"""
@title Sets of cells, and the rules that are about their shapes
@license MIT
@dev A set of cells is one word: `[row, column]` is bit `16 * row + column`. No board has a
     column 15, so a shift never carries a mark from one row's end to the next one's start.
"""


struct Layout:
    x: uint256
    o: uint256
    covered: uint256
    hashes: bytes32[3]  # Of `abi_encode(is_bomb, salt)`, for each covered cell in the order of its bit.


# Why a layout is invalid. The first five are the rules' own numbers.
VALID: constant(uint256) = 0
IN_THE_MIDDLE: constant(uint256) = 1
UNEQUAL: constant(uint256) = 2
TOUCHING: constant(uint256) = 3
IN_LINE: constant(uint256) = 4
NOT_THREE: constant(uint256) = 5
MISPLACED: constant(uint256) = 6
NO_LAYOUT: constant(uint256) = 7

COLUMN: constant(uint256) = (2**240 - 1) // (2**16 - 1)
DIRECTIONS: constant(uint256[4]) = [1, 15, 16, 17]
# A board grows by three cells on every side.
RECENTRE: constant(uint256) = 3 * 16 + 3


@internal
@pure
def side(level: uint256) -> uint256:
    return unsafe_sub(unsafe_mul(6, level), 3)


@internal
@pure
def square(side: uint256) -> uint256:
    return ((1 << side) - 1) * (COLUMN & ((1 << 16 * side) - 1))


@internal
@pure
def count(cells: uint256) -> uint256:
    found: uint256 = 0
    for _: uint256 in range(256):
        if cells == 0:
            break
        cells &= unsafe_sub(cells, 1)
        found = unsafe_add(found, 1)
    return found


@internal
@pure
def fault(layout: Layout, level: uint256) -> uint256:
    side: uint256 = self.side(level)
    used: uint256 = layout.x | layout.o | layout.covered
    if used & ~self.square(side) != 0 or (layout.x & layout.o) | (layout.x | layout.o) & layout.covered != 0:
        return MISPLACED
    if used & self.square(side - 4) << 2 * 16 + 2 != 0:
        return IN_THE_MIDDLE
    if layout.x == 0 or self.count(layout.x) != self.count(layout.o):
        return UNEQUAL
    if self._touch(layout.x) or self._touch(layout.o):
        return TOUCHING
    if self._share_a_line(layout.x) or self._share_a_line(layout.o):
        return IN_LINE
    return VALID if self.count(layout.covered) == 3 else NOT_THREE


@internal
@pure
def lines_through(cell: uint256, marks: uint256, step: uint256, length: uint256) -> uint256:
    """
    @dev The first cell of each line of `length` marks, `step` apart, that has `cell` in it.
    """
    starts: uint256 = marks
    within_reach: uint256 = 1 << cell
    for _: uint256 in range(unsafe_sub(length, 1), bound=14):
        starts &= starts >> step
        within_reach |= within_reach >> step
        if starts & within_reach == 0:
            break
    return starts & within_reach


@internal
@pure
def any_is_fresh(starts: uint256, fresh: uint256, step: uint256, length: uint256) -> bool:
    """
    @dev Whether three or more marks of any of those lines are `fresh`.
    """
    one: uint256 = 0  # The starts of the lines that have one so far, two, and three.
    two: uint256 = 0
    three: uint256 = 0
    for _: uint256 in range(length, bound=15):
        three |= two & fresh
        two |= one & fresh
        one |= starts & fresh
        fresh >>= step
    return three != 0


@internal
@pure
def _touch(marks: uint256) -> bool:
    return marks & (marks >> 1 | marks >> 15 | marks >> 16 | marks >> 17) != 0


@internal
@pure
def _share_a_line(marks: uint256) -> bool:
    columns: uint256 = 0
    for n: uint256 in range(15):
        row: uint256 = marks >> 16 * n & (2**16 - 1)
        if row & (unsafe_sub(row, 1) | columns) != 0:
            return True
        columns |= row
    return False
