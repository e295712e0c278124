"""What is said of players: their rooms, their standing and their records."""

from typing_extensions import TypedDict

from parlour.arcade.replies.rooms import Named, Note, Rename, Row
from parlour.core.types import Address, Chips, Seconds


class Part(TypedDict):
    """What a room owes a player and asks of them. `due` has the verbs that it waits for, and that only they can send."""

    game: str
    id: int
    owed: Chips
    owed_for: list[str]
    awaited: bool
    until: Seconds | None
    is_final: bool
    """Whether missing that time would cost them something."""
    due: list[str]
    offers: list[str]


class OwnRow(Row, Part):
    """A room in a player's list. `unread` counts messages by their writer."""

    unread: dict[Address, int]
    news: list[Note]
    """The latest few things that happened to the player there, and that they have not seen."""
    news_count: int
    standing: str
    deadline: Seconds | None


class OwnRows(Named):
    rooms: list[OwnRow]
    more: bool


class Payment(TypedDict):
    """Chips that a room put into a purse, or took out."""

    game: str
    id: int
    time: Seconds
    text: str
    chips: Chips


class Payments(Named):
    """A page of a player's payments. `total` is the sum of them all."""

    payments: list[Payment]
    more: bool
    total: Chips


class Standing(TypedDict):
    """A player's place in a league. A newcomer's `rating` is 1,000, and it is provisional for five games."""

    player: Address
    rank: int | None
    rating: int
    is_provisional: bool
    skill: float
    uncertainty: float
    games: int
    wins: int
    chips: Chips


class NamedStanding(Standing):
    name: str


class Standings(TypedDict):
    standings: list[NamedStanding]
    more: bool


class Career(Standing):
    """A player's standing in one game. `history` has the time, skill and uncertainty after each result."""

    game: str
    with_bots: bool
    history: list[tuple[Seconds, float, float]]


class Ratings(TypedDict):
    ratings: list[Career]


class KeptRecord(TypedDict):
    topic: str
    kind: str
    player: Address
    serial: int
    body: str
    signature: str


class Message(KeptRecord):
    number: int


class Kept(TypedDict):
    ok: bool


Visit = TypedDict(
    "Visit",
    {
        "pass": str,
        "invite": str,
        "name": str,
        "has_passphrase": bool,
        "mention": str,
        "is_a_student": bool,
        "named_by_the_host": str,
    },
)


class HostsAct(TypedDict):
    time: int
    act: str
    detail: str


class PersonalData(TypedDict):
    """All that an arcade holds of a player. Private messages are sealed, as the arcade has them."""

    records: list[KeptRecord]
    messages_to_you: list[KeptRecord]
    renames: list[Rename]
    subscriptions: list[str]
    hosts_acts: list[HostsAct]
    last_seen: int | None
    rooms: list[str]
    """Those in which the player has had a part. Their moves there are on the chain."""


class SealedKey(TypedDict):
    sealed: str


class PushKey(TypedDict):
    key: str


class Subscription(TypedDict):
    is_subscribed: bool
