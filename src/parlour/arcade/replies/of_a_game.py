"""The replies that hold a game's own view or advice, put together from the game's types."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, get_type_hints

from pydantic import with_config
from typing_extensions import TypedDict, is_typeddict

from parlour.arcade.replies.events import Story
from parlour.arcade.replies.rooms import Accounts, Calls, Effect, Moment, Named, Notes, Present
from parlour.core.game.game import Game
from parlour.core.types import Json


class GameReplies(NamedTuple):
    room: Any
    replay: Any
    event: Any
    advice: Any
    preview: Any
    plan: Any


@cache
def replies_of(game: Game[Any]) -> GameReplies:
    """A game's replies. A view or advice that is not declared as a `TypedDict` is served with no schema of its own."""
    name, own_view = game.name.title(), fields_given_by(game.rules.view)
    moment = (
        own_view
        | get_type_hints(Moment, include_extras=True)
        | {"settings": game.rules.settings if own_view else Json}
    )
    view = {"view": _model(f"{name}View", own_view, Accounts)}
    return GameReplies(
        room=_model(f"{name}Room", moment, Present, Named),
        replay=_model(f"{name}Replay", moment, Notes),
        event=_model(f"{name}Event", moment, Present, Story),
        advice=_model(f"{name}Advice", fields_given_by(game.page.advice), Named),
        preview=_model(f"{name}Preview", view, Effect),
        plan=_model(f"{name}Plan", view, Effect, Calls),
    )


def fields_given_by(function: Callable[..., Any] | None) -> Json:
    """The type of each key of what a function returns. Before Python 3.12, pydantic reads only typing_extensions' kind."""
    returned = getattr(function, "__annotations__", {}).get("return")
    if is_typeddict(returned) and type(returned).__module__ == "typing_extensions":
        return get_type_hints(returned, include_extras=True)
    return {}


def _model(name: str, fields: Json, *parts: Any) -> Any:
    for part in parts:
        fields = fields | get_type_hints(part, include_extras=True)
    return with_config(extra="allow", defer_build=True)(TypedDict(name, fields))  # type: ignore[operator]
