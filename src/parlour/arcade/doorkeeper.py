"""Who is let in, and who may enter a room. It never stops a member finishing a game, or claiming."""

import hmac
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from parlour.arcade.calls import GameCalls
from parlour.arcade.classes.lessons import PAUSED
from parlour.arcade.index.index import Index
from parlour.arcade.records.store import RecordStore
from parlour.chain.deployment import Deployment
from parlour.core.errors import NotInvited, NotYours, Refusal
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.core.types import Address

BANNED = "The host has banned you from new rooms, stakes and pauses here. You can still finish your games and claim."


class Visitor(NamedTuple):
    """What a request has shown at the door."""

    is_invited: bool
    """It has the present code, or the arcade is open. It may then bring in new players."""
    player: Address | None = None
    """The member whose pass it has."""
    session: Address | None = None
    """The session key that the pass was given to, if not to the player themselves."""

    @property
    def is_let_in(self) -> bool:
        return self.is_invited or self.player is not None


class Doorkeeper:
    def __init__(
        self,
        secret: bytes,
        deployment: Deployment,
        games: Mapping[str, Game[Any]],
        index: Index,
        records: RecordStore,
        is_paused: Callable[[RoomId | None], bool],
    ) -> None:
        self._is_paused = is_paused
        self._secret = secret
        self._index = index
        self._records = records
        self._is_the_only_way_in = deployment.embedded
        self._calls = GameCalls(deployment, games)
        self.pass_cookie = f"parlour_pass_{self._stamp('cookie')[:8]}"
        """Cookies take no notice of ports, so each arcade on a machine has a name of its own."""
        self.ticket_for_wallets = self._stamp("wallets")
        """It lets a wallet read a public chain through `/rpc`, and nothing else."""

    def recognise(self, codes: Iterable[str], pass_: str) -> Visitor:
        invite = self._records.orders.invite
        is_invited = not invite or any(is_the_same(code, invite) for code in codes)
        holder, _, stamp = pass_.rpartition(".")
        if not holder or not is_the_same(stamp, self._stamp(holder)):
            return Visitor(is_invited)
        player, _, session = map(Address, holder.partition("-"))
        if session and not self._records.sessions.in_force(player, session):
            return Visitor(is_invited)
        return Visitor(is_invited, player, session or None)

    def pass_for(self, player: Address, session: Address | None) -> str:
        holder = f"{player}-{session}" if session else player
        return f"{holder}.{self._stamp(holder)}"

    def is_member(self, player: Address) -> bool:
        """Whether the player has been let in. On a public chain anyone can play, so a part in a room is not enough."""
        if player in self._records.names or self._records.knows(player):
            return True
        return self._is_the_only_way_in and self._index.queries.has_a_part(player)

    def require_invited(self, player: Address, visitor: Visitor) -> None:
        if not visitor.is_invited and player != visitor.player and not self.is_member(player):
            raise NotInvited

    def require_to_be(self, player: Address | None, visitor: Visitor, topic: str) -> None:
        """Refuses a visitor who is neither that player nor their session key for the room."""
        if player is None or visitor.player != player:
            raise NotYours
        if visitor.session and not self._records.sessions.covers(player, visitor.session, topic):
            raise NotYours

    def check_call(self, sender: Address, to: Address | None, data: bytes, visitor: Visitor) -> None:
        """Refuses a call that its `player` may not make here, whichever key signed it."""
        banned = self._records.orders.banned
        call = self._calls.read(to, data)
        if call and self._is_paused(call.room_id):
            raise Refusal(PAUSED)
        if visitor.is_invited and not banned:
            return
        if not visitor.is_let_in:  # Only its signature says who is there.
            self.require_invited(sender, visitor)
        if call is None:
            if data and sender != visitor.session:
                self.require_invited(sender, visitor)
            return
        self.require_invited(call.player, visitor)
        if call.player in banned and (
            call.is_barred_by_a_ban or not self._is_already_in(call.player, call.room_id)
        ):
            raise Refusal(BANNED)

    def _is_already_in(self, player: Address, room_id: RoomId | None) -> bool:
        return room_id is not None and self._index.queries.has_a_part(player, room_id)

    def _stamp(self, text: str) -> str:
        return hmac.digest(self._secret, text.encode(errors="replace"), "sha256")[:16].hex()


def is_the_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
