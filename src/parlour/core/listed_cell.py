"""A cell as a view gives it: a list, as in JSON, of exactly two numbers."""

from typing import Annotated, Any


class _OfTwo:
    """Tells pydantic the length, without the time that importing pydantic takes."""

    @staticmethod
    def __get_pydantic_json_schema__(schema: Any, handler: Any) -> Any:
        return handler(schema) | {"minItems": 2, "maxItems": 2}


ListedCell = Annotated[list[int], _OfTwo]
