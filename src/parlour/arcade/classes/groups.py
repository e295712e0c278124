"""Dealing students into groups."""

import math
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from parlour.arcade.classes.store import Round, Student
from parlour.core.errors import BadInput

Grouping = Literal["random", "same", "listed"]


class Deal(NamedTuple):
    groups: list[list[Student]]
    sitting_out: list[Student]


def at_random(
    students: Sequence[Student], size: int, sizes: range, last: Round | None, *, has_bots: bool
) -> Deal:
    """Groups as near that size as the game allows. Whoever sat out the last round does not sit out this one."""
    dealt = Random().sample(students, len(students))
    dealt.sort(key=lambda student: last is None or student.number not in last.sitting_out)
    number = math.ceil(len(dealt) / size) if has_bots else max(1, round(len(dealt) / size))
    number = min(max(number, math.ceil(len(dealt) / sizes[-1])), len(dealt) // sizes[0])
    seated = dealt[: number * sizes[-1]]
    return Deal([seated[place::number] for place in range(number)], dealt[len(seated) :])


def as_listed(students: Sequence[Student], sizes: range) -> Deal:
    by_group = defaultdict(list)
    for student in students:
        by_group[student.listed_group].append(student)
    unlisted = by_group.pop("", [])
    if not by_group:
        raise BadInput(
            "No student has a group. Give the roster a column called Group, or type one beside each name."
        )
    for name, group in by_group.items():
        if len(group) > sizes[-1]:
            raise BadInput(
                f"The group {name} has {len(group)} students, and this game takes {sizes[-1]} at most."
            )
    return _with_the_others(
        [by_group[name] for name in sorted(by_group, key=lambda name: (len(name), name))], unlisted, sizes
    )


def as_before(students: Sequence[Student], last: Round | None, sizes: range) -> Deal:
    if last is None:
        raise BadInput("This class has not played yet, so it has no groups to keep.")
    if max(len(group.students) for group in last.groups) > sizes[-1]:
        raise BadInput(f"The last groups are too large for this game, which takes {sizes[-1]} at most.")
    groups = [[student for student in students if student.number in group.students] for group in last.groups]
    return _with_the_others(
        groups, [student for student in students if not any(student in group for group in groups)], sizes
    )


def _with_the_others(groups: list[list[Student]], others: list[Student], sizes: range) -> Deal:
    """Groups that are large enough. Latecomers, and those whose group has fallen apart, go into the smallest."""
    waiting = others + [student for group in groups if len(group) < sizes[0] for student in group]
    groups = [group for group in groups if len(group) >= sizes[0]]
    while waiting:
        smallest = min(groups, key=len, default=None)
        if smallest is not None and len(smallest) < sizes[-1]:
            smallest.append(waiting.pop(0))
        elif len(waiting) >= sizes[0]:
            groups.append([waiting.pop(0) for _ in range(sizes[0])])
        else:
            break
    return Deal(groups, waiting)
