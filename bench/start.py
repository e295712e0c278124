"""How long the commands take to start, and how much script the page loads."""

import gzip
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from bench.hosting import PARLOUR, running
from parlour.arcade.http.page import ROOT


def seconds(*command: str) -> float:
    times = []
    for _ in range(7):
        started = time.monotonic()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times.append(time.monotonic() - started)
    return median(times)


def main() -> None:
    print(f"python, doing nothing {seconds(sys.executable, '-c', ''):6.2f} s")
    print(f"parlour --help        {seconds(*PARLOUR, '--help'):6.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        for start in ("up, the first time", "up, again"):
            with running(Path(folder)) as arcade:
                print(f"{start:<22}{arcade.seconds_to_start:6.2f} s")
                if "again" in start:
                    print(
                        f"parlour pots show 1   {seconds(*PARLOUR, 'pots', 'show', '1', '--url', arcade.url):6.2f} s"
                    )
    sizes = {path.name: len(gzip.compress(path.read_bytes())) / 1000 for path in ROOT.glob("assets/*.js")}
    first = sum(size for name, size in sizes.items() if name in (ROOT / "index.html").read_text())
    of_a_first_load = [
        ROOT / "index.html",
        *ROOT.glob("assets/index*.css"),
        *ROOT.glob("assets/*-latin-wght*.woff2"),
    ]
    rest = sum(len(gzip.compress(path.read_bytes())) / 1000 for path in of_a_first_load)
    print(f"first load, with fonts {first + rest:5.0f} kB")
    print(f"script, first load    {first:6.0f} kB\nscript, all of it     {sum(sizes.values()):6.0f} kB")


if __name__ == "__main__":
    main()
