"""Schemathesis asks a real arcade for whatever its OpenAPI file allows, and for much that it does not."""

import os
import subprocess
import sys

from parlour.games import catalogue

# Most requests name things that exist, so that they get past the first check.
KNOWN_VALUES = """
[dictionaries]
rooms.values = [1]
players.values = ["0xabababababababababababababababababababab"]
topics.values = ["arcade", "pots/1", "tanks/1", "tictactoe/1"]
kinds.values = ["name", "keys", "bots", "guests", "openings", "say"]

[parameters]
"path.id" = { dictionary = "rooms", probability = 0.8 }
"query.player" = { dictionary = "players", probability = 0.8 }
"body.player" = { dictionary = "players", probability = 0.8 }
"body.creator" = { dictionary = "players", probability = 0.8 }
"query.topic" = { dictionary = "topics", probability = 0.8 }
"query.kind" = { dictionary = "kinds", probability = 0.8 }
"""


def test_no_request_makes_a_server_error(hosted, tmp_path):
    for name in ("tanks", "tictactoe"):
        catalogue()[name].client().create(hosted.player(name))
    (tmp_path / "schemathesis.toml").write_text(KNOWN_VALUES)
    depth = int(os.environ.get("PARLOUR_DEPTH", 1))
    flags = f"""--checks not_a_server_error --exclude-path-regex /events$ --max-examples {10 * depth} --seed {depth}
        --phases {"coverage,fuzzing" if depth > 1 else "fuzzing"} --max-redirects 0 --no-color"""
    done = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", "run", f"{hosted.url}/openapi.json", *flags.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "passed" in done.stdout, done.stdout
