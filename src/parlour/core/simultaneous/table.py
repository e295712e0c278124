"""A simultaneous game's state, and what each action does to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from parlour.core import choices, seals
from parlour.core.errors import BadAmount, CannotStop, require_setting
from parlour.core.fields import hints, option
from parlour.core.guests import check_guests, require_a_guest
from parlour.core.moves import Action, Headline, Move, Note, Opening, values
from parlour.core.room import Ledger, Room
from parlour.core.seal_state import Seals
from parlour.core.simultaneous import actions as do
from parlour.core.typed import read_time
from parlour.core.types import DAY, YEAR, Address, Chips, Seconds
from parlour.core.wording import count, listing

MOST_SEATS = 32


@dataclass(frozen=True)
class RoundSettings:
    """The settings that every simultaneous game has. A game's own extend these."""

    seats: int = option(4, help=f"Players, from 2 to {MOST_SEATS}.")
    rounds: int = option(5, help="How many rounds are played.")
    round_time: Seconds = option(30, read=read_time, help="Seconds to choose in each round.")
    lobby: Seconds = option(DAY, read=read_time, help="Seconds to fill the seats.")
    guests: tuple[Address, ...] = option((), help="Those who alone may take a seat, with commas.")
    may_stop: bool = option(False, help="The creator may end it early, as a teacher would.")


class Terms(NamedTuple):
    """What a simultaneous game's settings mean in chips."""

    funds: Chips
    """What the creator puts into the bank, which pays the players' gains."""
    deposit: Chips
    """What each choice puts up. No player can lose more in a round."""
    most: int
    """The highest choice. Of a switch that is 1, and of several words one less than their number."""


Gains = Callable[[Any, Mapping[Address, Any]], Mapping[Address, Chips]]


class Round(NamedTuple):
    """A round that has been played."""

    choices: dict[Address, Action | None]
    gains: dict[Address, Chips]


@dataclass(kw_only=True)
class SeatedRoom(Room):
    """One room of a simultaneous game."""

    terms: Terms
    phase: Literal["lobby", "playing", "over"] = "lobby"
    """`lobby`, `playing` or `over`."""
    lobby_closes: Seconds
    last_round: int
    bank: Chips
    players: list[Address] = field(default_factory=list)
    """Who is seated."""
    history: list[Round] = field(default_factory=list)
    """The rounds so far, each with every player's `choices` and `gains`."""

    @property
    def sealing(self) -> Seals:
        assert self.seals
        return self.seals

    def totals(self) -> dict[Address, Chips]:
        """What each player has gained so far."""
        return {player: sum(each.gains[player] for each in self.history) for player in self.players}


def open_room(id: int, opening: Opening, kind: type[Action], terms: Terms) -> SeatedRoom:
    settings = opening.settings
    require_setting("seats", settings.seats, 2, MOST_SEATS)
    require_setting("rounds", settings.rounds, 1, 1000)
    require_setting("round_time", settings.round_time, 5, YEAR)
    require_setting("lobby", settings.lobby, 5, YEAR)
    require_setting("deposit", terms.deposit, 0, 2**40)
    check_guests(settings.guests)
    return SeatedRoom(
        id=id,
        creator=opening.creator,
        settings=settings,
        ledger=Ledger(terms.funds),
        seals=Seals(kind),
        terms=terms,
        lobby_closes=opening.time + settings.lobby,
        last_round=settings.rounds,
        bank=terms.funds,
    )


def play(room: SeatedRoom, move: Move, gains: Gains) -> list[Note]:
    player, action, now, _ = move
    match action:
        case do.Join():
            return _join(room, player, now)
        case do.Leave():
            _require_the_lobby(room, now)
            _require_a_seat(room, player)
            room.players[room.players.index(player)] = room.players[-1]
            room.players.pop()
            return [Note("seat", f"{player} left")]
        case do.Begin():
            return _begin(room, player, now)
        case do.Stop():
            return _stop(room, player)
        case seals.Open() | seals.Opened():
            return _open(room, move)
        case seals.Unlock():
            return [seals.unlock(room, move)]
        case do.Settle():
            return _settle(room, now, gains)
        case do.Claim():
            seals.collect(room, player)
            return [Note("claim", f"{player} claimed {count(room.ledger.pay_owed(player), 'chip')}")]
    _require_a_seat(room, player)
    seals.require_room_for(room, player, now)
    if not isinstance(action, seals.Seal) and choices.as_a_number(action) > room.terms.most:
        raise BadAmount(f"Choose from 0 to {room.terms.most:,}.")
    return [seals.add(room, player, action, now)]


def choice_of(room: SeatedRoom, player: Address) -> Action | None:
    """A player's opened choice in this round, if they made one that is within the rules."""
    for action in room.sealing.opened.get(player, ()):
        if choices.as_a_number(action) <= room.terms.most:
            return action
    return None


def _join(room: SeatedRoom, player: Address, now: Seconds) -> list[Note]:
    _require_the_lobby(room, now)
    if player in room.players:
        raise do.HasASeat
    require_a_guest(room.settings.guests, player)
    room.players.append(player)
    notes = [Note("seat", f"{player} took a seat")]
    if len(room.players) == room.settings.seats:
        notes.append(_begin_a_round(room, now))
    return notes


def _begin(room: SeatedRoom, player: Address, now: Seconds) -> list[Note]:
    has_enough, is_early = len(room.players) >= 2, now < room.lobby_closes
    if room.phase != "lobby" or (is_early and not (has_enough and player == room.creator)):
        raise do.CannotBegin
    if has_enough:
        return [_begin_a_round(room, now)]
    _end(room)
    return [Note("cancel", "The seats were not filled in time", {"players": list(room.players)})]


def _stop(room: SeatedRoom, player: Address) -> list[Note]:
    may_stop = room.phase == "lobby" or (room.phase == "playing" and room.settings.may_stop)
    if player != room.creator or not may_stop:
        raise CannotStop
    if room.phase == "lobby":
        _end(room)
        return [Note("cancel", f"{player} called the game off", {"players": list(room.players)})]
    room.last_round = room.sealing.round
    return [Note("stop", f"{player} made this round the last")]


def _open(room: SeatedRoom, move: Move) -> list[Note]:
    notes = []
    for player in seals.open(room, move):
        seals.keep(room, player, room.terms.deposit)
        choice = choice_of(room, player)
        notes.append(Note("choice", f"{player} chose {in_words(choice)}"))
    return notes


def in_words(choice: Action | None) -> str:
    if choice is None:
        return "nothing"
    (value,) = values(choice).values()
    if isinstance(value, bool):
        return f"{'to' if value else 'not to'} {choice.verb()}"
    return f"to {choice.verb()} {value}"


def _settle(room: SeatedRoom, now: Seconds, gains: Gains) -> list[Note]:
    made = {player: choice_of(room, player) for player in room.players}
    forfeits, openers = seals.finish(room, now), room.sealing.opened
    gained = dict.fromkeys(room.players, 0) | dict(gains(room.settings, made))
    room.bank += sum(forfeits.values())
    for player in room.players:
        if player in openers:
            gained[player] += sum(forfeits.values()) // len(openers)
        room.bank -= gained[player]
        deposit = room.terms.deposit if player in openers else 0
        room.ledger.owe(player, deposit + gained[player], "your deposit and your gains")
        gained[player] -= forfeits.get(player, 0)
    room.history.append(Round(made, gained))
    results = listing(f"{player} {chips:+,}" for player, chips in gained.items())
    notes = [*seals.notes_of_forfeits(forfeits), Note("round", f"Round {len(room.history)} paid {results}")]
    if len(room.history) < room.last_round:
        return [*notes, _begin_a_round(room, now)]
    _end(room)
    totals = room.totals()
    best = [player for player, chips in totals.items() if chips == max(totals.values())]
    return [*notes, Headline("win", f"The game is over. {listing(best)} gained the most")]


def _begin_a_round(room: SeatedRoom, now: Seconds) -> Note:
    room.phase, time = "playing", room.settings.round_time
    limits = dict.fromkeys(hints(room.sealing.kind), (0, room.terms.most))
    seals.begin(room, now + time, deposit=room.terms.deposit, most=1, window=time, limits=limits)
    return Note("start" if room.sealing.round == 1 else "begin", f"Round {room.sealing.round} began")


def _end(room: SeatedRoom) -> None:
    room.ledger.owe(room.creator, room.bank, "what is left in the bank")
    room.phase, room.bank = "over", 0


def _require_the_lobby(room: SeatedRoom, now: Seconds) -> None:
    if room.phase != "lobby" or now >= room.lobby_closes:
        raise do.SeatsClosed


def _require_a_seat(room: SeatedRoom, player: Address) -> None:
    if player not in room.players:
        raise do.HasNoSeat
