"""Real arcades for tests: in this process, where the clock can be moved, or as the command."""

import asyncio
import os
import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import httpx
import psutil

import parlour
from parlour.arcade.arcade import Arcade
from parlour.arcade.http.server import Server, listen
from parlour.chain.keys import Key
from parlour.embedded.folder import Addresses, Folder, note_the_addresses
from parlour.games.tanks import Settings, Tanks
from parlour.sdk.account import Account
from parlour.sdk.home import Session
from parlour.sdk.sessions import session_for
from tests.support.forked import run_forked

PARLOUR = (sys.executable, "-m", "parlour")
_PYTHONPATH = os.environ.get("PYTHONPATH")
"""With another, a command finds other games."""
_START_PROCESSES_OF_THEIR_OWN = ("simulate", "tournament", "export")


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def awaited(coroutine):
    """On a thread of its own, since Playwright may have left a loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


class Reachable:
    def get(self, path, **params):
        return (
            httpx.get(f"{self.url}/api/{path}", params=params, verify=False, timeout=30)
            .raise_for_status()
            .json()
        )

    def player(self, name):
        account = parlour.connect(self.url, key=Key.generate().secret.hex())
        account.rename(name)
        account.top_up()
        return account


class Hosted(Reachable):
    def __init__(
        self,
        data,
        *,
        bots,
        games=None,
        real_clock=time.time,
        invite=None,
        backs_up=False,
        reach=None,
        port=0,
        **options,
    ):
        self.data = data
        self.folder = Folder(data)
        self.arcade = Arcade(
            self.folder,
            bots=bots,
            bot_seed=1,
            games=games,
            real_clock=real_clock,
            backs_up=backs_up,
            reach=reach,
        )
        if invite:
            self.order("invite", detail=invite)
        listening = listen("127.0.0.1", port)
        self.url = f"http://127.0.0.1:{listening.getsockname()[1]}"
        note_the_addresses(data, Addresses(self.url, []))
        ready = threading.Event()
        self.server = Server(self.arcade, on_ready=ready.set, **options)
        self._thread = threading.Thread(target=self.server.run, args=([listening],), daemon=True)
        self._thread.start()
        assert ready.wait(20)

    @property
    def node(self):
        return self.arcade.chain.node

    def order(self, act, subject="", detail=""):
        done = self.arcade.desk.act(act, subject, detail)
        self.arcade.records.follow_orders()
        return done

    def skip(self, seconds):
        self.node.clock.skip(seconds)
        for worker in self.arcade.workers:
            worker.alarm.set()

    def until_the_house_rests(self):
        """Waits until each bot that has a part anywhere has had a turn in which no block was mined."""
        house, turns = self.arcade.house_bots, {}
        take_turn = house._take_turn

        def take_turn_and_note_it(room_id, number, player):
            head = self.node.journal.head
            take_turn(room_id, number, player)
            turns[room_id, number] = head

        def is_resting():
            self.arcade.index.pass_time()
            parts = [
                (room_id, number) for room_id, bots in list(house._players.items()) for number in list(bots)
            ]
            head = self.node.journal.head
            return not house._changed_rooms and all(turns.get(part) == head for part in parts)

        with patch.object(house, "_take_turn", take_turn_and_note_it):
            for room_id in list(house._players):
                house._hear_of_a_change(room_id)  # Bots look at a quiet room seldom.
            eventually(is_resting, 60)

    def insider(self):
        """An account that skips HTTP."""
        return Account(self.arcade.connection, Key.generate())

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.server.should_exit = True
        self._thread.join()
        self.arcade.close()
        self.folder.close()


class Launched(Reachable):
    def __init__(self, data, *flags, port=0, command=PARLOUR, key=None, environment=None, **options):
        self.data = data
        self.process = subprocess.Popen(
            [*command, "up", "--data", str(data), "--port", str(port), *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | (environment or {}) | ({"PARLOUR_KEY": key.secret.hex()} if key else {}),
            **options,
        )
        self.banner = ""
        while "Ctrl-C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, self.process.stderr.read()
            self.banner += line
        self.url, port = re.search(r"(http://\S+:(\d+))", self.banner).groups()
        self.port = int(port)

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def anvil(self):
        return next(child for child in self.descendants() if child.name() == "anvil")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.errors = self.process.communicate(timeout=30)[1]


def started_battle(accounts, **settings):
    """Each account's client in a tank game that they fill. The first creates it."""
    game = Tanks.create(accounts[0], Settings(seats=len(accounts), size=3, **settings))
    clients = [Tanks(account, game.id) for account in accounts]
    for client in clients:
        client.join()
    eventually(lambda: game.room().started)
    return clients


def session_of(owner, key, game=None, room=None):
    """The account of a session key. With a game and a room, it has the secrets for that room."""
    if game:
        return Account(owner.connection, key, session_for(owner, game, key.address, room))
    return Account(owner.connection, key, Session(owner.player, owner.connection.deployment.id, {}))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def run(*arguments, url=None, input=None, **environment):
    environment = os.environ | environment | ({"PARLOUR_URL": url} if url else {})
    arguments = list(map(str, arguments))
    if environment.get("PYTHONPATH") != _PYTHONPATH or arguments[0] in _START_PROCESSES_OF_THEIR_OWN:
        done = subprocess.run(
            [*PARLOUR, *arguments], capture_output=True, text=True, env=environment, input=input
        )
    else:
        done = run_forked(arguments, environment, input)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def fails_to_start(data, cause, *flags):
    done = run("up", "--data", data, *(flags or ("--port", 0)))
    assert done.returncode == 1
    assert cause in done.stderr
