"""The build hook that compiles a game's contracts. A project turns it on with `[tool.hatch.build.hooks.parlour]`."""

import json
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.plugin import hookimpl

__all__ = ["compile_contracts"]

_PARLOURS_SOURCES = Path(__file__).parents[2]


def compile_contracts(package: Path) -> list[Path]:
    """Writes the artifact of each contract to `_built` beside it, and returns their paths.

    A capitalised `.vy` file is a contract to deploy. The others are modules that contracts import.
    """
    written = []
    for source in sorted(package.rglob("[A-Z]*.vy")):
        target = source.parent / "_built" / f"{source.stem}.json"
        target.parent.mkdir(exist_ok=True)
        target.write_text(json.dumps(compile_contract(source, package.parent)))
        written.append(target)
    return written


def compile_contract(source: Path, sources: Path) -> dict[str, Any]:
    from vyper.cli.vyper_compile import compile_files

    formats = ["abi", "bytecode", "bytecode_runtime"]
    paths = [str(_PARLOURS_SOURCES), str(sources)]  # Vyper prefers the later.
    (artifact,) = compile_files([str(source)], formats, paths=paths).values()
    return dict(artifact)


class _CompileContracts(BuildHookInterface):  # type: ignore[type-arg]
    PLUGIN_NAME = "parlour"

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name != "wheel":
            return
        for package in self.build_config.packages:
            for artifact in compile_contracts(Path(self.root, package)):
                build_data["artifacts"].append(artifact.relative_to(self.root).as_posix())


@hookimpl
def hatch_register_build_hook() -> type[_CompileContracts]:
    return _CompileContracts
