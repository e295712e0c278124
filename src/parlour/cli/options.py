"""The options that commands share, and options made from a dataclass's fields."""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, Field, fields
from typing import Annotated, Any, get_args, get_origin

import typer

from parlour.core.errors import BadInput
from parlour.core.fields import choices, hints, key, mentions, numbers
from parlour.core.game import Game
from parlour.core.types import Address, Json
from parlour.games import catalogue

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Id = Annotated[int, typer.Argument(min=1, metavar="ID", help="Its number.")]
GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(catalogue())}.")]


def game_called(name: str) -> Game[Any]:
    if name not in catalogue():
        raise BadInput(f"There is no game called {name!r}. The games are: {', '.join(catalogue())}.")
    return catalogue()[name]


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
    plain = next((kind for kind in (int, bool) if hint in (kind, kind | None)), str)
    help = field.metadata["help"] + (
        "" if field.default in (MISSING, None) else f" Default: {field.default}."
    )
    flags = [f"{flag}/--no-{flag[2:]}"] if plain is bool else list(dict.fromkeys([flag, f"--{name}"]))
    option = typer.Option(*flags, help=help, metavar="|".join(choices(hint)) or None, show_default=False)
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if field.default is MISSING else None,
        annotation=Annotated[plain | None, option],
    )


def _read(field: Field[Any], hint: Any, typed: Any) -> Any:
    if field.metadata["read"]:
        return field.metadata["read"](typed)
    if not any(get_origin(part) is tuple for part in (hint, *get_args(hint))):
        return typed
    if mentions(hint, Address):
        return [name.strip() for name in typed.split(",") if name.strip()]
    return numbers(typed)
