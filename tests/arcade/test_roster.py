"""A class list gives the same students however it was saved or typed."""

import pytest

from parlour.arcade.classes.roster import Enrolled, read
from parlour.core.errors import BadInput
from parlour.typed_files import text_of

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (77)
    Points Possible,,,,,10
"Okafor, Zoë",901,00123,zo1,Econ 101,9
"Li, Wei",902,00456,wl2,Econ 101,
"Student, Test",903,,f00,Econ 101,
"""
MOODLE = """First name,Last name,ID number,Email address,Groups
Zoë,Okafor,00123,zo@example.edu,Red
Wei,Li,00456,wl@example.edu,Blue
"""
STUDENTS = [Enrolled("Zoë Okafor", "00123"), Enrolled("Wei Li", "00456")]


def test_canvas_s_own_rows_are_named_and_left_out():
    students, passed_over = read(CANVAS)
    assert students == [Enrolled("Okafor, Zoë", "00123"), Enrolled("Li, Wei", "00456")]
    assert [line.split(":")[0] for line in passed_over] == [
        "Line 2 names no student",
        "Line 5 names no student",
    ]


def test_moodle_s_groups_are_kept():
    assert read(MOODLE) == ([Enrolled("Zoë Okafor", "00123", "Red"), Enrolled("Wei Li", "00456", "Blue")], [])


@pytest.mark.parametrize(
    "text",
    [
        "Name,ID\nZoë Okafor,00123\nWei Li,00456",
        "\ufeffsep=;\r\nNAME;Student ID\r\nZoe\u0308 Okafor;00123\r\n;\r\nWei Li;00456\r\n",
        'id\tname\r="00123"\tZoë\xa0Okafor \r\'00456\tWei  Li\r',
        "Zoë Okafor, 00123\n\n00456\tWei Li\n",
        "1. Zoë Okafor; 00123\n2) Wei Li; 00456",
    ],
)
def test_every_way_of_saving_keeps_the_leading_zeros(text):
    assert read(text) == (STUDENTS, [])


@pytest.mark.parametrize("name", ["Veë Mämü-Moçmörä", "Гебе Зелаги", "Ζωή", "⭐💣", "李伟"])
def test_a_short_list_in_utf_8_is_not_taken_for_a_code_page(name):
    text = f"Student,ID\n{name},00123\nAnn Ray,00789\n"
    assert read(text_of(text.encode(), "")).students[0] == Enrolled(name, "00123")


def test_two_students_may_have_one_name():
    assert read("Wei Li\nWei Li").students == [Enrolled("Wei Li")] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,ID\nWei Li,1.23E+11", "Line 2: a spreadsheet has rounded an id"),
        ("Name,ID\nLi, Wei,7", "Line 2 has more cells than the header"),
        ("Name,ID\nWei Li,7\nZoë Okafor,7", "have the same id, 7"),
        ("Wei Li,7,8", "Add a header"),
        ("Wei Li\n" * 501, "up to 500 students"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)
