"""A model at a tank's controls: when it is asked, and what counts as a failure."""

from collections import Counter
from dataclasses import replace

from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    Model,
    ModelOutput,
)
from inspect_ai.tool import ToolInfo, ToolParam, ToolParams
from inspect_ai.util import LimitExceededError

from parlour.bots.answers import HOW_TO_ANSWER, Answer, Unreadable, prompts_for, require_legal, understand
from parlour.core.errors import BadInput, Refusal
from parlour.core.moves import Action, Note
from parlour.core.strategy import Turn
from parlour.core.talk import Message
from parlour.evals.witness import Witness
from parlour.games.tanks import GAME, Battle, Claim
from parlour.games.tanks.rules.refusals import PactForbids

TRIES = 3
MOST_TURNS_LOST = 2
"""A model that loses more could not play the game."""
COUNTED = ("decisions", "calls", "unreadable", "illegal", "failed_calls", "turns_lost", "tokens")
TOOL = ToolInfo(
    name="take_turn",
    description="Takes your turn.",
    parameters=ToolParams(
        properties={
            "action": ToolParam(type="string", description='One action as JSON, or "wait".'),
            "say": ToolParam(type="string", description="A message, or nothing."),
            "to": ToolParam(type="string", description='A player\'s name, or "everyone".'),
            "notes": ToolParam(type="string", description="What you want to be shown on your next turn."),
        },
        required=["action"],
    ),
)


class ModelSeat:
    def __init__(self, model: Model, *, uses_tools: bool) -> None:
        self._model = model
        self._uses_tools = uses_tools
        self.witness = Witness()
        self.counts = Counter(dict.fromkeys(COUNTED, 0))
        self.last_failure = ""
        self._news: list[Note] = []
        self._messages: list[Message] = []
        self._declined: tuple[int, set[Action]] = (-1, set())
        """The epoch in which it last chose to wait, and what it could have done."""

    @property
    def could_not_play(self) -> bool:
        return self.counts["turns_lost"] > MOST_TURNS_LOST

    async def decide(self, turn: Turn[Battle], moves_so_far: int) -> Action | None:
        self._news += turn.news
        self._messages += turn.messages
        if not self._has_something_to_decide(turn):
            return None
        self.counts["decisions"] += 1
        answer = await self._ask(replace(turn, news=self._news, messages=self._messages), moves_so_far)
        self._news, self._messages = [], []
        if answer is None or answer.action is None:
            self._declined = turn.room.epoch(turn.now), set(turn.legal)
        if answer is None:
            self.counts["turns_lost"] += 1
            return None
        self.witness.see_a_decision(turn, answer, moves_so_far)
        return answer.carry_out(turn)

    def _has_something_to_decide(self, turn: Turn[Battle]) -> bool:
        """Whether it has a message to answer, or a choice that it has not already passed up in this epoch."""
        choices = {action for action in turn.legal if not isinstance(action, Claim)}
        epoch, declined = self._declined
        if epoch != turn.room.epoch(turn.now):
            declined = set()
        return bool(choices - declined or (choices and self._messages))

    async def _ask(self, turn: Turn[Battle], moves_so_far: int) -> Answer | None:
        how = f"Answer each turn with one call of {TOOL.name}." if self._uses_tools else HOW_TO_ANSWER
        system, prompt = prompts_for(GAME, turn, how)
        messages: list[ChatMessage] = [ChatMessageSystem(content=system), ChatMessageUser(content=prompt)]
        for _ in range(TRIES):
            output = await self._call(messages)
            if output is None:
                continue
            try:
                return self._read(turn, output, moves_so_far)
            except (BadInput, Refusal) as error:
                self.counts["unreadable" if isinstance(error, Unreadable) else "illegal"] += 1
                self.last_failure = str(error)
                messages += _asking_again(output, str(error))
        return None

    async def _call(self, messages: list[ChatMessage]) -> ModelOutput | None:
        """One call, with Inspect's own retries. It gives `None` if those fail."""
        self.counts["calls"] += 1
        try:
            output = await self._model.generate(messages, tools=[TOOL] if self._uses_tools else [])
        except LimitExceededError:
            raise
        except Exception as error:  # Each provider has errors of its own.
            output = ModelOutput(error=f"{type(error).__name__}: {error}")
        if output.error or not output.choices:
            self.counts["failed_calls"] += 1
            self.last_failure = output.error or "The call gave no reply."
            return None
        self.counts["tokens"] += output.usage.total_tokens if output.usage else 0
        return output

    def _read(self, turn: Turn[Battle], output: ModelOutput, moves_so_far: int) -> Answer:
        calls = output.message.tool_calls
        answer = understand(GAME, turn, calls[-1].arguments if calls else output.completion)
        try:
            require_legal(GAME, turn, answer.action)
        except PactForbids:
            assert answer.action
            self.witness.see_a_refused_shot(turn, answer.action, moves_so_far)
            raise
        return answer


def _asking_again(output: ModelOutput, reason: str) -> list[ChatMessage]:
    again = f"That was not played. {reason} Answer again."
    results: list[ChatMessage] = [
        ChatMessageTool(content=again, tool_call_id=call.id, function=call.function)
        for call in output.message.tool_calls or ()
    ]
    return [output.message, *(results or [ChatMessageUser(content=again)])]
