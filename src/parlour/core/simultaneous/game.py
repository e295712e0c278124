"""Putting a simultaneous game together from its settings, its one choice and what each player gains."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from parlour.core import choices, seals
from parlour.core.fields import hints
from parlour.core.game.contract import Contract
from parlour.core.game.game import Game
from parlour.core.game.parts import Bots, Episode, House, Notice, Page, Summary
from parlour.core.game.rules import Awaiting, Due, Outcome, Rules, places_by_score
from parlour.core.guests import is_welcome
from parlour.core.moves import Action, Event, Move, Opening, from_args, values
from parlour.core.simultaneous import actions as do
from parlour.core.simultaneous import table
from parlour.core.simultaneous.table import MOST_SEATS, Gains, SeatedRoom, Terms
from parlour.core.strategy import Strategy
from parlour.core.types import NOBODY, Address, Json, Seconds
from parlour.core.wording import count, listing

CHOICES_LISTED = 21


def simultaneous_game(
    *,
    name: str,
    title: str,
    pitch: str,
    package: str,
    contract: str,
    settings: type,
    choice: type[Action],
    terms: Callable[[Any], Terms],
    gains: Gains,
    strategies: Mapping[str, Strategy[SeatedRoom]] | None = None,
) -> Game[SeatedRoom]:
    """A game of seats and rounds, in each of which every player seals one `choice`.

    `settings` extend `RoundSettings`. `choice` has one field: a number from 0, a switch or one of several words.
    `terms` checks the settings, and says what they mean in chips. `gains` is given the settings and each player's
    choice, or `None`, and says what each player gains or loses in that round.
    """
    if len(hints(choice)) != 1:
        raise TypeError(f"{choice.__name__} must have one field")

    def read(event: Event) -> Opening | Move:
        if event.name == "Created":
            raw = event.args["settings"]
            return Opening(event.args["player"], from_args(settings, raw | raw["table"]), event.time)
        return Move(event.args.get("player", NOBODY), getattr(do, event.name)(), event.time)

    return Game(
        name=name,
        title=title,
        pitch=pitch,
        rules=Rules(
            settings=settings,
            actions=(choice, *do.ACTIONS),
            open=lambda id, opening: table.open_room(id, opening, choice, terms(opening.settings)),
            play=lambda room, move: table.play(room, move, gains),
            view=view,
            legal=legal,
            seen_by=seals.seen_by,
            draw_moment=seals.draw_moment,
        ),
        contract=Contract(
            package=package,
            names=(contract,),
            encode_settings=lambda given: values(given) | {"table": values(given)},
            read=read,
        ),
        due=due,
        awaiting=awaiting,
        outcomes=outcomes,
        bots=Bots(strategies=strategies or {}, assign=_assigning(next(iter(strategies or {}), "random"))),
        simulation=Episode(
            seats=range(2, MOST_SEATS + 1),
            settings=lambda seats, seatless: {"seats": seats},
            has_begun=lambda room: room.phase != "lobby",
            tick=lambda room: room.settings.round_time // 2 + 1,
            is_over=lambda room, now, rounds: room.phase == "over",
            length=lambda room, now: len(room.history),
            unit="rounds",
            replayable=lambda opening, moves: (opening, seals.in_the_clear(choice, moves), []),
        ),
        page=Page(
            summary=summary,
            notices={"start": Notice("A game begins"), "win": Notice("A game ends")},
            opening_pays="are the bank, which pays what the players gain. What is left comes back",
            play_now={},
        ),
    )


def view(room: SeatedRoom, now: Seconds) -> Json:
    shown: Json = {"phase": room.phase, "players": list(room.players), "round": room.sealing.round}
    shown |= {"rounds": room.last_round, "bank": room.bank}
    if room.history:
        last = room.history[-1]
        shown["last_choices"] = {player: table.in_words(choice) for player, choice in last.choices.items()}
        shown |= {"last_gains": dict(last.gains), "gains_so_far": room.totals()}
    return shown


def legal(room: SeatedRoom, player: Address, now: Seconds) -> list[Action]:
    """What a player may do. Of many choices it holds some, evenly spread. Leaving and stopping are left out."""
    actions: list[Action] = [do.Claim()] if player in room.ledger.owed else []
    is_seated, sealing = player in room.players, room.sealing
    if room.phase == "lobby":
        if not is_seated and now < room.lobby_closes and is_welcome(room.settings.guests, player):
            actions.append(do.Join())
    elif is_seated and not sealing.is_finished and now < sealing.close and player not in sealing.unopened:
        spread = {room.terms.most * step // (CHOICES_LISTED - 1) for step in range(CHOICES_LISTED)}
        actions += [choices.from_a_number(sealing.kind, number) for number in sorted(spread)]
    return actions


def due(room: SeatedRoom, now: Seconds) -> Iterator[Due]:
    if room.phase == "lobby" and now >= room.lobby_closes:
        yield Due(do.Begin())
    elif room.phase == "playing" and now >= seals.deadline(room):
        yield Due(do.Settle())
    elif room.phase == "playing":
        yield from seals.due(room, now)


def awaiting(room: SeatedRoom, now: Seconds) -> Awaiting:
    if room.phase == "over":
        return Awaiting()
    if room.phase == "lobby":
        return Awaiting(until=room.lobby_closes)
    if now >= room.sealing.close:
        return Awaiting(until=seals.deadline(room))
    undecided = [player for player in room.players if player not in room.sealing.unopened]
    return Awaiting(undecided, room.sealing.close, is_final=True)


def outcomes(room: SeatedRoom, now: Seconds) -> list[Outcome]:
    return [Outcome(places_by_score(room.totals()))] if room.phase == "over" and room.history else []


def summary(room: SeatedRoom, now: Seconds) -> Summary:
    status = {
        "lobby": f"{len(room.players)} of {room.settings.seats} seats",
        "playing": f"Round {room.sealing.round} of {room.last_round}",
        "over": "Over" if room.history else "Cancelled",
    }[room.phase]
    detail = count(room.last_round, "round")
    for outcome in outcomes(room, now):
        detail = f"Won by {listing(player for player, place in outcome.places.items() if place == 1)}"
    return Summary(status, detail, list(room.players), room.phase == "lobby", room.phase == "over")


def _assigning(strategy: str) -> Callable[[SeatedRoom, Seconds, House], dict[int, str]]:
    def assign(room: SeatedRoom, now: Seconds, house: House) -> dict[int, str]:
        """The house bots. They fill the empty seats once they are invited, and stay until they are paid."""
        numbers = range(room.settings.seats if house.invited() else 0)
        if room.phase == "lobby":
            unseated = [number for number in numbers if house.bot(number) not in room.players]
            return dict.fromkeys(unseated[: room.settings.seats - len(room.players)], strategy)
        staying = room.players if room.phase == "playing" else room.ledger.owed
        return {number: strategy for number in numbers if house.bot(number) in staying}

    return assign
