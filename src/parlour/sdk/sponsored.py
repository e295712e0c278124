"""Getting one key's moves into the chain by way of a sponsor: each of them once."""

import random
import threading
import time
from contextlib import suppress

from parlour.chain import forwarder
from parlour.chain.keys import Key
from parlour.chain.sender import POLL, Receipt, Sender, estimate_gas
from parlour.chain.signed_moves import Fate, SignedMove, Sponsor, fates_in
from parlour.core.errors import Refusal, Unavailable, Unsponsored, WrongNonce
from parlour.core.types import Address
from parlour.sdk.connection import Connection

LIFETIME = 120
"""Seconds for which a signed move can be played. A sponsor can delay it no longer."""
PATIENCE = LIFETIME + 60
STALLED_AFTER = 20.0
HOW_TO_PAY = "To send it with your own gas, add --own-gas, or give `connect` own_gas=True."


class SponsoredSender:
    def __init__(self, connection: Connection, sponsor: Sponsor, key: Key, own_sender: Sender) -> None:
        self._connection = connection
        self._sponsor = sponsor
        self._key = key
        self._own_sender = own_sender
        self._lock = threading.Lock()

    def send(self, to: Address, data: bytes, *, room: int = 0, package: str = "parlour") -> Receipt:
        """Returns once the move is in a block. Raises the contract's `Refusal`, or `Unsponsored`."""
        with self._lock:
            while True:
                since = self._connection.newest_block()
                move = self._sign(to, data, room, package, since)
                try:
                    receipt = self._land(move, since, package)
                except WrongNonce:
                    if not self._can_never_be_played(move):
                        raise
                else:
                    self._connection.note_a_block(receipt.block)
                    return receipt

    def _sign(self, to: Address, data: bytes, room: int, package: str, block: int) -> SignedMove:
        rpc, deployment, signer = self._connection.rpc, self._connection.deployment, self._key.address
        as_forwarded = data + bytes.fromhex(signer[2:])
        needed = estimate_gas(rpc, deployment.policy, forwarder.ADDRESS, to, as_forwarded, package=package)
        move = SignedMove(
            chain_id=deployment.chain_id,
            signer=signer,
            to=to,
            room=room,
            data=data,
            # The margin covers a move that grows dearer. The random part tells two like moves apart.
            gas=needed * 5 // 4 + 60_000 + random.SystemRandom().randrange(4096),
            nonce=forwarder.standing(rpc, signer, block).next_nonce,
            deadline=self._connection.now() + LIFETIME,
        )
        return move.signed_by(self._key)

    def _land(self, move: SignedMove, since: int, package: str) -> Receipt:
        started, trouble = time.monotonic(), ""
        while time.monotonic() < started + PATIENCE:
            try:
                fate = self._sponsor.offer(move, since)
            except Unavailable as error:
                fate, trouble = Fate("waiting"), f"{error} "
            has_stalled = fate.state == "waiting" and time.monotonic() > started + STALLED_AFTER
            if self._connection.own_gas and (fate.state == "declined" or has_stalled):
                fate = self._send_with_own_gas(move, package)
            if fate.receipt:
                return fate.receipt
            if fate.state == "refused":
                raise Refusal.with_code(fate.code, package)
            if fate.state == "declined":
                raise Unsponsored(f"{fate.reason} The move was not sent. {HOW_TO_PAY}")
            time.sleep(POLL)
        raise Unavailable(
            f"{trouble}The sponsor did not confirm the move, and its deadline has passed. Look at the game "
            "before you make it again. With --rpc and --deployment, you can do both without the arcade."
        )

    def _send_with_own_gas(self, move: SignedMove, package: str) -> Fate:
        """It is the very same move, so it is played once even if the sponsor sends it too."""
        with suppress(WrongNonce, Unavailable):
            receipt = self._own_sender.send(forwarder.ADDRESS, move.call_to_play(), package=package)
            return fates_in(receipt, [move])[0]
        return Fate("waiting")

    def _can_never_be_played(self, move: SignedMove) -> bool:
        """The chain itself must say that another move took its nonce. Only then is it safe to sign again."""
        standing = forwarder.standing(self._connection.rpc, move.signer, self._connection.newest_block())
        return standing.next_nonce == move.nonce + 1 and not move.digest.startswith(standing.last_digest)
