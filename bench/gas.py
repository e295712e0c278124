"""Median gas of each action in the scenario files, beside the originals' and the target.

`--save` rewrites gas.json, the snapshot that the tests hold every figure to.
"""

import json
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import median_high

from parlour.chain.abi import artifact
from parlour.chain.keys import Key
from parlour.core.moves import Action
from parlour.games.tictactoe import Match, Play, Propose
from parlour.scenarios import file, runner
from parlour.scenarios.sandbox import Sandbox
from parlour.scenarios.stages import ModelStage

SCENARIOS = Path(__file__).parent.parent / "tests/scenarios/files"
SNAPSHOT = Path(__file__).with_name("gas.json")
FILES = {"pots": "pots-*.json", "tanks": "tanks-gas.json", "tictactoe": "tictactoe-*.json"}
FLOOR = 28_467
"""A call that changes one storage word and logs it."""

# The original's gas, where it has any, and the most that we allow.
TARGETS: dict[str, tuple[int | None, int]] = {
    "pots allocate": (None, 85_000),
    "pots reallocate": (None, 48_000),
    "pots settle": (None, 80_000),
    "pots claim": (None, 80_000),
    "tanks create": (22_139_752, 120_000),
    "tanks join": (299_316, 105_000),
    "tanks move": (137_246, 48_000),
    "tanks shoot": (118_851, 48_000),
    "tanks give": (106_486, 50_000),
    "tanks upgrade": (70_715, 40_000),
    "tanks vote": (109_389, 55_000),
    "tictactoe play, level 1": (98_036, 45_000),
    "tictactoe play, level 2 or 3": (455_806, 50_000),
    "tictactoe deploy and propose": (2_738_267, 600_000),
}


def measure(game: str) -> dict[str, int]:
    samples = defaultdict(list)
    for path in sorted(SCENARIOS.glob(FILES[game])):
        scenario = file.read(path)
        outcome = runner.run(scenario, "contracts")
        if outcome.failure or outcome.create_gas is None:
            raise AssertionError(f"{path}: {outcome.failure}")
        samples["create"].append(outcome.create_gas)
        model = ModelStage(scenario.game, scenario.settings, scenario.people)
        for step, gas in zip(scenario.steps, outcome.gas, strict=True):
            if isinstance(step, file.Wait):
                model.wait(step.seconds)
            elif isinstance(step, file.Act) and gas:
                samples[label(model.room, step.action)].append(gas)
                if isinstance(step.action, Propose):
                    samples["deploy and propose"].append(deploying_a_level() + gas)
                model.act(step)
    return {f"{game} {name}": median_high(gas) for name, gas in sorted(samples.items())}


def label(room: object, action: Action) -> str:
    if isinstance(room, Match) and isinstance(action, Play):
        return f"play, level {'1' if room.level == 1 else '2 or 3'}"
    return action.verb()


@cache
def deploying_a_level() -> int:
    """At its dearest, with no zero byte in the layout."""
    drawn = dict.fromkeys(("x", "o", "covered"), 2**256 - 1) | {"hashes": [b"h" * 32] * 3}
    with Sandbox([]) as sandbox:
        bidder = sandbox.account(Key(b"b" * 32))
        return bidder.deploy(artifact("Level").creation({"player": bidder.player, "drawn": drawn})).gas


def main() -> None:
    figures = {name: gas for game in FILES for name, gas in measure(game).items()}
    print(f"{'':<32}{'gas':>10}{'target':>10}{'original':>12}\n{'the floor':<32}{FLOOR:>10,}")
    for name, gas in figures.items():
        original, target = (f"{n:,}" if n else "" for n in TARGETS.get(name, (None, None)))
        print(f"{name:<32}{gas:>10,}{target:>10}{original:>12}")
    if "--save" in sys.argv:
        SNAPSHOT.write_text(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    main()
