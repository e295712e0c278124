"""Schemathesis asks a real arcade for whatever its OpenAPI file allows, and for much that it does not."""

import os
import subprocess
import sys
from pathlib import Path

import httpx

from parlour.games import catalogue
from parlour.sdk.client import client_class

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
# A room's own stream never ends. tests/arcade/test_http.py reads it.
ENDLESS = r"\{id\}/events$"


def test_every_answer_is_as_the_openapi_file_says(hosted, tmp_path):
    ann = hosted.player("ann")
    for name in ("tanks", "tictactoe"):
        client_class(catalogue()[name]).create(ann)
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
