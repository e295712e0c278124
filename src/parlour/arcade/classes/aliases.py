"""The names that students play under."""

from collections.abc import Iterator
from itertools import count
from random import Random

from parlour.core.names import LONGEST

_COLOURS = """Amber Azure Bronze Cedar Coral Crimson Dusky Emerald Golden Hazel Indigo Ivory Jade Lilac Maple Misty
    Ochre Olive Pearl Plum Ruby Russet Silver Sunny Teal""".split()
_ANIMALS = """Badger Bison Crane Dolphin Falcon Ferret Finch Fox Gecko Hare Heron Ibis Koala Lemur Lynx Marten Moose
    Newt Otter Owl Panda Puffin Raven Seal Tiger""".split()


def made_up(random: Random) -> Iterator[str]:
    """Names such as Amber Otter, without end."""
    for tries in count():
        number = f" {random.randrange(2, 100)}" if tries > 20 else ""
        yield f"{random.choice(_COLOURS)} {random.choice(_ANIMALS)}{number}"


def from_a_real_name(name: str) -> Iterator[str]:
    """The name with the given name first, and then with a number after it, for when somebody has it already."""
    name = " ".join(reversed(name.split(", ", 1)))[: LONGEST - 3].strip()
    yield name
    yield from (f"{name} {number}" for number in range(2, 100))
