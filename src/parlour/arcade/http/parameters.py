"""The parameters that several routes share."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Path, Query

LARGEST = 2**63 - 1
Id = Annotated[int, Path(ge=0, le=LARGEST)]
Number = Annotated[int, Query(ge=0, le=LARGEST)]
AfterBlock = Annotated[int, Query(description="Answer only once this block is indexed.")]
Before = Annotated[int, Query(ge=0, le=LARGEST, description="Give only those with a lower number.")]

Indexed = Callable[[int], Awaitable[None]]
"""Waits until the index has what a reader who knows of that block should see."""
