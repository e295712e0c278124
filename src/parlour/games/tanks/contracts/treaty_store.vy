# pragma version ==0.4.3
"""
@title How a treaty is stored: in two words
@license MIT
"""


struct Treaty:
    offerer: address
    kind: uint256  # 2 bits
    state: uint256  # 3
    until: uint256  # 32
    chips: uint256  # 41: each side's bond, or the bounty; 0 once released
    target: address
    # Of a trade: what it gives and what it asks, each as points then hearts.
    gives: uint256[2]  # 16 each
    asks: uint256[2]  # 16 each
    # Of a bounty: which kill of the target wins it. Of a pact: which side has left it, or broke it.
    mark: uint256  # 32


words: HashMap[uint256, HashMap[uint256, uint256[2]]]


@internal
@view
def load(id: uint256, number: uint256) -> Treaty:
    first: uint256 = self.words[id][number][0]
    second: uint256 = self.words[id][number][1]
    return Treaty(
        offerer=convert(first & (2**160 - 1), address),
        kind=first >> 160 & 3,
        state=first >> 162 & 7,
        until=first >> 165 & (2**32 - 1),
        chips=first >> 197,
        target=convert(second & (2**160 - 1), address),
        gives=[second >> 160 & 65535, second >> 176 & 65535],
        asks=[second >> 192 & 65535, second >> 208 & 65535],
        mark=second >> 224,
    )


@internal
def save(id: uint256, number: uint256, it: Treaty):
    assert (
        it.kind >> 2
        | it.state >> 3
        | (it.gives[0] | it.gives[1] | it.asks[0] | it.asks[1]) >> 16
        | (it.until | it.mark) >> 32
        | it.chips >> 41
    ) == 0
    self.words[id][number] = [
        convert(it.offerer, uint256) | it.kind << 160 | it.state << 162 | it.until << 165 | it.chips << 197,
        convert(it.target, uint256)
        | it.gives[0] << 160
        | it.gives[1] << 176
        | it.asks[0] << 192
        | it.asks[1] << 208
        | it.mark << 224,
    ]
