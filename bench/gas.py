"""Median gas of each action in the scenario files, beside the originals' and the target.

`--save` rewrites gas.json, the snapshot that the tests hold every figure to.
"""

import json
import sys
import time
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median_high

from parlour.chain.abi import artifact
from parlour.chain.deployment import Contracts
from parlour.chain.keys import Key
from parlour.core.moves import Action, Call
from parlour.core.types import NEWEST
from parlour.games import tanks
from parlour.games.tanks.secret.prover import Kind
from parlour.games.tanks.secret.vault import Vault
from parlour.games.tictactoe import Match, Play, Propose
from parlour.scenarios import file, runner
from parlour.scenarios.sandbox import Sandbox
from parlour.scenarios.stages import ModelStage
from parlour.sdk.account import Account
from parlour.sdk.home import Session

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
        scenario = replace(file.read(path), edition=NEWEST)  # The classic rules, on today's contracts.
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


def beyond_the_files() -> None:
    """A proof is random, so its gas varies a little and is not in the snapshot."""
    with Sandbox([tanks.GAME]) as sandbox:
        players = [sandbox.account(Key(bytes([n]) * 32)) for n in range(1, 5)]
        game = tanks.Tanks.create(
            players[0], tanks.Settings(seats=4, size=3, points=60, secret=True, fair_play=False)
        )
        for player in players:
            tanks.Tanks(player, game.id).join()
        sandbox.script(1)
        game.act(tanks.Start())
        slots, started = [player.player for player in players[1:]], time.monotonic()
        edition = sandbox.connection.deployment.newest_edition("tanks")
        vault = Vault(players[0], game.id, Contracts.of(tanks.GAME, edition))
        proof = vault.call(Kind.MERGE_AND_TRANSFER, 60, 0, slots, slots[0], 5)
        seconds, gas = time.monotonic() - started, players[0].send(proof).gas
        print(f"{'secret gift, 3 slots, 6 bits':<32}{gas:>10,}{1_200_000:>10,}  proved in {seconds:.2f} s")
        key = Key(b"s" * 32)
        players[1].authorize(tanks.GAME, key.address, seconds=60, allowance=100, room=game.id)
        session = Account(
            sandbox.connection, key, Session(players[1].player, sandbox.connection.deployment.id, {})
        )
        for verb, args in (("upgrade", {}), ("donate", {"amount": 1})):
            call = Call("Tanks", verb, {"id": game.id, "player": session.player} | args)
            _, own, delegated = (sender.send(call).gas for sender in (players[1], players[1], session))
            print(f"{'a session key adds, to ' + verb:<32}{delegated - own:>10,}{3000:>10,}")


def main() -> None:
    figures = {name: gas for game in FILES for name, gas in measure(game).items()}
    print(f"{'':<32}{'gas':>10}{'target':>10}{'original':>12}\n{'the floor':<32}{FLOOR:>10,}")
    for name, gas in figures.items():
        original, target = (f"{n:,}" if n else "" for n in TARGETS.get(name, (None, None)))
        print(f"{name:<32}{gas:>10,}{target:>10}{original:>12}")
    beyond_the_files()
    if "--save" in sys.argv:
        SNAPSHOT.write_text(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    main()
