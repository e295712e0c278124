"""Prints JSON schemas for the page: of the arcade's replies, and of each game that has a page of its own."""

import json
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from typing_extensions import is_typeddict

from parlour.admission.problems import Problem
from parlour.arcade.replies import classes, desk, events, general, players, rooms
from parlour.games import game_called

PAGES = Path(__file__).parents[1] / "src/games"


class AsServed(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        """Counts a setting that has a default as required, since the arcade gives them all."""
        return field["type"] == "dataclass-field" or super().field_is_required(field, total)

    def field_title_should_be_set(self, schema: Any) -> bool:
        """Leaves titles out, since each would become a type of its own."""
        return False

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        """A tuple in the spelling of draft 7, which json-schema-to-typescript reads."""
        found = super().tuple_schema(schema)
        if "prefixItems" in found:
            found["items"] = found.pop("prefixItems")
        return found


def schema_of(*models: Any) -> JsonSchemaValue:
    adapter: TypeAdapter[Any] = TypeAdapter(reduce(or_, models))
    return adapter.json_schema(schema_generator=AsServed)


def schemas() -> dict[str, JsonSchemaValue]:
    """By the folder under `src` that each is for."""
    modules = (classes, desk, events, general, players, rooms)
    found = {
        "shell": schema_of(
            Problem, *(each for module in modules for each in vars(module).values() if is_typeddict(each))
        )
    }
    for game in (game_called(page.name) for page in PAGES.iterdir()):
        functions = (game.rules.view, game.page.advice, game.page.live_advice)
        returned = [get_type_hints(each)["return"] for each in functions if each]
        found[f"games/{game.name}"] = schema_of(game.rules.settings, *returned)
    return found


if __name__ == "__main__":
    print(json.dumps(schemas()))
