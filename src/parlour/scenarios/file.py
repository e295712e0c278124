"""Reading a scenario file."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from parlour.chain.keys import Key
from parlour.core.errors import BadInput
from parlour.core.fields import load
from parlour.core.game.finding import game_called, installed
from parlour.core.game.game import Game
from parlour.core.game.plan import defaults_of
from parlour.core.moves import Action
from parlour.core.names import folded
from parlour.core.typed import read_time
from parlour.core.types import NEWEST, YEAR, Address, Json, Seconds, keccak

START: Seconds = 1_700_000_000
HOST = "host"
BYSTANDER = "a bystander"
LARGEST = 50 * 2**20
MOST_VALUES = 10_000
"""In one step, or in the settings. No legal action comes near it."""
HIGHEST_ID = 2**53
LONGEST_GAME = 1000 * YEAR


class Act(NamedTuple):
    player: Address
    action: Action
    refused: bool
    draw: int | None


class Wait(NamedTuple):
    seconds: Seconds


class Expect(NamedTuple):
    values: Json


@dataclass
class People:
    """A scenario's players. Each name has the same key in every run, so that gas repeats."""

    keys: dict[Address, Key] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)

    def address(self, name: str) -> Address:
        first = self._spellings.setdefault(folded(" ".join(name.split())), name)
        if first != name:
            raise BadInput(f"{name[:40]!r} is also written {first[:40]!r}. Write each player's name one way.")
        key = Key(keccak(b"Parlour scenario " + name.encode(errors="replace")))
        self.keys[key.address] = key
        self.names[key.address] = name
        return key.address


@dataclass(frozen=True)
class Scenario:
    game: Game[Any]
    settings: Any
    steps: list[Act | Wait | Expect]
    people: People
    id: int = 1
    """A tank game's random cells depend on its number, so an exported one keeps it."""
    edition: int = NEWEST


def read(path: Path) -> Scenario:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
        if len(content) > LARGEST:
            raise BadInput(f"a scenario is at most {LARGEST // 2**20} MB.")
        return parse(json.loads(content, object_pairs_hook=_with_no_key_twice))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not JSON: {error}.") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _with_no_key_twice(pairs: list[tuple[str, Any]]) -> Json:
    """An object from its pairs. JSON's own reader would drop all but the last value of a key."""
    found = dict(pairs)
    if len(found) < len(pairs):
        ((repeated, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise BadInput(f"the key {repeated[:40]!r} is given twice in one object.")
    return found


def parse(data: Any) -> Scenario:
    if not isinstance(data, dict) or not isinstance(data.get("steps"), list):
        raise BadInput('a scenario is an object with "game" and a list of "steps".')
    if unknown := data.keys() - {"version", "title", "game", "id", "settings", "steps"}:
        raise BadInput(
            f"unknown key {min(unknown)!r}. The keys are version, title, game, id, settings and steps."
        )
    if data.get("game") not in installed():
        raise BadInput(f'"game" must be one of: {", ".join(installed())}.')
    game = game_called(data["game"])
    if not isinstance(data.get("settings", {}), dict):
        raise BadInput('"settings" must be an object.')
    _require_few_values(data.get("settings"), '"settings"')
    if type(id := data.get("id", 1)) is not int or not 1 <= id <= HIGHEST_ID:
        raise BadInput(f'"id" must be from 1 to {HIGHEST_ID:,}.')
    earliest, latest = earliest_version(game), game.contract.edition
    if type(edition := data.get("version", earliest)) is not int or not earliest <= edition <= latest:
        raise BadInput(f'"version" must be from {earliest} to {latest}. A later one needs a later Parlour.')
    people = People()
    people.address(HOST)
    people.address(BYSTANDER)
    defaults = game.bots.default_settings(lambda number: Address(f"house bot {number + 1}"))
    defaults |= defaults_of(game, edition)
    settings: Any = load(game.rules.settings, defaults | data.get("settings", {}), people.address, START)
    steps = []
    for number, step in enumerate(data["steps"], 1):
        try:
            steps.append(_step(game, step, people))
        except BadInput as error:
            raise BadInput(f"step {number}: {error}") from None
    if sum(step.seconds for step in steps if isinstance(step, Wait)) > LONGEST_GAME:
        raise BadInput("the waits add up to more than 1,000 years.")
    return Scenario(game, settings, steps, people, id, edition)


def earliest_version(game: Game[Any]) -> int:
    """The edition of the rules that a file with no version is played under. Our second has all that the first had."""
    return 2 if game.contract.package.startswith("parlour.") else game.contract.edition


def _step(game: Game[Any], step: Any, people: People) -> Act | Wait | Expect:
    _require_few_values(step, "a step")
    match step:
        case {"wait": seconds, **rest} if not rest:
            if isinstance(seconds, str):
                seconds = read_time(seconds)
            if type(seconds) is not int or seconds < 0:
                raise BadInput('"wait" takes a whole number of seconds, 0 or more, or a time such as "30m".')
            return Wait(seconds)
        case {"expect": dict(values), **rest} if not rest:
            for key in ("owed", "net"):
                if isinstance(values.get(key), dict):
                    for name in values[key]:
                        people.address(name)
            return Expect(values)
        case {"do": _}:
            action = dict(step)
            by, refused, draw = (
                action.pop("by", BYSTANDER),
                action.pop("refused", False),
                action.pop("draw", None),
            )
            if not isinstance(by, str) or not isinstance(refused, bool):
                raise BadInput('"by" takes a name, and "refused" takes true or false.')
            if draw is not None and (type(draw) is not int or not 0 <= draw < 2**256):
                raise BadInput('"draw" takes a whole number that fits in 256 bits.')
            return Act(people.address(by), game.parse_action(action, people.address), refused, draw)
    raise BadInput('a step is an action with "do", or has "wait" or "expect" alone.')


def _require_few_values(data: Any, what: str) -> None:
    count, unseen = 0, [data]
    while unseen:
        value = unseen.pop()
        if isinstance(value, dict):
            value = list(value.values())
        if isinstance(value, list):
            count += len(value)
            if count > MOST_VALUES:
                raise BadInput(f"{what} holds at most {MOST_VALUES:,} values, counting those in its lists.")
            unseen += value
