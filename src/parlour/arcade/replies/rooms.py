"""What is said of any game's rooms."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from parlour.arcade.replies.general import FormField
from parlour.core.seals import Sealing
from parlour.core.story import Line
from parlour.core.types import Address, Chips, Json, Seconds


class Named(TypedDict):
    """Players' names, by their address."""

    names: dict[Address, str]


class Row(TypedDict):
    """A room in a list. `active` is the time of its last move."""

    id: int
    creator: Address
    title: str
    status: str
    detail: str
    players: list[Address]
    joinable: bool
    finished: bool
    active: Seconds


class Rows(Named):
    rooms: list[Row]
    more: bool


class Told(TypedDict):
    kind: str
    text: str
    data: Json | None


class Note(Line):
    """A line of a room's story. `step` is the number of moves that had been made."""

    number: int
    step: int
    time: Seconds


class Notes(Named):
    notes: list[Note]


class Missed(Named):
    """What a player missed, of `count` lines in all. Of a long list `yours` has the latest, and the rest are `left_out`.

    `kinds` has each kind of line that they missed, with the time of its first.
    """

    count: int
    kinds: dict[str, Seconds]
    yours: list[Note]
    left_out: int
    others: list[Note]


class Awaiting(TypedDict):
    players: list[Address]
    until: Seconds | None
    is_final: bool


class Accounts(TypedDict):
    """What each player could claim, and their `net`: chips received less chips paid, apart from the opening's cost."""

    owed: dict[Address, Chips]
    net: dict[Address, Chips]
    sealing: NotRequired[Sealing]


class Moment(Accounts):
    """A room at one moment. `talk` is the number of its latest message, and `diverged` why the rules cannot follow it."""

    game: str
    id: int
    creator: Address
    about: str
    edition: int
    contracts: dict[str, Address]
    diverged: str | None
    awaiting: Awaiting
    opening_cost: Chips
    steps: int
    talk: int
    clock: float


class InvitedBots(TypedDict):
    invited: list[str]
    excuse: str | None


class Rematch(TypedDict):
    id: int
    by: Address


class Rename(TypedDict):
    player: Address
    was: str
    is_now: str
    time: Seconds


class Loan(TypedDict):
    """A seat that its player has lent. Whoever holds `key` plays it until then."""

    player: Address
    key: Address
    until: Seconds


class Present(TypedDict):
    """What a room has now, and a replay of it lacks. `block` is the last that the arcade has read."""

    title: str
    bots: InvitedBots
    rematch: Rematch | None
    renames: list[Rename]
    loans: list[Loan]
    next_on_the_schedule: int | None
    """The real time, in Unix seconds, at which its quiet hours next begin or end."""
    block: int


class Outcome(TypedDict):
    """A result. `chips` is what each purse has gained since the room's last, with fees, bonds and refunds."""

    round: int
    places: dict[Address, int]
    winners: list[Address]
    chips: dict[Address, Chips]
    time: Seconds


class Outcomes(Named):
    outcomes: list[Outcome]


class Log(TypedDict):
    """An event of a contract, as Ethereum's JSON-RPC gives it."""

    address: str
    topics: list[str]
    data: str
    blockNumber: str
    blockHash: str
    blockTimestamp: str
    logIndex: str


class Logs(TypedDict):
    logs: list[Log]
    more: bool


class SealedMove(TypedDict):
    seal: str
    lock: str


class SealedMoves(TypedDict):
    """A player's unopened seals, as the chain has them."""

    round: int
    seals: list[SealedMove]


class PlannedCall(TypedDict):
    """A call to a contract. A number that JavaScript would round is given as text."""

    contract: str
    name: str
    args: Json


class Effect(Named):
    notes: list[Told]
    cost: Chips


class Calls(TypedDict):
    """The calls that an action takes. Anyone could send the `lead_up`, and it must come first."""

    lead_up: list[PlannedCall]
    calls: list[PlannedCall]


class BadSetting(TypedDict):
    text: str
    setting: str | None


class Draft(Named):
    """Settings for a new room, with either their `problem` or the `call` that opens it."""

    fields: list[FormField]
    settings: dict[str, Any]
    about: NotRequired[str]
    cost: Chips
    seat_cost: Chips
    problem: BadSetting | None
    call: PlannedCall | None
