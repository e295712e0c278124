"""The options that commands share, and options made from a dataclass's fields."""

import inspect
import os
from collections.abc import Callable
from dataclasses import MISSING, Field, fields
from pathlib import Path
from typing import Annotated, Any

import typer

from parlour.core.errors import BadInput
from parlour.core.fields import choices, hints, key, read_typed, shape
from parlour.core.typed import read_moment, read_number, read_time
from parlour.core.types import ADDRESS, Json
from parlour.games import installed
from parlour.typed_files import read_with

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where the arcade is kept.")]
Id = Annotated[int, typer.Argument(min=1, metavar="ID", help="Its number.")]
GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(installed())}.")]


def chips_option(help: str) -> Any:
    """An option for an amount of chips, which is read as a setting's is."""
    return typer.Option(parser=_read_chips, metavar="CHIPS", help=help)


def _read_chips(typed: str | int) -> int:
    try:
        chips = read_number(str(typed))
    except BadInput as error:
        raise typer.BadParameter(str(error)) from None
    if not 0 <= chips <= 2**64:
        raise typer.BadParameter("give from 0 to 2^64 chips.")
    return chips


def with_options_of(kind: Any, command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command that takes `**options` one option for each field of `kind`."""
    own = [each for each in inspect.signature(command).parameters.values() if each.kind != each.VAR_KEYWORD]
    own = [each.replace(kind=each.KEYWORD_ONLY) for each in own]
    parameters = [_parameter(each, hints(kind)[each.name]) for each in fields(kind)] + own
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def given(kind: Any, options: Json) -> Json:
    """The options that were typed, for `load`. One that names a file stands for what the file holds."""
    typed = {}
    for each in fields(kind):
        value, read_file = options[each.name], each.metadata.get("read_file")
        if value is None:
            continue
        if read_file and _names_a_file(value):
            value = read_with(read_file, value)
        elif isinstance(value, str):
            _require_readable(each, hints(kind)[each.name], value)
        typed[key(each.name)] = value
    return typed


def _require_readable(field: Field[Any], hint: Any, typed: str) -> None:
    """Tells of a mistyped option before the arcade is asked for anything."""
    try:
        read_typed(field, hint, typed, now=0)
    except BadInput as error:
        raise BadInput(f"--{error}") from None


def _names_a_file(typed: str) -> bool:
    could_be_a_list = "," in typed or ADDRESS.match(typed)
    return os.path.exists(typed) or not could_be_a_list  # noqa: PTH110 (`Path.exists` raises for a long text.)


def _parameter(field: Field[Any], hint: Any) -> inspect.Parameter:
    name = key(field.name)
    flag = "--" + name.replace("_", "-")
    plain = bool if shape(hint) == "switch" else str
    metavar = "|".join(choices(hint)) or None
    if shape(hint) == "number":
        metavar = "TIME" if field.metadata.get("read") in (read_time, read_moment) else "INTEGER"
    help = field.metadata.get("help", "")
    if field.default not in (MISSING, None, (), ""):
        help += f" Default: {_as_typed(field.default)}."
    if plain is bool:
        flags = [f"{flag}/--no-{flag[2:]}"]
    elif "_" in name:
        flags = [flag, f"--{name}"]
    else:
        flags = [flag]
    option = typer.Option(*flags, help=help, metavar=metavar, show_default=False)
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if field.default is MISSING else None,
        annotation=Annotated[plain | None, option],
    )


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
