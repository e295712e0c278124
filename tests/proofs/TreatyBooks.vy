# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A game holds just the chips that its treaties may still release
@dev Each check starts with any well-formed treaty 1, and lets the function add a treaty 2.
"""

from parlour.games.tanks.contracts import Treaties
from tests.proofs import claims

initializes: Treaties
exports: Treaties.__interface__


struct Start:
    words: uint256[2]
    kill: Treaties.Kill
    phase: uint256
    epoch: uint256
    hearts: uint256
    is_fair: bool


interface ITanks:
    def held() -> uint256: view
    def script(phase: uint256, epoch: uint256, hearts: uint256, is_fair: bool): nonpayable
    def pass_on(to: address, call: Bytes[260]): nonpayable


ONE: constant(uint256) = 1
TANKS: immutable(address)


@deploy
def __init__(tanks_code: Bytes[2048]):
    TANKS = raw_create(tanks_code)
    Treaties.__init__(TANKS)


@internal
def _any_treaty(start: Start) -> uint256:
    extcall ITanks(TANKS).script(start.phase, start.epoch, start.hearts, start.is_fair)
    Treaties.count[1] = 1
    Treaties.store.words[1][1] = start.words
    it: Treaties.store.Treaty = Treaties.store.load(1, 1)
    claims.assume(self._is_well_formed(it) and it.chips <= 2**40)
    Treaties.kills[1][it.target][it.mark] = start.kill
    return self._stake_in(it)


@internal
@pure
def _is_well_formed(it: Treaties.store.Treaty) -> bool:
    if it.kind == Treaties.PACT:
        return it.state >= Treaties.OFFERED and it.state <= Treaties.BROKEN
    if it.kind == Treaties.BOUNTY:
        return it.state == Treaties.IN_FORCE
    return it.chips == 0


@internal
@pure
def _stake_in(it: Treaties.store.Treaty) -> uint256:
    was_accepted: bool = (
        it.kind == Treaties.PACT and it.state != Treaties.OFFERED and it.state != Treaties.WITHDRAWN
    )
    return unsafe_add(it.chips, it.chips if was_accepted else 0)


@internal
@view
def _require_balanced(before: uint256):
    after: uint256 = 0
    for number: uint256 in [1, 2]:
        it: Treaties.store.Treaty = Treaties.store.load(1, number)
        claims.claim(self._is_well_formed(it))
        after = unsafe_add(after, self._stake_in(it))
    claims.claim(after == unsafe_add(before, staticcall ITanks(TANKS).held()))


@external
def check_offer_pact(start: Start, target: address, until: uint256, bond: uint256):
    before: uint256 = self._any_treaty(start)
    raw_call(
        self,
        abi_encode(
            ONE,
            self,
            target,
            until,
            bond,
            method_id=method_id("offer_pact(uint256,address,address,uint256,uint256)"),
        ),
    )
    self._require_balanced(before)


@external
def check_offer_trade(start: Start, target: address, until: uint256, half: uint256[2]):
    before: uint256 = self._any_treaty(start)
    raw_call(
        self,
        abi_encode(
            ONE,
            self,
            target,
            until,
            half,
            half,
            method_id=method_id("offer_trade(uint256,address,address,uint256,uint256[2],uint256[2])"),
        ),
    )
    self._require_balanced(before)


@external
def check_post_bounty(start: Start, target: address, until: uint256, amount: uint256):
    before: uint256 = self._any_treaty(start)
    raw_call(
        self,
        abi_encode(
            ONE,
            self,
            target,
            until,
            amount,
            method_id=method_id("post_bounty(uint256,address,address,uint256,uint256)"),
        ),
    )
    self._require_balanced(before)


@external
def check_accept(start: Start, player: address):
    before: uint256 = self._any_treaty(start)
    raw_call(self, abi_encode(ONE, player, ONE, method_id=method_id("accept(uint256,address,uint256)")))
    self._require_balanced(before)


@external
def check_decline(start: Start, player: address):
    before: uint256 = self._any_treaty(start)
    raw_call(self, abi_encode(ONE, player, ONE, method_id=method_id("decline(uint256,address,uint256)")))
    self._require_balanced(before)


@external
def check_withdraw(start: Start, player: address):
    before: uint256 = self._any_treaty(start)
    raw_call(self, abi_encode(ONE, player, ONE, method_id=method_id("withdraw(uint256,address,uint256)")))
    self._require_balanced(before)


@external
def check_release(start: Start):
    before: uint256 = self._any_treaty(start)
    raw_call(self, abi_encode(ONE, ONE, method_id=method_id("release(uint256,uint256)")))
    self._require_balanced(before)


@external
def check_sign_truce(start: Start, player: address):
    before: uint256 = self._any_treaty(start)
    raw_call(self, abi_encode(ONE, player, method_id=method_id("sign_truce(uint256,address)")))
    self._require_balanced(before)


@external
def check_leave_truce(start: Start, player: address):
    before: uint256 = self._any_treaty(start)
    raw_call(self, abi_encode(ONE, player, method_id=method_id("sign_truce(uint256,address)")))
    raw_call(self, abi_encode(ONE, player, method_id=method_id("leave_truce(uint256,address)")))
    self._require_balanced(before)


@external
def check_check_in(start: Start, player: address):
    before: uint256 = self._any_treaty(start)
    raw_call(self, abi_encode(ONE, player, method_id=method_id("check_in(uint256,address)")))
    self._require_balanced(before)


@external
def check_resume(start: Start, player: address):
    before: uint256 = self._any_treaty(start)
    raw_call(self, abi_encode(ONE, player, method_id=method_id("resume(uint256,address)")))
    self._require_balanced(before)


@external
def check_pause(start: Start, player: address, until: uint256):
    before: uint256 = self._any_treaty(start)
    raw_call(self, abi_encode(ONE, player, until, method_id=method_id("pause(uint256,address,uint256)")))
    self._require_balanced(before)


@external
def check_on_revival(start: Start, player: address):
    before: uint256 = self._any_treaty(start)
    extcall ITanks(TANKS).pass_on(
        self, abi_encode(ONE, player, method_id=method_id("on_revival(uint256,address)"))
    )
    self._require_balanced(before)


@external
def check_on_shot(start: Start, killed: bool):
    before: uint256 = self._any_treaty(start)
    claims.assume(Treaties.store.load(1, 1).kind == Treaties.PACT)  # `pacts` only ever names one.
    Treaties.pacts[1][1][2] = 1
    shot: Bytes[260] = abi_encode(
        ONE,
        ONE,
        2 * ONE,
        start.epoch,
        killed,
        method_id=method_id("on_shot(uint256,address,address,uint256,bool)"),
    )
    extcall ITanks(TANKS).pass_on(self, shot)
    self._require_balanced(before)
