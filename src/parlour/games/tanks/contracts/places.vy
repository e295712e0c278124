# pragma version ==0.4.3
"""
@title Who gets what of a tank game's prize
@license MIT
@dev It is part of `Treaties`, since `Tanks` has no room for it. It only reads.
"""

from parlour.games.tanks.contracts import annex
from parlour.games.tanks.contracts import lobby

uses: annex


@external
@view
def prize_of(id: uint256, seat: uint256, prize: uint256, percents: uint256[2]) -> uint256:
    """
    @notice The tanks of the highest grade are the winners. Any other that has died is placed by its death.
    @param percents Of the second prize and the third.
    @return That seat's part of `prize`, if the game ended now.
    """
    seats: DynArray[annex.Seat, lobby.MAX_SEATS] = []
    best: uint256 = annex.DEAD
    for n: uint256 in range((staticcall annex.TANKS.standing(id)).seated, bound=lobby.MAX_SEATS):
        seats.append(staticcall annex.TANKS.seat(id, n + 1))
        best = max(best, seats[n].grade)

    own: annex.Seat = seats[seat - 1]
    winners: uint256 = 0
    fallen: uint256 = 0
    fell_later: uint256 = 0
    first_winner: address = empty(address)
    for other: annex.Seat in seats:
        if other.grade == best:
            if winners == 0:
                first_winner = other.player
            winners += 1
        elif other.death != 0:
            fallen += 1
            if other.death > own.death:
                fell_later += 1
    by_place: uint256[4] = empty(uint256[4])
    # What the fallen get in the second place and the third. The winners take the places before them.
    for place: uint256 in range(1, 3):
        if winners <= place and place < winners + fallen:
            by_place[place] = prize * percents[place - 1] // 100
    if own.grade != best:
        return by_place[min(winners + fell_later, 3)] if own.death != 0 else 0
    rest: uint256 = prize - by_place[1] - by_place[2]
    return rest // winners + (rest % winners if own.player == first_winner else 0)
