"""The gas of signed moves that share a transaction, beside the same moves sent by their players."""

from collections import Counter
from random import Random

from parlour.chain import forwarder
from parlour.chain.deployment import Contracts
from parlour.chain.keys import Key
from parlour.chain.receipts import Receipt
from parlour.chain.sending.sender import Sender
from parlour.chain.signed_moves import SignedMove, call_to_play_batch, fates_in
from parlour.core.fields import load
from parlour.core.moves import Action, Call, Move
from parlour.core.strategy import Turn
from parlour.core.types import DAY
from parlour.games import tanks
from parlour.scenarios.sandbox import Sandbox
from parlour.sdk.account import Account

MOST_IN_ONE_GAME = 30_000
MOST_IN_TEN_GAMES = 36_000
Sending = tuple[Account, Call]


class Chain:
    """With a `batch` of 0, each player sends their own moves."""

    def __init__(self, sandbox: Sandbox, batch: int) -> None:
        sandbox.add_the_forwarder()
        deployment = sandbox.connection.deployment
        self.sandbox, self.batch = sandbox, batch
        self._contracts = Contracts.of(tanks.GAME, deployment.newest_edition("tanks"))
        self._sponsor = Sender(sandbox.node, deployment.chain_id, Key(b"r" * 32), deployment.policy)
        self._nonces: Counter[str] = Counter()

    def players(self, first: int, count: int) -> list[Account]:
        return [self.sandbox.account(Key(bytes([n + 1]) * 32)) for n in range(first, first + count)]

    def gas_of(self, turns: list[Sending]) -> int:
        if not self.batch:
            return sum(account.send(call, at=self._contracts).gas for account, call in turns)
        batches = [turns[first : first + self.batch] for first in range(0, len(turns), self.batch)]
        return sum(self._send_together(batch).gas for batch in batches)

    def _send_together(self, turns: list[Sending]) -> Receipt:
        moves = [self._sign(*turn) for turn in turns]
        receipt = self._sponsor.send(forwarder.ADDRESS, call_to_play_batch(moves))
        if {fate.state for fate in fates_in(receipt, moves)} != {"played"}:
            raise AssertionError("A move was refused.")
        return receipt

    def _sign(self, account: Account, call: Call) -> SignedMove:
        to, data = self._contracts.encode(call)
        self._nonces[account.player] += 1
        return SignedMove(
            chain_id=self.sandbox.node.chain_id,
            signer=account.player,
            to=to,
            room=call.args["id"],
            data=data,
            gas=300_000,
            nonce=self._nonces[account.player] - 1,
            deadline=self.sandbox.node.now() + 120,
        ).signed_by(account.key)


class Battle:
    """A game on the rules, whose moves gather until they are sent."""

    def __init__(self, chain: Chain, players: list[Account], settings: tanks.Settings) -> None:
        self.chain, self.players = chain, players
        self.client = tanks.Tanks.create(players[0], settings)
        self.room = self.client.room()
        self.unsent: list[Sending] = []
        for player in players:
            self.play(player, tanks.Join())
        self.gas = chain.gas_of(self.take())
        chain.sandbox.script(1)
        self.client.act(tanks.Start())
        self.room = self.client.room()

    def play(self, account: Account, action: Action) -> None:
        self.unsent += [(account, call) for call in tanks.GAME.calls(self.room, account.player, action)]
        tanks.GAME.rules.play(self.room, Move(account.player, action, self.chain.sandbox.node.now()))

    def take(self) -> list[Sending]:
        taken, self.unsent = self.unsent, []
        return taken


def a_shot(games: int, batch: int = 10) -> int:
    """Ten players each shoot the tank in the next seat."""
    shooters = 10 // games
    settings = tanks.Settings(seats=max(2, shooters), size=7, range=20, points=9, hearts=9)
    with Sandbox([tanks.GAME]) as sandbox:
        chain, shots = Chain(sandbox, batch), []
        for game in range(games):
            battle = Battle(chain, chain.players(game * settings.seats, settings.seats), settings)
            for seat in range(shooters):
                battle.play(
                    battle.players[seat], tanks.Shoot(battle.players[(seat + 1) % settings.seats].player)
                )
            shots += battle.take()
        return chain.gas_of(shots) // len(shots)


def a_whole_game(batch: int) -> tuple[int, int]:
    """The moves and the gas of 20 hunters, from joining to the last shot, with the form's settings for a day."""
    game, random = tanks.GAME, Random(1)
    settings = load(
        tanks.Settings, game.page.suggest({"seats": 20, "length": DAY}) | {"heart_every": 0, "secret": False}
    )
    with Sandbox([game]) as sandbox:
        chain = Chain(sandbox, batch)
        battle = Battle(chain, chain.players(0, 20), settings)
        moves, gas = 20, battle.gas
        while not game.outcomes(battle.room, sandbox.node.now()):
            for account in battle.players:
                turn = Turn(battle.room, account.player, sandbox.node.now(), random, {}, game.legal)
                if action := game.bots.strategies["hunter"](turn):
                    battle.play(account, action)
            moves, gas = moves + len(battle.unsent), gas + chain.gas_of(battle.take())
            sandbox.wait(settings.epoch // 2)
        return moves, gas


def main() -> None:
    print(f"{'a shot, sent by its player':<44}{a_shot(1, batch=0):>12,}")
    print(f"{'relayed alone':<44}{a_shot(1, batch=1):>12,}")
    print(f"{'relayed in a batch of 10, in one game':<44}{a_shot(1):>12,}  (target {MOST_IN_ONE_GAME:,})")
    print(f"{'relayed in a batch of 10, in 10 games':<44}{a_shot(10):>12,}  (target {MOST_IN_TEN_GAMES:,})")
    for label, batch in (("sent by its players", 0), ("relayed one by one", 1), ("relayed in tens", 10)):
        moves, gas = a_whole_game(batch)
        print(f"{f'a game of 20, {moves} moves, {label}':<44}{gas:>12,}")


if __name__ == "__main__":
    main()
