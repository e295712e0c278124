import json
import socket
import subprocess
import sys

import ifaddr
import pytest

from parlour.chain.keys import Key
from parlour.cli.output import inert
from tests.support.arcades import Launched, run


def test_a_table_is_played_from_the_command_line(hosted):
    def parlour(line, status=0):
        done = run(*line.split(), url=hosted.url)
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout) if "--json" in line else done.stdout + done.stderr

    assert parlour("pots create --duration 600 --extend 0 --as ann --json")["id"] == 2
    assert parlour("pots allocate 2 --pot 1 --amount 100 --as ann") == "ann staked 100 on Lowest.\n"
    assert parlour("pots allocate 2 --pot 5 --amount 5 --as bob", 1) == "Bids are 120 to 240 chips now.\n"
    assert parlour("pots reallocate 2 --from 1 --to 5 --as ann --json")["pots"] == [100, 100, 100, 100, 195]
    assert "5 Highest        195  winning  ann 95" in parlour("pots show 2")
    assert "Round 1" in parlour("pots list")
    hosted.skip(600)
    assert parlour("pots claim 2 --as ann") == "ann claimed 388 chips.\n"
    assert parlour("account show --as ANN --json")["chips"] == 10_000 - 500 - 100 + 388
    assert "There is no table 9" in parlour("pots show 9", 1)
    assert "duration must be from 5" in parlour("pots create --duration 1 --as ann", 1)
    assert "takes 20,000 chips, and you have 10,000" in parlour("pots fund 2 --amount 20000 --as bob", 1)


def test_a_key_moves_between_machines_and_is_never_replaced(hosted, tmp_path):
    link = run("account", "link", "--as", "ann", url=hosted.url).stdout
    elsewhere = {"url": hosted.url, "PARLOUR_HOME": str(tmp_path / "elsewhere")}
    assert "already called ann" in run("account", "show", "--as", "ann", **elsewhere).stderr
    assert run("account", "import", "ann", input=link, **elsewhere).returncode == 0
    assert run("account", "import", "ann", input=Key.generate().secret.hex(), **elsewhere).returncode == 2
    assert "ann has 10,000 chips" in run("account", "show", "--as", "ann", **elsewhere).stdout
    assert "ann has" in run("account", "show", url=hosted.url, PARLOUR_KEY=link.split("=")[1]).stdout
    assert (tmp_path / "elsewhere/keys/ann.json").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pots alocate 1", "alocate"),
        ("pots allocate 1 --pot five --amount 1", "--pot"),
        ("pots allocate 1 --pot 1", "--amount"),
        ("pots allocate 1 --pot 1 --amount 1", "--as NAME"),
        ("pots claim 1 --rounds x --as ann", "whole numbers"),
        ("pots show 1 --url ftp://x", "not an arcade's address"),
        ("up --port 99999", "--port"),
        ("up --public-url example.org", "--public-url"),
        ("up --trusted-proxy nginx", "--trusted-proxy"),
    ],
)
def test_wrong_use_exits_2_and_names_the_cause(line, cause):
    done = run(*line.split())
    assert done.returncode == 2
    assert cause in done.stderr


def test_an_arcade_that_is_down_is_named():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        done = run("pots", "show", 1, url=f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert done.returncode == 1
    assert "No arcade answers" in done.stderr


def test_up_on_every_interface_is_by_invitation_and_prints_the_local_address(tmp_path):
    own = [
        ip.ip
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and ip.ip != "127.0.0.1"
    ]
    with Launched(tmp_path, "--host", "0.0.0.0") as arcade:
        assert "by invitation" in arcade.banner
        code = json.loads(run("host", "links", "--json", "--data", tmp_path).stdout)["invite"]
        if shared := arcade.get("arcade", invite=code)["public_url"]:
            assert shared in [f"http://{address}:{arcade.port}" for address in own]
            assert shared in arcade.banner
    with Launched(tmp_path, "--public-url", "https://games.example.org/", "--open") as arcade:
        assert "reach it at https://games.example.org\n" in arcade.banner
        assert arcade.get("arcade")["invite"] is None


def test_help_imports_neither_the_chain_nor_the_server():
    code = "import sys, parlour.cli.main as m; m.build(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"eth_abi", "fastapi", "httpx", "pydantic", "rlp"} & set(modules)


def test_text_cannot_drive_the_terminal():
    assert inert("a\x1b[2J\x9b\rb\n⭐") == "a\\x1b[2J\\x9b\\rb\n⭐"
