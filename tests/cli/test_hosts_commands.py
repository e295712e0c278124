"""Commands as a host would type them."""

import json
import shlex

from tests.support.arcades import eventually, run


def test_a_game_is_made_by_its_length_and_played_by_the_numbers_on_its_board(hosted):
    def command(line, status=0):
        done = run(*shlex.split(line), url=hosted.url)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    made = command(
        "tanks create --length 7d --seats 2 --size 2 --hearts 4 --no-secret --endgame 2 --lobby 1h30m --as ann"
    )
    assert "every 14 hours, for 7 days at most. It opens with a cease-fire of 1 day 4 hours." in made
    assert made.splitlines()[1] in command("tanks show 1")
    assert hosted.get("tanks/1")["settings"]["lobby"] == 5400
    assert "'7 dais' is not a time" in command("tanks create --length '7 dais' --as ann", 2)
    for name in ("ann", "1"):
        command(f"tanks join 1 --as {name}")
    eventually(lambda: hosted.get("tanks/1")["phase"] == "playing")
    assert "cease-fire holds for another" in command("tanks shoot 1 --target 2 --as ann", 1)
    hosted.skip(7 * 14 * 3600)
    told = command("tanks act-together 1 --actions 'shoot 2 3; buy-heart; give 2 1 point' --as ann")
    assert told.splitlines() == ["ann shot 1 3 times.", "ann bought a heart.", "ann gave 1 1 point."]
    assert "both a player's name and another's place" in command("tanks shoot 1 --target 1 --as ann", 2)
    assert "ann won" in command("tanks resign 1 --as 1")

    for game, sentence in (("pots", "Rounds last 1 day"), ("tictactoe", "a move")):
        made = json.loads(command(f"{game} create --length 1d --json --as ann"))
        assert sentence in made["about"]
        assert hosted.get(f"{game}/{made['id']}")["settings"]["fair_play"]
