"""Playing a strategy in a live game. All that it needs is on the chain, so it can be stopped at any time."""

import time
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from parlour.core.errors import ParlourError, Refusal
from parlour.core.moves import Action, Move, Trait
from parlour.core.strategy import Nap, Strategy, Turn, nap_after
from parlour.core.types import Chips, Json
from parlour.sdk.client import Client, News

POLL = 0.5
LONGEST_PAUSE = 8.0
KEEPER_GRACE = 5.0
"""Seconds that upkeep is left to an arcade's keeper."""


class LiveBot:
    def __init__(
        self,
        client: Client[Any],
        strategy: Strategy[Any],
        *,
        limit: Chips,
        joins: bool,
        tell: Callable[[str], None],
    ) -> None:
        self._client = client
        self._game = client.game
        self._strategy = strategy
        self._limit = limit
        self._joins = joins
        self._tell = tell
        self._random = Random()
        self._memory: Json = {}
        self._upkeep_since: float | None = None
        self._nap: Nap | None = None
        self._unheard = News([], [])

    def run(self) -> None:
        """Plays until the game is over and has paid. It takes one action at a time, so none can pile up."""
        self._client.room()  # A wrong id is an error, and not something to wait out.
        if self._client.account.can_talk:
            self._client.messages()  # This also lets others write to the bot in private.
        pause, last_trouble = POLL, ""
        while True:
            try:
                if not self._step():
                    return
                pause, last_trouble = POLL, ""
            except ParlourError as trouble:
                if str(trouble) != last_trouble:
                    self._tell(last_trouble := str(trouble))
                pause = min(2 * pause, LONGEST_PAUSE)
            time.sleep(pause)

    def _step(self) -> bool:
        game, me = self._game, self._client.player
        self._listen()  # First, so that the room is never older than the news of it.
        room, now = self._client.room(), self._client.connection.now()
        turn: Turn[Any] = Turn(room, me, now, self._random, self._memory, game.legal)
        due = list(game.due(room, now))
        upkeep = next((each.action for each in due if each.player is None), None)
        if upkeep is None:
            self._upkeep_since = None
        elif self._upkeep_since is None:
            self._upkeep_since = time.monotonic()

        duties = [each.action for each in due if each.player == me]
        duties += [action for action in turn.legal if self._is_done_for_the_strategy(action)]
        if upkeep and time.monotonic() > (self._upkeep_since or 0) + KEEPER_GRACE:
            duties.append(upkeep)
        if not duties and game.summary(room, now).finished:
            return upkeep is not None
        if action := (duties[0] if duties else self._ask(turn)):
            self._require_within_limit(turn, action)
            for note in self._client.act(action):
                self._tell(f"{note.text}.")
        return True

    def _listen(self) -> None:
        notes, messages = self._client.wait(0)
        self._unheard = News(self._unheard.notes + notes, self._unheard.messages + messages)

    def _ask(self, turn: Turn[Any]) -> Action | None:
        """Calls the strategy, unless it is asleep or its game has yet to begin, and sends what it says."""
        if self._joins and not self._game.simulation.has_begun(turn.room):
            return None
        turn = replace(turn, news=self._unheard.notes, messages=self._unheard.messages)
        self._unheard = News([], [])
        if self._nap and not self._nap.is_over(turn):
            return None
        turn = replace(turn, names=self._client.connection.names())
        action = self._strategy(turn)
        self._nap = nap_after(turn)
        for text, to in turn._requests.messages:
            try:
                self._client.say(text, to=to)
            except ParlourError as trouble:  # A message that is refused must not cost the move.
                self._tell(str(trouble))
        return action

    def _is_done_for_the_strategy(self, action: Action) -> bool:
        return Trait.CLAIMS in action.traits or (Trait.JOINS in action.traits and self._joins)

    def _require_within_limit(self, turn: Turn[Any], action: Action) -> None:
        """Refuses an action that would leave the bot further down in this room than its limit."""
        if Trait.NEEDS_SECRET in action.traits:  # The rules cannot try it without the secret.
            return
        after = turn.room.copy()
        self._game.rules.play(after, Move(turn.me, action, turn.now, 0))
        before, down = (-room.ledger.net.get(turn.me, 0) for room in (turn.room, after))
        if down > max(before, self._limit):
            raise Refusal(
                f"Holding back: that {action.verb()} would pass the limit of {self._limit:,} chips."
            )
