"""A game's state, and what the clock makes of it."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from parlour.games.tanks.rules import refusals
from parlour.games.tanks.rules.actions import Goods
from parlour.games.tanks.rules.board import Board
from parlour.games.tanks.rules.settings import Settings
from parlour.kit import WEEK, Address, Cell, Chips, Room, Seconds, span

Phase = Literal["lobby", "drawing", "playing", "over", "cancelled"]


@dataclass
class Tank:
    """One player's tank."""

    player: Address
    """Its player."""
    at: Cell
    """Its cell."""
    hearts: int
    """0 when it is dead."""
    range: int
    """Without the endgame's addition, which `Battle.reach` has."""
    banked: int
    """Public points as of epoch `counted`. `Battle.points` has them as of now."""
    counted: int = 0
    sealed: int = 0
    """Points in the sealed pool. Only their owner knows them, so for others this is 0."""
    acted: Seconds | None = None
    death: int = 0
    """Which of the game's deaths was its last or, under fair play, its first."""
    killer: Address | None = None
    """Who last killed it."""
    holds_loot: bool = False
    looted: int = 0
    """The public points that its killer took."""
    votes_from: int = 0
    """Under fair play, the epoch after its last death."""
    has_resigned: bool = False
    has_acted: bool = False
    seen: int = 0
    """The last epoch in which it did anything."""
    points: int = field(default=0, compare=False)
    """All that it can spend, as of the moment when you were handed the room. After a move, use `Battle.points`."""


@dataclass
class Treaty:
    """A pact, a trade or a bounty."""

    number: int
    """What `Accept` and `Withdraw` take."""
    kind: Literal["pact", "trade", "bounty"]
    """Which of the three it is."""
    offerer: Address
    """Who made it."""
    target: Address
    """Whom it was made to or, for a bounty, on."""
    until: int
    """The last epoch in which it holds."""
    chips: Chips = 0
    """Each side's bond, or the bounty."""
    gives: Goods | None = None
    """In a trade, what the offerer gives."""
    asks: Goods | None = None
    """In a trade, what the offerer asks for."""
    state: Literal["offered", "in force", "withdrawn", "ended", "won"] = "offered"
    """How it stands."""
    leaving: Address | None = None
    winner: Address | None = None
    released: bool = False


@dataclass(kw_only=True)
class Battle(Room):
    """One game of Tank Trust Tactics."""

    settings: Settings
    board: Board
    """The board's shape."""
    has_full_fair_play: bool
    """Whether fair play is on, with the rules that edition 3 added to it."""
    closes: Seconds
    last_epoch: int
    """The game is over when this epoch begins. A last tank or a truce brings it forward."""
    seats: list[Address] = field(default_factory=list)
    """The players, in the order in which they joined."""
    donations: dict[Address, Chips] = field(default_factory=dict)
    paid: set[Address] = field(default_factory=set)
    removed: set[Address] = field(default_factory=set)
    """Under fair play, those who may not sit down again."""
    cancelled: bool = False
    started: Seconds | None = None
    ended: Seconds | None = None
    """When a move ended it, if one did."""
    tanks: dict[Address, Tank] = field(default_factory=dict)
    """Each player's tank, once the game has started."""
    hearts: set[Cell] = field(default_factory=set)
    """The cells that hold a heart."""
    heart_due: Seconds = 0
    acted: Seconds | None = None
    paused_until: Seconds = 0
    paused_by: Address | None = None
    paused_for: Seconds = 0
    """In all."""
    pause_askers: list[Address] = field(default_factory=list)
    pause_asked_until: Seconds = 0
    """The earliest time that any of them asked for. Their wish lapses then."""
    resume_askers: dict[Seconds, list[Address]] = field(default_factory=dict)
    """By the end of the pause that they asked to cut short."""
    resumed: Seconds | None = None
    """When the tanks last agreed to end a pause."""
    was_stopped: bool = False
    deaths: int = 0
    last_to_die: Address | None = None
    jury_epoch: int = 0
    votes: dict[Address, Address] = field(default_factory=dict)
    """Each juror's vote in `jury_epoch`."""
    jury_leader: Address | None = None
    treaties: list[Treaty] = field(default_factory=list)
    """Every treaty that has been offered."""
    truce: list[Address] = field(default_factory=list)
    """Those who have signed the truce."""
    pool: int = 0

    def phase(self, now: Seconds) -> Phase:
        """`lobby`, `drawing`, `playing`, `over` or `cancelled`."""
        if self.started is not None:
            return "playing" if self.epoch(now) < self.last_epoch else "over"
        if self.cancelled:
            return "cancelled"
        if now < self.closes:
            return "lobby"
        return "drawing" if len(self.seats) >= 2 and now < self.closes + WEEK else "cancelled"

    def epoch(self, now: Seconds) -> int:
        """The number of the epoch at that time. A pause holds it still."""
        if self.started is None:
            return 0
        # `max` and `min` are slow on so hot a path.
        time = now if now > self.paused_until else self.paused_until
        epoch = (time - self.started) // self.settings.epoch
        return epoch if epoch < self.last_epoch else self.last_epoch

    def is_paused(self, now: Seconds) -> bool:
        """Whether the game is paused."""
        return now < self.paused_until and self.ended is None

    def time_of(self, epoch: int) -> Seconds:
        """When an epoch begins."""
        return (self.started or 0) + epoch * self.settings.epoch

    def public_points(self, tank: Tank, now: Seconds) -> int:
        if not tank.hearts:
            return tank.banked
        epoch = self.epoch(now)
        points = tank.banked + epoch - tank.counted
        is_cursed = tank.player == self.jury_leader and tank.counted <= self.jury_epoch < epoch
        return points - 1 if is_cursed else points

    def points(self, tank: Tank, now: Seconds) -> int:
        """All that the tank can spend, as far as this copy of the game knows."""
        return self.public_points(tank, now) + tank.sealed

    def bank(self, tank: Tank, now: Seconds, change: int = 0) -> None:
        """Counts the epochs so far. Call it before a tank's points or its life change."""
        tank.banked, tank.counted = self.public_points(tank, now) + change, self.epoch(now)

    def living(self) -> list[Tank]:
        """The tanks that are alive, in seat order."""
        return [tank for tank in self.tanks.values() if tank.hearts]

    def absent_from(self, tank: Tank) -> int:
        """Under fair play, the first epoch in which a tank is absent, unless it does something before."""
        return tank.seen + 1 + self.settings.patience

    def is_absent(self, tank: Tank, now: Seconds) -> bool:
        """Whether a living tank has done nothing for a quarter of the game. Only fair play asks."""
        return self.has_full_fair_play and tank.hearts > 0 and self.epoch(now) >= self.absent_from(tank)

    def attend(self, player: Address, now: Seconds) -> None:
        """Notes that a player, if their tank lives, is not absent."""
        tank = self.tanks.get(player)
        if tank and tank.hearts:
            tank.seen = self.epoch(now)

    def is_cease_fire(self, now: Seconds) -> bool:
        """Whether the opening cease-fire still forbids shots."""
        return self.settings.cease_fire > 0 and self.epoch(now) < self.settings.cease_fire

    @property
    def endgame_epoch(self) -> int:
        return self.settings.max_epochs - self.settings.endgame

    def is_endgame(self, now: Seconds) -> bool:
        """Whether ranges have begun to grow."""
        return self.settings.endgame > 0 and self.endgame_epoch <= self.epoch(now) < self.last_epoch

    def is_too_late_to_revive(self, now: Seconds) -> bool:
        last_tenth = math.ceil(self.settings.max_epochs / 10)
        return self.settings.fair_play and self.epoch(now) >= self.settings.max_epochs - last_tenth

    def reach(self, tank: Tank, now: Seconds) -> int:
        """Its range, with one more cell as the endgame begins and another each second epoch."""
        if not self.is_endgame(now):
            return tank.range
        return tank.range + (self.epoch(now) - self.endgame_epoch) // 2 + 1

    def in_range(self, tank: Tank, now: Seconds | None = None) -> list[Tank]:
        """The other tanks that it can reach, dead or alive, in seat order. Give `now` to count the endgame's range."""
        distance, at = self.board.distance, tank.at
        reach = tank.range if now is None else self.reach(tank, now)
        return [
            other for other in self.tanks.values() if other is not tank and distance(at, other.at) <= reach
        ]

    def tally(self, now: Seconds) -> Counter[Address]:
        """The jury's votes in this epoch, by their target."""
        return Counter(self.votes.values() if self.jury_epoch == self.epoch(now) else ())

    def tank(self, player: Address) -> Tank:
        if player not in self.tanks:
            raise refusals.NoSuchTank
        return self.tanks[player]

    def require_playing(self, now: Seconds) -> None:
        if self.phase(now) != "playing":
            raise refusals.NotPlaying("The game is over." if self.started else None)
        if self.is_paused(now):
            raise refusals.Paused(f"The game is paused for another {span(self.paused_until - now)}.")

    def end(self, now: Seconds) -> None:
        self.last_epoch, self.ended = self.epoch(now), now


def fill_in(battle: Battle, now: Seconds) -> None:
    for tank in battle.tanks.values():
        tank.points = battle.points(tank, now)
