"""What earlier releases stored, from the files that tests/releases keeps of each."""

import tarfile

from parlour.sdk.home import home
from tests.support.vyper import ROOT

RELEASES = ROOT / "tests/releases"


def unpack(name, folder):
    with tarfile.open(RELEASES / name) as archive:
        archive.extractall(folder, filter="data")


def unpack_home(version):
    """Makes `PARLOUR_HOME` that release's: the keys of ann, bob and cy, and a game of each kind in progress."""
    unpack(f"{version}/home.tar.xz", home())
    return home() / "arcade"
