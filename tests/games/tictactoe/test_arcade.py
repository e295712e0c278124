import json

import httpx

from parlour.games.tictactoe import Settings, TicTacToe
from parlour.games.tictactoe.rules import openings
from tests.support.arcades import eventually, run
from tests.support.matches import LAYOUT, X_WINS


def test_a_covered_cell_shows_nowhere_until_the_keeper_reveals_it(hosted, tmp_path):
    xena = TicTacToe.create(hosted.player("xena"), Settings(fair_play=False))
    otto, ann, bob = (TicTacToe(hosted.player(name), xena.id) for name in ("otto", "ann", "bob"))
    for player in (xena, otto):
        player.join()
    for n, cell in enumerate(X_WINS):
        (xena, otto)[n % 2].play(*cell)
    (path := tmp_path / "level.txt").write_text("\n".join(LAYOUT))
    done = run(
        "tictactoe", "propose", 1, "--layout", path, url=hosted.url, PARLOUR_KEY=ann.account.key.secret.hex()
    )
    assert done.stdout == "ann staked 10 chips on a layout for level 2.\n"
    bob.propose([row.translate(str.maketrans("*B", "B*")) for row in LAYOUT], keeper=False)

    first, second = hosted.get("tictactoe/1", block=bob.receipt.block)["contests"][0]["proposals"]
    assert first["layout"] == second["layout"]
    journal, routes = (
        hosted.node.journal,
        ("", "/1", f"/1/advice?player={ann.player}", f"/1/talk?player={ann.player}"),
    )
    replies = [httpx.get(f"{hosted.url}/api/tictactoe{route}").text for route in routes]
    assert not any(mark in row for row in json.loads(replies[1])["board"] + first["layout"] for mark in "*B")
    sent = [raw for _, raws in journal.blocks_after(0) for raw in raws]
    public = "".join([*replies, *map(bytes.hex, sent), json.dumps(journal.logs(0, 999, [], 999))])
    for cell, is_bomb in (((0, 8), False), ((1, 2), True), ((6, 1), False)):
        salt = ann.account.secret(openings.purpose_of_the_salt(1, 2, cell))
        assert openings.commitment(is_bomb, salt).hex() in public
        assert salt.hex() not in public
    assert httpx.get(f"{hosted.url}/api/records?topic=tictactoe/1&kind=openings").status_code == 409

    hosted.skip(120)
    eventually(lambda: xena.room().phase == "calling")
    ann.call("heads")
    match = eventually(lambda: (room := xena.room()).level == 2 and room)
    loser = bob if match.staked == ann.player else ann
    eventually(lambda: loser.account.chips() == 10_000)
    xena.play(0, 8)
    if match.staked == bob.player:
        list(bob.attend())
    eventually(lambda: xena.room().board[0, 8] == ("*" if match.staked == ann.player else "B"))
    assert "Level 2" in run("tictactoe", "show", 1, url=hosted.url).stdout
