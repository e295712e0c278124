# pragma version ==0.4.3
"""
@title The square board and the hex board
@license MIT
@dev A cell is a column and a row from 0. On a hex board the centre is at `(size, size)`.
"""


@internal
@pure
def cells(hex: bool, size: uint256) -> uint256:
    return 3 * size * (size + 1) + 1 if hex else size * size


@internal
@pure
def has(hex: bool, size: uint256, column: uint256, row: uint256) -> bool:
    if not hex:
        return max(column, row) < size
    # A hexagon is a rhombus with its two sharp corners cut off.
    diagonal: uint256 = unsafe_add(column, row)
    return max(column, row) <= size << 1 and size <= diagonal and diagonal <= unsafe_mul(size, 3)


@internal
@pure
def distance(hex: bool, column: uint256, row: uint256, to_column: uint256, to_row: uint256) -> uint256:
    across: uint256 = unsafe_sub(to_column, column) if column < to_column else unsafe_sub(column, to_column)
    down: uint256 = unsafe_sub(to_row, row) if row < to_row else unsafe_sub(row, to_row)
    # On a hex board, one step changes both coordinates only if it changes them in opposite ways.
    if hex and (column < to_column) == (row < to_row):
        return unsafe_add(across, down)
    return max(across, down)


@internal
@pure
def unsigned(hex: bool, size: uint256, coordinate: int256) -> uint256:
    """
    @dev A coordinate that is below the board wraps round to one far above it.
    """
    return unsafe_add(convert(convert(coordinate, bytes32), uint256), size if hex else 0)


@internal
@pure
def random_cell(hex: bool, size: uint256, draw: uint256, id: uint256, n: uint256) -> (uint256, uint256):
    side: uint256 = size << 1 | 1 if hex else size
    hashed: uint256 = convert(keccak256(abi_encode(draw, id, n)), uint256)
    return hashed % side, hashed // side % side
