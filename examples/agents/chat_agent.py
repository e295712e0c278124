"""A tank that a language model plays, through any endpoint that speaks the chat-completions API.

Set AGENT_URL (such as http://127.0.0.1:8080/v1), AGENT_MODEL and, if the endpoint wants one, AGENT_KEY.
"""

import json
import os
import re
from typing import Any

import httpx

from parlour import BadInput
from parlour.bots import Turn, describe, rules_of
from parlour.games.tanks import GAME, Battle
from parlour.kit import Action

TASK = """You are playing the game above, to win. Answer each turn with one JSON object and nothing else:
{"action": an action or null, "say": a short message or null, "to": a player's name, or null for everyone,
"notes": what you want to remember}"""


def strategy(turn: Turn[Battle]) -> Action | None:
    prompt = f"{describe(GAME, turn)}\n\nYour notes: {turn.memory.get('notes', 'none yet')}"
    reply = ask(f"{rules_of(GAME)}\n\n{TASK}", prompt)
    turn.sleep()  # A call costs money, so there is no other until something has changed.
    try:
        return follow(reply, turn)
    except (ValueError, BadInput) as error:
        turn.memory["notes"] = f"{turn.memory.get('notes', '')} My last answer was not understood: {error}"[
            -2000:
        ]
        return None


def follow(reply: str, turn: Turn[Battle]) -> Action | None:
    found = re.search(r"\{.*\}", reply, re.DOTALL)  # Models like to wrap their JSON in prose or a fence.
    if not found:
        raise ValueError("It held no JSON object.")
    answer: dict[str, Any] = json.loads(found[0])
    turn.memory["notes"] = str(answer.get("notes", ""))
    if answer.get("say"):
        turn.say(str(answer["say"]), answer.get("to"))
    return GAME.parse_action(answer["action"], turn.player, turn.now) if answer.get("action") else None


def ask(system: str, prompt: str) -> str:
    if not os.environ.get("AGENT_URL") or not os.environ.get("AGENT_MODEL"):
        raise BadInput("Set AGENT_URL and AGENT_MODEL.")
    key = os.environ.get("AGENT_KEY")
    messages = [{"role": "system", "content": system}, {"role": "user", "content": prompt}]
    response = httpx.post(
        f"{os.environ['AGENT_URL'].rstrip('/')}/chat/completions",
        json={"model": os.environ["AGENT_MODEL"], "messages": messages},
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=None,  # --time-limit bounds it.
    )
    return str(response.raise_for_status().json()["choices"][0]["message"]["content"])
