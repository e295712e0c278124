"""A class of made-up students."""

import csv
import io

ROSTER = "Student,SIS User ID\n" + "".join(f'"Surname {min(n, 29)}, Given",{n:05}\n' for n in range(1, 31))
"""Thirty students. The last two have the same name."""


def rows_in(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))
