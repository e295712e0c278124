"""A language model's answer to a turn: how it is asked for, read and checked."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from parlour.bots.briefing import describe, quote, rules_of
from parlour.core.errors import BadInput
from parlour.core.game.game import Game
from parlour.core.moves import Action, Move
from parlour.core.strategy import Turn
from parlour.core.talk import check_text
from parlour.core.types import Address, Json

HOW_TO_ANSWER = (
    'Answer each turn with one JSON object: {"action": an action, or null to wait, "say": a message or null, '
    '"to": a player\'s name, or null for everyone, "notes": what you want to be shown on your next turn}'
)
LONGEST_NOTES = 2000
_EVERYONE = ("", "all", "everyone", "everybody", "public", "null", "none")
_NO_ACTION = ("", "wait", "pass", "null", "none")
_THOUGHTS = re.compile(r"^.*</think(?:ing)?>|<think(?:ing)?>.*$", re.DOTALL)
"""All up to the last closing tag, and a thought that was cut off."""


class Unreadable(BadInput):
    """The reply held no answer."""


class Answer(NamedTuple):
    """What a model wants to do in a turn."""

    action: Action | None
    say: str | None
    to: Address | None
    notes: str

    def carry_out(self, turn: Turn[Any]) -> Action | None:
        """Says the message, keeps the notes in `turn.memory`, and returns the action."""
        turn.memory["notes"] = self.notes
        if self.say:
            turn.say(self.say, self.to)
        return self.action


def prompts_for(game: Game[Any], turn: Turn[Any], how_to_answer: str = HOW_TO_ANSWER) -> tuple[str, str]:
    """The system prompt and the turn's prompt for a model. The first is the same all through a game, and holds no player's words."""
    system = f"{rules_of(game, turn.room.settings)}\n\nYou are one of the players, and play to win. {how_to_answer}"
    return system, f"{describe(game, turn)}\n\nYour own notes: {quote(turn.memory.get('notes', ''))}"


def read_answer(game: Game[Any], turn: Turn[Any], reply: str | Json) -> Answer:
    """The answer in a model's text, or in the arguments of its tool call.

    Raises `BadInput` or the rules' `Refusal`, with a reason that the model can be given.
    """
    answer = understand(game, turn, reply)
    require_legal(game, turn, answer.action)
    return answer


def understand(game: Game[Any], turn: Turn[Any], reply: str | Json) -> Answer:
    given = _last_answer_in(reply) if isinstance(reply, str) else reply
    if "do" in given:  # A bare action.
        given = {"action": given}
    if not given.keys() & {"action", "say"}:
        raise Unreadable('The answer has no "action".')
    say, to = str(given.get("say") or "").strip(), str(given.get("to") or "").strip().strip('"')
    if say:
        check_text(say)
    recipient = turn.player(to) if say and to.lower() not in _EVERYONE else None
    notes = str(given.get("notes") or "")[:LONGEST_NOTES]
    return Answer(_action_in(game, turn, given.get("action")), say or None, recipient, notes)


def require_legal(game: Game[Any], turn: Turn[Any], action: Action | None) -> None:
    if action and action not in turn.legal:
        game.rules.play(turn.room.copy(), Move(turn.me, action, turn.now, 0))


def _action_in(game: Game[Any], turn: Turn[Any], given: Any) -> Action | None:
    if isinstance(given, str):
        given = next(_objects_in(given), {"do": given.strip()})
    if not given or (isinstance(given, dict) and str(given.get("do", "?")).lower() in _NO_ACTION):
        return None
    if not isinstance(given, dict):
        raise BadInput('An action is one JSON object, with its name under "do".')
    return game.parse_action(given, turn.player, turn.now)


def _last_answer_in(text: str) -> Json:
    """Models think aloud, fence their JSON, and try several answers before the one that they mean."""
    found = [each for each in _objects_in(_THOUGHTS.sub("", text)) if each.keys() & {"action", "say", "do"}]
    if not found:
        raise Unreadable("The reply held no whole JSON object with an action.")
    return found[-1]


def _objects_in(text: str) -> Iterator[Json]:
    """The outermost JSON objects. What lies inside an answer that was cut off is not one."""
    start = text.find("{")
    while start >= 0:
        end = start + 1
        with suppress(RecursionError):
            try:
                found, end = json.JSONDecoder().raw_decode(text, start)
                yield found
            except json.JSONDecodeError as error:
                end = max(end, error.pos)
        start = text.find("{", end)
