# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A savings vault whose strategy the crowd replaces
@license MIT
@notice An ERC-4626 vault. A strategy only advises how to split the assets among a fixed list of other
        vaults, within caps. It never holds or moves them, and no way out of the vault runs its code.
        A strategy has `author()`, and `advise(amounts, prices, caps)`, which returns a split in parts of
        10,000. What it leaves out stays idle. This is an example, and it is not audited.
"""

from ethereum.ercs import IERC20
from ethereum.ercs import IERC20Detailed
from ethereum.ercs import IERC4626
from snekmate.auth import ownable
from snekmate.tokens import erc20

from parlour.contracts import IBeacon
from parlour.contracts import chips
from parlour.contracts import crowd

from . import holdings
from . import shares as pricing

implements: IERC4626
# The ERC-20 module insists on an owner. None of an owner's functions is exported.
initializes: ownable
initializes: erc20[ownable := ownable]
initializes: pricing[erc20 := erc20]
initializes: holdings
initializes: chips
initializes: crowd
exports: (erc20.IERC20, erc20.IERC20Detailed, holdings.__interface__)
exports: (crowd.incoming, crowd.owed, crowd.serving, crowd.takes_effect)

CROWD: constant(uint256) = 0
DAY: constant(uint256) = 86400
DELAY: constant(uint256) = 2 * DAY
PLACES: constant(uint256) = holdings.PLACES

next_rebalance: public(uint256)


@deploy
def __init__(
    asset: IERC20,
    vaults: IERC4626[PLACES],
    caps: uint256[PLACES],
    chip: uint256,
    governors: DynArray[address, 16],
    stake: uint256,
    treasury: address,
):
    """
    @param chip The asset's units in a chip. A stake is a number of chips.
    """
    decimals: uint8 = staticcall IERC20Detailed(asset.address).decimals() + pricing.DECIMALS_ADDED
    ownable.__init__()
    erc20.__init__("Crowd savings", "SAVE", decimals, "Crowd savings", "1")
    pricing.__init__()
    holdings.__init__(asset, vaults, caps)
    chips.__init__(asset.address, chip)
    crowd.__init__(empty(IBeacon))  # With a quorum there is never a toss.
    crowd.found(CROWD, governors, stake, DAY, DAY, treasury)
    crowd.guard(CROWD, crowd.Safeguards(may_refuse=True, quorum=len(governors) // 2 + 1, keeps_places=True))
    crowd.open(CROWD)


@external
@nonreentrant
def deposit(assets: uint256, receiver: address) -> uint256:
    shares: uint256 = self._to_shares(assets, False)
    self._enter(receiver, assets, shares)
    return shares


@external
@nonreentrant
def mint(shares: uint256, receiver: address) -> uint256:
    assets: uint256 = self._to_assets(shares, True)
    self._enter(receiver, assets, shares)
    return assets


@external
@nonreentrant
def withdraw(assets: uint256, receiver: address, owner: address) -> uint256:
    shares: uint256 = self._to_shares(assets, True)
    self._leave(receiver, owner, assets, shares)
    return shares


@external
@nonreentrant
def redeem(shares: uint256, receiver: address, owner: address) -> uint256:
    assets: uint256 = self._to_assets(shares, False)
    self._leave(receiver, owner, assets, shares)
    return assets


@external
@nonreentrant
def redeem_in_kind(shares: uint256):
    """
    @notice The way out while a listed vault cannot pay: the sender gets their part of each holding as it is.
    """
    self._pay_the_author()
    whole: uint256 = erc20.totalSupply + pricing.VIRTUAL
    erc20._burn(msg.sender, shares)
    holdings.pay_in_kind(msg.sender, shares, whole)


@external
@nonreentrant
def propose(strategy: address):
    """
    @notice Stakes on a strategy. One that fails its check is slashed at once.
    """
    is_valid: bool = crowd.admit(CROWD, msg.sender, strategy) and len(self._advice(strategy)) != 0
    crowd.enter(CROWD, msg.sender, strategy, is_valid)
    chips.take(msg.sender, crowd.stake(CROWD))


@external
def invite(bidder: address):
    """
    @notice A governor keeps a place for a bidder, so that a crowd of copies cannot shut them out.
    """
    crowd.invite(CROWD, msg.sender, bidder)


@external
def vote(bidder: address):
    """
    @notice A governor votes for a bidder's proposal or, with the zero address, for none of them.
    """
    if crowd.vote(CROWD, msg.sender, bidder):
        crowd.elect(CROWD, DELAY)


@external
def advance():
    """
    @notice Anyone closes the bids, or the vote, once its time is up.
    """
    decided: bool = False
    draw: uint256 = 0
    decided, draw = crowd.advance(CROWD)
    if decided:
        crowd.elect(CROWD, DELAY)


@external
@nonreentrant
def install():
    """
    @notice Anyone puts the chosen strategy to work, two days after the vote. Until then, people can leave.
    """
    self._pay_the_author()
    crowd.install(CROWD, len(self._advice(crowd.serving[CROWD].code)) != 0)


@external
@nonreentrant
def rebalance():
    """
    @notice Anyone has the strategy's advice followed, once a day. A strategy that fails its check is slashed
            and dismissed, and the assets stay where they are.
    """
    self._pay_the_author()
    advice: DynArray[uint256, PLACES] = self._advice(crowd.serving[CROWD].code)
    if len(advice) == 0:
        crowd.dismiss(CROWD, False)
        return
    assert block.timestamp >= self.next_rebalance, "The vault is rebalanced once a day."
    self.next_rebalance = block.timestamp + DAY
    holdings.rebalance([advice[0], advice[1], advice[2]])


@external
@nonreentrant
def retire():
    """
    @notice The author takes their strategy out of service. The stake is theirs again if it passes its check.
    """
    assert msg.sender == crowd.serving[CROWD].bidder, "Only its author retires a strategy."
    self._pay_the_author()
    crowd.dismiss(CROWD, len(self._advice(crowd.serving[CROWD].code)) != 0)


@external
@nonreentrant
def claim():
    """
    @notice Pays the sender the stakes that they are owed.
    """
    chips.pay(msg.sender, crowd.collect(CROWD, msg.sender))


@external
@view
def asset() -> address:
    return holdings.ASSET.address


@external
@view
def totalAssets() -> uint256:
    return holdings.total()


@external
@view
def convertToShares(assets: uint256) -> uint256:
    return self._to_shares(assets, False)


@external
@view
def convertToAssets(shares: uint256) -> uint256:
    return self._to_assets(shares, False)


@external
@view
def previewDeposit(assets: uint256) -> uint256:
    return self._to_shares(assets, False)


@external
@view
def previewMint(shares: uint256) -> uint256:
    return self._to_assets(shares, True)


@external
@view
def previewWithdraw(assets: uint256) -> uint256:
    return self._to_shares(assets, True)


@external
@view
def previewRedeem(shares: uint256) -> uint256:
    return self._to_assets(shares, False)


@external
@view
def maxDeposit(receiver: address) -> uint256:
    return max_value(uint256)


@external
@view
def maxMint(receiver: address) -> uint256:
    return max_value(uint256)


@external
@view
def maxWithdraw(owner: address) -> uint256:
    return min(self._to_assets(erc20.balanceOf[owner], False), holdings.available())


@external
@view
def maxRedeem(owner: address) -> uint256:
    available: uint256 = holdings.available()
    if self._to_assets(erc20.balanceOf[owner], False) <= available:
        return erc20.balanceOf[owner]
    return self._to_shares(available, False)


@internal
@view
def _to_shares(assets: uint256, rounds_up: bool) -> uint256:
    return pricing.of_assets(assets, holdings.total(), crowd.serving[CROWD].bidder, rounds_up)


@internal
@view
def _to_assets(shares: uint256, rounds_up: bool) -> uint256:
    return pricing.to_assets(shares, holdings.total(), crowd.serving[CROWD].bidder, rounds_up)


@internal
def _pay_the_author():
    pricing.pay_the_author(holdings.total(), crowd.serving[CROWD].bidder)


@internal
def _enter(receiver: address, assets: uint256, shares: uint256):
    self._pay_the_author()
    holdings.take(msg.sender, assets)
    erc20._mint(receiver, shares)
    log IERC4626.Deposit(sender=msg.sender, owner=receiver, assets=assets, shares=shares)


@internal
def _leave(receiver: address, owner: address, assets: uint256, shares: uint256):
    self._pay_the_author()
    if msg.sender != owner:
        erc20._spend_allowance(owner, msg.sender, shares)
    erc20._burn(owner, shares)
    holdings.pay(receiver, assets)
    log IERC4626.Withdraw(sender=msg.sender, receiver=receiver, owner=owner, assets=assets, shares=shares)


@internal
@view
def _advice(strategy: address) -> DynArray[uint256, PLACES]:
    """
    @dev The check: each part is within its cap, and together they are at most the whole. Empty if it fails.
    """
    prices: uint256[PLACES] = empty(uint256[PLACES])
    for n: uint256 in range(PLACES):
        prices[n] = staticcall holdings.VAULTS[n].convertToAssets(10**18)
    query: Bytes[292] = abi_encode(
        holdings.amounts(),
        prices,
        holdings.CAPS,
        method_id=method_id("advise(uint256[3],uint256[3],uint256[3])"),
    )
    reply: Bytes[crowd.MAX_REPLY + 1] = crowd.ask(strategy, query)
    if len(reply) != 32 * PLACES:
        return []
    split: DynArray[uint256, PLACES] = []
    left: uint256 = holdings.WHOLE
    for n: uint256 in range(PLACES):
        part: uint256 = extract32(reply, 32 * n, output_type=uint256)
        if part > min(holdings.CAPS[n], left):
            return []
        left -= part
        split.append(part)
    return split
