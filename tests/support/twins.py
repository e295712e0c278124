"""For tests that play on `Twins`."""

import os

from hypothesis import settings

from parlour.scenarios.file import People


def depth(examples, steps):
    """PARLOUR_DEPTH=10 runs ten times the examples, with a new seed. `-m quick` runs two."""
    examples = 2 if os.environ.get("PARLOUR_QUICK") else examples * int(os.environ.get("PARLOUR_DEPTH", 1))
    return settings(max_examples=examples, stateful_step_count=steps)


def people_called(*names):
    people = People()
    return people, [people.address(name) for name in names]
