"""Running Python under bubblewrap, where it reads one folder and Python's own, writes nothing and has no network."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "HOME": "/tmp", "PATH": "/usr/bin:/bin"}
_SCRATCH_BYTES = 64 * 2**20


@cache
def why_it_cannot_be_had() -> str | None:
    if sys.platform != "linux":
        return "Code can be confined only on Linux."
    if not shutil.which("bwrap"):
        return "Confining code needs bubblewrap, which is not installed. Most systems have it as the package `bubblewrap`."
    tried = subprocess.run([*command(None, []), "-c", "pass"], capture_output=True, text=True, check=False)
    return (
        f"bubblewrap does not work here. It said: {tried.stderr.strip()[:200]}" if tried.returncode else None
    )


def command(folder: Path | None, packages: Iterable[str]) -> list[str]:
    """The start of a command that runs Python confined to a folder, where it can import those packages."""
    sources = [Path(next(iter(import_module(name.partition(".")[0]).__path__))) for name in packages]
    python = {
        sys.prefix,
        sys.base_prefix,
        sysconfig.get_path("purelib"),
        Path(os.path.realpath(sys.executable)).parents[1],
    }
    readable = [*_SYSTEM, *sorted(map(str, python)), *map(str, sources), *([str(folder)] if folder else [])]
    environment = _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(str(each.parent) for each in sources)}

    arguments = [
        "bwrap",
        "--unshare-all",
        "--die-with-parent",
        "--new-session",
        "--cap-drop",
        "ALL",
        "--clearenv",
    ]
    arguments += ["--proc", "/proc", "--dev", "/dev", "--size", str(_SCRATCH_BYTES), "--tmpfs", "/tmp"]
    for path in readable:
        arguments += ["--ro-bind-try", path, path]
    for name, value in environment.items():
        arguments += ["--setenv", name, value]
    return [*arguments, "--remount-ro", "/", "--chdir", str(folder or "/"), sys.executable]
