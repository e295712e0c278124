"""Running a class's rounds: dealing its students into rooms, and pausing and ending those together."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from parlour.arcade.classes import groups
from parlour.arcade.classes.register import Register, is_present
from parlour.arcade.classes.store import Class, Group, Round, Student
from parlour.arcade.index.index import Index
from parlour.core.errors import BadInput, Refusal
from parlour.core.fields import hints
from parlour.core.game.game import Game
from parlour.core.game.plan import settings_for, with_the_house
from parlour.core.guests import MOST_GUESTS
from parlour.core.moves import Action, Opening, Trait
from parlour.core.records import INVITATION
from parlour.core.room import RoomId
from parlour.core.types import Address, Json
from parlour.sdk.client import Client, client_class
from parlour.sdk.connection import Connection

PAUSED = "The teacher has paused the games."
SPARE_BOTS = 8
"""A game chooses which house bots play it, so a room with bots has this many more on its guest list than it has seats."""
AT_ONCE = 8
USUAL_SIZE = 4


@dataclass(frozen=True)
class RoundPlan:
    """What a teacher asks of a round."""

    game: str
    size: int | None = None
    """Of a group: by default 4, or what the game takes. Groups differ by one where the class does not divide."""
    grouping: groups.Grouping = "random"
    settings: Json = field(default_factory=dict)
    compare: Json | None = None
    """Settings that every second group has instead."""
    bots: bool = False
    """Whether house bots fill the groups that are short."""
    everyone: bool = False
    """Whether students who have not opened their page are dealt in too."""


class Lessons:
    def __init__(
        self,
        register: Register,
        connection: Connection,
        index: Index,
        games: Mapping[str, Game[Any]],
        bot: Callable[[int], Address] | None,
        hold_the_clock: Callable[[bool], None],
    ) -> None:
        """`bot` gives a house bot's address, unless they are off."""
        self._register = register
        self._connection = connection
        self._index = index
        self._games = games
        self._bot = bot
        self._hold_the_clock = hold_the_clock
        self.changes = 0
        """Rises whenever a student's page may have somewhere new to go."""
        self._paused_rooms: set[RoomId] = set()
        self._follow_the_pauses()

    def is_paused(self, room_id: RoomId | None) -> bool:
        return room_id in self._paused_rooms

    @property
    def stops_the_clock(self) -> bool:
        return bool(self._paused_rooms)

    def rooms_of(self, round: Round) -> list[RoomId]:
        return [RoomId(round.game, group.room) for group in round.groups]

    def is_playing(self, kept: Class) -> bool:
        if not kept.rounds or kept.rounds[-1].game not in self._games:
            return False
        return not all(self._index.summary(room_id).finished for room_id in self.rooms_of(kept.rounds[-1]))

    def start(self, kept: Class, plan: RoundPlan) -> None:
        """Deals a round. The clock stands still meanwhile, so that every room starts at the same moment."""
        if plan.game not in self._games:
            raise BadInput(f"There is no game {plan.game[:40]!r}. There are: {', '.join(self._games)}.")
        game = self._games[plan.game]
        size = min(USUAL_SIZE, game.simulation.seats[-1]) if plan.size is None else plan.size
        with self._register.lock:
            if self.is_playing(kept):
                raise Refusal("The last round is still being played. End it first.")
            deal = self._deal(kept, game, plan, size)
            treatments = ["AB"[place % 2] if plan.compare else "" for place in range(len(deal.groups))]
            settings = [
                self._settings(game, plan, size, *each) for each in zip(deal.groups, treatments, strict=True)
            ]
            self.pay_out(kept)
            round = Round(game.name, sitting_out=[each.number for each in deal.sitting_out])
            with self._with_the_clock_held(), ThreadPoolExecutor(AT_ONCE) as pool:
                hosts = [self._open(kept, game, place, each) for place, each in enumerate(settings, 1)]
                for host, students, treatment in zip(hosts, deal.groups, treatments, strict=True):
                    round.groups.append(Group(host.id, [each.number for each in students], treatment))
                kept.rounds.append(round)
                self._register.save(kept)
                list(
                    pool.map(
                        lambda host, group: self._seat(kept, host, group, size if plan.bots else 0),
                        hosts,
                        round.groups,
                    )
                )

    def pause(self, kept: Class, *, is_paused: bool) -> None:
        with self._register.lock:
            if is_paused and not self.is_playing(kept):
                raise Refusal("No round is being played.")
            kept.is_paused = is_paused
            self._register.save(kept)
            self._follow_the_pauses()

    def end(self, kept: Class) -> None:
        """Stops every room of the round. Each game says what that means, such as that this round is its last."""
        with self._register.lock:
            if not self.is_playing(kept):
                raise Refusal("No round is being played.")
            self.pause(kept, is_paused=False)
            round = kept.rounds[-1]
            game = self._games[round.game]
            stop = _action_with(game, Trait.STOPS)
            if stop is None:
                raise Refusal(f"{game.title} cannot be ended early.")
            for place, group in enumerate(round.groups, 1):
                with suppress(Refusal):  # It is over already.
                    client_class(game)(self._register.host_of(kept, len(kept.rounds), place), group.room).act(
                        stop
                    )

    def pay_out(self, kept: Class) -> None:
        """Claims for the students whose pages have not, so that the sheet has their chips."""
        numbers = {student.player: student.number for student in kept.students}
        for round in [round for round in kept.rounds if round.game in self._games]:
            game = self._games[round.game]
            claim = _action_with(game, Trait.CLAIMS)
            for room_id in self.rooms_of(round):
                for player, part in self._index.parts(room_id, numbers.keys()).items():
                    if claim and part["owed"]:
                        with suppress(Refusal):  # Their page was quicker.
                            client_class(game)(
                                self._register.account_of(kept, numbers[player]), room_id.id
                            ).act(claim)

    def _deal(self, kept: Class, game: Game[Any], plan: RoundPlan, size: int) -> groups.Deal:
        seats = game.simulation.seats
        most = min(seats[-1], MOST_GUESTS - SPARE_BOTS)
        if not max(2, seats[0]) <= size <= most:
            allowed = "2" if most == 2 else f"{max(2, seats[0])} to {most}"
            raise BadInput(f"A group for {game.title} has {allowed} players, not {size}.")
        if plan.bots and not self._bot:
            raise Refusal("This arcade's house bots are off.")
        sizes = range(1 if plan.bots else max(2, seats[0]), most + 1)
        students = [
            each for each in kept.students if is_present(each) or (plan.everyone and not each.is_absent)
        ]
        last = kept.rounds[-1] if kept.rounds else None
        if len(students) < sizes[0]:
            raise Refusal(
                f"Too few students are here: {len(students)}. A student is here once they have opened their link."
            )
        if plan.grouping == "listed":
            return groups.as_listed(students, sizes)
        if plan.grouping == "same":
            return groups.as_before(students, last, sizes)
        return groups.at_random(students, size, sizes, last, has_bots=plan.bots)

    def _settings(
        self, game: Game[Any], plan: RoundPlan, size: int, students: list[Student], treatment: str
    ) -> Any:
        """A group's settings: the teacher's, with the game's own for a class, and kept to the group. Raises for bad ones."""
        guests, seats = [student.player for student in students], len(students)
        if plan.bots and self._bot and seats < size:
            guests, seats = [*guests, *map(self._bot, range(size + SPARE_BOTS - seats))], size
        ours = {"guests": guests, "seats": seats, "may_stop": True}
        given = plan.settings | ((plan.compare or {}) if treatment == "B" else {})
        given |= {name: value for name, value in ours.items() if name in hints(game.rules.settings)}
        now = self._connection.now()
        settings = settings_for(
            game, game.page.class_wishes, given, resolve=self._connection.resolve, now=now
        )
        game.rules.open(
            0, Opening(guests[0], with_the_house(settings, self._connection.house_settings[game.name]), now)
        )
        return settings

    def _open(self, kept: Class, game: Game[Any], place: int, settings: Any) -> Client[Any]:
        host = client_class(game).create(self._register.host_of(kept, len(kept.rounds) + 1, place), settings)
        host.set_title(f"Group {place}")
        with suppress(Refusal):  # A player has taken that name.
            host.account.rename(f"Host of {game.name[:12]} {host.id}")
        return host

    def _seat(self, kept: Class, host: Client[Any], group: Group, filled_to: int) -> None:
        """Seats a group's students, and calls house bots if there are fewer than `filled_to`."""
        join, begin = _action_with(host.game, Trait.JOINS), _action_with(host.game, Trait.BEGINS)
        has_an_empty_seat = False
        for number in group.students:
            try:
                if join:
                    client_class(host.game)(self._register.account_of(kept, number), host.id).act(join)
            except Refusal:  # They have too few chips for a seat.
                has_an_empty_seat = True
        if len(group.students) < filled_to:
            host.account.publish(host.topic, INVITATION, "players")
        elif has_an_empty_seat and begin:
            with suppress(Refusal):
                host.act(begin)

    @contextmanager
    def _with_the_clock_held(self) -> Iterator[None]:
        self._hold_the_clock(True)
        try:
            yield
        finally:
            self._follow_the_pauses()

    def _follow_the_pauses(self) -> None:
        paused = [kept for kept in self._register.classes.values() if kept.is_paused]
        self._paused_rooms = {room_id for kept in paused for room_id in self.rooms_of(kept.rounds[-1])}
        self._hold_the_clock(bool(paused))
        self.changes += 1


def _action_with(game: Game[Any], trait: Trait) -> Action | None:
    return next((kind() for kind in game.rules.actions if trait in kind.traits), None)
