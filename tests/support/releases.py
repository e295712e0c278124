"""Earlier releases, from the files that tests/releases keeps of each."""

import os
import subprocess
import sys
import tarfile

from parlour.embedded import anvil
from parlour.sdk.home import home
from tests.support.vyper import ROOT

RELEASES = ROOT / "tests/releases"


def unpack_home(version):
    """Makes `PARLOUR_HOME` that release's: the keys of ann, bob and cy, and a game of each kind in progress."""
    with tarfile.open(RELEASES / version / "home.tar.xz") as archive:
        archive.extractall(home(), filter="data")
    return home() / "arcade"


class Release:
    """Its package, which runs on today's libraries."""

    def __init__(self, version, folder):
        with tarfile.open(RELEASES / version / "package.tar.xz") as archive:
            archive.extractall(folder, filter="data")
        (folder / "parlour/_built/anvil").symlink_to(anvil.PROGRAM)
        self.folder = folder
        self.environment = {"PYTHONPATH": str(folder)}

    def python(self, *arguments, **environment):
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=os.environ | self.environment | environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout
