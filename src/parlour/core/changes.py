"""The difference between two states of a room. web/src/shell/stream/changes.ts applies it."""

from collections.abc import Iterator
from typing import Any

from parlour.core.types import Json

Path = tuple[str | int, ...]


def changes(old: Any, new: Any, path: Path = ()) -> Iterator[Json]:
    """Each has a `path`, and then a `value` to set there, or a `splice` of the list there. With neither, it deletes."""
    if old == new and type(old) is type(new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from ({"path": (*path, key)} for key in old if key not in new)
        for key, value in new.items():
            if key in old:
                yield from changes(old[key], value, (*path, key))
            else:
                yield {"path": (*path, key), "value": value}
    elif isinstance(old, list) and isinstance(new, list):
        yield from _changes_of_a_list(old, new, path)
    else:
        yield {"path": path, "value": new}


def _changes_of_a_list(old: list[Any], new: list[Any], path: Path) -> Iterator[Json]:
    if len(old) == len(new):
        for place, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from changes(before, after, (*path, place))
        return
    start = _length_in_common(old, new)
    end = _length_in_common(old[start:][::-1], new[start:][::-1])
    yield {"path": path, "splice": [start, len(old) - start - end, *new[start : len(new) - end]]}


def _length_in_common(one: list[Any], other: list[Any]) -> int:
    differences = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
