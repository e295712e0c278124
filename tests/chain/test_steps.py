"""The table of cases that web/src/shell/sending/steps.test.ts runs too."""

import json
from itertools import product
from pathlib import Path
from typing import get_args

import pytest

from parlour.chain.sending.steps import Answer, Sighting, next_step

CASES = json.loads((Path(__file__).parent / "move_cases.json").read_text())


def situations(case):
    return product([case["seen"]], case["answers"], case["held"], case["late"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_each_case(case):
    for seen, answer, held, late in situations(case):
        assert next_step(seen, answer, may_be_held=held, is_late=late) == case["step"]


def test_the_table_has_every_situation_once():
    every = product(get_args(Sighting), get_args(Answer), (False, True), (False, True))
    assert sorted(each for case in CASES for each in situations(case)) == sorted(every)
