"""The classes and their students. The arcade holds each student's key, so that it can seat them and give a link again."""

import secrets
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from random import Random

from parlour.arcade.classes import aliases, roster, store
from parlour.arcade.classes.store import Class, Student
from parlour.arcade.records.store import RecordStore
from parlour.chain.keys import Key
from parlour.core.errors import BadInput, NoSuchRoom, Refusal
from parlour.core.types import Address
from parlour.sdk.account import Account
from parlour.sdk.connection import Connection

CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
CODE_LENGTH = 8
PRESENT_FOR = 15 * 60
"""Seconds since a student's page was last open, so that a phone which has gone to sleep still counts."""
SEEN_SAVED_EVERY = 120


class Register:
    def __init__(self, records: RecordStore, connection: Connection, key: Callable[[str], Key]) -> None:
        self._records = records
        self._connection = connection
        self._key = key
        self.lock = threading.RLock()
        self.classes = store.load(records.database)
        self._by_player = {
            each.player: (kept, each) for kept in self.classes.values() for each in kept.students
        }

    def numbered(self, number: int) -> Class:
        if number not in self.classes:
            raise NoSuchRoom(f"There is no class {number}.")
        return self.classes[number]

    def with_the_code(self, code: str) -> Class:
        for kept in list(self.classes.values()):
            if secrets.compare_digest(kept.code.encode(), code.lower().encode(errors="replace")):
                return kept
        raise NoSuchRoom("No class has that code. Check it against the one that your teacher shows.")

    def student_who_is(self, player: Address | None) -> tuple[Class, Student] | None:
        return self._by_player.get(player) if player else None

    def create(self, title: str, students: Iterable[roster.Enrolled], *, uses_real_names: bool) -> Class:
        with self.lock:
            number = max(self.classes, default=0) + 1
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            kept = Class(number, title.strip() or f"Class {number}", code, uses_real_names)
            for student in students:
                self._enrol(kept, student)
            self.classes[number] = kept
            self.save(kept)
            return kept

    def add(self, kept: Class, name: str, id: str = "") -> Student:
        name, id = " ".join(name.split()), id.strip()
        if not name:
            raise BadInput("Give a name.")
        with self.lock:
            if len(kept.students) >= roster.MOST_STUDENTS:
                raise Refusal(f"A class has up to {roster.MOST_STUDENTS} students.")
            if id and any(student.id == id for student in kept.students):
                raise Refusal(
                    "Somebody in this class has that id. Pick your name from the list, or ask your teacher."
                )
            student = self._enrol(kept, roster.Enrolled(name, id))
            self.save(kept)
            return student

    def pick(self, kept: Class, student: Student) -> Key:
        """Hands a student's key to the first device that asks."""
        with self.lock:
            if student.is_picked:
                raise Refusal(
                    "Somebody has picked that name. If it is yours, ask your teacher for your link."
                )
            student.is_picked = True
            self.save(kept)
        return self.key_of(kept, student.number)

    def note_that_they_are_here(self, kept: Class, student: Student) -> None:
        before, student.seen, student.is_picked = student.seen, time.time(), True
        if before is None or student.seen // SEEN_SAVED_EVERY != before // SEEN_SAVED_EVERY:
            self.save(kept)

    def delete(self, kept: Class) -> None:
        """Forgets a class's real names and ids. Its players, rooms and chips stay."""
        with self.lock:
            store.delete(self._records.database, kept)
            del self.classes[kept.number]
            for student in kept.students:
                del self._by_player[student.player]

    def save(self, kept: Class) -> None:
        store.save(self._records.database, kept)

    def key_of(self, kept: Class, student: int) -> Key:
        return self._key(f"class {kept.code} student {student}")

    def account_of(self, kept: Class, student: int) -> Account:
        return Account(self._connection, self.key_of(kept, student))

    def host_of(self, kept: Class, round: int, group: int) -> Account:
        """Who opens a group's room. Each room has its own, whose day's chips pay for the opening."""
        return Account(self._connection, self._key(f"class {kept.code} round {round} group {group}"))

    def _enrol(self, kept: Class, enrolled: roster.Enrolled) -> Student:
        number = len(kept.students) + 1
        account = self.account_of(kept, number)
        real_names = aliases.from_a_real_name(enrolled.name) if kept.uses_real_names else iter(())
        for name in chain(real_names, aliases.made_up(Random())):
            with suppress(Refusal, BadInput):  # Somebody has it, or one that looks the same.
                self._records.naming.check(account.player, name)
                break
        account.rename(name)
        account.top_up()
        student = Student(number, enrolled.name, enrolled.id, enrolled.group, account.player)
        kept.students.append(student)
        self._by_player[student.player] = kept, student
        return student


def is_present(student: Student) -> bool:
    return not student.is_absent and student.seen is not None and time.time() < student.seen + PRESENT_FOR
