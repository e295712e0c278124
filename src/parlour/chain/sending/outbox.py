"""One key's moves whose end their player has not yet been told. They outlive the process that sent them."""

import fcntl
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from parlour.chain.receipts import Receipt
from parlour.chain.sending.steps import SentMove, Step, follow, look_at
from parlour.core.errors import MoveInDoubt, Unavailable
from parlour.core.types import Json, keccak
from parlour.storage.failures import Damaged, explained
from parlour.storage.json_files import read_json, write_json

log = logging.getLogger("parlour")

FORMAT = 1
MOST_SIGNINGS = 50
LOST_TRACK = (
    "The move's nonce is used, and the node no longer says by which move. It cannot be played from now on. "
    "Look at the game before you make it again."
)


class Wish(NamedTuple):
    """What a player asked for. Asking again for the same makes an equal wish."""

    words: str
    digest: str

    @classmethod
    def of(cls, words: str, *details: object) -> Self:
        return cls(words, keccak(repr(details).encode()).hex())


class NonceTaken(Unavailable):
    def __init__(self) -> None:
        super().__init__("The move was not played, since other moves of the same key took its place.")


class _Entry(NamedTuple):
    wish: Wish
    move: SentMove


class Outbox:
    def __init__(self, path: Path | None = None) -> None:
        """With no `path` it is kept in memory. Processes that share a path take turns."""
        self.readers: dict[str, Callable[[Json], SentMove]] = {}
        """By kind, what makes a stored move whole again."""
        self._path = path
        self._lock = threading.RLock()
        self._is_in_a_turn = False
        self._open: list[_Entry] = []
        self._untold: list[_Entry] = []

    @property
    def open_moves(self) -> list[SentMove]:
        return [entry.move for entry in self._open]

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Keeps the key's other senders waiting. Moves that are played inside count as told only once it ends well."""
        with self._lock, ExitStack() as stack:
            if self._is_in_a_turn:
                yield
                return
            if self._path:
                stack.enter_context(_locked(self._path))
                self._load(self._path)
            self._is_in_a_turn, self._untold = True, []
            try:
                yield
            finally:
                self._is_in_a_turn = False
            if self._untold:
                self._untold = []
                self.save()

    def resume(self, wish: Wish) -> Receipt | None:
        """Follows the wish's earlier move to its end. `None` if there is none, or if it will never be played."""
        with self.turn():
            for entry in self._open:
                if entry.wish == wish:
                    step = self._follow(entry, was_offered=True)
                    return entry.move.receipt if step == "played" else None
        return None

    def send(self, wish: Wish, sign: Callable[[], SentMove], *, signings: int = MOST_SIGNINGS) -> Receipt:
        """Plays a wish's move. It signs only when no earlier move for the wish can be played."""
        with self.turn():
            if receipt := self.resume(wish):
                return receipt
            for _ in range(signings):
                entry = _Entry(wish, sign())
                self._open.append(entry)
                self.save()
                step = self._follow(entry, was_offered=False)
                self._tell_of_earlier_moves()
                if step == "never":
                    raise entry.move.why_never()
                if entry.move.receipt:
                    return entry.move.receipt
        raise NonceTaken

    def save(self) -> None:
        if self._path is None:
            return
        moves = [{"wish": entry.wish} | entry.move.as_json() for entry in self._open + self._untold]
        if moves:
            write_json(self._path, {"format": FORMAT, "moves": moves})
        else:
            self._path.unlink(missing_ok=True)

    def _follow(self, entry: _Entry, *, was_offered: bool) -> Step:
        step = follow(entry.move, was_offered=was_offered)
        if step == "in doubt":
            raise entry.move.why_in_doubt()
        self._open.remove(entry)
        if step == "played":
            self._untold.append(entry)
        else:
            self.save()
        if step == "lost track":
            raise MoveInDoubt(LOST_TRACK)
        return step

    def _tell_of_earlier_moves(self) -> None:
        """Says what became of moves that were in doubt, now that a later one has settled their nonce."""
        for entry in list(self._open):
            seen = look_at(entry.move)
            if seen != "nothing":
                end = {"played": "was played", "untraceable": "may have been played"}.get(
                    seen, "was not played"
                )
                log.warning("Your earlier move, %s, %s.", entry.wish.words, end)
                self._open.remove(entry)
                self.save()

    def _load(self, path: Path) -> None:
        stored = read_json(path, FORMAT) if path.exists() else {"moves": []}
        try:
            self._open = [
                _Entry(Wish(*each["wish"]), self.readers[each["kind"]](each)) for each in stored["moves"]
            ]
        except (KeyError, TypeError, ValueError) as error:
            raise Damaged(path, "it holds no moves") from error


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    with explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = path.with_suffix(".lock").open("w")
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
