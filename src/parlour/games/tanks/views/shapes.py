"""The JSON that a game is shown as. The page's types are generated from these."""

from typing import Literal

from typing_extensions import TypedDict

from parlour.core.listed_cell import ListedCell
from parlour.games.tanks.rules.battle import Phase
from parlour.kit import Address, Chips, Json, Seconds


class Tank(TypedDict):
    at: ListedCell
    hearts: int
    points: int
    range: int


class Goods(TypedDict):
    points: int
    hearts: int


class Treaty(TypedDict):
    number: int
    kind: Literal["pact", "trade", "bounty"]
    offerer: Address
    target: Address
    until: int
    chips: Chips
    gives: Goods | None
    asks: Goods | None
    state: Literal["offered", "in force"]
    leaving: Address | None
    winner: Address | None
    released: bool
    terms: str
    obstacle: str | None
    """Why an offer cannot be accepted as things stand."""


class View(TypedDict):
    phase: Phase
    seats: list[Address]
    epoch: int
    tanks: dict[Address, Tank]
    hearts: list[ListedCell]
    prize: Chips
    closes: Seconds
    next_point: Seconds | None
    next_heart: Seconds | None
    ends: Seconds | None
    cease_fire_ends: Seconds | None
    """While it holds."""
    endgame_begins: Seconds | None
    """While the game is played, if it has one."""
    is_endgame: bool
    paused_until: Seconds | None
    """While it is paused."""
    pause_askers: list[Address]
    pause_asked_until: Seconds | None
    resume_askers: list[Address]
    absent: list[Address]
    revived: list[Address]
    """The living tanks that have died before."""
    resigned: list[Address]
    may_revive: bool
    """Whether a heart can still bring a dead tank back."""
    owing_loot: list[Address]
    """The dead who have yet to surrender their sealed points."""
    jurors: dict[Address, Address | None]
    """Each juror's vote in this epoch."""
    votes: dict[Address, int]
    jury_leader: Address | None
    places: list[tuple[Address, Chips]]
    verdict: str | None
    """Who won and why, once it is over."""
    winners: list[Address]
    """Who would share the win if the game ended now."""
    survivor_share: Chips
    """What each of those would get, at least."""
    treaties: list[Treaty]
    truce: list[Address]
    pool: int


class TankAdvice(TypedDict):
    ready_at: Seconds
    most_steps: int
    """In one move."""
    promised: int
    """Points that its open offers would give."""
    upgrade_price: int
    in_range: list[Address]
    allies: list[Address]
    """All with whom a pact forbids a shot."""
    bonds: dict[Address, Chips]
    """What a shot would forfeit, for each tank with which it has a bonded pact."""
    absent_at: Seconds | None
    """When it will be absent, once it is half way there."""
    has_voted: bool
    has_a_vote: bool
    may_get_a_heart: list[Address]
    """Of those in range."""
    holds_loot: bool
    heir: Address
    treaty_actions: list[Json]


class Advice(TypedDict):
    tank: TankAdvice | None
    may_pause_at_once: bool
