"""Games in other packages, laid out in a folder as an installer leaves them."""

import shutil

from parlour.kit.build import compile_contracts
from tests.support.vyper import ROOT

AUCTION = ROOT / "examples/auction"


def announce(folder, name, target):
    about = folder / f"{name}-1.0.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(f"[parlour.games]\n{name} = {target}\n")
    return {"PYTHONPATH": str(folder)}


def build_commons(folder):
    source = ROOT / "examples/commons/src/commons"
    compile_contracts(
        shutil.copytree(source, folder / "commons", ignore=shutil.ignore_patterns("__pycache__", "_built"))
    )


def install_commons(folder):
    build_commons(folder)
    return announce(folder, "commons", "commons.game:GAME")


def install_auction(folder, name="auction", changes=()):
    """Returns the environment in which it is installed. Each change is a text and what replaces it."""
    package = shutil.copytree(
        AUCTION / "src/auction", folder / name, ignore=shutil.ignore_patterns("__pycache__", "_built")
    )
    for path in (package / "game.py", package / "Auction.vy"):
        text = path.read_text().replace('"auction"', f'"{name}"')
        for old, new in changes:
            text = text.replace(old, new)
        path.write_text(text)
    compile_contracts(package)
    return announce(folder, name, f"{name}.game:GAME")
