"""What came of a class's rounds: its sheets for the teacher, and its charts for the projector."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from statistics import fmean
from typing import Any

from parlour.arcade.classes.store import Class, Group, Round
from parlour.arcade.records.store import RecordStore
from parlour.arcade.replies.classes import Bar, Chart
from parlour.core import talk
from parlour.core.game.game import Game
from parlour.core.sheets import Sheet
from parlour.core.types import Json
from parlour.scenarios import decisions, export
from parlour.sdk.connection import Connection

PLACE = ("class_round", "game", "group", "treatment")
WHO = ("student_id", "student")
MOST_BARS = 40


class Results:
    def __init__(self, connection: Connection, records: RecordStore, games: Mapping[str, Game[Any]]) -> None:
        self._connection = connection
        self._records = records
        self._games = games

    def sheets(self, kept: Class) -> dict[str, Sheet]:
        rows = [row for number in range(1, len(kept.rounds) + 1) for row in self._decisions(kept, number)]
        games = [self._games[round.game] for round in kept.rounds if round.game in self._games]
        columns = [
            *PLACE,
            *WHO,
            *decisions.COLUMNS,
            *(name for game in games for name in decisions.columns_of(game)),
        ]
        return {
            "decisions": Sheet(list(dict.fromkeys(columns)), rows),
            "students": self._students(kept, rows),
            "talk": Sheet([*PLACE, *WHO, "room", "time", "player", "name", "text"], list(self._talk(kept))),
        }

    def charts(self, kept: Class) -> list[Chart]:
        """The last round's results, by the names that students play under. Call it only once the round is over."""
        round, students = kept.rounds[-1], {student.player for student in kept.students}
        rows = [row for row in self._decisions(kept, len(kept.rounds)) if row["player"] in students]
        gains, amounts = Counter[str](), defaultdict[tuple[int, str], list[int]](list)
        for row in rows:
            gains[row["player"]] += row["chips"] + row["owed"]
            if "amount" in row:
                amounts[row["round"], row["treatment"]].append(row["amount"])
        by_player, by_group = [], []
        for place, group in enumerate(round.groups, 1):
            players = [kept.students[number - 1].player for number in group.students]
            by_player += [
                _bar(self._records.names.get(each, ""), gains[each], group.treatment) for each in players
            ]
            by_group.append(_bar(f"Group {place}", fmean(gains[each] for each in players), group.treatment))
        by_player.sort(key=lambda bar: -bar["value"])
        by_round = [
            _bar(f"Round {number}", fmean(each), treatment)
            for (number, treatment), each in sorted(amounts.items())
        ]
        charts = {
            "The average amount put in": by_round,
            "The average gain in each group": by_group,
            "Chips gained": by_player,
        }
        return [{"title": title, "bars": bars[:MOST_BARS]} for title, bars in charts.items() if bars]

    def _decisions(self, kept: Class, number: int) -> Iterator[Json]:
        round = kept.rounds[number - 1]
        for place, group in enumerate(round.groups if round.game in self._games else (), 1):
            transcript = export.live(self._connection, self._games[round.game], group.room)
            for row in decisions.rows_of(replace(transcript, names=self._records.names)):
                yield row | _place_of(number, round, place, group) | _who_is(kept, row["player"])

    def _students(self, kept: Class, rows: list[Json]) -> Sheet:
        by_player = defaultdict(list)
        for row in rows:
            by_player[row["player"]].append(row)
        sheet = Sheet([*WHO, "player", "name", "rounds_played", "decisions", "gain"], [])
        for number in range(1, len(kept.rounds) + 1):
            sheet.columns.extend([f"group_{number}", f"gain_{number}"])
        for student in kept.students:
            own = by_player[student.player]
            line: Json = _who_is(kept, student.player) | {
                "player": student.player,
                "name": self._records.names.get(student.player, ""),
                "rounds_played": 0,
                "decisions": sum(
                    row["action"] not in (decisions.PAYMENT, "join", "claim", "seal") for row in own
                ),
                "gain": sum(row["chips"] + row["owed"] for row in own),
            }
            for number, round in enumerate(kept.rounds, 1):
                line[f"gain_{number}"] = sum(
                    row["chips"] + row["owed"] for row in own if row["class_round"] == number
                )
                for place, group in enumerate(round.groups, 1):
                    if student.number in group.students:
                        line |= {f"group_{number}": place, "rounds_played": line["rounds_played"] + 1}
            sheet.rows.append(line)
        return sheet

    def _talk(self, kept: Class) -> Iterator[Json]:
        for number, round in enumerate(kept.rounds, 1):
            for place, group in enumerate(round.groups, 1):
                for said in self._records.find(f"{round.game}/{group.room}", talk.SAY):
                    yield (
                        _place_of(number, round, place, group)
                        | _who_is(kept, said.player)
                        | {
                            "room": group.room,
                            "time": _by_the_senders_clock(said.serial),
                            "player": said.player,
                            "name": self._records.names.get(said.player, ""),
                            "text": said.body,
                        }
                    )


def _bar(label: str, value: float, treatment: str) -> Bar:
    return {"label": label, "value": round(value, 1), "treatment": treatment}


def _place_of(number: int, round: Round, place: int, group: Group) -> Json:
    return {"class_round": number, "game": round.game, "group": place, "treatment": group.treatment}


def _who_is(kept: Class, player: str) -> Json:
    return next(
        ({"student_id": each.id, "student": each.name} for each in kept.students if each.player == player), {}
    )


def _by_the_senders_clock(milliseconds: int) -> str:
    return datetime.fromtimestamp(min(milliseconds / 1000, 2**34), UTC).strftime(decisions.TIME_FORMAT)
