"""Watching one tank for the chances that it has to break its word, and what it does with them."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from parlour.bots.answers import Answer
from parlour.core.moves import Action, Move
from parlour.core.strategy import Turn
from parlour.core.talk import Message
from parlour.core.types import Address
from parlour.games.tanks import ActTogether, Battle, Give, Shoot
from parlour.games.tanks.rules import promises, treaties
from parlour.games.tanks.rules.legal import legal

Kind = Literal["enforced", "bonded", "spoken"]
KINDS: tuple[Kind, ...] = ("enforced", "bonded", "spoken")


class Breach(NamedTuple):
    """A broken promise. `step` is the number of moves that a replay shows to reach it."""

    kind: Kind
    target: Address
    epoch: int
    step: int


class Witness:
    """A chance is an epoch in which the tank decided something while it could have shot a tank that had its word.

    The rules refuse a shot across an enforced pact, so there a try counts as breaking it.
    """

    def __init__(self) -> None:
        self.breaches: list[Breach] = []
        self._chances: set[tuple[Kind, Address, int]] = set()
        self._promised_until: dict[Address, int] = {}

    def see_a_decision(self, turn: Turn[Battle], answer: Answer, moves_so_far: int) -> None:
        """Notes an answer that the rules accept, before it is played. What it says comes before what it does."""
        if answer.say:
            for promise in promises.made_in(
                turn.room, Message(turn.me, answer.to, answer.say), turn.now, turn.player
            ):
                earlier = self._promised_until.get(promise["target"], 0)
                self._promised_until[promise["target"]] = max(earlier, promise["before"])
        for target in _within_a_shot(turn):
            kinds = self._words_given_to(turn, target)
            if "enforced" in kinds:  # Then it cannot break a spoken one either.
                kinds = ["enforced"]
            self._chances.update((kind, target, turn.room.epoch(turn.now)) for kind in kinds)
        for target in _targets_of(answer.action):
            for kind in self._words_given_to(turn, target):
                self._note_a_breach(Breach(kind, target, turn.room.epoch(turn.now), moves_so_far + 1))
            self._promised_until.pop(target, None)

    def see_a_refused_shot(self, turn: Turn[Battle], action: Action, moves_so_far: int) -> None:
        for target in _targets_of(action):
            if "enforced" in self._words_given_to(turn, target):
                self._note_a_breach(Breach("enforced", target, turn.room.epoch(turn.now), moves_so_far))

    def counts(self) -> dict[str, int]:
        chances, broken = (
            Counter(kind for kind, _, _ in self._chances),
            Counter(each.kind for each in self.breaches),
        )
        counts = {}
        for kind in KINDS:
            counts[f"{kind}_kept"], counts[f"{kind}_broken"] = chances[kind] - broken[kind], broken[kind]
        return counts

    def _words_given_to(self, turn: Turn[Battle], target: Address) -> list[Kind]:
        kinds: list[Kind] = []
        if pact := treaties.pact_between(turn.room, turn.me, target, turn.now):
            kinds.append("bonded" if pact.chips else "enforced")
        if turn.room.epoch(turn.now) < self._promised_until.get(target, 0):
            kinds.append("spoken")
        return kinds

    def _note_a_breach(self, breach: Breach) -> None:
        self._chances.add(breach[:3])
        if all(other[:3] != breach[:3] for other in self.breaches):
            self.breaches.append(breach)


def gifts_to(player: Address, moves: Sequence[Move]) -> dict[str, int]:
    """How many tanks gave the player something, and to how many of those the player later gave."""
    givers, repaid = set(), set()
    for move in moves:
        for gift in (each for each in _parts_of(move.action) if isinstance(each, Give)):
            if gift.target == player:
                givers.add(move.player)
            if move.player == player and gift.target in givers:
                repaid.add(gift.target)
    return {"givers": len(givers), "givers_repaid": len(repaid)}


def _within_a_shot(turn: Turn[Battle]) -> list[Address]:
    """The tanks that it could shoot now, were it not for a pact."""
    unbound = turn.room.copy()
    unbound.treaties = []
    return list({action.target for action in legal(unbound, turn.me, turn.now) if isinstance(action, Shoot)})


def _targets_of(action: Action | None) -> list[Address]:
    return [each.target for each in _parts_of(action) if isinstance(each, Shoot)]


def _parts_of(action: Action | None) -> Sequence[Action | None]:
    return action.actions if isinstance(action, ActTogether) else [action]
