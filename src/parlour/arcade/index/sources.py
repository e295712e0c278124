"""The contracts that the index reads, and which room each of their logs is about."""

import logging
from collections.abc import Collection

from parlour.chain.deployment import Deployment, Edition
from parlour.core.room import RoomId
from parlour.core.types import Address, Json

log = logging.getLogger("parlour")


class Sources:
    """The contracts of every game, installed or not, so that a game's rooms are whole when its package comes back."""

    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment
        self._editions = {
            address.lower(): edition
            for edition in deployment.editions
            for address in edition.contracts.values()
        }
        self._warned_of: set[Address] = set()

    def room_of(self, chain_log: Json) -> RoomId | None:
        """The room that a log is about, or `None` if that is no room of this arcade."""
        edition = self._editions.get(chain_log["address"].lower())
        if edition is None or len(chain_log["topics"]) < 2:
            return None
        id = int(chain_log["topics"][1], 16)
        if id >= 2**63:  # It is an address, as in a session's log.
            return None
        if self._deployment.edition_of_room(edition.game, id) is not edition:
            self._warn_of_a_spent_gap(edition)
            return None
        return RoomId(edition.game, id)

    def first_block_missed(self, already_read: Collection[str]) -> int | None:
        """Where the logs begin of the contracts that were added since the index last ran."""
        missed = [
            edition.first_block for address, edition in self._editions.items() if address not in already_read
        ]
        return min(missed, default=None)

    def _warn_of_a_spent_gap(self, edition: Edition) -> None:
        if edition.address not in self._warned_of:
            self._warned_of.add(edition.address)
            log.warning(
                "Edition %s of %s has used up its ids. Rooms that are made there from now on are not served.",
                edition.number,
                edition.game,
            )
