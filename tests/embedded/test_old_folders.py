"""`format-1.tar.xz` is a `PARLOUR_HOME` with a game of each kind in progress. Never make it again: add another."""

import tarfile
from pathlib import Path

import parlour
from parlour.games.pots import Pots
from parlour.games.tanks import Tanks
from parlour.games.tictactoe import TicTacToe
from parlour.sdk.home import home
from tests.support.arcades import Hosted, eventually


def test_a_folder_of_format_1_opens_and_its_games_are_finished():
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(home(), filter="data")
    with Hosted(home() / "arcade", bots=False) as hosted:
        ann, bob, cy = (parlour.connect(hosted.url, name=name) for name in ("ann", "bob", "cy"))
        assert Tanks(bob, 1).messages() == [(ann.player, bob.player, "spare me")]
        Tanks(bob, 1).shoot(ann.player, 3)  # One of the three points is a secret gift.
        match = TicTacToe(ann, 1)
        match.play(1, 2)
        eventually(lambda: match.room().winner == "O")
        hosted.skip(60)
        for client in (Pots(ann, 1), Tanks(ann, 1), Tanks(bob, 1), match):
            client.claim()
        eventually(lambda: cy.chips() == 10_005)
        assert (ann.chips(), bob.chips()) == (10_000 + 292 - 20 - 5, 10_020)
