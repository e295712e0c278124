"""Finishes off the weak, and otherwise saves its points."""

from parlour.bots import Turn
from parlour.games.tanks import Battle, BuyHeart, Shoot, Vote


def strategy(turn: Turn[Battle]) -> Shoot | BuyHeart | Vote | None:
    tanks = turn.room.tanks
    for action in turn.legal:
        if isinstance(action, Shoot) and action.shots == tanks[action.target].hearts:
            return action
    for action in turn.legal:
        if isinstance(action, BuyHeart) and tanks[turn.me].hearts < 3:
            return action
    votes = [action for action in turn.legal if isinstance(action, Vote)]
    return max(votes, key=lambda vote: tanks[vote.target].hearts, default=None)
