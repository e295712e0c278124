"""The ways in which an embedded chain and a public one differ. Code asks for the one that it cares about."""

from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Policy:
    blocks_are_final: bool
    """Otherwise a reorg may undo a block, and a transaction may be dropped or stick."""
    node_may_lag: bool
    """A provider's load balancer may pass a request to a node that lacks the latest blocks."""
    gas_is_free: bool
    moves_are_free: bool
    """For the player: either gas is free, or a sponsor pays for it."""
    requests_are_free: bool
    """Otherwise a provider counts them."""
    sign_in: Literal["name", "wallet"]
    """How a browser first offers to get its player."""
    takes_wallets: bool
    has_house: bool
    """Whether the house opens rooms and its bots play, which takes chips and gas that cost nothing."""
    has_one_keeper: bool
    """Otherwise several arcades may serve the deployment, each with a keeper of its own."""


EMBEDDED = Policy(
    blocks_are_final=True,
    node_may_lag=False,
    gas_is_free=True,
    moves_are_free=True,
    requests_are_free=True,
    sign_in="name",
    takes_wallets=False,
    has_house=True,
    has_one_keeper=True,
)
PUBLIC = Policy(
    blocks_are_final=False,
    node_may_lag=True,
    gas_is_free=False,
    moves_are_free=False,
    requests_are_free=False,
    sign_in="wallet",
    takes_wallets=True,
    has_house=False,
    has_one_keeper=False,
)
SPONSORED = replace(PUBLIC, moves_are_free=True)
SPONSORED_WITH_PLAY_CHIPS = replace(SPONSORED, sign_in="name", has_house=True)
