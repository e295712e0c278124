"""The two places where a scenario can be played: the contracts, and the rules."""

from typing import Any, Protocol

from parlour.core.game import Game
from parlour.core.moves import Move, Opening
from parlour.core.types import Json, Seconds
from parlour.scenarios.file import HOST, Act, People
from parlour.scenarios.sandbox import START, Sandbox


class Stage(Protocol):
    create_gas: int | None

    def act(self, step: Act) -> int | None:
        """Returns the gas, where there is any. Raises a `Refusal`."""

    def wait(self, seconds: Seconds) -> None: ...

    def report(self) -> Json: ...


class ModelStage:
    create_gas: int | None = None

    def __init__(
        self, game: Game[Any], settings: Any, people: People, id: int = 1, now: Seconds = START
    ) -> None:
        self._game = game
        self._people = people
        self.now = now
        self.room = game.open(id, Opening(people.address(HOST), settings, now))

    def act(self, step: Act) -> None:
        self._game.play(self.room, Move(step.player, step.action, self.now, step.draw))
        for player, action in self._game.unasked(self.room, self.now):
            self._game.play(self.room, Move(player, action, self.now))

    def wait(self, seconds: Seconds) -> None:
        self.now += seconds

    def report(self) -> Json:
        view = self._game.view(self.room, self.now)
        return view | {key: dict.fromkeys(self._people.keys, 0) | view[key] for key in ("owed", "net")}


class ContractStage:
    def __init__(self, game: Game[Any], settings: Any, people: People, sandbox: Sandbox, id: int = 1) -> None:
        self._sandbox = sandbox
        accounts = {address: sandbox.account(key) for address, key in people.keys.items()}
        self.host = game.client().create(accounts[people.address(HOST)], settings)
        while self.host.id < id:
            self.host = game.client().create(self.host.account, settings)
        self.create_gas: int | None = self.host.receipt.gas
        self.clients = {
            address: game.client()(account, self.host.id) for address, account in accounts.items()
        }
        self._chips = {address: account.chips() for address, account in accounts.items()}

    def act(self, step: Act) -> int | None:
        client = self.clients[step.player]
        if step.draw is not None:
            self._sandbox.script(step.draw)
        try:
            (client.submit_plain if step.refused else client.submit)(client.room(), step.action)
        finally:
            if step.draw is not None:
                self._sandbox.script(None)
        gas: int = client.receipt.gas
        if step.refused:  # And yet the contract took it, which is for the caller to report.
            return gas
        connection = self._sandbox.connection
        for player, action in client.game.unasked(
            connection.rooms.room(client.game, client.id), connection.now()
        ):
            self.clients[player].act(action)
        return gas

    def wait(self, seconds: Seconds) -> None:
        self._sandbox.wait(seconds)

    def report(self) -> Json:
        chips = self._sandbox.connection.chips
        net = {address: chips(address) - before for address, before in self._chips.items()}
        return dict(self.host.report(self._chips), net=net)
