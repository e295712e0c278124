"""Which moves a sponsor pays for, and whose share each comes out of."""

from collections.abc import Callable, Mapping
from typing import Any

from parlour.arcade.calls import GameCalls
from parlour.arcade.index.index import Index
from parlour.arcade.sponsor.budget import HOUSE
from parlour.chain import forwarder, permits
from parlour.chain.abi import artifact
from parlour.chain.deployment import Contracts, Deployment
from parlour.chain.interface import Chain
from parlour.chain.rpc import Rpc
from parlour.chain.signed_moves import SignedMove
from parlour.core.errors import BadInput, Unsponsored
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.core.types import Address

MOST_GAS = 12_000_000
LONGEST_LIFETIME = 600
NEAR = 30
"""Seconds before a deadline, the move's own or its room's, from which it is sent at once."""


def contracts_that_take_signed_moves(rpc: Rpc, deployment: Deployment) -> frozenset[Address]:
    if not any(forwarder.exists(rpc) for _ in range(3)):  # A node that lags may lack a new one.
        raise BadInput("This chain has no forwarder, which a sponsor needs. `parlour deploy` creates it.")
    found = {deployment.contracts["Beacon"]}  # It never asks who calls.
    if deployment.play_token and forwarder.is_trusted_by(rpc, deployment.contracts["Token"]):
        found.add(deployment.contracts["Token"])
    editions = [each for each in deployment.editions if forwarder.is_trusted_by(rpc, each.address)]
    if not editions:
        raise BadInput(
            "This deployment's games take no signed moves. `parlour deploy` adds editions that do."
        )
    return frozenset(found.union(*(each.contracts.values() for each in editions)))


class Terms:
    def __init__(
        self, chain: Chain, games: Mapping[str, Game[Any]], index: Index, is_a_bot: Callable[[Address], bool]
    ) -> None:
        self.contracts = contracts_that_take_signed_moves(chain.rpc, chain.deployment)
        self._chain = chain
        self._games = games
        self._index = index
        self._is_a_bot = is_a_bot
        self._keeper = chain.keeper_key.address if chain.keeper_key else None
        self._calls = GameCalls(chain.deployment, games)
        self._game_at = {
            address: edition.game
            for edition in chain.deployment.editions
            for address in edition.contracts.values()
        }
        self._known_code = tuple(
            artifact(name, game.contract.package).bytecode
            for game in games.values()
            for name in game.contract.made_by_players
        )

    @property
    def indexed_block(self) -> int:
        return self._index.block

    def require_covered(self, move: SignedMove) -> None:
        """Refuses a move that is not for one of the games, or the host's coin would be free gas for anything."""
        if move.gas > MOST_GAS:
            raise Unsponsored(f"The host pays for no move of more than {MOST_GAS:,} gas.")
        if move.deadline > self._chain.clock() + LONGEST_LIFETIME:
            raise Unsponsored("The host pays for no move whose deadline is over ten minutes away.")
        if move.to == forwarder.ADDRESS:
            function, args = artifact("Forwarder").decode_call(move.data) or ("", {})
            is_a_withdrawal = move.data == move.blank(move.deadline).data
            is_covered = is_a_withdrawal or (
                function == "create" and args["code"].startswith(self._known_code)
            )
        elif move.to == self._chain.deployment.contracts["Token"] and move.to not in self.contracts:
            is_covered = move.data.startswith(permits.SELECTOR)
        else:
            is_covered = move.to in self.contracts
        if not is_covered:
            raise Unsponsored("The host pays only for moves in this arcade's games.")

    def payer(self, move: SignedMove) -> str:
        """Whose share a move comes from. A room's creator pays for its chores, and a player for their session keys."""
        if move.signer == self._keeper:
            room_id = self._room_of(move)
            row = self._index.queries.row(room_id) if room_id else None
            return str(row["creator"]) if row and row["creator"] != self._keeper else HOUSE
        if self._is_a_bot(move.signer):
            return HOUSE
        call = self._calls.read(move.to, move.data)
        if call and call.player != move.signer and self._has_a_session(move, call.player):
            return call.player
        return move.signer

    def is_urgent(self, move: SignedMove) -> bool:
        room_id = self._room_of(move)
        deadline = min(move.deadline, self._index.next_clock_change(room_id)) if room_id else move.deadline
        return move.signer == self._keeper or deadline < self._chain.clock() + NEAR

    def package_of(self, move: SignedMove) -> str:
        """The package that has the move's refusals."""
        game = self._games.get(self._game_at.get(move.to, ""))
        return game.contract.package if game else "parlour"

    def _room_of(self, move: SignedMove) -> RoomId | None:
        return RoomId(self._game_at[move.to], move.room) if move.room and move.to in self._game_at else None

    def _has_a_session(self, move: SignedMove, player: Address) -> bool:
        """Whether the signer may act for the player. Anyone may name a player in some calls, and must not spend their share."""
        deployment, game = self._chain.deployment, self._games[self._game_at[move.to]]
        edition = next(each for each in deployment.editions if move.to in each.contracts.values())
        contract = Contracts.of(game, edition).artifact(game.contract.names[0])
        question = contract.encode("session", {"player": player, "key": move.signer})
        reply = self._chain.rpc.request(
            "eth_call", {"to": edition.address, "data": "0x" + question.hex()}, "pending"
        )
        expiry, _ = contract.decode("session", reply)
        return bool(expiry > self._chain.clock())
