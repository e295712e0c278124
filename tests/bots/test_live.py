import csv
import io
import subprocess
from concurrent.futures import ThreadPoolExecutor

from parlour.bots.live import LiveBot
from parlour.games import pots, tanks, tictactoe
from parlour.sdk.account import Account
from tests.support.arcades import PARLOUR, Launched, eventually, run
from tests.support.matches import LAYOUT, X_WINS


def test_a_bot_keeps_to_its_limit_through_restarts_of_the_arcade_and_of_itself(tmp_path):
    (greedy := tmp_path / "greedy.py").write_text(
        "from parlour.games.pots import Fund, Settle\ndef strategy(turn):\n    return turn.random.choice([Fund(10)] * 4 + [Settle()])\n"
    )

    def start(arcade):
        flags = ["--strategy", greedy, "--limit", "75", "--as", "greedy", "--url", arcade.url]
        return subprocess.Popen([*PARLOUR, "bot", "pots", "2", *flags], stdout=subprocess.PIPE, text=True)

    with Launched(tmp_path / "data", "--no-bots") as first:
        pots.Pots.create(first.player("host"))
        bot = start(first)
        eventually(lambda: first.get("pots/2")["pool"] >= 10, 30)
        first.kill()
    with Launched(tmp_path / "data", "--no-bots", port=first.port) as second:
        for again in (False, True):
            with start(second) if again else bot as running:
                assert any("limit of 75" in line for line in running.stdout)
                running.terminate()
            assert second.get("pots/2")["pool"] == 70


def test_live_games_are_exported_and_play_on_the_contracts(hosted, tmp_path):
    ann, bob, cy = (hosted.player(name) for name in ("=cmd|' /C calc'!A0", "host", "cy"))
    tanks.Tanks.create(cy)
    tanks.Tanks.create(
        cy, tanks.Settings(seats=2, size=4, points=9, entry_fee=5, guests=(ann.player, bob.player))
    )
    hunter = tanks.GAME.strategy("hunter")
    with ThreadPoolExecutor(2) as pool:
        list(
            pool.map(
                lambda who: LiveBot(tanks.Tanks(who, 2), hunter, limit=5, joins=True, tell=print).run(),
                (ann, bob),
            )
        )
    assert ann.chips() + bob.chips() == 20_000

    match = tictactoe.TicTacToe.create(cy)
    players = [tictactoe.TicTacToe(who, match.id) for who in (ann, bob)]
    for player in players:
        player.join()
    for n, cell in enumerate(X_WINS):
        players[n % 2].play(*cell)
    match.propose(LAYOUT)
    for player in players:
        player.ready()
    for governor in match.room().settings.governors:
        key = next(key for key in hosted.arcade.bot_keys.keys if key.address == governor)
        tictactoe.TicTacToe(Account(hosted.arcade.connection, key), match.id).vote(cy.player)
    eventually(lambda: match.room().level == 2)
    players[1].play(1, 2)
    eventually(lambda: len(match.room().results) == 2)
    pots.Pots(ann, 1).allocate(1, 100)

    files = [tmp_path / f"{game}.json" for game in ("pots", "tanks", "tictactoe")]
    notes = [
        run("export", path.stem, id, "-o", path, url=hosted.url).stderr
        for path, id in zip(files, (1, 2, 1), strict=True)
    ]
    assert notes[:2] == ["", ""]
    assert "2 covered cells" in notes[2]
    assert (done := run("scenario", *files)).returncode == 0, done.stderr
    rows = list(csv.DictReader(io.StringIO(run("export", "tictactoe", 1, "--csv", url=hosted.url).stdout)))
    assert (rows[1]["name"], rows[1]["action"]) == ("'=cmd|' /C calc'!A0", "join")

    secret = tanks.Tanks.create(ann, tanks.Settings(seats=2, size=2, points=1, secret=True))
    secret.join()
    tanks.Tanks(bob, secret.id).join()
    eventually(lambda: secret.room().started)
    secret.give(bob.player, points=1)
    assert "gifts are secret" in run("export", "tanks", secret.id, url=hosted.url).stderr
