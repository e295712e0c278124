# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A table's books change by just the chips that it takes or pays
@dev Each check starts from any storage in which the table is within its limit. A total that outgrew its
     width would spill into its neighbour, and so break the sum.
"""

from parlour.games.pots.contracts import Pots
from tests.proofs import claims

initializes: Pots
exports: Pots.__interface__


interface IPots:
    def allocate(id: uint256, player: address, round: uint256, pot: uint256, amount: uint256): nonpayable
    def seal(id: uint256, player: address, round: uint256, seal: bytes32, lock: bytes32[6]): nonpayable
    def fund(id: uint256, player: address, amount: uint256): nonpayable
    def collect(id: uint256): nonpayable
    def begin(id: uint256, player: address): nonpayable
    def stop(id: uint256, player: address): nonpayable
    def create(player: address, settings: Pots.Settings): nonpayable


interface IToken:
    def held() -> uint256: view


TOKEN: immutable(address)
# A bid is proved for one pot at a time, since the solver does not finish with the pot left open.
POT: immutable(uint256)


@deploy
def __init__(token_code: Bytes[1024], pot: uint256):
    POT = pot
    TOKEN = raw_create(token_code)
    Pots.__init__(TOKEN, 1, Pots.IBeacon(TOKEN), 1)


@internal
def _any_table(table: uint256, felt: uint256, till: uint256) -> uint256:
    Pots.store.tables[1] = table
    Pots.store.felts[1] = felt
    Pots.store.tills[1] = till
    claims.assume(self._on_the_felt() <= Pots.MAX_CHIPS + 2**39)
    return self._books()


@internal
@view
def _on_the_felt() -> uint256:
    felt: Pots.store.Felt = Pots.store.felt(1)
    return unsafe_add(Pots.payouts.sum(felt.pots), felt.pool)


@internal
@view
def _books() -> uint256:
    return unsafe_add(self._on_the_felt(), Pots.store.till(1).fees)


@internal
@view
def _require_balanced(before: uint256):
    claims.claim(self._books() == unsafe_add(before, staticcall IToken(TOKEN).held()))


@external
def check_fund(table: uint256, felt: uint256, till: uint256, amount: uint256):
    before: uint256 = self._any_table(table, felt, till)
    extcall IPots(self).fund(1, self, amount)
    self._require_balanced(before)


@external
def check_collect(table: uint256, felt: uint256, till: uint256):
    before: uint256 = self._any_table(table, felt, till)
    # A table that has closed has empty pots.
    claims.assume(Pots.store.table(1).end != 0 or Pots.payouts.sum(Pots.store.felt(1).pots) == 0)
    extcall IPots(self).collect(1)
    self._require_balanced(before)


@external
def check_begin(table: uint256, felt: uint256, till: uint256, ending: uint256):
    before: uint256 = self._any_table(table, felt, till)
    Pots.store.endings[1] = ending
    extcall IPots(self).begin(1, self)
    self._require_balanced(before)


@external
def check_stop(table: uint256, felt: uint256, till: uint256, ending: uint256):
    before: uint256 = self._any_table(table, felt, till)
    Pots.store.endings[1] = ending
    extcall IPots(self).stop(1, self)
    self._require_balanced(before)


@external
def check_create(settings: Pots.Settings):
    extcall IPots(self).create(self, settings)
    self._require_balanced(0)


@external
def check_seal(
    table: uint256, felt: uint256, till: uint256, sealing: uint256, envelope: uint256, round: uint256
):
    before: uint256 = self._any_table(table, felt, till)
    Pots.seals.store.rounds[1] = sealing
    Pots.seals.store.envelopes[1][self] = envelope
    was: Pots.seals.store.Round = Pots.seals.store.round(1)
    claims.assume(Pots.seals.store.envelope(1, self).round == was.number)
    credit: uint256 = Pots.seals.store.envelope(1, self).credit
    extcall IPots(self).seal(1, self, round, empty(bytes32), empty(bytes32[6]))
    now: Pots.seals.store.Round = Pots.seals.store.round(1)
    claims.claim(self._books() == before and now.deposit == was.deposit and now.unopened == was.unopened + 1)
    taken: uint256 = staticcall IToken(TOKEN).held()
    claims.claim(Pots.seals.store.envelope(1, self).credit + was.deposit == credit + taken)


@external
def check_allocate(table: uint256, felt: uint256, till: uint256, amount: uint256, round: uint256):
    before: uint256 = self._any_table(table, felt, till)
    extcall IPots(self).allocate(1, self, round, POT, amount)
    self._require_balanced(before)
