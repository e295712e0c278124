"""A package's public names that are slow to import."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def on_first_use(package: str, **modules: str) -> Callable[[str], Any]:
    """A `__getattr__` for `package` that finds each name in the submodule given for it."""

    def find(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return find
