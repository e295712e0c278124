"""The two places where a scenario can be played: the contracts, and the rules."""

from typing import Any, Protocol

from parlour.core.game.game import Game
from parlour.core.moves import Move, Opening
from parlour.core.types import NEWEST, Json, Seconds
from parlour.scenarios.file import HOST, START, Act, People
from parlour.scenarios.sandbox import Sandbox
from parlour.sdk.client import Client, client_class


class Stage(Protocol):
    create_gas: int | None

    def act(self, step: Act) -> int | None:
        """Plays a step, and returns its gas where there is any. Raises a `Refusal`."""

    def wait(self, seconds: Seconds) -> None: ...

    def report(self) -> Json: ...


class ModelStage:
    create_gas: int | None = None

    def __init__(
        self,
        game: Game[Any],
        settings: Any,
        people: People,
        id: int = 1,
        now: Seconds = START,
        edition: int = NEWEST,
    ) -> None:
        self._game = game
        self._people = people
        self.now = now
        self.room = game.rules.open(id, Opening(people.address(HOST), settings, now, edition))

    def act(self, step: Act) -> None:
        self._game.rules.play(self.room, Move(step.player, step.action, self.now, step.draw))
        for automatic in self._game.automatic_moves(self.room, self.now):
            self._game.rules.play(self.room, automatic)

    def wait(self, seconds: Seconds) -> None:
        self.now += seconds

    def report(self) -> Json:
        view = self._game.view(self.room, self.now)
        return view | {key: dict.fromkeys(self._people.keys, 0) | view[key] for key in ("owed", "net")}


class ContractStage:
    def __init__(self, game: Game[Any], settings: Any, people: People, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        accounts = {address: sandbox.account(key) for address, key in people.keys.items()}
        self.host = client_class(game).create(accounts[people.address(HOST)], settings)
        self.create_gas: int | None = _gas_of(self.host)
        self.clients = {
            address: client_class(game)(account, self.host.id) for address, account in accounts.items()
        }
        self._chips = {address: account.chips() for address, account in accounts.items()}

    def act(self, step: Act) -> int | None:
        client = self.clients[step.player]
        if step.draw is not None:
            self._sandbox.script(step.draw)
        try:
            if step.refused:
                client.submit_plain(client.room(), step.action)
            else:
                client.submit(client.room(), step.action)
        finally:
            if step.draw is not None:
                self._sandbox.script(None)
        gas = _gas_of(client)
        if step.refused:  # And yet the contract took it, which is for the caller to report.
            return gas
        connection = self._sandbox.connection
        room = connection.rooms.room(client.game, client.id)
        for automatic in client.game.automatic_moves(room, connection.now()):
            self.clients[automatic.player].act(automatic.action)
        return gas

    def wait(self, seconds: Seconds) -> None:
        self._sandbox.wait(seconds)

    def report(self) -> Json:
        chips = self._sandbox.connection.chips
        net = {address: chips(address) - before for address, before in self._chips.items()}
        return dict(self.host.report(self._chips), net=net)


def _gas_of(client: Client[Any]) -> int | None:
    return client.receipt.gas if client.receipt else None
