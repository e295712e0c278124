"""The strong bot. It waits for the others to commit, then samples their replies to each of its best moves."""

from statistics import fmean

from parlour.games.pots.bots.forecast import after, gains, value
from parlour.games.pots.bots.sealed import best_forecast
from parlour.games.pots.rules import play
from parlour.games.pots.rules.actions import Allocate, Claim, Reallocate
from parlour.games.pots.rules.table import Pot, Table
from parlour.kit import Action, Chips, Turn

CANDIDATES = 5
SAMPLES = 6
REPLY_CHANCE = 0.25


def hard(turn: Turn[Table]) -> Action | None:
    table, settings = turn.room, turn.room.settings
    if table.seals:
        return Claim() if table.ledger.owed.get(turn.me) else best_forecast(turn, bids=5, guesses=60)
    if turn.now >= table.end or table.end - turn.now > max(settings.extend, settings.duration // 6):
        return Claim() if table.ledger.owed.get(turn.me) else None
    replies = [
        (rival, move)
        for rival in table.seats
        if rival != turn.me
        for move in play.reallocations(table, rival)
    ]
    sampled = turn.random.sample(replies, min(SAMPLES, len(replies)))
    shifts = [
        [new - old for new, old in zip(after(table, *reply)[0], table.pots, strict=True)] for reply in sampled
    ]

    def outlook(pots: list[Chips], stakes: dict[Pot, Chips], cost: Chips) -> float:
        now = value(table, pots, stakes)
        answered = [
            value(table, [a + b for a, b in zip(pots, shift, strict=True)], stakes) for shift in shifts
        ]
        return (1 - REPLY_CHANCE) * now + REPLY_CHANCE * fmean(answered or [now]) - cost

    best = sorted(gains(turn), key=lambda option: -option[0])[:CANDIDATES]
    scored = [
        (outlook(*after(table, turn.me, move)), move)
        for gain, move in best
        if gain > 0 and isinstance(move, Allocate | Reallocate)
    ]
    score, move = max(scored, key=lambda option: option[0], default=(0.0, None))
    return move if score > outlook(table.pots, table.seat(turn.me).stakes, 0) else None
