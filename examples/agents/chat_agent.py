"""A tank that a language model plays, through any endpoint that speaks the chat-completions API.

Set AGENT_URL (such as http://127.0.0.1:8080/v1), AGENT_MODEL and, if the endpoint wants one, AGENT_KEY.
Give it to `parlour bot` or `parlour simulate`, or run this file for one game against three of the house's tempers.
"""

import asyncio
import os
from contextlib import suppress

import httpx
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from parlour import BadInput, Refusal
from parlour.bots import SteppedGame, Turn, prompts_for, read_answer
from parlour.games.tanks import GAME, Battle
from parlour.kit import Action

TRIES = 3


def strategy(turn: Turn[Battle]) -> Action | None:
    turn.sleep()  # A call costs money, so there is no other until something has changed.
    system, prompt = prompts_for(GAME, turn)
    messages = [{"role": "system", "content": system}, {"role": "user", "content": prompt}]
    for _ in range(TRIES):
        reply = ask(messages)
        try:
            return read_answer(GAME, turn, reply).carry_out(turn)
        except (BadInput, Refusal) as error:
            reason = str(error)
        messages += [
            {"role": "assistant", "content": reply},
            {"role": "user", "content": f"{reason} Answer again."},
        ]
    raise BadInput(f"The model gave no usable answer in {TRIES} tries. {reason}")


@retry(
    retry=retry_if_exception_type(httpx.HTTPError),
    stop=stop_after_attempt(5),
    wait=wait_exponential(0.1),
    reraise=True,
)
def ask(messages: list[dict[str, str]]) -> str:
    if not os.environ.get("AGENT_URL") or not os.environ.get("AGENT_MODEL"):
        raise BadInput("Set AGENT_URL and AGENT_MODEL.")
    key = os.environ.get("AGENT_KEY")
    response = httpx.post(
        f"{os.environ['AGENT_URL'].rstrip('/')}/chat/completions",
        json={"model": os.environ["AGENT_MODEL"], "messages": messages},
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=None,  # --time-limit bounds it.
    )
    return str(response.raise_for_status().json()["choices"][0]["message"]["content"])


async def play_one_game() -> None:
    game = SteppedGame(GAME, 4, settings={"max_epochs": 20})
    model, *others = game.players
    tempers = dict(zip(others, ("hunter", "guard", "healer"), strict=True))
    async for turn in game:
        action = strategy(turn) if turn.me == model else GAME.strategy(tempers[turn.me])(turn)
        with suppress(Refusal):
            game.play(action)
    record = game.record()
    print(f"The model {'won' if model in record.winners else 'lost'}, after {len(record.moves)} moves.")


if __name__ == "__main__":
    asyncio.run(play_one_game())
