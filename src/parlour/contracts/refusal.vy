# pragma version ==0.4.3
"""
@title Refusals
@license MIT
@notice A refused call reverts with `Refused(uint256 code)`. A revert string costs about 120 bytes
        of code and a number costs two, so clients hold the sentences. Codes below 100 are shared.
"""

NOT_YOUR_PLAYER: constant(uint256) = 1
SESSION_EXPIRED: constant(uint256) = 2
SESSION_OVERSPENT: constant(uint256) = 3
TOKEN_FELL_SHORT: constant(uint256) = 4
BAD_SETTING: constant(uint256) = 5
NO_SUCH_ROOM: constant(uint256) = 6
NOTHING_TO_CLAIM: constant(uint256) = 7
BAD_AMOUNT: constant(uint256) = 8
ALREADY_TOPPED_UP: constant(uint256) = 9
NO_DRAW_YET: constant(uint256) = 10
BAD_SIGNATURE: constant(uint256) = 11
OTHER_ROOM: constant(uint256) = 12
NOT_AS_SIGNED: constant(uint256) = 13
MOVE_EXPIRED: constant(uint256) = 14
WRONG_NONCE: constant(uint256) = 15
OWNER_MUST_SIGN: constant(uint256) = 16
NOT_A_GUEST: constant(uint256) = 17
CANNOT_STOP: constant(uint256) = 18

# Of the crowdsourced upgrade.
NOT_NOW: constant(uint256) = 20
NOTHING_IS_DUE: constant(uint256) = 21
ONE_ROLE_EACH: constant(uint256) = 22
ALREADY_PROPOSED: constant(uint256) = 23
TOO_MANY_PROPOSALS: constant(uint256) = 24
NOT_THE_AUTHOR: constant(uint256) = 25
TOO_LITTLE_GAS: constant(uint256) = 26
NOT_YOUR_CALL: constant(uint256) = 27
NO_VOTE_LEFT: constant(uint256) = 28
NO_SUCH_PROPOSAL: constant(uint256) = 29
NO_INVITATION_LEFT: constant(uint256) = 30
NOBODY_SERVES: constant(uint256) = 31

# Of sealed moves.
SEALING_CLOSED: constant(uint256) = 40
TOO_MANY_SEALS: constant(uint256) = 41
STILL_SEALED: constant(uint256) = 42
FALSE_OPENING: constant(uint256) = 43
NOTHING_TO_OPEN: constant(uint256) = 44
STILL_OPENING: constant(uint256) = 45

# Of a game of seats and rounds.
SEATS_CLOSED: constant(uint256) = 50
HAS_A_SEAT: constant(uint256) = 51
HAS_NO_SEAT: constant(uint256) = 52
CANNOT_BEGIN: constant(uint256) = 53


@internal
@pure
def because(code: uint256):
    raw_revert(abi_encode(code, method_id=method_id("Refused(uint256)")))
