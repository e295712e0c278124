"""PettingZoo environments: each module has `env()`, and those of games without turns have `parallel_env()`."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ImportError("These environments need Parlour's `envs` extra: run `uv sync --extra envs`.")
