"""The JSON that a game is shown as. The page's types are generated from these."""

from typing import Literal

from typing_extensions import TypedDict

from parlour.core.listed_cell import ListedCell
from parlour.games.tanks.rules.battle import Phase
from parlour.kit import Address, Cell, Chips, Json, Seconds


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
    resigned: list[Address]
    votes: dict[Address, int]
    jury_leader: Address | None
    places: list[tuple[Address, Chips]]
    treaties: list[Treaty]
    truce: list[Address]
    pool: int


Reachable = TypedDict("Reachable", {"at": Cell, "from": Cell | None, "threats": list[int]})
"""`from` is the cell before it on the way there. `threats` are the seats, from 0, that could hit it."""


class TankAdvice(TypedDict):
    ready_at: Seconds
    upgrade_price: int
    in_range: list[Address]
    protected: list[Address]
    has_voted: bool
    has_a_vote: bool
    may_get_a_heart: list[Address]
    """Of those in range."""
    approaches: dict[Address, Cell]
    """For each tank that a walk would bring into range, the nearest cell that does. A timer allows none."""
    holds_loot: bool
    heir: Address
    treaty_actions: list[Json]
    cells: list[Reachable]
    """The tank's own cell, and then those that it could reach."""


class Advice(TypedDict):
    tank: TankAdvice | None
