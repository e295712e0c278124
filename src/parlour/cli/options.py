"""The options that commands share, and options made from a dataclass's fields."""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, Field, fields
from pathlib import Path
from typing import Annotated, Any

import typer

from parlour.core.fields import choices, hints, is_time, key, mentions, numbers, shape
from parlour.core.types import Address, Json
from parlour.games import installed

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where the arcade is kept.")]
Id = Annotated[int, typer.Argument(min=1, metavar="ID", help="Its number.")]
GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(installed())}.")]


def with_options_of(kind: Any, command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command that takes `**options` one option for each field of `kind`."""
    own = [each for each in inspect.signature(command).parameters.values() if each.kind != each.VAR_KEYWORD]
    own = [each.replace(kind=each.KEYWORD_ONLY) for each in own]
    parameters = [_parameter(each, hints(kind)[each.name]) for each in fields(kind)] + own
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def given(kind: Any, options: Json) -> Json:
    """The JSON for the options that were typed."""
    return {
        key(each.name): _read(each, hints(kind)[each.name], options[each.name])
        for each in fields(kind)
        if options[each.name] is not None
    }


def _parameter(field: Field[Any], hint: Any) -> inspect.Parameter:
    name = key(field.name)
    flag = "--" + name.replace("_", "-")
    plain = {"number": int, "switch": bool}.get(shape(hint), str)
    metavar = "|".join(choices(hint)) or None
    if is_time(field):
        plain, metavar = str, "TIME"
    help = field.metadata.get("help", "")
    if field.default not in (MISSING, None):
        help += f" Default: {field.default}."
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


def _read(field: Field[Any], hint: Any, typed: Any) -> Any:
    if is_time(field):
        return typed  # `load` reads it, and names the option if it cannot.
    if field.metadata.get("read"):
        return field.metadata["read"](typed)
    if shape(hint) != "list":
        return typed
    if mentions(hint, Address):
        return [name.strip() for name in typed.split(",") if name.strip()]
    return numbers(typed)
