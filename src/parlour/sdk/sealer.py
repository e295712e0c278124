"""Making and opening the seals of one room. `shell/seals/sealer.ts` does the same on the page."""

from collections.abc import Collection
from typing import Any

from parlour.chain import timelock
from parlour.core import choices
from parlour.core.errors import NoDrawYet
from parlour.core.moves import Action, Call
from parlour.core.seal_state import Envelope, Seals
from parlour.core.types import Address, Json, keccak, words
from parlour.sdk.account import Account

PLAYERS_IN_A_BATCH = 10


def purpose_of_the_seals(game: str, id: int) -> bytes:
    return f"seals of {game}/{id}".encode()


class Sealer:
    def __init__(self, account: Account, game: str, id: int, contract: Address) -> None:
        self._account = account
        self._connection = account.connection
        self._id = id
        self._contract = contract
        self._purpose = purpose_of_the_seals(game, id)
        self._openings: dict[bytes, bytes] = {}
        """By seal."""

    def seal(self, seals: Seals, action: Action) -> Json:
        """The seal and the lock of the player's next move.

        The salt follows from the player's secret and from the move, so that two moves never share one. What locks it
        follows from the seal, so that any of the player's devices can read it back.
        """
        player, secret = self._account.player, self._account.secret(self._purpose)
        choice = choices.as_a_number(action)
        earlier = len(seals.unopened.get(player, ()))
        salt = keccak(secret + words(seals.round, earlier, choice))[:16]
        opening = salt + choice.to_bytes(16)
        seal = self._seal_of(seals, player, opening)
        lock = self._lock(seals, opening, sigma=keccak(secret + seal))
        return {"seal": seal, "lock": [lock[at : at + 32] for at in range(0, len(lock), 32)]}

    def fill_in(self, seals: Seals) -> None:
        """Puts into their envelopes the player's own moves, and any that `find_openings` has found."""
        for player, envelopes in seals.unopened.items():
            for envelope in envelopes:
                if player == self._account.player:
                    self._open_with_a_secret(seals, player, envelope)
                if self._is_its_opening(seals, player, envelope):
                    choice = int.from_bytes(self._openings[envelope.seal][16:])
                    envelope.action = choices.from_a_number(seals.kind, choice)

    def find_openings(self, seals: Seals, players: Collection[Address] | None) -> list[list[Json]]:
        """The openings of those players' seals in a round that has closed, in batches for the contract's `open`."""
        wanted = {player: each for player, each in seals.unopened.items() if not players or player in players}
        shut = [
            (player, envelope)
            for player, envelopes in wanted.items()
            for envelope in envelopes
            if not self._open_with_a_secret(seals, player, envelope)
        ]
        if shut:
            self._open_with_the_beacon(seals, shut)
        found = [
            {"player": player, "words": [self._openings[each.seal] for each in envelopes]}
            for player, envelopes in wanted.items()
            if all(self._is_its_opening(seals, player, each) for each in envelopes)
        ]
        return [found[at : at + PLAYERS_IN_A_BATCH] for at in range(0, len(found), PLAYERS_IN_A_BATCH)]

    def _open_with_a_secret(self, seals: Seals, player: Address, envelope: Envelope) -> bool:
        if secret := self._connection.secret_of(player, self._purpose):
            self._note(
                seals,
                player,
                envelope,
                timelock.unlock_with_sigma(envelope.lock, keccak(secret + envelope.seal)),
            )
        return self._is_its_opening(seals, player, envelope)

    def _open_with_the_beacon(self, seals: Seals, shut: list[tuple[Address, Envelope]]) -> None:
        round = self._round_for(seals)
        if round is None:
            return
        signature = self._connection.signature(round)
        if signature is None:
            raise NoDrawYet("The beacon has yet to open this round's time-lock. Try again in a few seconds.")
        openings = self._connection.locksmith.unlock(signature, [envelope.lock for _, envelope in shut])
        for (player, envelope), opening in zip(shut, openings, strict=True):
            self._note(seals, player, envelope, opening)

    def _note(self, seals: Seals, player: Address, envelope: Envelope, opening: bytes | None) -> None:
        if opening and self._seal_of(seals, player, opening) == envelope.seal:
            self._openings[envelope.seal] = opening

    def _is_its_opening(self, seals: Seals, player: Address, envelope: Envelope) -> bool:
        """Whether the envelope can be opened. A seal that was copied from another player or round cannot."""
        opening = self._openings.get(envelope.seal)
        return opening is not None and self._seal_of(seals, player, opening) == envelope.seal

    def _seal_of(self, seals: Seals, player: Address, opening: bytes) -> bytes:
        place = words(self._connection.deployment.chain_id, int(self._contract, 16), self._id, seals.round)
        return keccak(place + words(int(player, 16)) + opening)

    def _lock(self, seals: Seals, opening: bytes, sigma: bytes) -> bytes:
        round = self._round_for(seals)
        if round is None:
            return keccak(sigma) * 5 + timelock.masked(opening, sigma)
        key: Any = tuple(self._connection.read(Call("Beacon", "KEY", {"arg0": n})) for n in range(4))
        return timelock.lock(key, round, opening, sigma)

    def _round_for(self, seals: Seals) -> int | None:
        """The beacon's round that opens the locks. A scenario's scripted beacon has none, so only secrets open those."""
        return int(self._connection.read(Call("Beacon", "round_for", {"moment": seals.close}))) or None
