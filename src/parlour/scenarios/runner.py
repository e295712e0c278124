"""Playing a scenario, and saying where it went otherwise."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any, Literal

from parlour.core.errors import Refusal
from parlour.core.wording import with_names
from parlour.scenarios.file import Act, Expect, Scenario, Wait
from parlour.scenarios.sandbox import Sandbox
from parlour.scenarios.stages import ContractStage, ModelStage, Stage


@dataclass
class Outcome:
    create_gas: int | None = None
    gas: list[int | None] = field(default_factory=list)
    failure: str | None = None


def run(scenario: Scenario, on: Literal["contracts", "model"]) -> Outcome:
    game, settings, people = scenario.game, scenario.settings, scenario.people
    outcome = Outcome()
    with ExitStack() as stack:
        try:
            stage: Stage
            if on == "model":
                stage = ModelStage(game, settings, people, scenario.id, edition=scenario.edition)
            else:
                sandbox = stack.enter_context(Sandbox([game], scenario.id, scenario.edition))
                stage = ContractStage(game, settings, people, sandbox)
        except Refusal as refusal:
            return Outcome(failure=f"the {game.noun} could not be created: {refusal}")
        outcome.create_gas = stage.create_gas
        for number, step in enumerate(scenario.steps, 1):
            gas, failure = _play(stage, step, people.names)
            outcome.gas.append(gas)
            if failure:
                outcome.failure = f"step {number}: {with_names(failure, people.names)}"
                break
    return outcome


def _play(stage: Stage, step: Act | Wait | Expect, names: Mapping[str, str]) -> tuple[int | None, str | None]:
    if isinstance(step, Wait):
        stage.wait(step.seconds)
        return None, None
    if isinstance(step, Expect):
        return None, "; ".join(differences(step.values, _named(stage.report(), names))) or None
    what = f"{step.action.verb()} by {step.player}"
    try:
        gas = stage.act(step)
    except Refusal as refusal:
        return (
            None,
            None if step.refused else f"expected {what} to be accepted, but it was refused: {refusal}",
        )
    return gas, f"expected {what} to be refused, but it was accepted" if step.refused else None


def differences(expected: Any, actual: Any, path: str = "") -> Iterator[str]:
    """A sentence for each way in which two values differ. Keys that are left out of `expected` are not compared."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            where = f"{path}.{key}" if path else key
            if key in actual:
                yield from differences(value, actual[key], where)
            else:
                yield f"{where}: expected {json.dumps(value)}, but there is no such value"
    elif json.dumps(expected) != json.dumps(actual):
        yield f"{path}: expected {json.dumps(expected)}, actual {json.dumps(actual)}"


def _named(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {_named(key, names): _named(item, names) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_named(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value
