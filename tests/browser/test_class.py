"""A teacher takes thirty students from a roster to the sheet, with no terminal."""

import httpx
import openpyxl
from playwright.sync_api import expect

from parlour.chain.keys import Key
from parlour.games import pots
from parlour.sdk.account import Account
from tests.support.arcades import Hosted, eventually, free_port
from tests.support.classes import ROSTER
from tests.support.pages import button, confirm, jar, press, toasts
from tests.support.screens import survey


def test_two_rounds_with_a_latecomer_a_leaver_and_a_restart(tmp_path, visit):
    port = free_port()
    (tmp_path / "roster.csv").write_text(ROSTER)

    def bid_and_end(hosted):
        hosted.skip(30)
        school = hosted.arcade.school
        kept = school.register.numbered(1)
        for group in kept.rounds[-1].groups:
            for pot, number in enumerate(group.students[:2], 1):
                if number > 2:
                    table = pots.Pots(school.register.account_of(kept, number), group.room)
                    table.allocate(pot, table.room().min_bid)
        confirm(teacher, "End the round")

        def is_over():
            hosted.skip(60)
            return not school.lessons.is_playing(kept)

        eventually(is_over, 90)

    with Hosted(tmp_path / "data", bots=False, port=port) as hosted:
        teacher = visit(f"{hosted.url}/host#{hosted.arcade.desk_secret}")
        teacher.get_by_text("New class").click()
        teacher.get_by_label("What it is called").fill("Game theory")
        teacher.get_by_label("A roster file").set_input_files(tmp_path / "roster.csv")
        expect(teacher.get_by_label("Its students")).to_have_value(ROSTER)
        press(teacher, "Make the class")
        link = teacher.get_by_role("link", name="Open the projector").get_attribute("href")
        path = link[link.index("/projector/") :]
        projector, join = visit(hosted.url + path), hosted.url + path.replace("projector", "class")

        first = visit(join, phone=True)
        first.get_by_label("Your name").fill("surname 29")
        survey(first, "class-join")
        confirm(first, "Surname 29, Given (…029)")
        expect(first.get_by_label("Your class")).to_contain_text("Keep this page open")
        code = path.split("/")[2].split("?")[0]
        for number in range(1, 29):  # The others' pages make these same requests.
            key = httpx.post(f"{hosted.url}/api/classes/{code}/students", json={"number": number}).json()[
                "key"
            ]
            register = hosted.arcade.school.register
            player = Account(hosted.arcade.connection, Key(bytes.fromhex(key))).player
            register.note_that_they_are_here(*register.student_who_is(player))
        expect(projector.get_by_text("29 of 30 are in")).to_be_visible()
        survey(projector, "class-projector")
        survey(teacher, "class-teacher")
        press(teacher, "Start round 1 with 29 students")
        expect(jar(first, 1)).to_be_visible()
        first_room = first.url

        late = visit(join, phone=True)
        confirm(late, "Surname 29, Given")
        expect(toasts(late)).to_contain_text("will be dealt into the next")
        press(teacher, "Pause")
        expect(projector.get_by_text("Round 1 is paused")).to_be_visible()
        survey(first, "class-paused")
        survey(teacher, "class-playing")

    with Hosted(tmp_path / "data", bots=False, port=port) as hosted:
        press(teacher, "Go on")
        expect(button(teacher, "Pause")).to_be_visible()
        bid_and_end(hosted)
        expect(projector.get_by_text("Chips gained")).to_be_visible()
        survey(projector, "class-results")
        assert "Surname" not in projector.content()
        press(teacher.locator(".students li").first, "Absent")
        press(teacher, "Start round 2 with 29 students")
        expect(first).not_to_have_url(first_room)
        bid_and_end(hosted)
        with teacher.expect_download() as download:
            press(teacher, "Download the workbook")
        download.value.save_as(tmp_path / "class.xlsx")

    heading, *rows = openpyxl.load_workbook(tmp_path / "class.xlsx")["students"].values
    played = {row[heading.index("student_id")]: row[heading.index("rounds_played")] for row in rows}
    assert played == {f"{n:05}": 1 if n in (1, 30) else 2 for n in range(1, 31)}
