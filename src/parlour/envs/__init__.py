"""PettingZoo environments: `pots_v0`, `tanks_v0` and `tictactoe_v0`, each with `env()`."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ImportError("These environments need Parlour's `envs` extra: run `uv sync --extra envs`.")
