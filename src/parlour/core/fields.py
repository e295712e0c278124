"""Settings and actions are dataclasses. Files, options, forms and the API all come from their fields."""

import json
from collections.abc import Callable, Sequence
from dataclasses import MISSING, Field, field, fields, is_dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from parlour.core.errors import BadInput
from parlour.core.moves import Action
from parlour.core.typed import FromNow, read_number, read_numbers, read_players, read_time
from parlour.core.types import ADDRESS, Address, Json, Seconds, checksum

T = TypeVar("T")
Resolver = Callable[[str], Address]


def option(
    default: Any = MISSING,
    *,
    help: str,
    read: Callable[[str], Any] | None = None,
    read_file: Callable[[str], Any] | None = None,
    since_edition: int = 1,
    argument: str = "options",
    off: Any = MISSING,
) -> Any:
    """A field that people set.

    `read` turns typed text into the field's JSON value, whether a command, a form, a file or an agent gave it.
    With `read_file`, a command also takes the name of a file, and that turns the file's text into the value.

    A setting that came with a later edition goes to the contract's `create` in the struct that is called `argument`.
    `off` is its value that leaves the earlier rules as they were, if that is not its default.
    """
    readers = {"read": read, "read_file": read_file}
    edition = {
        "since_edition": since_edition,
        "argument": argument,
        "off": default if off is MISSING else off,
    }
    return field(default=default, metadata={"help": help} | readers | edition)


def later_settings_off(kind: Any, after: int = 1) -> Json:
    """Each setting that came after an edition, with the value that turns it off."""
    return {key(each.name): each.metadata["off"] for each in fields(kind) if since_edition(each) > after}


def since_edition(setting: Field[Any]) -> int:
    return int(setting.metadata.get("since_edition", 1))


def is_time(setting: Field[Any]) -> bool:
    return setting.metadata.get("read") is read_time


def key(name: str) -> str:
    """A field's name in JSON. `from` is a keyword, so its field is `from_`."""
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


def load(kind: type[T], data: Json, resolve: Resolver = parse_address, now: Seconds | None = None) -> T:
    """Makes settings or an action from JSON, in which any value may also be given as people type it.

    `resolve` turns what stands for a player into an address. A time such as `+8h` is counted from `now`.
    """
    from pydantic import ValidationError

    names = {key(name): name for name in hints(kind)}
    if unknown := data.keys() - names.keys():
        raise BadInput(f"Unknown key {min(unknown)!r}. The keys are: {', '.join(names) or 'none'}.")
    given, nested = {names[name]: value for name, value in data.items()}, {}
    for each in fields(kind):  # type: ignore[arg-type]
        name, hint = each.name, hints(kind)[each.name]
        if hint is bytes and name in given:
            nested[name], given[name] = _read_bytes(key(name), given[name]), ""
        elif isinstance(given.get(name), str):
            given[name] = read_typed(each, hint, given[name], now)
        elif hint == tuple[int, ...] and isinstance(
            given.get(name), list
        ):  # JavaScript gives a large one as text.
            given[name] = [read_number(item) if isinstance(item, str) else item for item in given[name]]
        if _actions_in(hint) and isinstance(given.get(name), list):
            nested[name] = tuple(
                load_action(_actions_in(hint), item, resolve, f"`{name}`") for item in given[name]
            )
            given[name] = []
    try:
        loaded: T = _adapter(kind).validate_json(json.dumps(given, default=_as_plain), strict=True)  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        where = key(str(first["loc"][0])) if first["loc"] else "the input"
        raise BadInput(f"{where}: {_in_plain_words(first)}.") from None
    return replace(map_players(loaded, resolve), **nested)  # type: ignore[type-var]


def read_typed(setting: Field[Any], hint: Any, typed: str, now: Seconds | None = None) -> Any:
    """The JSON value of a field that was given as text."""
    read = setting.metadata.get("read") or _usual_reader(hint)
    try:
        value = read(typed)
        return value.after(now) if isinstance(value, FromNow) else value
    except BadInput as error:
        raise BadInput(f"{key(setting.name)}: {error}") from None


def _as_plain(value: Any) -> Any:
    """One of numpy's numbers or arrays as Python's own."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"A {type(value).__name__} cannot be a value there.")
    return value.tolist()


def _read_bytes(name: str, given: Any) -> Any:
    try:
        return bytes.fromhex(given.removeprefix("0x"))
    except (AttributeError, ValueError):
        raise BadInput(f"{name}: give bytes as pairs of hex digits, such as 0x01ff.") from None


def _usual_reader(hint: Any) -> Callable[[str], Any]:
    if shape(hint) == "number":
        return read_number
    if shape(hint) == "list":
        return read_players if mentions(hint, Address) else read_numbers
    return str


def _in_plain_words(error: Any) -> str:
    if error["type"] == "int_type":
        return f"give a whole number, not {json.dumps(error['input'])[:40]}"
    if error["type"] == "missing" and len(error["loc"]) > 1 and isinstance(error["loc"][1], int):
        return f"the list is too short. It lacks number {error['loc'][1] + 1}"
    if error["type"] == "too_long":
        return f"give at most {error['ctx']['max_length']} numbers"
    return str(error["msg"])


def load_action(
    kinds: Sequence[type[Action]], data: Any, resolve: Resolver, whose: str, now: Seconds | None = None
) -> Action:
    """Reads `{"do": "allocate", "pot": 1, "amount": 100}`. `whose` names what has those kinds, for a message."""
    verb = data.get("do") if isinstance(data, dict) else None
    for kind in kinds:
        if kind.verb() == verb:
            return load(kind, {name: value for name, value in data.items() if name != "do"}, resolve, now)
    raise BadInput(f"{whose} has no action {verb!r}. It has: {', '.join(kind.verb() for kind in kinds)}.")


@cache
def _actions_in(hint: Any) -> list[type[Action]]:
    """The kinds of action that a field may hold."""
    if isinstance(hint, type) and issubclass(hint, Action):
        return [hint]
    return [kind for part in get_args(hint) for kind in _actions_in(part)]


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
    """Bytes or a dataclass as JSON, for the `default` of `json.dumps`."""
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
