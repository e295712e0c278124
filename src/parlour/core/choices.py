"""A sealed action as the number that its opening holds. Its fields share 128 bits equally, the first highest."""

from typing import Any

from parlour.core.errors import BadInput
from parlour.core.fields import choices, hints, key
from parlour.core.moves import Action, values

BITS = 128


def as_a_number(action: Action) -> int:
    """Packs an action. A switch is 0 or 1, and one of several words is its place among them."""
    types, number = hints(type(action)), 0
    width = BITS // len(types)
    for name, value in values(action).items():
        words = choices(types[name])
        packed = words.index(value) if value in words else int(value)
        if not 0 <= packed < 2**width:
            raise BadInput(f"{key(name)}: a sealed number is from 0 to 2^{width} - 1.")
        number = number << width | packed
    return number


def from_a_number(kind: type[Action], number: int) -> Action:
    """Unpacks an action. A number that stands for no word or switch is kept as it is, for the rules to pass over."""
    types, given = hints(kind), {}
    width = BITS // len(types)
    for place, (name, hint) in enumerate(reversed(types.items())):
        given[name] = _value(hint, number >> place * width & 2**width - 1)
    return kind(**given)


def _value(hint: Any, packed: int) -> object:
    possible = (False, True) if hint is bool else choices(hint)
    return possible[packed] if packed < len(possible) else packed
