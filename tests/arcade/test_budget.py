from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.arcade.sponsor.budget import GWEI, Budget
from parlour.core.errors import Unsponsored
from parlour.core.types import DAY

DAILY = 6400 * GWEI


def paid(budget, payer, gwei):
    try:
        budget.reserve(payer, gwei * GWEI)
    except Unsponsored:
        return 0
    return gwei


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(1, 900), st.booleans()), max_size=150))
def test_strangers_cannot_pass_the_budget_or_take_an_earlier_player_s_part(tmp_path_factory, asks):
    with closing(Budget(tmp_path_factory.mktemp("books") / "spending.sqlite", DAILY, lambda: DAY)) as budget:
        budget.note_seated(["ann"])
        spent = 0
        for stranger, gwei, sits_down in asks:
            if sits_down:
                budget.note_seated([f"stranger {stranger}"])
            spent += paid(budget, f"stranger {stranger}", gwei)
        assert paid(budget, "ann", 96) == 96
        assert budget.spending().total == (spent + 96) * GWEI <= DAILY


def test_what_was_spent_outlasts_a_restart_and_is_free_again_after_a_day(tmp_path):
    now = [DAY]
    with closing(Budget(tmp_path / "spending.sqlite", DAILY, lambda: now[0])) as budget:
        budget.settle({budget.reserve("ann", 1600 * GWEI): 1500 * GWEI})
    with closing(Budget(tmp_path / "spending.sqlite", DAILY, lambda: now[0])) as budget:
        with pytest.raises(Unsponsored, match="your share"):
            budget.reserve("ann", 101 * GWEI)
        assert paid(budget, "bob", 101) == 101
        now[0] += DAY
        assert paid(budget, "ann", 1600) == 1600
