"""An arcade's classes, put together, and as each reader is shown them."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from parlour.arcade.classes.lessons import Lessons
from parlour.arcade.classes.register import Register, is_present
from parlour.arcade.classes.results import Results
from parlour.arcade.classes.store import Class, Student
from parlour.arcade.index.index import Index
from parlour.arcade.records.store import RecordStore
from parlour.arcade.replies.classes import Assignment, Chart, GroupProgress, Pickable, Progress
from parlour.chain.keys import Key
from parlour.core.game.game import Game
from parlour.core.types import Address, Json
from parlour.sdk.connection import Connection


class School:
    def __init__(
        self,
        connection: Connection,
        *,
        index: Index,
        records: RecordStore,
        games: Mapping[str, Game[Any]],
        key: Callable[[str], Key],
        bot: Callable[[int], Address] | None,
        hold_the_clock: Callable[[bool], None],
    ) -> None:
        self._index = index
        self._games = games
        self.register = Register(records, connection, key)
        self.lessons = Lessons(self.register, connection, index, games, bot, hold_the_clock)
        self.results = Results(connection, records, games)
        self._charts: dict[tuple[str, int], list[Chart]] = {}
        """By class and round, once that is over."""

    def for_the_teacher(self, kept: Class) -> Json:
        students = [
            vars(each)
            | {"key": self.register.key_of(kept, each.number).secret.hex(), "is_present": is_present(each)}
            for each in kept.students
        ]
        return {**self._progress(kept), "number": kept.number, "students": students, "passed_over": []}

    def for_the_projector(self, kept: Class) -> Json:
        progress, played = self._progress(kept), (kept.code, len(kept.rounds))
        if kept.rounds and not progress["is_playing"] and played not in self._charts:
            self._charts[played] = self.results.charts(kept)
        present = [student.player for student in kept.students if is_present(student)]
        return {
            **progress,
            "enrolled": len(kept.students),
            "present": present,
            "charts": self._charts.get(played, []),
        }

    def names_to_pick(self, kept: Class) -> list[Pickable]:
        """The students whom nobody has picked. Two of one name are told apart by the end of their ids."""
        named = Counter(student.name for student in kept.students)

        def label(student: Student) -> str:
            if named[student.name] == 1:
                return student.name
            return (
                f"{student.name} (…{student.id[-3:]})" if student.id else f"{student.name} ({student.number})"
            )

        unpicked = [student for student in kept.students if not student.is_picked]
        return [
            {"number": each.number, "name": label(each)}
            for each in sorted(unpicked, key=lambda each: each.name)
        ]

    def for_a_student(self, kept: Class, student: Student) -> Assignment:
        rooms = self.lessons.rooms_of(kept.rounds[-1]) if kept.rounds else []
        groups = kept.rounds[-1].groups if kept.rounds else []
        own = [
            room_id for room_id, group in zip(rooms, groups, strict=True) if student.number in group.students
        ]
        return {
            "title": kept.title,
            "round": len(kept.rounds),
            "room": str((own or rooms)[0]) if rooms else None,
            "is_seated": bool(own),
            "is_playing": self.lessons.is_playing(kept),
        }

    def _progress(self, kept: Class) -> Progress:
        groups: list[GroupProgress] = []
        round = kept.rounds[-1] if kept.rounds and kept.rounds[-1].game in self._games else None
        for place, (group, room_id) in enumerate(
            zip(round.groups, self.lessons.rooms_of(round), strict=True) if round else (), 1
        ):
            summary = self._index.summary(room_id)
            groups.append(
                {
                    "group": place,
                    "room": str(room_id),
                    "treatment": group.treatment,
                    "players": [kept.students[number - 1].player for number in group.students],
                    "status": summary.status,
                    "finished": summary.finished,
                }
            )
        return {
            "title": kept.title,
            "code": kept.code,
            "round": len(kept.rounds),
            "game": round.game if round else None,
            "is_playing": not all(group["finished"] for group in groups),
            "is_paused": kept.is_paused,
            "groups": groups,
        }
