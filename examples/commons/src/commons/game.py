from collections.abc import Mapping
from dataclasses import dataclass

from parlour import kit
from parlour.kit import Address, Chips, option


@dataclass(frozen=True)
class Settings(kit.RoundSettings):
    most: Chips = option(20, help="The most that a player can contribute in a round.")
    growth: int = option(60, help="Percent by which the pot grows. The creator pays for that.")


@dataclass(frozen=True)
class Contribute(kit.Action):
    """Put chips into the pot, unseen. It grows, and all the players share it equally."""

    amount: Chips = option(help="Chips.")


def terms(settings: Settings) -> kit.Terms:
    kit.require_setting("most", settings.most, 1, 1_000_000)
    kit.require_setting("growth", settings.growth, 0, 1000)
    funds = settings.rounds * (settings.seats * settings.most * settings.growth // 100)
    return kit.Terms(funds=funds, deposit=2 * settings.most, most=settings.most)


def gains(settings: Settings, choices: Mapping[Address, Contribute | None]) -> dict[Address, Chips]:
    given = {player: choice.amount if choice else 0 for player, choice in choices.items()}
    pot = sum(given.values())
    grown = pot + pot * settings.growth // 100
    return {player: grown // len(given) - amount for player, amount in given.items()}


GAME = kit.simultaneous_game(
    name="commons",
    title="The Commons",
    pitch="What goes into the pot grows, and everybody shares it. Will the others put theirs in?",
    package="commons",
    contract="Commons",
    settings=Settings,
    choice=Contribute,
    terms=terms,
    gains=gains,
)
