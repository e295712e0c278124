"""What a command and the home screen ask of an arcade does not grow with it."""

import httpx
import pytest
from typer.testing import CliRunner

import parlour
from parlour.cli.main import build
from parlour.games import pots, tanks
from tests.support.arcades import eventually


@pytest.fixture
def replies(monkeypatch):
    """The size of the reply to each request that is made from here on."""
    sizes, send = [], httpx.Client.send

    def send_and_measure(*args, **options):
        response = send(*args, **options)
        sizes.append(len(response.read()))
        return response

    monkeypatch.setattr(httpx.Client, "send", send_and_measure)
    return sizes


def test_ten_times_the_players_and_rooms_make_replies_no_more_than_twice_as_large(hosted, replies):
    ann, bob = (parlour.connect(hosted.url, name=name) for name in ("ann", "bob"))
    game = tanks.Tanks.create(ann, tanks.Settings(seats=2, points=9, range=40))
    for account in (ann, bob):
        tanks.Tanks(account, game.id).join()
    eventually(lambda: game.room().started)

    def grow_by(players):
        for _ in range(players):
            newcomer = hosted.insider()
            newcomer.rename(f"player {newcomer.player[2:12]}")
            table = pots.Pots.create(ann, pots.Settings(funds=0))
        eventually(lambda: hosted.get(f"pots/{table.id}"))

    def measure():
        replies.clear()
        hosted.get(f"players/{ann.player}", limit=20)
        hosted.get("pots", show="open", limit=5)
        home_screen = sum(replies)
        replies.clear()
        command = f"tanks give {game.id} --target {bob.player} --points 1 --as ann --url {hosted.url}"
        assert CliRunner().invoke(build("tanks"), command).exit_code == 0
        return home_screen, sum(replies), len(replies)

    grow_by(15)
    home_screen, command, requests = measure()
    grow_by(135)
    later = measure()
    print(home_screen, command, requests, later)
    assert later[0] <= 2 * home_screen
    assert later[1] <= 2 * command
    assert 0 < later[2] == requests <= 7
