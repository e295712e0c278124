# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title Signed moves
@license MIT
@notice Plays a move that its player signed (EIP-712) and that anyone sends. It passes the call on with
        the signer's address after it (ERC-2771). It has no owner, and holds nothing.
@dev A move uses up its nonce only if it succeeds, so a sender can delay a move but cannot waste it.
     Its address follows from its code, so any change here changes `forwarded.FORWARDER` too.
"""

from parlour.contracts import refusal


interface IWallet:
    def isValidSignature(digest: bytes32, signature: Bytes[MAX_SIGNATURE]) -> bytes4: view


struct Move:
    signer: address
    to: address
    room: uint256  # The call's first argument, or 0 for a call that is about no room.
    data: Bytes[MAX_DATA]
    gas: uint256
    nonce: uint256
    deadline: uint256


# A move of a batch, but for its data and its signer. The ABI's padding would cost a tenth more than this.
struct Head:
    # From the top bit down: to 160, nonce 24, deadline 32, gas 24, the data's size 14, whether it is about
    # a room 1, and the signature's parity 1. A `to` of 0 stands for that of the move before.
    terms: uint256
    r: bytes32
    s: bytes32


# These two enclose the logs of a move that is about no room, so that its player can tell what it created.
# A move in a room is told of by its own contract, and a log here would add a thirtieth to its cost.
event Began:
    digest: indexed(bytes32)


event Ended:
    digest: indexed(bytes32)


# A move of a batch that is not named by one of these was played.

event Failed:
    digest: indexed(bytes32)
    code: uint256


event Deployed:
    contract: address


MAX_DATA: constant(uint256) = 20_480
MAX_SIGNATURE: constant(uint256) = 2048
MAX_CODE: constant(uint256) = 2048
MAX_MOVES: constant(uint256) = 20
MAX_CALLS: constant(uint256) = 3072
# More than it costs to get from the check of the gas to the call.
GAS_TO_CALL: constant(uint256) = 15_000
WALLET_SAYS_YES: constant(bytes4) = 0x1626ba7e

DOMAIN_TYPE: constant(bytes32) = keccak256(
    "EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"
)
MOVE_TYPE: constant(bytes32) = keccak256(
    "Move(address signer,address to,uint256 room,bytes data,uint256 gas,uint256 nonce,uint256 deadline)"
)

# One word for each signer: 32 bits for their next nonce, then the first 224 of their last move's digest.
accounts: HashMap[address, uint256]


@external
@nonreentrant
def play(move: Move, signature: Bytes[MAX_SIGNATURE]):
    """
    @notice Plays one move of any length, or reverts as its contract does.
    @param signature A key's, or that of a smart wallet which is on the chain (ERC-1271).
    """
    digest: bytes32 = self._digest(
        self._domain(),
        keccak256(
            abi_encode(
                MOVE_TYPE,
                move.signer,
                move.to,
                move.room,
                keccak256(move.data),
                move.gas,
                move.nonce,
                move.deadline,
            )
        ),
    )
    if not self._has_signed(move.signer, digest, signature):
        refusal.because(refusal.NOT_AS_SIGNED)
    if move.room != 0 and move.room != extract32(move.data, 4, output_type=uint256):
        refusal.because(refusal.NOT_AS_SIGNED)
    if block.timestamp > move.deadline:
        refusal.because(refusal.MOVE_EXPIRED)
    if move.nonce != self.accounts[move.signer] >> 224:
        refusal.because(refusal.WRONG_NONCE)

    call: Bytes[MAX_DATA + 20] = concat(move.data, convert(move.signer, bytes20))
    self._require_gas(move.gas)
    if move.room == 0:
        log Began(digest=digest)
    raw_call(move.to, call, gas=move.gas)
    if move.room == 0:
        log Ended(digest=digest)
    self.accounts[move.signer] = (move.nonce + 1) << 224 | convert(digest, uint256) >> 32


@external
@nonreentrant
def play_batch(heads: DynArray[Head, MAX_MOVES], calls: Bytes[MAX_CALLS]):
    """
    @notice Plays short moves that keys have signed. One that is refused fails alone.
    @param calls Each move's data and then its signer, one after another.
    """
    domain: bytes32 = self._domain()
    to: address = empty(address)
    end: uint256 = 0
    for head: Head in heads:
        if head.terms >= 2**96:
            to = convert(head.terms >> 96, address)
        nonce: uint256 = head.terms >> 72 & (2**24 - 1)
        deadline: uint256 = head.terms >> 40 & (2**32 - 1)
        limit: uint256 = head.terms >> 16 & (2**24 - 1)
        size: uint256 = head.terms >> 2 & (2**14 - 1)
        start: uint256 = end
        end = unsafe_add(start, unsafe_add(size, 20))
        room: uint256 = 0
        if head.terms & 2 != 0:
            room = extract32(calls, unsafe_add(start, 4), output_type=uint256)
        signer: address = convert(slice(calls, unsafe_add(start, size), 20), address)

        data_hash: bytes32 = keccak256(slice(calls, start, size))
        move: bytes32 = keccak256(abi_encode(MOVE_TYPE, signer, to, room, data_hash, limit, nonce, deadline))
        digest: bytes32 = keccak256(concat(b"\x19\x01", domain, move))
        if (
            signer == empty(address)
            or ecrecover(digest, unsafe_add(27, head.terms & 1), head.r, head.s) != signer
        ):
            log Failed(digest=digest, code=refusal.NOT_AS_SIGNED)
        elif block.timestamp > deadline:
            log Failed(digest=digest, code=refusal.MOVE_EXPIRED)
        elif nonce != self.accounts[signer] >> 224:
            log Failed(digest=digest, code=refusal.WRONG_NONCE)
        else:
            if room == 0:
                log Began(digest=digest)
            if msg.gas < unsafe_add(unsafe_add(limit, limit // 63), GAS_TO_CALL):
                refusal.because(refusal.TOO_LITTLE_GAS)
            succeeded: bool = False
            reply: Bytes[36] = b""
            succeeded, reply = raw_call(
                to,
                slice(calls, start, unsafe_add(size, 20)),
                gas=limit,
                max_outsize=36,
                revert_on_failure=False,
            )
            if not succeeded:
                log Failed(digest=digest, code=self._code_in(reply))
                continue
            self.accounts[signer] = unsafe_add(nonce, 1) << 224 | convert(digest, uint256) >> 32
            if room == 0:
                log Ended(digest=digest)


@external
def create(code: Bytes[MAX_CODE]):
    """
    @notice Creates a contract, such as a level. A signed move can call this, and cannot create one itself.
    """
    log Deployed(contract=raw_create(code))


@external
@view
def account(signer: address) -> (uint256, uint256):
    """
    @return The nonce of the signer's next move, and the first 224 bits of the digest of their last.
    """
    word: uint256 = self.accounts[signer]
    return word >> 224, word & (2**224 - 1)


@internal
@view
def _domain() -> bytes32:
    return keccak256(abi_encode(DOMAIN_TYPE, keccak256("Parlour moves"), keccak256("1"), chain.id, self))


@internal
@pure
def _digest(domain: bytes32, move: bytes32) -> bytes32:
    return keccak256(concat(b"\x19\x01", domain, move))


@internal
@view
def _has_signed(signer: address, digest: bytes32, signature: Bytes[MAX_SIGNATURE]) -> bool:
    if len(signature) == 65 and signer != empty(address):
        v: uint256 = convert(slice(signature, 64, 1), uint256)
        if ecrecover(digest, v, extract32(signature, 0), extract32(signature, 32)) == signer:
            return True
    if not signer.is_contract:
        return False
    return staticcall IWallet(signer).isValidSignature(digest, signature) == WALLET_SAYS_YES


@internal
@view
def _require_gas(limit: uint256):
    """
    @dev A call gets at most 63/64 of what is left. With too little for that, the whole transaction reverts.
    """
    if msg.gas < limit * 64 // 63 + GAS_TO_CALL:
        refusal.because(refusal.TOO_LITTLE_GAS)


@internal
@pure
def _code_in(reply: Bytes[36]) -> uint256:
    """
    @dev 0 for a failure that is not one of our refusals.
    """
    if len(reply) != 36 or slice(reply, 0, 4) != method_id("Refused(uint256)"):
        return 0
    return extract32(reply, 4, output_type=uint256)
