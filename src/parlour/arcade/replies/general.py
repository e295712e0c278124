"""What an arcade says of itself, and of what belongs to no room."""

from typing import Literal

from typing_extensions import TypedDict

from parlour.chain.deployment import Edition
from parlour.chain.policy import Policy
from parlour.core.types import Address, Json


class Health(TypedDict):
    """How the arcade stands.

    `clock` is the chain's time, which stops while the arcade is down. `copy` changes when a backup is restored.
    """

    ok: bool
    clock: int
    block: int
    head: int
    trouble: str | None
    deployment: str
    version: str
    editions: int
    is_sponsored: bool
    copy: str


class FormField(TypedDict):
    """A setting, or a field of an action."""

    name: str
    help: str
    shape: Literal["list", "switch", "number", "player", "text"]
    choices: list[str]
    is_time: bool
    holds_players: bool
    required: bool
    since_edition: int


class ActionKind(TypedDict):
    verb: str
    help: str
    fields: list[FormField]
    traits: list[
        Literal["joins", "claims", "needs_secret", "automatic", "barred_by_a_ban", "begins", "stops"]
    ]
    since_edition: int


class GameEntry(TypedDict):
    """A game in the catalogue. `play_now` holds the wishes for a quick game against bots."""

    title: str
    noun: str
    pitch: str
    opening_pays: str
    class_wishes: Json
    most_seats: int
    play_now: Json | None
    has_house_room: bool
    refusals: dict[int, str]
    actions: list[ActionKind]


class Deployment(TypedDict):
    """A deployment file, without the beacon's relays. `chip` is the token's units in one chip."""

    format: int
    chain_id: int
    contracts: dict[str, Address]
    editions: list[Edition]
    chip: str
    play_token: bool
    embedded: bool
    first_block: int
    first_nonce: int
    transactions: dict[str, str]


class Sponsor(TypedDict):
    """Who takes signed moves, for which contracts. A node that lags could hide a move, so a client reads from `block` on."""

    forwarder: Address
    contracts: list[Address]
    block: int


class About(TypedDict):
    """What a client needs to know before it plays. Games that are `left_out` have rooms here, and are not installed now."""

    id: str
    version: str
    copy: str
    clock: float
    deployment: Deployment
    policy: Policy
    sponsor: Sponsor | None
    keeper: Address | None
    games: list[str]
    catalogue: dict[str, GameEntry]
    left_out: list[str]
    bots: bool
    house_settings: dict[str, Json]
    public_url: str | None
    invite: str | None
    rpc_for_wallets: str
    notice: str
    notices: list[str]
    mentions: str | None


class Notice(TypedDict):
    notice: str


class Artifact(TypedDict):
    abi: list[Json]
    bytecode: str


class Text(TypedDict):
    text: str


class BeaconRound(TypedDict):
    round: int
    signature: str | None


class MoveReceipt(TypedDict):
    hash: str
    block: int
    gas: int
    logs: list[Json]
    created: Address | None


class Fate(TypedDict):
    """What has become of a signed move. A contract refuses with a `code`, and a sponsor declines for a `reason`."""

    state: Literal["waiting", "played", "refused", "declined"]
    receipt: MoveReceipt | None
    code: int
    reason: str
