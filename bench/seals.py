"""Whether other rooms wait while the keeper opens thirty time-locked seals: `python -m bench.seals`."""

import tempfile
import time
from pathlib import Path
from statistics import median

import parlour
from bench.hosting import running, show
from parlour.chain.keys import Key
from parlour.games import pots
from parlour.sdk.account import Account

SEALS = 30
SECONDS_TO_SEAL = 40


def newcomer(url: str) -> Account:
    account = parlour.connect(url, key=Key.generate().secret.hex())
    account.top_up()
    return account


def seconds_for_a_move(table: pots.Pots) -> float:
    started = time.monotonic()
    table.fund(1)
    return time.monotonic() - started


def measure(url: str) -> None:
    """The players seal and leave, so that the keeper must open every lock."""
    other = pots.Pots.create(newcomer(url))
    sealed = pots.Pots.create(newcomer(url), pots.Settings(sealed=True, duration=SECONDS_TO_SEAL))
    for number in range(SEALS):
        pots.Pots(newcomer(url), sealed.id).allocate(number % 5 + 1, 100)
    before = median(seconds_for_a_move(other) for _ in range(20))
    time.sleep(sealed.view()["ends_in"])
    closed, meanwhile = time.monotonic(), []
    while sealed.room().round == 1:
        meanwhile.append(seconds_for_a_move(other))
        time.sleep(0.1)
    show(f"opening {SEALS} seals", time.monotonic() - closed, "s")
    show("a move in another room meanwhile", 1000 * median(meanwhile), f"ms; {1000 * before:.0f} ms before")
    show("the slowest", 1000 * max(meanwhile), "ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, running(Path(folder)) as arcade:
        measure(arcade.url)


if __name__ == "__main__":
    main()
