"""Rooms as an arcade has folded them. The cost of one does not grow with its age or with the chain's."""

from contextlib import suppress
from typing import Any

from parlour.chain.deployment import Deployment
from parlour.core.errors import Diverged
from parlour.core.game.game import Game
from parlour.core.moves import Note
from parlour.core.room import R
from parlour.core.types import Json
from parlour.sdk import states
from parlour.sdk.api import Api
from parlour.sdk.folding import MOST_NOTES, Fold, no_such_room


class ArcadeRooms:
    def __init__(self, api: Api, deployment: Deployment) -> None:
        self._api = api
        self._deployment = deployment

    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        answer = self._get(game, id, "state", block=block)
        if answer["diverged"]:
            raise Diverged(answer["diverged"])
        if answer["code"] == states.code_of(game):
            with suppress(states.NotPlainData):
                return states.unpacked(game, answer["state"])
        return self._folded_here(game, id, block)

    def notes(self, game: Game[Any], id: int, after: int) -> dict[int, Note]:
        found: list[Json] = []
        while len(found) < MOST_NOTES:
            before = found[0]["number"] if found else None
            page = self._get(game, id, "notes", after=after, before=before)["notes"]
            found = page + found
            if not page or page[0]["number"] == after + 1:
                break
        return {note["number"]: Note(note["kind"], note["text"], note["data"]) for note in found}

    def logs(self, game: Game[Any], id: int, block: int = 0) -> list[Json]:
        logs: list[Json] = []
        after: Json = {}
        while True:
            page = self._get(game, id, "logs", block=block, **after)
            logs += page["logs"]
            if not page["more"]:
                return logs
            after = {
                "after_block": int(logs[-1]["blockNumber"], 16),
                "after_position": int(logs[-1]["logIndex"], 16),
            }

    def needs_a_long_read(self) -> bool:
        return False

    def _folded_here(self, game: Game[R], id: int, block: int) -> R:
        """For an arcade that runs another release of the game's code."""
        fold = Fold(game, id, self._deployment.edition_of_room(game.name, id))
        for log in self.logs(game, id, block):
            if move := fold.read(log):
                fold.play(move)
        if fold.room is None:
            raise no_such_room(game, id)
        return fold.room

    def _get(self, game: Game[Any], id: int, part: str, **query: Any) -> Any:
        if not 0 < id < 2**63:
            raise no_such_room(game, id)
        return self._api.get(f"{game.name}/{id}/{part}", **query)
