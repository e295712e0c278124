import threading
import time
from contextlib import ExitStack, contextmanager

from parlour.core.errors import Unavailable
from parlour.games.pots import Pots, Settings
from tests.support.arcades import eventually


class Funders:
    """Players who keep adding a chip, and count what was acknowledged."""

    def __init__(self, arcade, players=3):
        self.tables = [Pots.create(arcade.player(f"p{n}"), Settings(funds=0)) for n in range(players)]
        self.acknowledged = [0] * players
        self._stop = threading.Event()
        self._acting = [threading.Lock() for _ in range(players)]
        self._threads = [threading.Thread(target=self._fund, args=(n,)) for n in range(players)]
        for thread in self._threads:
            thread.start()

    def _fund(self, n):
        while not self._stop.is_set():
            try:
                with self._acting[n]:
                    self.tables[n].fund(1)
                    self.acknowledged[n] += 1
                time.sleep(0.001)  # Lets a pause take the lock.
            except Unavailable:
                time.sleep(0.1)

    @contextmanager
    def paused(self):
        with ExitStack() as stack:
            for lock in self._acting:
                stack.enter_context(lock)
            yield

    def progress(self):
        before = list(self.acknowledged)
        eventually(
            lambda: all(now > then + 2 for now, then in zip(self.acknowledged, before, strict=True)), 60
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def check(self, arcade):
        for table, acknowledged in zip(self.tables, self.acknowledged, strict=True):
            assert (
                arcade.get(table.topic, block=2**40)["pool"] == acknowledged == 10_000 - table.account.chips()
            )
        connection, first_table = self.tables[0].account.connection, arcade.get("pots/1")
        contract = arcade.get(self.tables[0].topic)["contracts"]["Pots"]
        held = sum(self.acknowledged)
        if first_table["contracts"]["Pots"] == contract:
            held += first_table["settings"]["funds"]
        assert connection.chips(contract) == held
