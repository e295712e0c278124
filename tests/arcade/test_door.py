"""Who is let in, and what is kept from whom."""

import json
import os
import pty
import re
import socket
import stat
import subprocess
from dataclasses import asdict
from hashlib import sha256

import httpx
import pytest

import parlour
from parlour.arcade.invitations import follow_the_flags
from parlour.arcade.records import file as records_file
from parlour.arcade.records.orders import Orders
from parlour.chain import transactions
from parlour.chain.keys import Key
from parlour.chain.rpc import HttpRpc
from parlour.core.errors import NotInvited, Refusal
from parlour.games.pots import Pots
from parlour.sdk.signer import Signer
from tests.support.arcades import PARLOUR, Hosted, Launched, eventually, run


def host(data, *arguments):
    done = run("host", *arguments, "--data", data)
    assert done.returncode == 0, done.stderr
    return done.stdout


def status(arcade, path="api/names", **options):
    return httpx.get(f"{arcade.url}/{path}", **options).status_code


def test_an_arcade_that_others_can_reach_is_private_and_stays_so_and_logs_no_secret(tmp_path):
    data = tmp_path / "data"
    data.mkdir(mode=0o755)
    with Launched(data, "--no-bots", "--public-url", "https://games.example.org") as arcade:
        links = json.loads(host(data, "links", "--json"))
        code, secret = links["invite"], links["desk"].partition("#")[2]
        assert links["shared"] == [f"https://games.example.org/?invite={code}"]
        assert (status(arcade), status(arcade, "pots/1"), status(arcade, f"pots/1?invite={code}")) == (
            403,
            403,
            200,
        )
        ann = parlour.connect(links["own"], name="ann")
        assert [
            path for path in (data, *data.glob("*.*")) if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
        ] == []
    assert "parlour host links" in arcade.banner
    assert not re.search(f"{code}|{secret}", arcade.banner + arcade.errors + host(data, "log"))

    with Launched(data, "--no-bots") as arcade:
        assert (status(arcade), parlour.connect(arcade.url, name="ann").player) == (403, ann.player)
        assert "ann" in run("account", "show", "--as", "ann", url=arcade.url).stdout
        assert run("pots", "list", "--as", "ann", url=arcade.url).returncode == 0
        assert "by invitation" in run("pots", "list", url=arcade.url).stderr
        old = {"headers": {"Authorization": f"Bearer {secret}"}}
        assert status(arcade, "api/desk", **old) == 200
        host(data, "new-secret")
        eventually(lambda: status(arcade, "api/desk", **old) == 401)
        assert "ok  chain" in host(data, "health")
        host(data, "open")
        eventually(lambda: status(arcade) == 200)


def test_a_terminal_is_shown_the_links(tmp_path):
    ours, theirs = pty.openpty()
    flags = [
        "--data",
        tmp_path / "data",
        "--port",
        "0",
        "--no-bots",
        "--public-url",
        "https://games.example.org",
    ]
    with subprocess.Popen([*PARLOUR, "up", *flags], stdout=theirs) as up:
        shown = b""
        while b"Ctrl-C" not in shown:
            shown += os.read(ours, 65536)
        up.terminate()
    links = json.loads(host(tmp_path / "data", "links", "--json"))
    assert all(each.encode() in shown for each in (links["shared"][0], links["desk"], "█"))


@pytest.mark.parametrize(
    ("story", "door"),
    [
        (["local"], "open"),
        (["exposed"], "private"),
        (["--open", "exposed"], "open"),
        (["exposed", "--open"], "open"),
        (["--invite=plum-tuesday", "exposed"], "plum-tuesday"),
        (["--invite=plum-tuesday", "desk=pear-thursday", "local", "--invite=plum-tuesday"], "pear-thursday"),
        (["--invite=plum-tuesday", "desk=pear-thursday", "--invite=fig-saturday"], "fig-saturday"),
        (["--open", "desk=pear-thursday", "--open"], "pear-thursday"),
        (["--invite=plum-tuesday", "forgotten in 0.2.0", "local"], "plum-tuesday"),
    ],
)
def test_the_door_is_as_the_host_last_chose(tmp_path, story, door):
    orders = Orders(records_file.open_file(tmp_path / "records.sqlite"))
    for word, _, code in (step.partition("=") for step in story):
        if word == "desk":
            orders.give("invite", detail=code)
        elif word == "forgotten in 0.2.0":
            orders.give("invite-flag")
        else:
            follow_the_flags(orders, invite=code or None, opens=word == "--open", is_exposed=word != "local")
        orders.refresh()
    assert re.fullmatch({"open": "", "private": "[0-9a-f]{16}"}.get(door, door), orders.invite)


def test_a_code_leaves_members_in_and_an_old_one_gives_a_stranger_nothing(hosted):
    ann, nameless = hosted.player("ann"), parlour.connect(hosted.url, key=Key.generate().secret.hex())
    table = Pots.create(ann)
    hosted.order("invite", detail="plum-tuesday")
    bob = parlour.connect(f"{hosted.url}/?invite=plum-tuesday", name="bob")
    hosted.order("invite", detail="pear-thursday")
    table.say("still here")
    for member in (ann, bob, nameless):
        again = parlour.connect(hosted.url, key=member.key.secret.hex())
        Pots(again, table.id).fund(1)
        assert again.connection.api.link("").endswith("pear-thursday")

    old, stranger = {"cookies": {"parlour_invite": "plum-tuesday"}}, Key.generate()
    assert {
        status(hosted, path, **old)
        for path in ("api/pots/2/talk", "api/events", "api/arcade", "openapi.json")
    } == {403}
    assert "Prudent" not in httpx.get(f"{hosted.url}/pots/2", **old).text
    with pytest.raises(NotInvited):
        parlour.connect(f"{hosted.url}/?invite=plum-tuesday", key=stranger.secret.hex())
    deployment, rpc = hosted.arcade.deployment, HttpRpc(f"{hosted.url}/rpc", arcade=httpx.Client(**old))
    for to in (deployment.contracts["Token"], None):
        sent = transactions.sign(
            stranger,
            chain_id=deployment.chain_id,
            nonce=0,
            gas=99_999,
            to=to,
            data=b"1234",
            fees=transactions.Fees(),
        )
        with pytest.raises(NotInvited):
            rpc.request("eth_sendRawTransaction", "0x" + sent.raw.hex())
    with pytest.raises(NotInvited):
        rpc.request("eth_getLogs", {})
    assert HttpRpc(f"{hosted.url}/rpc?invite=pear-thursday").request("eth_getLogs", {"fromBlock": "0x0"})


def test_a_banned_member_learns_no_new_code_and_brings_in_no_new_key(hosted):
    troll = hosted.player("troll")
    hosted.order("ban", "troll")
    hosted.order("invite", detail="pear-thursday")
    api = parlour.connect(hosted.url, key=troll.key.secret.hex()).connection.api
    assert (
        "pear"
        not in json.dumps(api.get("arcade"))
        + api.link("")
        + api.http.get(f"{hosted.url}/manifest.webmanifest").text
    )
    fresh = Signer(Key.generate(), None, hosted.arcade.deployment.id)
    for route, record in (("visits", fresh.visit()), ("records", fresh.sign("arcade", "name", "again"))):
        with pytest.raises(NotInvited):
            api.post(route, asdict(record))


def test_who_whispered_to_whom_is_served_to_those_two_alone(hosted):
    ann, dee, eve = map(hosted.player, ("ann", "dee", "eve"))
    Pots(dee, 1).messages()
    table = Pots.create(ann)
    table.say("psst", to="dee")
    Pots(dee, table.id).mark_as_read()
    assert [room["id"] for room in dee.connection.api.get(f"players/{dee.player}")["rooms"]] == [table.id]
    for http in (httpx.Client(), eve.connection.api.http):
        assert http.get(f"{hosted.url}/api/players/{dee.player}").json()["rooms"] == []
        assert http.get(f"{hosted.url}/api/{table.topic}/talk").json() == []
        for path in (
            f"{table.topic}/talk?player={dee.player}",
            f"{table.topic}/talk?player={ann.player}",
            f"records?topic={table.topic}&kind=read&player={dee.player}",
            f"records?topic={table.topic}&kind=read",
        ):
            assert http.get(f"{hosted.url}/api/{path}").json()["code"] == "not_yours"
    forged = eve.connection.api.http.headers["parlour-pass"].replace(eve.player, dee.player)
    assert (
        status(hosted, f"api/{table.topic}/talk?player={dee.player}", headers={"parlour-pass": forged}) == 403
    )


def test_it_answers_only_to_its_own_names_and_tells_of_a_proxy_that_is_not_trusted(tmp_path, caplog):
    with Hosted(tmp_path, bots=False, links=["https://Games.example.org"]) as hosted:
        for name in (
            "games.example.org",
            "localhost:1",
            "[::1]:80",
            "192.168.1.7:8000",
            socket.gethostname(),
        ):
            assert status(hosted, headers={"host": name}) == 200
        for name in ("evil.example", "127.0.0.1.evil.example", "games.example.org.evil.example", "[", ""):
            assert {status(hosted, path, headers={"host": name}) for path in ("", "api/health", "rpc")} == {
                421
            }
        for _ in range(2):
            status(hosted, headers={"x-forwarded-for": "203.0.113.9"})
        assert caplog.text.count("--trusted-proxy 127.0.0.1") == 1
        assert not next(check for check in hosted.arcade.health() if check.part == "proxy").is_well
    with Hosted(tmp_path, bots=False, trusted_proxies=["127.0.0.1/32"]) as hosted:
        status(hosted, headers={"x-forwarded-for": "203.0.113.9"})
        assert "proxy" not in [check.part for check in hosted.arcade.health()]


def test_one_visitor_s_failed_sign_ins_lock_nobody_else_out(hosted):
    ann, passphrases = hosted.player("ann"), hosted.arcade.passphrases
    ann.publish("arcade", "sealed-key", f"{sha256(b'proof').hexdigest()} {'0' * 144}")
    victims = [Key.generate().address for _ in range(61)]
    for victim in victims:
        with pytest.raises(Refusal, match="not this player's passphrase"):
            passphrases.sealed_key(victim, b"guess", "a proxy")
    with pytest.raises(Refusal, match="too many tries"):
        passphrases.sealed_key(victims[0], b"guess", "a proxy")
    assert passphrases.sealed_key(ann.player, b"proof", "a proxy") == "0" * 144


def test_a_folder_that_all_users_share_is_refused_and_left_as_it_is(tmp_path):
    tmp_path.chmod(0o1777)
    assert "All users share" in run("up", "--data", tmp_path, "--port", 0).stderr
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777
