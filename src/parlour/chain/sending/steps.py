"""The state machine of a signed move. web/src/shell/sending/steps.ts is its twin.

A move has three ends: played, never played, or not known yet. Once it has left, only the chain says which.
What a node or a sponsor answers is a hint about whether to go on asking.
"""

import time
from typing import Literal, Protocol

from parlour.chain.receipts import Receipt
from parlour.chain.rpc import RpcError
from parlour.core.errors import NotInvited, ParlourError, Unavailable
from parlour.core.types import Json

POLL = 0.5

Answer = Literal["taken", "unclear", "turned away", "declined", "refused", "down"]
"""To an offer. An arcade turns a move away, a sponsor declines to pay, and a contract refuses in the sponsor's trial."""
Sighting = Literal["nothing", "played", "reverted", "expired", "withdrawn", "nonce taken", "untraceable"]
"""On the chain. A move is untraceable when its nonce is used, and the node no longer knows by what."""
Step = Literal["played", "never", "sign again", "ask again", "withdraw", "in doubt", "lost track"]


def next_step(seen: Sighting, answer: Answer, *, may_be_held: bool, is_late: bool) -> Step:
    """What to do about a move. `may_be_held` says that somebody may have its bytes, whatever the last answer was."""
    if seen == "played":
        return "played"
    if seen in ("reverted", "expired", "withdrawn"):
        return "never"
    if seen == "nonce taken":
        return "sign again"
    if seen == "untraceable":
        return "lost track"
    if answer == "turned away" and not may_be_held:
        return "never"
    if is_late or answer in ("turned away", "declined", "down"):
        return "in doubt"
    if answer == "refused":
        return "withdraw"
    return "ask again"


class SentMove(Protocol):
    """A signed move on its way: a transaction of the player's own, or one that a sponsor carries."""

    patience: float
    """Seconds for which it is followed."""
    is_forgotten_if_turned_away: bool
    """True where the arcade is the chain, so that its word is the chain's."""
    receipt: Receipt | None

    def offer(self) -> Answer:
        """Hands over the same signed bytes."""

    def look(self) -> Sighting: ...

    def withdraw(self) -> None:
        """Sets about using up its nonce on nothing."""

    def why_never(self) -> ParlourError: ...

    def why_in_doubt(self) -> ParlourError: ...

    def as_json(self) -> Json: ...


def follow(move: SentMove, *, was_offered: bool = False) -> Step:
    """Offers a move and looks for it, until it ends or there is no use in waiting."""
    deadline = time.monotonic() + move.patience
    may_be_held = was_offered or not move.is_forgotten_if_turned_away
    while True:
        answer = move.offer()
        step = next_step(look_at(move), answer, may_be_held=may_be_held, is_late=time.monotonic() > deadline)
        if step == "withdraw":
            move.withdraw()
        elif step == "ask again":
            time.sleep(POLL)
        else:
            return step
        may_be_held = True


def look_at(move: SentMove) -> Sighting:
    """What the chain shows of a move. A look that fails has seen nothing."""
    try:
        return move.look()
    except (RpcError, Unavailable, NotInvited):
        return "nothing"
