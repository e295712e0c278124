"""Sending one key's moves by way of a sponsor."""

import random
import time

from parlour.chain import forwarder
from parlour.chain.keys import Key
from parlour.chain.receipts import Receipt
from parlour.chain.rpc import RpcError
from parlour.chain.sending.outbox import Outbox, Wish
from parlour.chain.sending.sender import Sender, TooLittleGasMoney, estimate_gas
from parlour.chain.sending.steps import Answer, Sighting
from parlour.chain.signed_moves import Fate, SignedMove, fates_in, trace, unless_in_doubt
from parlour.core.errors import (
    BadInput,
    MoveExpired,
    MoveInDoubt,
    ParlourError,
    Refusal,
    Unavailable,
    Unsponsored,
)
from parlour.core.types import Address, Json
from parlour.core.wording import span
from parlour.sdk.connection import Connection

KIND = "signed move"
LIFETIME = 120
"""Seconds for which a signed move can be played. A sponsor can delay it no longer."""
STALLED_AFTER = 20.0
HOW_TO_PAY = "To send it with your own gas, add --own-gas, or give `connect` own_gas=True."


class SponsoredSender:
    def __init__(self, connection: Connection, key: Key, outbox: Outbox) -> None:
        self.connection = connection
        self.key = key
        # The forwarder plays a move once however often it is sent, so this sender has nothing to keep.
        self.own_sender = Sender(
            connection.rpc, connection.deployment.chain_id, key, connection.deployment.policy
        )
        self._outbox = outbox
        outbox.readers[KIND] = self._read

    def send(
        self, to: Address, data: bytes, wish: Wish, *, room: int = 0, package: str = "parlour"
    ) -> Receipt:
        """Sends a move by the sponsor, and waits for its block. Raises the contract's `Refusal`, or `MoveInDoubt`."""
        return self._outbox.send(wish, lambda: self._sign(to, data, room, package))

    def _sign(self, to: Address, data: bytes, room: int, package: str) -> "SentToSponsor":
        rpc, deployment, signer = self.connection.rpc, self.connection.deployment, self.key.address
        since = self.connection.newest_block()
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
            nonce=forwarder.standing(rpc, signer, since).next_nonce,
            deadline=self.connection.now() + LIFETIME,
        )
        return SentToSponsor(self, move.signed_by(self.key), since, package)

    def _read(self, stored: Json) -> "SentToSponsor":
        return SentToSponsor(self, SignedMove.from_json(stored["move"]), stored["since"], stored["package"])


class SentToSponsor:
    """A signed move on its way. Anyone who has seen it can play it, until its deadline or its nonce has gone."""

    patience = LIFETIME + 60.0
    is_forgotten_if_turned_away = False

    def __init__(self, sender: SponsoredSender, move: SignedMove, since: int, package: str) -> None:
        self._sender = sender
        self._connection = sender.connection
        self._move = move
        self._since = since
        self._package = package
        self._began = time.monotonic()
        self._blank: SignedMove | None = None
        """What is offered in its place, once it is being withdrawn."""
        self._refusal: Refusal | None = None
        self._answer: Answer = "unclear"
        self._reason = ""
        self.receipt: Receipt | None = None

    def offer(self) -> Answer:
        self._answer = self._offer(self._blank or self._move)
        return self._answer

    def look(self) -> Sighting:
        if self.receipt:
            return "played"
        seen, standing, self.receipt = trace(self._connection.rpc, self._move, self._since)
        if self._blank and self._blank.digest.startswith(standing.last_digest):
            return "withdrawn"
        return seen

    def withdraw(self) -> None:
        self._blank = self._move.blank(self._move.deadline).signed_by(self._sender.key)

    def why_never(self) -> ParlourError:
        return self._refusal or MoveExpired()

    def why_in_doubt(self) -> ParlourError:
        reason = self._refusal or self._reason or "The sponsor is slow."
        doubt = (
            f"It is not known yet whether the move will be played: anyone can send it for {span(LIFETIME)} "
            "after it was signed. Asking for it again is safe, and tells you."
        )
        if self._answer == "declined" and not self._refusal:
            return Unsponsored(f"{reason} {doubt} {HOW_TO_PAY}")
        return MoveInDoubt(f"{reason} {doubt}")

    def as_json(self) -> Json:
        return {"kind": KIND, "move": self._move.as_json(), "since": self._since, "package": self._package}

    def _offer(self, move: SignedMove) -> Answer:
        try:
            fate = self._ask_the_sponsor(move)
        except (Refusal, BadInput) as error:
            self._reason = str(error)
            return "turned away"
        has_stalled = fate.state == "waiting" and time.monotonic() > self._began + STALLED_AFTER
        if self._connection.own_gas and (fate.state == "declined" or has_stalled):
            fate = self._send_with_own_gas(move)
        self._reason = fate.reason
        if fate.state == "declined":
            return "declined"
        if move is self._blank:
            return "turned away" if fate.state == "refused" else "taken"
        if fate.state == "refused":
            self._refusal = Refusal.with_code(fate.code, self._package)
            return "refused"
        self.receipt = fate.receipt
        return "taken"

    def _ask_the_sponsor(self, move: SignedMove) -> Fate:
        if self._connection.sponsor is None:
            return Fate("declined", reason="There is no sponsor here now.")
        try:
            return unless_in_doubt(self._connection.sponsor.offer(move, self._since))
        except (Unavailable, RpcError) as error:
            return Fate("waiting", reason=str(error))

    def _send_with_own_gas(self, move: SignedMove) -> Fate:
        """Sends the very same move, so it is played once even if the sponsor sends it too."""
        try:
            receipt = self._sender.own_sender.send(
                forwarder.ADDRESS, move.call_to_play(), package=self._package
            )
        except TooLittleGasMoney as error:
            return Fate("declined", reason=str(error))
        except Refusal as refusal:
            return unless_in_doubt(Fate("refused", code=refusal.code))
        except (Unavailable, RpcError) as error:
            return Fate("waiting", reason=str(error))
        return fates_in(receipt, [move])[0]
