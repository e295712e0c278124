"""Sending what waits in the outbox. Each service has its own threads and retries, so none holds up another."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from parlour.arcade.agenda import Agenda
from parlour.arcade.notices.carriers import Busy, Carrier, GivenUp, NotSent, Rejected
from parlour.arcade.notices.outbox import Destination, Letter, Outbox

log = logging.getLogger("parlour")

FIRST_RETRY, LONGEST_RETRY = 2.0, 300.0
LONGEST_WAIT_ASKED_FOR = 3600.0
THREADS_FOR_A_SERVICE = 8
SECONDS_TO_FINISH = 3.0


@dataclass
class _Pace:
    """When a destination may next be sent to, by the monotonic clock."""

    not_before: float = 0.0
    """What the service allows."""
    rests_until: float = 0.0
    """What its reader can bear. An urgent letter does not wait for this."""
    retry_in: float = FIRST_RETRY


class Courier:
    def __init__(
        self, outbox: Outbox, carriers: Sequence[Carrier], as_it_stands: Callable[[Letter], Letter | None]
    ) -> None:
        """`as_it_stands` brings a letter up to date just before it is sent, or gives `None` if it is no longer true."""
        self._outbox = outbox
        self._carriers = carriers
        self._as_it_stands = as_it_stands
        self.alarm = threading.Event()
        self.troubles: dict[str, str] = {}
        """By service, why its last message was not sent."""
        self._due: Agenda[Destination] = Agenda(self.alarm)
        self._paces: dict[Destination, _Pace] = {}
        self._threads: dict[str, ThreadPoolExecutor] = {}
        self._on_the_way: dict[Destination, Future[None]] = {}
        for destination in outbox.destinations():
            self.expect(destination)

    def destinations_of(self, letter: Letter) -> list[Destination]:
        return [destination for carrier in self._carriers for destination in carrier.destinations_of(letter)]

    def expect(self, destination: Destination, *, is_urgent: bool = False) -> None:
        """Says that the outbox has a new letter for the destination."""
        carrier, pace = self._carrier_for(destination), self._paces.get(destination, _Pace())
        gathered = time.monotonic() + (carrier.gathers_for if carrier else 0)
        self._due.add(destination, max(gathered, 0 if is_urgent else pace.rests_until))

    def work(self) -> float:
        now = time.monotonic()
        self._on_the_way = {key: sending for key, sending in self._on_the_way.items() if not sending.done()}
        for destination in self._due.take_due(now):
            pace = self._paces.setdefault(destination, _Pace())
            if destination in self._on_the_way or now < pace.not_before:
                self._due.add(destination, max(now + 1, pace.not_before))
                continue
            if destination.service not in self._threads:
                self._threads[destination.service] = ThreadPoolExecutor(THREADS_FOR_A_SERVICE, "courier")
            threads = self._threads[destination.service]
            self._on_the_way[destination] = threads.submit(self._deliver, destination, pace)
        return self._due.next_time() - time.monotonic()

    def close(self) -> None:
        """Lets the messages that are on their way arrive, so that the next start does not repeat them."""
        for threads in self._threads.values():
            threads.shutdown(wait=False, cancel_futures=True)
        wait([each for each in self._on_the_way.values() if not each.cancelled()], SECONDS_TO_FINISH)

    def _deliver(self, destination: Destination, pace: _Pace) -> None:
        try:
            self._send_the_next_message(destination, pace)
            pace.retry_in = FIRST_RETRY
            if self._outbox.next_letters(destination):
                self._due.add(destination, pace.rests_until)
        except Exception as error:
            failure = (
                error if isinstance(error, NotSent) else Busy(f"Sending failed ({type(error).__name__}).")
            )
            self._note_the_trouble(destination.service, str(failure))
            again = time.monotonic() + max(pace.retry_in, min(failure.wait, LONGEST_WAIT_ASKED_FOR))
            pace.retry_in = min(2 * pace.retry_in, LONGEST_RETRY)
            if isinstance(failure, Busy):
                pace.not_before = again
            self._due.add(destination, again)

    def _send_the_next_message(self, destination: Destination, pace: _Pace) -> None:
        carrier, waiting = self._carrier_for(destination), self._outbox.next_letters(destination)
        if carrier is None:  # The host no longer uses that service.
            self._outbox.remove(waiting)
            return
        true = {number: now for number, letter in waiting.items() if (now := self._as_it_stands(letter))}
        self._outbox.remove(waiting.keys() - true.keys())
        if not true:
            return
        message = carrier.compose(destination, true)
        if not message.text:
            self._outbox.remove(message.numbers)
            return
        try:
            asked_to_wait = carrier.send(destination, message)
        except Rejected:
            self._outbox.note_a_refusal(message.numbers)
            pace.rests_until = time.monotonic() + carrier.pause
            raise
        except GivenUp:
            self._outbox.remove(message.numbers)
            raise
        self._outbox.remove(message.numbers)
        self.troubles.pop(destination.service, None)
        pace.not_before = time.monotonic() + min(asked_to_wait, LONGEST_WAIT_ASKED_FOR)
        pace.rests_until = time.monotonic() + carrier.pause

    def _carrier_for(self, destination: Destination) -> Carrier | None:
        return next((carrier for carrier in self._carriers if carrier.serves(destination)), None)

    def _note_the_trouble(self, service: str, why: str) -> None:
        if self.troubles.get(service) != why:
            log.warning("A message to %s was not sent. %s", service, why)
        self.troubles[service] = why
