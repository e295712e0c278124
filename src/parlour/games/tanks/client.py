"""Playing Tank Trust Tactics from Python."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, Self, get_args

from parlour.core.fields import map_players
from parlour.games.tanks.game import GAME
from parlour.games.tanks.rules import actions as do
from parlour.games.tanks.rules import guests, quiet, secret
from parlour.games.tanks.rules.battle import Battle, Phase
from parlour.games.tanks.secret import prover
from parlour.games.tanks.secret.vault import Vault
from parlour.kit import Action, Address, Call, Cell, Chips, Client, Json, Move, NothingToClaim, Seconds
from parlour.sdk.account import Account


class Tanks(Client[Battle]):
    """One player in one game. In a secret game it seals, unseals, collects and surrenders by itself."""

    game = GAME

    @classmethod
    def create(cls, account: Account, settings: Any = None) -> Self:
        settings = settings and map_players(settings, account.connection.resolve)
        if settings and settings.quiet:
            quiet.parse(settings.quiet)
            settings = replace(settings, timekeeper=settings.timekeeper or account.connection.keeper)
        client = super().create(account, settings)
        if settings and settings.guests:
            account.publish(client.topic, guests.RECORD, "\n".join(settings.guests))
        return client

    @classmethod
    def secret_purposes(cls, id: int) -> Iterable[bytes]:
        return [prover.purpose_of_the_key(id)]

    def join(self) -> None:
        self.act(do.Join())

    def move(self, *path: Cell) -> None:
        self.act(do.Move(path))

    def shoot(self, target: str, shots: int = 1, *, forfeit: Chips = 0) -> None:
        """Shoots a tank. `forfeit` is the largest bond that you will give up by breaking a pact."""
        self.act(do.Shoot(Address(target), shots, forfeit))

    def give(self, target: str, *, points: int = 0, hearts: int = 0) -> None:
        self.act(do.Give(Address(target), points, hearts))

    def buy_heart(self) -> None:
        self.act(do.BuyHeart())

    def upgrade(self) -> None:
        self.act(do.Upgrade())

    def act_together(self, actions: Iterable[do.Order]) -> None:
        """Sends several actions in one transaction: all of them or none."""
        self.act(do.ActTogether(tuple(actions)))

    def resign(self) -> None:
        self.act(do.Resign())

    def cancel(self) -> None:
        self.act(do.Cancel())

    def pause(self, seconds: Seconds) -> None:
        """Asks for a pause of that long from now or, as the timekeeper, makes one."""
        self.act(do.Pause(self.connection.now() + seconds))

    def vote(self, target: str) -> None:
        self.act(do.Vote(Address(target)))

    def claim(self) -> None:
        self.act(do.Claim())

    def _room(self) -> Battle:
        battle = super()._room()
        if battle.pool and self.player in battle.tanks:
            battle.tanks[self.player].sealed = self._vault.sealed_points(self.player)
        return battle

    def _made_ready(self, action: Action) -> Action:
        if isinstance(action, do.Vote):
            tank = self.room().tanks.get(self.player)
            if tank and tank.holds_loot:
                self.act(do.Surrender())
        return action

    def submit(self, room: Battle, action: Action) -> None:
        tank, now = room.tanks.get(self.player), self.connection.now()
        if not room.settings.secret or not tank or isinstance(action, do.Spawn):
            return self.submit_plain(room, action)
        after = room.copy()
        GAME.rules.play(after, Move(self.player, action, now))
        if isinstance(action, do.Surrender):
            self.receipt = self._vault.surrender(secret.heir(room, tank).player)
        elif isinstance(action, do.Bluff) or (isinstance(action, do.Give) and action.points):
            to, amount = (action.target, action.points) if isinstance(action, do.Give) else (None, 0)
            deposit, slots = after.pool - room.pool, secret.slots(room, tank, now)
            self.receipt = self._vault.transfer(
                deposit=deposit, slots=slots, to=to, amount=amount, wish=self._wish
            )
        else:
            if after.pool < room.pool:
                self._vault.transfer(withdraw=room.pool - after.pool)
            self.submit_plain(room, action)
        return None

    def report(self, people: Collection[Address]) -> Json:
        standing, battle = self._read("standing"), self.room()
        seats = [self._read("players", arg0=self.id, arg1=seat + 1) for seat in range(standing["seated"])]
        phase = get_args(Phase)[standing["phase"]]
        return {
            "phase": phase,
            "seats": seats,
            "epoch": standing["epoch"],
            "tanks": {player: self._tank(battle, player) for player in seats if phase in ("playing", "over")},
            "hearts": sorted(self._hearts(battle)),
            "owed": {player: self._owed(player) for player in people},
        }

    @cached_property
    def _vault(self) -> Vault:
        return Vault(self.account, self.id, self._contracts)

    def _calls(self, room: Battle, action: Action) -> Sequence[Call]:
        (call,) = super()._calls(room, action)
        if isinstance(action, do.Join) and room.settings.secret:
            call = replace(call, args=call.args | {"key": self._vault.key})
        return [call]

    def _tank(self, battle: Battle, player: Address) -> Json:
        tank, shift = self._read("tank", player=player), battle.board.shift
        points = tank["points"]
        if battle.settings.secret:
            points += self._vault.sealed_points(player)
        return {
            "at": [tank["column"] - shift, tank["row"] - shift],
            "hearts": tank["hearts"],
            "points": points,
            "range": tank["range_"],
        }

    def _hearts(self, battle: Battle) -> Iterator[list[int]]:
        """Reads the patches that `store.vy` describes."""
        shift, side = battle.board.shift, battle.board.side
        for left in range(0, side, 8):
            for top in range(0, side, 16):
                patch = self._read("patches", arg0=self.id, arg1=left >> 3 << 8 | top >> 4)
                yield from (
                    [left + n // 16 - shift, top + n % 16 - shift] for n in range(128) if patch >> 2 * n & 2
                )

    def _owed(self, player: Address) -> Chips:
        with suppress(NothingToClaim):
            return int(self._read("claim", player=player))
        return 0
