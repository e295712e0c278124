"""Settings and actions are dataclasses. Files, options, forms and the API all come from their fields."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import MISSING, Field, field, fields, is_dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from parlour.core.errors import BadInput
from parlour.core.moves import Action
from parlour.core.times import read_time
from parlour.core.types import ADDRESS, Address, Json, Seconds, checksum

T = TypeVar("T")
Resolver = Callable[[str], Address]


def option(
    default: Any = MISSING,
    *,
    help: str,
    read: Callable[[str], Any] | None = None,
    since_edition: int = 1,
    argument: str = "options",
) -> Any:
    """A field that people set. `read` turns a command-line word into its JSON value.

    A setting that came with a later edition must have a default that leaves the earlier rules as they were.
    It goes to the contract's `create` in the struct that is called `argument`.
    """
    return field(
        default=default,
        metadata={"help": help, "read": read, "since_edition": since_edition, "argument": argument},
    )


def since_edition(setting: Field[Any]) -> int:
    return int(setting.metadata.get("since_edition", 1))


def is_time(setting: Field[Any]) -> bool:
    return setting.metadata.get("read") is read_time


def key(name: str) -> str:
    """`from` is a keyword, so its field is `from_`."""
    return name.rstrip("_")


def _field_types(kind: Any) -> Json:
    types = get_type_hints(kind)
    return {each.name: types[each.name] for each in fields(kind)}


hints: Callable[[Any], Json] = cache(_field_types)
"""The type of each field."""


def choices(hint: Any) -> tuple[str, ...]:
    if get_origin(hint) is Literal:
        return get_args(hint)
    return tuple(choice for part in get_args(hint) for choice in choices(part))


def mentions(hint: Any, kind: Any) -> bool:
    return hint is kind or any(mentions(part, kind) for part in get_args(hint))


def parse_address(text: str) -> Address:
    if not ADDRESS.fullmatch(text):
        raise BadInput(f"{text!r} is not an address: that is 0x and 40 hex digits.")
    return checksum(text)


def numbers(text: str) -> list[int]:
    parts = re.split(r"[\s,;]+", re.sub(r"[][()]", " ", text).strip(" ,"))
    if not all(re.fullmatch(r"-?\d{1,30}", part) for part in parts):
        raise BadInput(f"{text!r} is not a list of whole numbers, such as 1,2.")
    return [int(part) for part in parts]


def load(kind: type[T], data: Json, resolve: Resolver = parse_address) -> T:
    """Reads JSON strictly. `resolve` turns what stands for a player into an address."""
    from pydantic import ValidationError

    names = {key(name): name for name in hints(kind)}
    if unknown := data.keys() - names.keys():
        raise BadInput(f"Unknown key {min(unknown)!r}. The keys are: {', '.join(names) or 'none'}.")
    given, nested = {names[name]: value for name, value in data.items()}, {}
    for each in fields(kind):  # type: ignore[arg-type]
        value, kinds = given.get(each.name), _actions_in(hints(kind)[each.name])
        if is_time(each) and isinstance(value, str):
            given[each.name] = _read_time_of(each.name, value)
        elif kinds and isinstance(value, list):
            nested[each.name] = tuple(load_action(kinds, item, resolve, f"`{each.name}`") for item in value)
            given[each.name] = []
    try:
        loaded: T = _adapter(kind).validate_json(json.dumps(given), strict=True)  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        where = key(str(first["loc"][0])) if first["loc"] else "the input"
        raise BadInput(f"{where}: {_in_plain_words(first)}.") from None
    return replace(map_players(loaded, resolve), **nested)  # type: ignore[type-var]


def _in_plain_words(error: Any) -> str:
    if error["type"] == "int_type":
        return f"give a whole number, not {json.dumps(error['input'])[:40]}"
    if error["type"] == "missing" and len(error["loc"]) > 1 and isinstance(error["loc"][1], int):
        return f"the list is too short. It lacks number {error['loc'][1] + 1}"
    if error["type"] == "too_long":
        return f"give at most {error['ctx']['max_length']} numbers"
    return str(error["msg"])


def load_action(kinds: Sequence[type[Action]], data: Any, resolve: Resolver, whose: str) -> Action:
    """Reads `{"do": "allocate", "pot": 1, "amount": 100}`. `whose` names what has those kinds, for a message."""
    verb = data.get("do") if isinstance(data, dict) else None
    for kind in kinds:
        if kind.verb() == verb:
            return load(kind, {name: value for name, value in data.items() if name != "do"}, resolve)
    raise BadInput(f"{whose} has no action {verb!r}. It has: {', '.join(kind.verb() for kind in kinds)}.")


@cache
def _actions_in(hint: Any) -> list[type[Action]]:
    """A field may hold other actions."""
    if isinstance(hint, type) and issubclass(hint, Action):
        return [hint]
    return [kind for part in get_args(hint) for kind in _actions_in(part)]


def _read_time_of(name: str, typed: str) -> Seconds:
    try:
        return read_time(typed)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def dump(value: Any) -> Any:
    """The JSON that `load` reads back."""
    if is_dataclass(value):
        return {key(each.name): dump(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, dict):
        return {name if isinstance(name, str) else str(name): dump(item) for name, item in value.items()}
    if isinstance(value, tuple | list):
        return [dump_action(item) if isinstance(item, Action) else dump(item) for item in value]
    return value


def as_json(value: Any) -> Any:
    """The `default` of `json.dumps`."""
    if isinstance(value, bytes):
        return "0x" + value.hex()
    if is_dataclass(value):
        return dump(value)
    raise TypeError(f"A {type(value).__name__} is not JSON")


def dump_action(action: Action) -> Json:
    dumped: Json = dump(action)
    return {"do": action.verb()} | dumped


def map_players(instance: T, change: Callable[[str], str]) -> T:
    changed = {
        name: tuple(map(change, value)) if isinstance(value, tuple | list) else change(value)
        for name, value in _player_fields(instance).items()
    }
    return replace(instance, **changed)  # type: ignore[type-var]


def with_addresses(action: Action, resolve: Resolver) -> Action:
    """The action with an address for each player that it names, also in the actions that it holds."""
    nested = {
        name: tuple(with_addresses(each, resolve) for each in getattr(action, name))
        for name, hint in hints(type(action)).items()
        if _actions_in(hint)
    }
    return replace(map_players(action, resolve), **nested)  # type: ignore[type-var]


def players_in(instance: Any) -> list[Address]:
    """Every address that the fields name."""
    players: list[Address] = []
    for value in _player_fields(instance).values():
        players += value if isinstance(value, tuple) else [value]
    return players


def _player_fields(instance: Any) -> Json:
    """The value of each field that is set, and holds one address or several."""
    values = {
        name: getattr(instance, name)
        for name, hint in hints(type(instance)).items()
        if mentions(hint, Address)
    }
    return {name: value for name, value in values.items() if value is not None}


def shape(hint: Any) -> Literal["list", "switch", "number", "player", "text"]:
    """What a person types for a field of this type."""
    if any(get_origin(part) is tuple for part in (hint, *get_args(hint))):
        return "list"
    if mentions(hint, bool):
        return "switch"
    if mentions(hint, int):
        return "number"
    if mentions(hint, Address):
        return "player"
    return "text"


def describe(kind: Any) -> list[Json]:
    """What a form needs to show each field."""
    return [
        {
            "name": key(each.name),
            "help": each.metadata.get("help", ""),
            "shape": shape(hints(kind)[each.name]),
            "choices": choices(hints(kind)[each.name]),
            "is_time": is_time(each),
            "holds_players": mentions(hints(kind)[each.name], Address),
            "required": each.default is MISSING,
            "since_edition": since_edition(each),
        }
        for each in fields(kind)
    ]


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
