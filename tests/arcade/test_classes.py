"""A teacher goes from a roster to the sheet in three commands, with any game."""

import httpx
import openpyxl
import pytest

from parlour.chain.keys import Key
from parlour.core.errors import Refusal
from parlour.games import pots
from parlour.sdk.account import Account
from tests.support.arcades import Launched, eventually, run
from tests.support.classes import ROSTER, rows_in
from tests.support.packages import install_commons


@pytest.fixture
def teach(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text(ROSTER)

    def teach(line, status=0):
        done = run("class", *line.split(), "--data", "data")
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return teach


def desk(hosted, path, body=None):
    headers = {"Authorization": f"Bearer {hosted.arcade.desk_secret}"}
    method = "GET" if body is None else "POST"
    reply = httpx.request(
        method, f"{hosted.url}/api/desk/classes/{path}", json=body, headers=headers, timeout=60
    )
    assert reply.is_success, reply.text
    return reply.json()


def account_of(hosted, student):
    return Account(hosted.arcade.connection, Key(bytes.fromhex(student["key"])))


def until_the_round_is_over(hosted):
    def is_over():
        hosted.skip(30)
        return not desk(hosted, "1")["is_playing"]

    eventually(is_over, 90)


@pytest.mark.parametrize(
    ("game", "groups"),
    [("pots", 8), ("pots --set sealed=false", 8), ("tanks --size 5", 6), ("tictactoe", 15)],
)
def test_each_game_goes_from_the_roster_to_a_sheet_that_adds_up(hosted, teach, tmp_path, game, groups):
    teach("new roster.csv")
    assert f"in {groups} groups" in teach(f"play {game} --everyone --no-wait")
    view = desk(hosted, "1")
    students = {each["player"]: account_of(hosted, each) for each in view["students"]}
    if game.startswith("pots"):
        hosted.skip(30)
        group = view["groups"][0]
        for pot, player in enumerate(group["players"], 1):
            table = pots.Pots(students[player], int(group["room"].split("/")[1]))
            table.allocate(pot, table.room().min_bid)
            table.messages()
        table.say("=1+1")
        table.say("a secret", to=group["players"][0])
    teach("end")
    until_the_round_is_over(hosted)
    teach("sheet -o sheets")

    decisions, summary = (rows_in(tmp_path / "sheets" / name) for name in ("decisions.csv", "students.csv"))
    assert [row["student_id"] for row in summary] == [f"{n:05}" for n in range(1, 31)]
    for row in summary:
        chips = sum(int(each["chips"]) for each in decisions if each["player"] == row["player"])
        assert chips == int(row["gain"]) == students[row["player"]].chips() - 10_000
        assert row["group_1"]
    if game.startswith("pots"):
        assert sum(row["action"] == "allocate" for row in decisions) == len(group["players"])
        assert [row["text"] for row in rows_in(tmp_path / "sheets/talk.csv")] == ["'=1+1"]
    shown = httpx.get(f"{hosted.url}/api/classes/{view['code']}")
    assert shown.json()["charts"]
    assert not any(
        secret in shown.text for secret in ("Surname", "00017", "a secret", view["students"][0]["key"])
    )


def test_a_game_from_another_package_needs_no_code_of_its_own(teach, tmp_path):
    with Launched(tmp_path / "data", environment=install_commons(tmp_path / "site")):
        teach("new roster.csv")
        teach("play commons --everyone --size 3 --set rounds=1 --set round_time=10")
        teach("sheet")
    workbook = openpyxl.load_workbook(tmp_path / "class.xlsx")
    assert workbook.sheetnames == ["decisions", "students", "talk"]
    heading, *rows = workbook["students"].values
    assert [row[heading.index("student_id")] for row in rows] == [f"{n:05}" for n in range(1, 31)]
    assert len({row[heading.index("group_1")] for row in rows}) == 10


def test_a_pause_stops_the_clock_and_the_moves_and_two_treatments_differ(hosted, teach):
    teach("new roster.csv")
    assert "Too few students are here" in teach("play pots", status=1)
    teach("play pots --everyone --size 15 --set sealed=false --compare winning_fee=9 --no-wait")
    hosted.skip(30)
    view = desk(hosted, "1")
    by_address = {each["player"]: each for each in view["students"]}
    tables = [
        pots.Pots(account_of(hosted, by_address[group["players"][0]]), int(group["room"].split("/")[1]))
        for group in view["groups"]
    ]
    assert tables[0].room().settings.winning_fee != tables[1].room().settings.winning_fee == 9
    assert tables[0].room().end == tables[1].room().end
    with pytest.raises(Refusal, match="guest"):
        pots.Pots(tables[0].account, tables[1].id).allocate(1, 100)

    teach("pause")
    stopped_at = hosted.arcade.now()
    pupil = hosted.player("anyone").connection
    with pytest.raises(Refusal, match="The teacher has paused"):
        pots.Pots(Account(pupil, tables[0].account.key), tables[0].id).allocate(1, 100)
    assert "is paused" in teach("show")
    assert hosted.arcade.now() == stopped_at
    teach("resume")
    tables[0].allocate(1, tables[0].room().min_bid)


def test_an_odd_student_sits_out_once_unless_bots_are_asked_for(hosted_with_bots, teach, tmp_path):
    (tmp_path / "three.txt").write_text("Ada\nBen\nCal\n")
    teach("new three.txt")
    seated = []
    for _ in range(2):
        teach("play tictactoe --everyone --no-wait")
        (group,) = desk(hosted_with_bots, "1")["groups"]
        seated += group["players"]
        teach("end")
        until_the_round_is_over(hosted_with_bots)
    assert len(set(seated)) == 3
    teach("play tictactoe --everyone --bots --no-wait")
    eventually(
        lambda: [len(row["players"]) for row in hosted_with_bots.get("tictactoe")["rooms"][:2]] == [2, 2]
    )
