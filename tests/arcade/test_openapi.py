"""Schemathesis asks a real arcade for whatever its OpenAPI file allows, and for much that it does not."""

import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import httpx
import jsonpatch
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from parlour.arcade.replies.events import EVENTS
from parlour.arcade.replies.of_a_game import replies_of
from parlour.core.changes import changes
from parlour.games import catalogue, pots, tanks, tictactoe
from tests.support.arcades import eventually

# Most requests name things that exist, so that they get past the first check.
CONFIGURATION = """
[dictionaries]
rooms.values = [1]
players.values = ["{player}"]
topics.values = ["arcade", "pots/1", "tanks/1", "tictactoe/1"]
kinds.values = ["name", "keys", "bots", "guests", "openings", "say"]
games.values = ["pots", "tanks", "tictactoe"]
contracts.values = ["Pots", "Tanks", "TicTacToe", "Beacon"]
acts.values = ["rename", "free", "restore-name", "unmute", "hide-message", "show-room", "notice", "backups"]

# 413, for a body that is too large, is a rejection too.
[checks.negative_data_rejection]
expected-statuses = [400, 401, 403, 404, 405, 409, 413, 429]

[parameters]
"path.id" = {{ dictionary = "rooms", probability = 0.8 }}
"path.address" = {{ dictionary = "players", probability = 0.8 }}
"path.game" = {{ dictionary = "games", probability = 0.8 }}
"path.name" = {{ dictionary = "contracts", probability = 0.8 }}
"query.player" = {{ dictionary = "players", probability = 0.8 }}
"query.topic" = {{ dictionary = "topics", probability = 0.8 }}
"query.kind" = {{ dictionary = "kinds", probability = 0.8 }}
"query.rooms" = {{ dictionary = "topics", probability = 0.8 }}
"query.once" = true
"query.block" = 0
"body.player" = {{ dictionary = "players", probability = 0.8 }}
"body.creator" = {{ dictionary = "players", probability = 0.8 }}
"body.subject" = {{ dictionary = "players", probability = 0.5 }}
"body.act" = {{ dictionary = "acts", probability = 0.9 }}
"""
# A request that fits the schema can still break a rule of the game, and is then rightly refused.
CHECKS = "--checks all --exclude-checks positive_data_acceptance"
# A room's own stream never ends. Another test here reads it.
ENDLESS = r"\{id\}/events$"
GENERATOR = "uv tool run --exclude-newer 2026-12-25 openapi-python-client generate --meta none".split()


@pytest.fixture
def ann(hosted):
    """She is in the middle of room 1 of each game."""
    ann, bob = hosted.player("ann"), hosted.player("bob")
    pots.Pots(ann, 1).allocate(5, 100)
    game = tanks.Tanks.create(ann, tanks.Settings(seats=2, size=2, points=3))
    match = tictactoe.TicTacToe.create(ann)
    for client in (game, tanks.Tanks(bob, 1), match, tictactoe.TicTacToe(bob, 1)):
        client.join()
    eventually(lambda: game.room().started)
    game.act(tanks.OfferPact("bob", until=5))
    match.play(1, 1)
    return ann


def test_a_generated_client_reads_a_room_of_each_game(hosted, ann, tmp_path, monkeypatch):
    (tmp_path / "generator.json").write_text('{"post_hooks": []}')
    where = [
        "--url",
        f"{hosted.url}/openapi.json",
        "--output-path",
        "generated",
        "--config",
        "generator.json",
    ]
    done = subprocess.run(
        [*GENERATOR, *where, "--fail-on-warning"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    monkeypatch.syspath_prepend(tmp_path)

    def room_of(game, tag):
        route = import_module(f"generated.api.{tag}.show_room_api_{game}_id_get")
        return route.sync(1, client=import_module("generated").Client(hosted.url))

    assert room_of("pots", "prudent_pot").pots == [100, 100, 100, 100, 200]
    battle = room_of("tanks", "tank_trust_tactics")
    assert (battle.tanks[ann.player].hearts, battle.treaties[0].kind, battle.settings.size) == (3, "pact", 2)
    assert room_of("tictactoe", "crowd_sourced_tic_tac_toe").board == ["...", ".X.", "..."]


def test_each_event_fits_its_model_and_its_changes_are_a_json_patch(hosted, ann):
    def events(path):
        with httpx.stream("GET", f"{hosted.url}/api/{path}", timeout=20) as response:
            name = "message"
            for field, _, value in (line.partition(": ") for line in response.iter_lines()):
                name = value if field == "event" else name
                if field == "data":
                    yield name, value

    def checked(model, text):
        TypeAdapter(model).validate_json(text, strict=True, extra="forbid")
        return json.loads(text)

    for game in catalogue().values():
        checked(replies_of(game).event, next(events(f"{game.name}/1/events"))[1])
    seen, state = set(), None
    for name, text in events(f"events?rooms=tanks/1,tanks/9&player={ann.player}"):
        data = checked(EVENTS[name], text)
        seen.add(name)
        if "state" in data:
            state = data["state"]
            tanks.Tanks(ann, 1).act(tanks.Withdraw(state["treaties"][0]["number"]))
            ann.rename("Anne")
            ann.publish("pots/1", "read", '{"everyone":1}')
        state = jsonpatch.apply_patch(state, data.get("changes", []))
        if seen == EVENTS.keys() and state["renames"]:
            break
    shown = hosted.get("tanks/1")
    assert (state["treaties"], state["renames"], state["steps"]) == ([], shown["renames"], shown["steps"])


JSON = st.recursive(
    st.none() | st.integers(2, 5) | st.text("a/~", max_size=2),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text("a/~", max_size=2), inner, max_size=3)
    ),
)


@given(JSON, JSON)
def test_the_library_applies_any_changes(old, new):
    assert jsonpatch.apply_patch({"it": old}, list(changes({"it": old}, {"it": new}))) == {"it": new}


def test_every_answer_is_as_the_openapi_file_says(hosted, ann, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(player=ann.player))
    depth = int(os.environ.get("PARLOUR_DEPTH", 1))
    flags = f"""{CHECKS} --exclude-path-regex {ENDLESS} --max-examples {10 * depth} --seed {depth}
        --phases {"coverage,fuzzing" if depth > 1 else "fuzzing"} --max-redirects 0 --no-color""".split()
    flags += ["--header", f"Authorization: Bearer {hosted.arcade.desk_secret}"]
    for_the_hooks = {
        "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("openapi_hooks.py")),
        "FUZZED_KEY": ann.key.secret.hex(),
        "FUZZED_DEPLOYMENT": hosted.arcade.deployment.id,
    }
    done = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", "run", f"{hosted.url}/openapi.json", *flags],
        cwd=tmp_path,
        env=os.environ | for_the_hooks,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    for operations in httpx.get(f"{hosted.url}/openapi.json").json()["paths"].values():
        for operation in operations.values():
            is_typed = "#/components" in str(operation["responses"]["200"]["content"])
            assert is_typed or operation["summary"] in ("Rpc", "Trust", "Make A Sheet"), operation[
                "operationId"
            ]
    answers = set((tmp_path / "answers.txt").read_text().splitlines())
    assert {"POST /api/records 200", "POST /api/visits 200", "POST /api/desk/acts 200"} <= answers
    assert {"POST /api/pots/{id}/plan 200", "POST /api/pots/{id}/plan 409"} & answers


def test_a_wrong_method_is_told_the_right_ones(hosted):
    for method, path, allowed in [
        ("GET", "/api/moves", "POST"),
        ("GET", "/api/pots/1/plan", "POST"),
        ("PUT", "/api/records", "GET, POST"),
        ("PUT", "/api/pots/settings", "POST"),
        ("GET", "/api/pots/settings", "POST"),
        ("POST", "/pots/1", "GET, HEAD"),
    ]:
        reply = httpx.request(method, hosted.url + path)
        assert (reply.status_code, reply.headers["allow"]) == (405, allowed), path
    assert httpx.get(f"{hosted.url}/api/nothing").status_code == 404
    assert httpx.get(f"{hosted.url}/api/pots/one").status_code == 400
    assert httpx.post(f"{hosted.url}/rpc").status_code == 400
