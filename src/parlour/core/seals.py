"""Sealed moves, as plain Python. Like `seals.vy`, it knows no game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from typing_extensions import TypedDict

from parlour.core import choices
from parlour.core.errors import NoDrawYet, Refusal
from parlour.core.fields import option
from parlour.core.game.rules import Due
from parlour.core.moves import Action, Event, Move, Note
from parlour.core.room import R, Room
from parlour.core.seal_state import Envelope, Seals
from parlour.core.types import NOBODY, WEEK, Address, Chips, Seconds
from parlour.core.wording import count, span

SHORTEST_WINDOW = 60
EVENTS = ("Sealed", "Opened", "Unlocked")
_CHANGE = "what is left of your deposit"


class SealingClosed(Refusal, code=40):
    """No sealed move is being taken now. Make yours in the next round."""


class TooManySeals(Refusal, code=41):
    """You have made all your sealed moves for this round."""


class StillSealed(Refusal, code=42):
    """Nothing is opened before the round closes."""


class FalseOpening(Refusal, code=43):
    """That is not what the player sealed."""


class NothingToOpen(Refusal, code=44):
    """There is no seal that can be opened."""


class StillOpening(Refusal, code=45):
    """The round's seals are still being opened."""


@dataclass(frozen=True)
class Open(Action):
    """Open the seals of a round that has closed. An arcade does this by itself."""

    players: tuple[Address, ...] | None = option(None, help="Whose seals. By default, everybody's.")


@dataclass(frozen=True)
class Unlock(Action):
    """Start the time after which a seal that will not open forfeits its deposit. An arcade does this by itself."""


@dataclass(frozen=True)
class Seal(Action):
    """All that the chain shows of a sealed move. Nobody types this."""

    seal: bytes = b""
    lock: bytes = b""


@dataclass(frozen=True)
class Opened(Action):
    """What a player's seals held, as the chain shows it. Nobody types this."""

    choices: tuple[int, ...]


class Sealing(TypedDict):
    """A round of sealed moves, as anyone may see it."""

    verb: str
    """The action that is sealed."""
    round: int
    close: Seconds
    deposit: Chips
    most: int
    limits: dict[str, list[int]]
    unopened: dict[Address, int]
    """How many seals each player has that are still shut."""
    opened: list[Address]


def begin(
    room: Room,
    close: Seconds,
    *,
    deposit: Chips,
    most: int,
    window: Seconds,
    limits: dict[str, tuple[int, int]],
) -> None:
    """Starts the next round of sealed moves."""
    last = _of(room)
    room.seals = Seals(
        last.kind,
        last.round + 1,
        close,
        deposit,
        most,
        limits,
        max(window, SHORTEST_WINDOW),
        is_finished=False,
        credit=last.credit,
    )


def require_room_for(room: Room, player: Address, now: Seconds) -> None:
    """Refuses a seal that is too late, or one too many."""
    seals = _of(room)
    if seals.is_finished or now >= seals.close:
        raise SealingClosed
    if len(seals.unopened.get(player, ())) == seals.most:
        raise TooManySeals


def add(room: Room, player: Address, action: Action, now: Seconds) -> Note:
    """Seals an action, or takes a `Seal` from the chain, and takes the deposit."""
    require_room_for(room, player, now)
    seals = _of(room)
    envelope = Envelope(action.seal, action.lock) if isinstance(action, Seal) else Envelope(action=action)
    seals.unopened.setdefault(player, []).append(envelope)
    used = min(seals.credit.get(player, 0), seals.deposit)
    _credit(room, player, -used)
    room.ledger.take(player, seals.deposit - used)
    return Note("seal", f"{player} sealed a move, with a deposit of {count(seals.deposit, 'chip')}")


def open(room: Room, move: Move) -> dict[Address, list[Action]]:
    """Plays an `Open`, or an `Opened` from the chain. Returns the actions of each player, and credits their deposits."""
    seals = _closed(room, move.time)
    if isinstance(move.action, Opened):
        found = {move.player: [choices.from_a_number(seals.kind, each) for each in move.action.choices]}
    else:
        assert isinstance(move.action, Open)
        found = {
            player: seals.made_by(player)
            for player, envelopes in seals.unopened.items()
            if player in (move.action.players or seals.unopened) and all(each.action for each in envelopes)
        }
    if not found:
        raise NothingToOpen
    for player, actions in found.items():
        _credit(room, player, seals.deposit * len(seals.unopened.pop(player)))
        seals.opened[player] = actions
    return found


def keep(room: Room, player: Address, chips: Chips) -> None:
    """Moves chips from the deposits that `open` has just credited into the game."""
    _credit(room, player, -chips)


def unlock(room: Room, move: Move) -> Note:
    """Plays an `Unlock`."""
    seals = _closed(room, move.time)
    if not seals.unopened or seals.unlocked is not None:
        raise NothingToOpen
    if move.draw is None:
        raise NoDrawYet
    seals.unlocked = move.time
    return Note(
        "unlock", f"A seal will not open. Unless it does within {span(seals.window)}, its deposit is lost"
    )


def deadline(room: Room) -> Seconds:
    """When the round can be finished, whatever is still unopened."""
    seals = _of(room)
    if not seals.unopened:
        return seals.close
    return seals.close + WEEK if seals.unlocked is None else seals.unlocked + seals.window


def finish(room: Room, now: Seconds) -> dict[Address, Chips]:
    """Ends the round, and returns each player's forfeit. If the beacon never unlocked it, deposits are refunded."""
    seals = _closed(room, now)
    if now < deadline(room):
        raise StillOpening
    deposits = {player: seals.deposit * len(envelopes) for player, envelopes in seals.unopened.items()}
    seals.unopened, seals.is_finished = {}, True
    if seals.unlocked is not None:
        return deposits
    for player, chips in deposits.items():
        _credit(room, player, chips)
    return {}


def notes_of_forfeits(forfeits: dict[Address, Chips]) -> list[Note]:
    return [
        Note(
            "forfeit",
            f"{player} forfeited {count(chips, 'chip')} for a seal that did not open",
            {"target": player},
        )
        for player, chips in forfeits.items()
    ]


def collect(room: Room, player: Address) -> Chips:
    """Clears the player's credit and returns it. It stays among the ledger's debts, for the claim to pay."""
    return room.seals.credit.pop(player, 0) if room.seals else 0


def due(room: Room, now: Seconds) -> Iterator[Due]:
    """What opens a round that has closed. A player who is there opens their own, which saves the keeper the time-lock."""
    seals = room.seals
    if seals and seals.unopened and now >= seals.close:
        yield Due(Open())
        if seals.unlocked is None:
            yield Due(Unlock())
        for player in seals.unopened:
            yield Due(Open((player,)), player, can_wait=True)


def draw_moment(room: Room, action: Action, now: Seconds) -> Seconds | None:
    """The close, for an `Unlock`."""
    if isinstance(action, Unlock) and room.seals and room.seals.unopened and now >= room.seals.close:
        return room.seals.close
    return None


def seen_by(room: R, player: Address) -> R:
    """The room with every other player's seals shut."""
    if not room.seals or not room.seals.unopened:
        return room
    seen = room.copy()
    for other, envelopes in _of(seen).unopened.items():
        if other != player:
            for envelope in envelopes:
                envelope.action = None
    return seen


def view(seals: Seals) -> Sealing:
    return {
        "verb": seals.kind.verb(),
        "round": seals.round,
        "close": seals.close,
        "deposit": seals.deposit,
        "most": seals.most,
        "limits": {name: list(limits) for name, limits in seals.limits.items()},
        "unopened": {player: len(envelopes) for player, envelopes in seals.unopened.items()},
        "opened": list(seals.opened),
    }


def read(event: Event) -> Move:
    """One of `EVENTS` as a move."""
    args = event.args
    if event.name == "Sealed":
        return Move(args["player"], Seal(args["seal"], b"".join(args["lock"])), event.time)
    if event.name == "Opened":
        return Move(args["player"], Opened(args["choices"]), event.time)
    return Move(NOBODY, Unlock(), event.time, args["draw"])


def in_the_clear(kind: type[Action], moves: Sequence[Move]) -> list[Move]:
    """Moves from the chain, with each seal as the action that it held. Raises a `Refusal` if one was never opened."""
    written = list(moves)
    shut: dict[Address, list[int]] = {}
    for place, move in enumerate(moves):
        if isinstance(move.action, Seal):
            shut.setdefault(move.player, []).append(place)
        elif isinstance(move.action, Opened):
            for choice in reversed(move.action.choices):
                sealed_at = shut[move.player].pop()
                written[sealed_at] = moves[sealed_at]._replace(action=choices.from_a_number(kind, choice))
            written[place] = Move(NOBODY, Open((move.player,)), move.time)
    if any(shut.values()):
        raise Refusal(
            "This game has a seal that is not open, so it cannot be written as a scenario. --csv can be."
        )
    return written


def _of(room: Room) -> Seals:
    if room.seals is None:
        raise SealingClosed("Moves are not sealed here.")
    return room.seals


def _closed(room: Room, now: Seconds) -> Seals:
    if room.seals is None or room.seals.is_finished:
        raise NothingToOpen
    if now < room.seals.close:
        raise StillSealed
    return room.seals


def _credit(room: Room, player: Address, change: Chips) -> None:
    credit, ledger = _of(room).credit, room.ledger
    credit[player] = credit.get(player, 0) + change
    ledger.owe(player, change, _CHANGE)
    if not ledger.owed.get(player):
        ledger.owed.pop(player, None)
        ledger.reasons.pop(player, None)
