"""One deployment, and what a client needs around it."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from parlour.chain import abi, drand, retries
from parlour.chain.clock import BlockClock
from parlour.chain.curve import Point
from parlour.chain.deployment import Contracts, Deployment
from parlour.chain.policy import Policy
from parlour.chain.provider import Provider
from parlour.chain.rpc import HttpRpc, Rpc, RpcError
from parlour.chain.signed_moves import Fate, SignedMove, Sponsor
from parlour.core.errors import BadInput, NotInvited, Refusal, Unavailable
from parlour.core.moves import Call
from parlour.core.names import player_called
from parlour.core.records import ARCADE, LooseRecords, Records
from parlour.core.types import ADDRESS, Address, Json, Seconds
from parlour.core.wording import with_names
from parlour.sdk.api import Api
from parlour.sdk.checkpoints import Checkpoints
from parlour.sdk.folded_rooms import FoldedRooms
from parlour.sdk.folding import Rooms
from parlour.sdk.home import SavedKey
from parlour.sdk.locksmith import Locksmith
from parlour.sdk.log_sources import ArcadeLogs, ChainLogs
from parlour.sdk.secrets import Secrets
from parlour.sdk.signer import Signer

OLDEST_ARCADE = (0, 3)
NAMES_AT_ONCE = 100
LONGEST_SEARCH = 64


@dataclass(kw_only=True)
class Connection:
    rpc: Rpc
    deployment: Deployment
    now: Callable[[], Seconds]
    """The chain's time, which is not the device's."""
    rooms: Rooms
    records: Records
    signature: Callable[[int], Point | None]
    """The beacon's signature for a round, once it is out."""
    api: Api | None = None
    """The arcade's, for a client that is connected to one."""
    house_settings: dict[str, Json] = field(default_factory=dict)
    """By game, the settings whose default is some of the arcade's bots."""
    keeper: Address | None = None
    """The arcade's, if it has one."""
    secrets: dict[Address, Secrets] = field(default_factory=dict)
    """Of each player whose account was opened on this connection."""
    keeps_moves: bool = False
    """Whether a move that is in doubt is kept on the disk, for the next process."""
    last_block: int = 0
    """Of the latest transaction that was sent from here."""
    rooms_may_lag: bool = False
    """Whether a room can be shown as it was, so that the rules' refusal deserves a second opinion."""
    copy: Callable[[], str] = str
    """It changes when the host restores a backup."""
    locksmith: Locksmith = field(default_factory=Locksmith)
    sponsor: Sponsor | None = None
    own_gas: bool = False
    """Whether a move that the sponsor does not send is sent with the signing key's own gas."""

    @property
    def policy(self) -> Policy:
        return self.deployment.policy_with(self.sponsor.contracts) if self.sponsor else self.deployment.policy

    def note_a_block(self, number: int) -> None:
        self.last_block = max(self.last_block, number)

    def newest_block(self) -> int:
        return max(self.last_block, int(self.rpc.request("eth_blockNumber"), 16))

    def read(self, call: Call, at: Contracts | None = None) -> Any:
        """Runs a call without sending it, on a state that holds every move that was sent from here."""
        contracts = self.contracts(at)
        to, data = contracts.encode(call)

        def run() -> Any:
            block = hex(self.newest_block()) if self.deployment.policy.node_may_lag else "latest"
            try:
                return self.rpc.request("eth_call", {"to": to, "data": "0x" + data.hex()}, block)
            except RpcError as error:
                if error.is_revert:
                    raise abi.refusal(error.data, contracts.package) from None
                raise

        reply = retries.retry(run, on=RpcError) if self.deployment.policy.node_may_lag else run()
        return contracts.artifact(call.contract).decode(call.function, reply)

    def contracts(self, at: Contracts | None = None) -> Contracts:
        """The contracts that a call is for: those given, or else the ones that the deployment names."""
        return at or Contracts(self.deployment.contracts)

    def secret_of(self, player: Address, purpose: bytes) -> bytes | None:
        return self.secrets[player].of(purpose) if player in self.secrets else None

    def chips(self, holder: Address) -> int:
        return int(self.read(Call("Token", "balanceOf", {"arg0": holder}))) // self.deployment.chip

    def names(self) -> dict[Address, str]:
        return {record.player: record.body for record in self.records.find(ARCADE, "name")}

    def names_of(self, players: Collection[Address]) -> dict[Address, str]:
        """The names of a few players. Unlike `names`, it costs no more at a large arcade."""
        if self.api and len(players) <= NAMES_AT_ONCE:
            return dict(self.api.get("names", of=",".join(players))["names"]) if players else {}
        return {player: name for player, name in self.names().items() if player in players}

    def with_names(self, text: str) -> str:
        """A text with a name in place of each player's address."""
        return with_names(text, self.names_of(set(ADDRESS.findall(text))))

    def names_like(self, name: str) -> dict[Address, str]:
        """Some names, among which is that one if anybody has it."""
        return dict(self.api.get("names", like=name[:LONGEST_SEARCH])["names"]) if self.api else self.names()

    def resolve(self, who: str) -> Address:
        """The address of a player given by name or by address."""
        return player_called(who, lambda: self.names_like(who))


class _ArcadesSponsor:
    def __init__(self, api: Api, contracts: list[Address]) -> None:
        self._api = api
        self.contracts = frozenset(contracts)

    def offer(self, move: SignedMove, since: int) -> Fate:
        return Fate.from_json(self._api.post("moves", move.as_json() | {"since": since}))


def open_connection(
    url: str, rpc: str | None = None, deployment: Path | None = None, visitor: SavedKey | None = None
) -> Connection:
    """Connects to an arcade or, given an RPC address and a deployment file, straight to a chain.

    A `visitor` who is a member is let in with no invite code.
    """
    if rpc and deployment:
        return _to_chain(rpc, Deployment.read(deployment))
    if rpc or deployment:
        raise BadInput("--rpc and --deployment go together.")
    api = Api(url)
    about = enter(api, visitor)
    served = Deployment.from_json(about["deployment"])
    node: Rpc
    if served.policy.node_may_lag:
        node = Provider(f"{api.url}/rpc", arcade=api.http)
    else:
        node = HttpRpc(f"{api.url}/rpc", arcade=api.http)
    sponsor = about["sponsor"]
    return Connection(
        rpc=node,
        deployment=served,
        now=api.now,
        rooms=FoldedRooms(ArcadeLogs(api), served, api.now, Checkpoints(served.id)),
        api=api,
        keeps_moves=True,
        records=api,
        copy=api.copy,
        signature=api.signature,
        house_settings=about["house_settings"],
        keeper=about["keeper"],
        rooms_may_lag=served.policy.node_may_lag,
        sponsor=_ArcadesSponsor(api, sponsor["contracts"]) if sponsor else None,
        last_block=sponsor["block"] if sponsor else 0,
    )


def enter(api: Api, visitor: SavedKey | None) -> Json:
    """Gets the visitor's pass, and returns what the arcade says of itself."""
    try:
        about: Json | None = api.about()
    except NotInvited:
        if visitor is None:
            raise
        about = None
    if about:
        _require_a_recent_release(about["version"])
    if visitor:
        signer = Signer(*visitor, about["id"] if about else api.get("health")["deployment"])
        try:
            api.introduce(signer)
        except Refusal:
            if not about or not signer.is_a_session:  # A session that has ended is told so by its contract.
                raise
    return about or api.about()


def _require_a_recent_release(version: str) -> None:
    if tuple(map(int, version.split(".")[:2])) < OLDEST_ARCADE:
        raise Unavailable(
            f"This arcade runs Parlour {version}, which is too old for this one. Ask its host to upgrade, "
            "or play in the browser."
        )


def _to_chain(rpc: str, deployment: Deployment) -> Connection:
    if deployment.embedded:
        raise BadInput("An embedded chain is reached through its arcade, with --url.")
    node = Provider(rpc)
    deployment.require_chain(node)
    relays = drand.Relays(deployment.drand, os.environ.get("PARLOUR_RELAY", "").split())
    clock = BlockClock(node)
    logs = ChainLogs(node, deployment, is_kept=True)
    rooms = FoldedRooms(logs, deployment, lambda: int(clock.now()), Checkpoints(deployment.id))
    return Connection(
        rpc=node,
        deployment=deployment,
        now=clock.fresh,
        rooms=rooms,
        records=LooseRecords(),
        signature=relays.signature,
        keeps_moves=True,
        rooms_may_lag=deployment.policy.node_may_lag,
    )
