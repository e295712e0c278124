"""Prints a JSON schema of the settings, view and advice of each game that has a page of its own."""

import json
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from parlour.games import game_called

PAGES = Path(__file__).parents[1] / "src/games"


class AsServed(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        """The arcade gives every setting, also one that has its default."""
        return True

    def field_title_should_be_set(self, schema: Any) -> bool:
        """Each title would become a type of its own."""
        return False

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        """In the spelling of draft 7, which json-schema-to-typescript reads."""
        found = super().tuple_schema(schema)
        if "prefixItems" in found:
            found["items"] = found.pop("prefixItems")
        return found


def schema_of(name: str) -> JsonSchemaValue:
    game = game_called(name)
    view, advice = (
        get_type_hints(each)["return"]
        for each in (game.rules.view, game.page.live_advice or game.page.advice)
    )
    parts: TypeAdapter[Any] = TypeAdapter(game.rules.settings | view | advice)
    return parts.json_schema(schema_generator=AsServed)


if __name__ == "__main__":
    print(json.dumps({page.name: schema_of(page.name) for page in PAGES.iterdir()}))
