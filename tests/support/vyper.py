from functools import cache
from pathlib import Path

from hatch_build import compile_contract
from parlour.chain.abi import Artifact

ROOT = Path(__file__).parents[2]


@cache
def compiled(path):
    return Artifact(compile_contract(ROOT / path, ROOT / "src"))
