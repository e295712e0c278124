"""The difference between two states of a room, as a JSON Patch (RFC 6902).

The jsonpatch library also looks for values that have moved, which is too slow to do at every move.
"""

from collections.abc import Iterator
from typing import Any

from parlour.core.types import Json


def changes(old: Any, new: Any, path: str = "") -> Iterator[Json]:
    if old == new and type(old) is type(new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from ({"op": "remove", "path": _within(path, key)} for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                yield {"op": "add", "path": _within(path, key), "value": value}
            elif old[key] != value or type(old[key]) is not type(value):
                yield from changes(old[key], value, _within(path, key))
    elif isinstance(old, list) and isinstance(new, list):
        yield from _changes_of_a_list(old, new, path)
    else:
        yield {"op": "replace", "path": path, "value": new}


def _changes_of_a_list(old: list[Any], new: list[Any], path: str) -> Iterator[Json]:
    if len(old) == len(new):
        for place, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from changes(before, after, f"{path}/{place}")
        return
    start = _length_in_common(old, new)
    end = _length_in_common(old[start:][::-1], new[start:][::-1])
    yield from ({"op": "remove", "path": f"{path}/{start}"} for _ in range(start, len(old) - end))
    yield from ({"op": "add", "path": f"{path}/{n}", "value": new[n]} for n in range(start, len(new) - end))


def _within(path: str, key: object) -> str:
    return f"{path}/{str(key).replace('~', '~0').replace('/', '~1')}"


def _length_in_common(one: list[Any], other: list[Any]) -> int:
    differences = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
