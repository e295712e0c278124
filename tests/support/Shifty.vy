# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A proposal that answers as it is told to, and can be told again
"""

ANSWER: constant(uint256) = 0
REVERT: constant(uint256) = 1
BURN: constant(uint256) = 2
WRITE: constant(uint256) = 3
FLOOD: constant(uint256) = 4
DAWDLE: constant(uint256) = 5

author: public(address)
manner: uint256
reply: Bytes[512]


@external
def teach(author: address, manner: uint256, reply: Bytes[512]):
    self.author = author
    self.manner = manner
    self.reply = reply


@external
@raw_return
def __default__() -> Bytes[60000]:
    assert self.manner != REVERT
    if self.manner == WRITE:
        self.manner = ANSWER
    if self.manner == FLOOD:
        return abi_encode(empty(uint256[1800]))
    if self.manner == BURN or self.manner == DAWDLE:
        start: uint256 = msg.gas
        for n: uint256 in range(2**40):
            if self.manner == DAWDLE and start - msg.gas > 140_000:
                break
    return self.reply
