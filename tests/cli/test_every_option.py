"""Every command is run with every option, as its help shows them."""

import json
import shlex
import subprocess

import pytest
from eth_keyfile import create_keyfile_json

from parlour import games
from parlour.chain.keys import Key
from parlour.core.errors import BadInput
from parlour.core.fields import dump, load
from parlour.games import tanks
from tests.reference.commands import every_command
from tests.support.arcades import PARLOUR, Hosted, Launched, eventually, run
from tests.support.matches import LAYOUT
from tests.support.outside import Outside

ADDRESS = Key(b"a" * 32).address
OF_A_PLAYER = {"--url", "--as", "--rpc", "--deployment", "--keystore", "--own-gas"}
"""One wrapper gives these to every command that plays, so one command shows that they work."""
AT_AN_ARCADE = f"""
account rename Anne
account show
account list
account link
account session pots helper --allowance 1,000 --lasts 30m --gas 0 --room 1
account session tanks other --allowance 1 --hours 2 --all-rooms
account revoke pots helper
account inbox
account claim
pots create --funds 1,000 --duration 2m --extend 10s --winning-fee 1 --reallocation-fee 1 --bid-floor 1 --bid-cap 200 --max-pots 3 --max-reallocations 2 --treasury bob --fair-play --length 5m
pots create --sealed --starts +5m --rounds 3 --may-stop --guests Anne,bob
pots allocate 1 --pot 1 --amount 100
pots reallocate 1 --from 1 --to 2
pots fund 1 --amount 1,000
tanks create --preset square --seats 2 --size 2 --hearts 3 --points 30 --range 2 --epoch 1h --max-epochs 50 --heart-price 3 --upgrade-price 3 --loot 50 --heart-every 2h --gap 0 --gap-scope tank --entry-fee 5 --prizes 70,30 --lobby 1d --guests Anne,bob --no-secret --cease-fire 0 --endgame 4 --fair-play --timekeeper Anne --pause-limit 2d --may-stop --length 2d
tanks create --guest-root 0x{"ab" * 32} --quiet '22:00-08:00 Europe/London'
tanks donate 1 --amount 1
tanks join 1 --guests guests.txt
tictactoe create --governors bob --stake 5 --reward 5 --lines 3,4,5 --opener x --bomb level --lobby 1h --move-time 1m --bid-time 1m --vote-time 1m --reveal-time 1m --treasury bob --fair-play --may-refuse --quorum 1 --guests Anne,bob --may-stop --length 1h
tictactoe join 1
standings pots --since 2020-01-01 --until 2999-01-01 --bots
standings pots --csv
export pots 1 --output game.json
export pots 1 --csv
export pots --all --csv
export pots 1 --html --strategy sly --strategy bold --set duration=1m --seed 1 --rounds 1 --output game.html
scenario game.json --on model
simulate pots --strategy sly --strategy bold --games 2 --set bid_cap=1,000 --sweep duration=30s,1m --seed 1 --rounds 1 --jobs 1 --time-limit 1 --memory-limit 500 --trusted --csv --plot plot.png
simulate pots --games 1 --rounds 1 --jobs 1
tournament pots sly bold --games 2 --seats 2 --set duration=1m --seed 1 --rounds 1 --jobs 1 --time-limit 1 --memory-limit 500 --trusted --csv --report report
tournament pots sly bold --unconfined --games 1 --rounds 1 --jobs 1
mcp --limit 1,000
"""
IN_THE_BATTLE = """
account lend tanks 1 --lasts 8h
account take-back tanks 1
account download
tanks shoot 1 --target bob --shots 1 --forfeit 0
tanks give 1 --target 2 --points 1
tanks give 1 --target bob --hearts 1
tanks offer-trade 1 --target bob --until 5 --gives '1 heart' --asks '2 points'
tanks offer-pact 1 --target bob --until 5 --bond 1
tanks post-bounty 1 --target bob --until 5 --amount 1
tanks withdraw 1 --treaty 1
tanks act-together 1 --actions 'buy-heart; shoot bob 1'
tanks pause 1 --until +8h
account top-up
"""
REFUSED = f"""
account top-up
pots claim 1 --rounds 1,2
tanks remove 1 --target bob
tanks move 1 --path '3,4 3,5'
tanks vote 1 --target bob
tanks accept 1 --treaty 1
tanks decline 1 --treaty 1
pots open 1 --players bob
tanks release 1 --treaty 2
tanks pause 1 --until 5
tictactoe play 1 --cell 0,0
tictactoe propose 1 --layout layout.txt --no-keeper --force
tictactoe propose 1 --contract {ADDRESS}
tictactoe call 1 --side heads
tictactoe vote 1 --target bob
tictactoe reveal 1 --content star --salt 0x{"ab" * 32}
bot pots 9 --strategy sly --limit 1 --no-join --time-limit 1
"""
"""Their options are read, and then the rules say no."""
OF_A_CLASS = """
class new roster.csv --title Econ --real-names --links links.csv --data data
class show --class 1 --links links.csv --data data
class play tanks --size 2 --groups random --rounds 1 --set hearts=2 --compare hearts=4 --everyone --no-wait --class 1 --data data
class pause --class 1 --data data
class resume --class 1 --data data
class end --class 1 --data data
class sheet --output sheets --class 1 --data data
"""
IN_EACH_GAME = [
    "list",
    "show 1",
    "say 1 hello",
    "say 1 psst --to bob",
    "messages 1 --after 0",
    "invite-bots 1 --hard",
    "title 1 Ours",
]
OF_THE_HOST = "members;rooms;messages;log;health;links;rename bob Rob;restore-name Rob;mute bob;unmute bob;ban bob;unban bob;hide-message 9;show-message 9;hide-messages bob;show-messages bob;hide-room pots/1;show-room pots/1;notice hello;free bob;invite plum-tuesday;open;new-secret;backups --keep 2 --to kept"


def options_by_command():
    return {
        words: [set(each.opts + each.secondary_opts) for each in command.params if each.opts[0][0] == "-"]
        for words, command in every_command().items()
    }


def test_every_command_takes_every_option(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands, given = options_by_command(), {}

    def command_in(words):
        return next(each for each in commands if tuple(words[: len(each)]) == each)

    def runs(lines, statuses=(0,), input=""):
        for words in map(shlex.split, lines.strip().splitlines()):
            command = command_in(words)
            if {"--as"} in commands[command] and "--keystore" not in words:
                words += ["--as", "ann"]
            if {"--json"} in commands[command] and "--csv" not in words:
                words.append("--json")
            given.setdefault(command, set()).update(words)
            done = run(*words, input=input)
            assert done.returncode in statuses, (words, done.stderr)
            if "--json" in words and "--output" not in words and done.returncode == 0:
                assert json.loads(done.stdout) is not None
        return done

    with Hosted(tmp_path / "data", bots=False) as hosted:
        monkeypatch.setenv("PARLOUR_URL", hosted.url)
        bob = hosted.player("bob")
        runs("account import ann", input="ab" * 32)
        (tmp_path / "guests.txt").write_text(f"{Key(bytes.fromhex('ab' * 32)).address}\n{bob.player}")
        (tmp_path / "layout.txt").write_text("\n".join(LAYOUT))
        runs(AT_AN_ARCADE)
        battle = tanks.Tanks(bob, 1)
        battle.join()
        eventually(lambda: battle.room().started)
        runs(IN_THE_BATTLE)
        battle.pause(9 * 3600)
        assert 8 * 3600 - 60 < battle.room().paused_until - hosted.arcade.now() <= 8 * 3600
        battle.messages()
        runs(REFUSED, statuses=(1,))
        runs("\n".join(f"{game} {line}" for game in games.installed() for line in IN_EACH_GAME[:-2]))
        runs("\n".join(f"{game} {line}" for game in games.installed() for line in IN_EACH_GAME[-2:]), (0, 1))
        for command in commands:
            if command not in given and command[0] in games.installed():
                runs(f"{' '.join(command)} 1", statuses=(0, 1))
        number = hosted.arcade.records.last_message["tanks/1"]
        for line in OF_THE_HOST.replace(" 9", f" {number}").split(";"):
            runs(f"host {line} --data data")
        runs(f"host expel {bob.player} --data data\nhost undo 3 --data data\naccount forget --yes")
        (tmp_path / "roster.csv").write_text("Dee\nEli\nFay\nGus\n")
        runs(OF_A_CLASS)
        runs("class play pots --bots --data data", statuses=(1,))
        runs("backup copy --data data")
    runs("restore copy --data data")

    with Outside(tmp_path, "osaka") as outside:
        outside.faults, key = 0, outside.funded()
        (tmp_path / "key.json").write_text(json.dumps(create_keyfile_json(key.secret, b"plum", iterations=2)))
        monkeypatch.setenv("PARLOUR_PASSWORD", "plum")
        chain = f"--rpc {outside.url} --deployment {outside.file}"
        deploy = f"deploy {chain} --keystore key.json --relay {outside.relay} --drand info.json --margin 1"
        runs(f"{deploy} --yes")
        token = json.loads(outside.file.read_text())["contracts"]["Token"]
        assert (
            "gas"
            in runs(
                f"{deploy} --deployment other.json --token {token} --chip 1000000", (1,), input="n"
            ).stdout
        )
        runs(f"verify {chain}")
        runs(f"account show {chain} --keystore key.json --own-gas")
        public = f"{chain} --keystore key.json --sponsor 0.1 --relay {outside.relay} --open --no-bots"
        embedded = f"""--host 127.0.0.1 --public-url https://parlour.example --trusted-proxy 127.0.0.1 --invite plum-tuesday
            --allow-origin https://page.example --allow-contracts --webhook {outside.relay}/api/webhooks/1/a
            --notify json://127.0.0.1:1 --invite-in-news --push-service {outside.relay}"""
        for number, flags in enumerate((public.split(), embedded.split())):
            given.setdefault(("up",), {"--data", "--port"}).update(flags)
            with Launched(tmp_path / f"up-{number}", *flags) as arcade:
                assert arcade.get("health")["ok"]

    for command, options in commands.items():
        own = [
            each
            for each in options
            if (len(command) == 1 and command[0] in ("up", "deploy", "verify")) or not each & OF_A_PLAYER
        ]
        assert [each for each in own if not each & given[command]] == [], command


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ({"entry_fee": "1,000"}, {"entry_fee": 1000}),
        ({"epoch": "\uff11h"}, {"epoch": 3600}),
        ({"prizes": "70 / 30"}, {"prizes": [70, 30]}),
        ({"guests": f"{ADDRESS} {ADDRESS}"}, {"guests": [ADDRESS, ADDRESS]}),
    ],
)
def test_text_is_read_as_a_command_reads_it_wherever_it_comes_from(typed, value):
    assert dump(load(tanks.Settings, typed)) == dump(load(tanks.Settings, value))


def test_a_time_from_now_needs_a_present_and_no_text_opens_a_file(tmp_path):
    assert tanks.GAME.parse_action({"do": "pause", "until": "+8h"}, now=100).until == 100 + 8 * 3600
    with pytest.raises(BadInput, match="no present to count from"):
        tanks.GAME.parse_action({"do": "pause", "until": "+8h"})
    (tmp_path / "guests.txt").write_text(ADDRESS)
    with pytest.raises(BadInput, match="is not an address"):
        load(tanks.Settings, {"guests": str(tmp_path / "guests.txt")})


def test_an_argument_that_is_not_utf_8_is_named():
    done = subprocess.run([*PARLOUR, "host", "notice", b"caf\xe9"], capture_output=True, text=True)
    assert (done.returncode, "is not UTF-8" in done.stderr) == (2, True)
