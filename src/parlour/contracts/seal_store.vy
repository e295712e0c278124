# pragma version ==0.4.3
"""
@title How sealed moves are stored
@license MIT
@dev Each struct is one word.
"""


# A room's latest.
struct Round:
    number: uint256  # 32
    close: uint256  # 36; 0 once the round is finished
    deposit: uint256  # 43: for each seal
    most: uint256  # 3: seals from one player
    unopened: uint256  # 32: seals
    window: uint256  # 25: the seconds in which a seal must be opened, from `unlocked`
    unlocked: uint256  # 36: when the beacon was shown to have opened the time-lock; 0 until then


# A player's latest in a room. It is used again in each round, since a new word costs 17,100 more gas.
struct Envelope:
    content: uint256  # 176: a hash of its seals or, once they are opened, the last choice
    round: uint256  # 32
    seals: uint256  # 3: how many are unopened
    credit: uint256  # 45: deposits that have come back, less what the game has kept of them


rounds: HashMap[uint256, uint256]
envelopes: HashMap[uint256, HashMap[address, uint256]]


@internal
@view
def round(id: uint256) -> Round:
    word: uint256 = self.rounds[id]
    return Round(
        number=word & (2**32 - 1),
        close=word >> 32 & (2**36 - 1),
        deposit=word >> 68 & (2**43 - 1),
        most=word >> 111 & 7,
        unopened=word >> 114 & (2**32 - 1),
        window=word >> 146 & (2**25 - 1),
        unlocked=word >> 171,
    )


@internal
def save_round(id: uint256, it: Round):
    assert (
        it.most >> 3
        | it.window >> 25
        | (it.number | it.unopened) >> 32
        | (it.close | it.unlocked) >> 36
        | it.deposit >> 43
    ) == 0
    self.rounds[id] = (
        it.number
        | it.close << 32
        | it.deposit << 68
        | it.most << 111
        | it.unopened << 114
        | it.window << 146
        | it.unlocked << 171
    )


@internal
@view
def envelope(id: uint256, player: address) -> Envelope:
    word: uint256 = self.envelopes[id][player]
    return Envelope(
        content=word & (2**176 - 1),
        round=word >> 176 & (2**32 - 1),
        seals=word >> 208 & 7,
        credit=word >> 211,
    )


@internal
def save_envelope(id: uint256, player: address, it: Envelope):
    assert it.seals >> 3 | it.round >> 32 | it.credit >> 45 | it.content >> 176 == 0
    self.envelopes[id][player] = it.content | it.round << 176 | it.seals << 208 | it.credit << 211
