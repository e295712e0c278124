# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title Secret action points
@license MIT
@notice In a secret game, points are given through a sealed pool. The chain sees neither whether a
        gift was made, nor to which neighbour, nor how large. Chips never come here.
@dev A ciphertext is twisted ElGamal's `(C, D)`. A proof is a list of words:
         e, the bits of the amount, the bits of the new balance
         for each bit, the highest first:  C, e0, z0, z1
         for each slot:                    C, e0, z0, z1, D, zv, zr
         for the new vault:                D, zv, zr, zs, zp
"""

from parlour.contracts import refusal
from parlour.games.tanks.contracts import annex
from parlour.games.tanks.contracts import refusals
from parlour.games.tanks.contracts import sigma

initializes: annex


struct Sealed:
    key: uint256[2]
    vault: uint256[2][2]
    inbox: uint256[2][2]
    nonce: uint256


event Transferred:
    id: indexed(uint256)
    player: address
    deposit: uint256
    withdraw: uint256
    slots: DynArray[address, MAX_SLOTS]
    gifts: DynArray[uint256[2][2], MAX_SLOTS]


event Surrendered:
    id: indexed(uint256)
    player: address
    gifts: DynArray[uint256[2][2], MAX_SLOTS]


MAX_SLOTS: constant(uint256) = 31
MAX_BITS: constant(uint256) = 16
MAX_WORDS: constant(uint256) = 3 + 5 * 2 * MAX_BITS + 9 * MAX_SLOTS + 6
DOMAIN: constant(bytes32) = keccak256("Parlour secret points 1")
TRANSFER: constant(uint256) = 0
MERGE_AND_TRANSFER: constant(uint256) = 1
SURRENDER: constant(uint256) = 2

sealed: public(HashMap[uint256, HashMap[address, Sealed]])
# Deposits less withdrawals. No withdrawal exceeds it, so even a broken proof could not mint points.
pool: public(HashMap[uint256, uint256])
killers: HashMap[uint256, HashMap[address, address]]


@deploy
def __init__(tanks: address):
    annex.__init__(tanks)


@external
def transfer(
    id: uint256,
    player: address,
    merge: bool,
    deposit: uint256,
    withdraw: uint256,
    slots: DynArray[address, MAX_SLOTS],
    proof: DynArray[uint256, MAX_WORDS],
):
    """
    @notice Moves public points into the vault and out of it, and adds a ciphertext of 0 or of the
            amount to the inbox of each slot.
    @param merge Whether the inbox joins the vault first.
    """
    annex.charge(id, player, 0)
    extcall annex.TANKS.seal(id, player, deposit, withdraw, slots)
    pool: uint256 = self.pool[id] + deposit
    if pool >= 2**MAX_BITS or withdraw > pool:
        refusal.because(refusals.BAD_POOL)

    self.pool[id] = pool - withdraw
    kind: uint256 = MERGE_AND_TRANSFER if merge else TRANSFER
    gifts: DynArray[uint256[2][2], MAX_SLOTS] = self._verify(
        id, player, kind, deposit, withdraw, slots, proof
    )
    log Transferred(id=id, player=player, deposit=deposit, withdraw=withdraw, slots=slots, gifts=gifts)


@external
def collect(id: uint256, player: address):
    """
    @notice Adds the inbox to the vault, so that a proof without `merge` can spend it. Gifts cannot
            spoil such a proof.
    """
    annex.charge(id, player, 0)
    annex.playing(id)
    if self.sealed[id][player].key[1] == 0:
        refusal.because(refusals.NOT_SECRET)
    self._merge(id, player)


@external
def surrender(id: uint256, player: address, proof: DynArray[uint256, MAX_WORDS]):
    """
    @notice A dead tank passes all its sealed points to the first living tank along its chain of killers.
            A tank that has resigned ends the chain, and the points go out of play with it.
    """
    annex.charge(id, player, 0)
    if not (staticcall annex.TANKS.tank(id, player)).holds_loot:
        refusal.because(refusals.NOTHING_TO_SURRENDER)
    heir: address = player
    for _: uint256 in range(MAX_SLOTS):  # Each killer outlived its victim, so the chain has no loop.
        heir = self.killers[id][heir]
        if annex.is_alive(id, heir) or self.killers[id][heir] == empty(address):
            break
    gifts: DynArray[uint256[2][2], MAX_SLOTS] = self._verify(id, player, SURRENDER, 0, 0, [heir], proof)
    extcall annex.TANKS.flag(id, player, False, True)
    log Surrendered(id=id, player=player, gifts=gifts)


@external
def on_join(id: uint256, player: address, key: uint256[2]):
    """
    @notice `Tanks` tells of each player who joins a secret game.
    """
    annex.require_tanks()
    if not sigma.is_key(key):
        refusal.because(refusals.BAD_KEY)
    # Nothing is kept as 0 sealed with randomness 1, since filling an empty word costs a giver far more.
    self.sealed[id][player].key = key
    self.sealed[id][player].vault = [sigma.H, key]
    self.sealed[id][player].inbox = [sigma.H, key]


@external
def on_death(id: uint256, player: address, killer: address):
    """
    @notice `Tanks` tells of each death that leaves loot to surrender, and with no killer of a resignation.
    """
    annex.require_tanks()
    self.killers[id][player] = killer


@internal
def _merge(id: uint256, player: address):
    self.sealed[id][player].vault = self._sum(self.sealed[id][player].vault, self.sealed[id][player].inbox)
    self.sealed[id][player].inbox = [sigma.H, self.sealed[id][player].key]


@internal
def _verify(
    id: uint256,
    player: address,
    kind: uint256,
    deposit: uint256,
    withdraw: uint256,
    slots: DynArray[address, MAX_SLOTS],
    proof: DynArray[uint256, MAX_WORDS],
) -> DynArray[uint256[2][2], MAX_SLOTS]:
    """
    @dev Checks a proof while it carries it out, and returns what each slot got.
    """
    if len(proof) < 3 or proof[1] > MAX_BITS or proof[2] > (0 if kind == SURRENDER else MAX_BITS):
        refusal.because(refusals.BAD_PROOF)
    bits: uint256[2] = [proof[1], proof[2]]
    if len(proof) != 3 + 5 * (bits[0] + bits[1]) + 9 * len(slots) + 6:
        refusal.because(refusals.BAD_PROOF)
    if kind != TRANSFER:
        self._merge(id, player)

    e: uint256 = proof[0]
    key: uint256[2] = self.sealed[id][player].key
    old: uint256[2][2] = self.sealed[id][player].vault
    nonce: uint256 = self.sealed[id][player].nonce
    transcript: bytes32 = keccak256(
        abi_encode(
            DOMAIN, chain.id, self, id, kind, player, nonce, deposit, withdraw, bits, len(slots), key, old
        )
    )
    at: uint256 = 3
    totals: uint256[2][2] = empty(uint256[2][2])  # The amount, and the new balance.
    for n: uint256 in range(2):
        for _: uint256 in range(bits[n], bound=MAX_BITS):
            bit: uint256[2] = [proof[at], proof[at + 1]]
            transcript = sigma.either(
                transcript, e, bit, sigma.G, proof[at + 2], proof[at + 3], proof[at + 4]
            )
            totals[n] = ecadd(ecadd(totals[n], totals[n]), bit)
            at += 5
    left: uint256[2] = sigma.minus(ecadd(old[0], ecmul(sigma.G, sigma.Q + deposit - withdraw)), totals[1])
    gifts: DynArray[uint256[2][2], MAX_SLOTS] = []
    for slot: address in slots:
        c: uint256[2] = [proof[at], proof[at + 1]]
        d: uint256[2] = [proof[at + 5], proof[at + 6]]
        transcript = sigma.either(transcript, e, c, totals[0], proof[at + 2], proof[at + 3], proof[at + 4])
        transcript = sigma.handle(
            transcript, e, slot, self.sealed[id][slot].key, c, d, proof[at + 7], proof[at + 8]
        )
        self.sealed[id][slot].inbox = self._sum(self.sealed[id][slot].inbox, [c, d])
        gifts.append([c, d])
        left = sigma.minus(left, c)
        at += 9

    new_d: uint256[2] = [proof[at], proof[at + 1]]
    transcript = sigma.handle(transcript, e, player, key, totals[1], new_d, proof[at + 2], proof[at + 3])
    transcript = sigma.balanced(transcript, e, key, old[1], left, proof[at + 4], proof[at + 5])
    if convert(transcript, uint256) % sigma.Q != e:
        refusal.because(refusals.BAD_PROOF)
    self.sealed[id][player].vault = [totals[1], new_d]
    self.sealed[id][player].nonce = nonce + 1
    return gifts


@internal
@view
def _sum(a: uint256[2][2], b: uint256[2][2]) -> uint256[2][2]:
    return [ecadd(a[0], b[0]), ecadd(a[1], b[1])]
