import inspect
import re

import pytest

from parlour.core.fields import load
from parlour.games import catalogue
from parlour.kit import BadInput, read_time


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90", 90),
        ("90s", 90),
        (" 30M ", 1800),
        ("1d", 86400),
        ("1h30m", 5400),
        ("1.5 hours", 5400),
        ("2 weeks 1 day", 15 * 86400),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, seconds):
    assert read_time(typed) == seconds


@pytest.mark.parametrize("typed", ["", "m", "1mo", "1,5h", "0.5s", "1:30", "1h30", "-1d", "9" * 5000 + "d"])
def test_anything_else_is_refused(typed):
    with pytest.raises(BadInput, match="such as 90s, 30m or 1d"):
        read_time(typed)


def test_every_setting_in_seconds_takes_a_time():
    for game in catalogue().values():
        for name in re.findall(r"(\w+): Seconds", inspect.getsource(game.rules.settings)):
            if name == "starts":  # A moment, and not a length of time.
                assert load(game.rules.settings, {name: "+2m"}, now=1000).starts == 1120
                continue
            assert getattr(load(game.rules.settings, {name: "2m"}), name) == 120
            with pytest.raises(BadInput, match=f"^{name}: 'soon' is not a time"):
                load(game.rules.settings, {name: "soon"})
