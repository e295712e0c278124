import json
import subprocess
import sys

import httpx
import pytest

import parlour
from parlour.chain.keys import Key
from parlour.core.errors import ParlourError, Refusal
from parlour.games import pots, tanks, tictactoe
from tests.support.arcades import Launched, eventually, run, session_of


def order(hosted, act, subject="", detail=""):
    headers = {"Authorization": f"Bearer {hosted.arcade.desk_secret}"}
    body = {"act": act, "subject": subject, "detail": detail}
    return httpx.post(f"{hosted.url}/api/desk/acts", json=body, headers=headers).json()


def test_every_route_of_the_desk_refuses_without_the_secret_which_is_nowhere_else(hosted, caplog):
    secret = hosted.arcade.desk_secret
    routes = httpx.get(f"{hosted.url}/openapi.json").json()["paths"]
    of_the_desk = [
        (method, path.format(number=1, student=1, act="end", file="talk.csv"))
        for path, methods in routes.items()
        for method in methods
        if "/desk" in path
    ]
    assert len(of_the_desk) == 10
    for method, path in of_the_desk:
        for given in ({}, {"Authorization": f"Bearer {secret[:-1]}"}, {"Authorization": secret}):
            answer = httpx.request(
                method, f"{hosted.url}{path}?secret={secret}", json={"act": "notice"}, headers=given
            )
            assert answer.status_code == 401
    assert order(hosted, "notice", detail="hello")["done"]
    served = [
        httpx.get(hosted.url + path).text for path in ("/", "/host", "/api/arcade", "/manifest.webmanifest")
    ]
    stored = [path.read_bytes().decode("latin-1") for path in hosted.data.glob("*.*")]
    assert secret not in "".join([*served, *stored, caplog.text])


def test_a_ban_keeps_a_player_out_of_new_rooms_and_touches_no_chip(hosted):
    troll, ann = hosted.player("troll"), hosted.player("ann")
    table = pots.Pots.create(ann, pots.Settings(duration=60, extend=0))
    seated = pots.Pots(troll, table.id)
    seated.allocate(5, 100)
    key = Key.generate()
    troll.authorize(tanks.GAME, key.address, seconds=3600, allowance=0, all_rooms=True)
    lobby = tanks.Tanks.create(ann)
    order(hosted, "ban", "troll")
    session = session_of(troll, key)
    barred = [
        tanks.Tanks(troll, lobby.id).join,
        tanks.Tanks(session, lobby.id).join,
        lambda: pots.Pots(troll, 1).fund(1),
        lambda: seated.allocate(4, 150),
        lambda: seated.fund(1),
    ]
    for attempt in [
        *barred,
        lambda: tictactoe.TicTacToe.create(troll),
        lambda: seated.say("boo"),
        lambda: troll.rename("x"),
    ]:
        with pytest.raises(ParlourError, match="The host has"):
            attempt()
    seated.reallocate(5, 4)
    hosted.skip(60)
    eventually(lambda: table.room().round == 2)
    seated.claim()
    assert troll.chips() > 10_000
    order(hosted, "unban", "troll")
    tanks.Tanks(troll, lobby.id).join()


@pytest.mark.thorough
def test_the_commands_work_with_the_arcade_running_or_not(tmp_path):
    data = tmp_path / "data"

    def host(*arguments):
        done = run("host", *arguments, "--data", data)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with Launched(data, "--no-bots", "--invite", "plum-tuesday") as arcade:
        old_link = f"{arcade.url}/?invite=plum-tuesday"
        assert old_link in host("links")
        rude, lost = (parlour.connect(old_link, name=name) for name in ("rude", "lost"))
        table = pots.Pots.create(rude)
        table.set_title("rude title")
        table.say("rude \x1b[31m words")
        assert "rude: rude \\x1b[31m words" in host("messages")
        assert "ok  keeper" in host("health")
        host("mute", "rude")
        host("invite", "pear-thursday")
        eventually(lambda: httpx.get(f"{arcade.url}/?invite=pear-thursday").is_success)
        with pytest.raises(Refusal, match="stopped you from writing"):
            table.say("more")
        with pytest.raises(Refusal, match="by invitation"):
            parlour.connect(old_link, name="newcomer")
        table.fund(1)
    host("rename", "rude", "Polite")
    host("free", "lost")
    host("hide-room", "pots/2")
    host("hide-message", json.loads(host("messages", "--json"))[0]["number"])
    assert "rude title [hidden]" in host("rooms")
    assert "not running" in host("health")
    assert [
        (member["name"], member["muted"])
        for member in json.loads(host("members", "--json"))
        if member["last_seen"] and member["muted"]
    ] == [("Polite", True)]
    assert [entry["act"] for entry in json.loads(host("log", "--json"))][:3] == [
        "hide-message",
        "hide-room",
        "free",
    ]
    assert run("host", "ban", "nobody", "--data", data).returncode == 2

    with Launched(data, "--no-bots", "--invite", "plum-tuesday", port=arcade.port) as arcade:
        assert "invite=pear-thursday" in host("links") and "no longer used" in arcade.banner
        heir = parlour.connect(f"{arcade.url}/?invite=pear-thursday", key=Key.generate().secret.hex())
        heir.rename("lost")
        assert heir.connection.names()[rude.player] == "Polite"
        assert pots.Pots(heir, 2).messages() == []
        assert "rude title" not in str(heir.connection.api.get("pots"))
        assert lost.chips() == 10_000


def test_one_act_ends_a_troll_and_one_undoes_it(hosted):
    troll, ann = hosted.player("Rude Name"), hosted.player("ann")
    game = tanks.Tanks.create(
        troll, tanks.Settings(seats=2, size=3, points=3, epoch=10**5, timekeeper=troll.player)
    )
    for account in (troll, ann):
        tanks.Tanks(account, game.id).join()
    eventually(lambda: game.room().started)
    game.set_title("A rude title")
    game.say("rude words")

    def shown():
        return json.dumps([hosted.get(path) for path in ("tanks", game.topic, f"{game.topic}/talk")]).lower()

    order(hosted, "expel", "Rude Name")
    assert "rude" not in shown()
    for action in (
        tanks.Pause(hosted.arcade.now() + 3600),
        tanks.PostBounty(ann.player, until=5, amount=5),
        tanks.OfferPact(ann.player, until=5),
        tanks.Donate(5),
    ):
        with pytest.raises(ParlourError, match="The host has banned"):
            game.act(action)
    game.shoot(ann.player)

    line = hosted.arcade.desk.log()[0]
    assert line["text"].startswith("Banned Rude Name, hid their messages and titles, and renamed them")
    assert "Undone" in order(hosted, "undo", str(line["number"]))["done"]
    assert all(text in shown() for text in ("rude name", "a rude title", "rude words"))
    assert "undone already" in order(hosted, "undo", str(line["number"]))["error"]
    order(hosted, "undo", str(line["number"] + 1))
    assert "rude" not in shown()


def test_a_rename_sticks_and_its_player_is_told(hosted):
    troll = hosted.player("Rude Name")
    order(hosted, "rename", "Rude Name", "Guest 7")
    troll.rename("Guest 7")
    with pytest.raises(Refusal, match="only the host"):
        troll.rename("Rude Name")
    visit = httpx.post(f"{hosted.url}/api/visits", json=vars(troll.signer.visit())).json()
    assert visit["named_by_the_host"] == "Guest 7"
    assert hosted.arcade.desk.log()[0]["text"] == "Renamed Rude Name to Guest 7"
    hosted.player("Rude Name")
    assert "already called" in order(hosted, "undo", "1")["error"]


def test_one_message_can_be_shown_after_all_were_hidden(hosted):
    table = pots.Pots.create(hosted.player("ann"))
    table.say("one")
    table.say("two")
    order(hosted, "hide-messages", "ann")
    order(hosted, "show-message", str(hosted.arcade.desk.messages()[0]["number"]))
    assert [each.text for each in table.messages()] == ["two"]
    order(hosted, "hide-messages", "ann")
    assert not table.messages()


def test_a_command_writes_nothing_beside_a_running_arcade(hosted, tmp_path):
    hosted.player("ann")
    script = """if True:
        import sqlite3, sys
        from parlour.cli.main import main
        connect = sqlite3.connect
        def watched(*arguments, **options):
            database = connect(*arguments, **options)
            def allow(action, *what):
                if action in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE) or "journal_mode" in what:
                    print("WROTE", what)
                return sqlite3.SQLITE_OK
            database.set_authorizer(allow)
            return database
        sqlite3.connect = watched
        main()"""
    for command in (
        ["mute", "ann"],
        ["backups", "--to", tmp_path / "copies"],
        ["members"],
        ["rooms"],
        ["log"],
    ):
        done = subprocess.run(
            [sys.executable, "-c", script, "host", *command, "--data", hosted.data],
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0 and "WROTE" not in done.stdout, done.stderr
    assert "Muted ann" in done.stdout
    assert hosted.arcade.records.orders.backups_folder == str(tmp_path / "copies")
