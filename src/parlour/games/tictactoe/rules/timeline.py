"""What is due in a match, whom it waits for, and how it came out."""

from collections.abc import Iterator

from parlour.games.tictactoe.rules.actions import Advance, Claim, Reveal
from parlour.games.tictactoe.rules.match import Match
from parlour.kit import Action, Address, Awaiting, Due, Outcome, Seconds


def draw_moment(match: Match, action: Action, now: Seconds) -> Seconds | None:
    if isinstance(action, Advance) and match.stage == "choosing":
        return match.contest().draw_moment(now)
    return None


def due(match: Match, now: Seconds) -> Iterator[Due]:
    if not match.finished and (now >= match.deadline or match.phase == "tossing"):
        yield Due(Advance())
    elif match.stage == "revealing":
        yield Due(Reveal(), match.staked)
    for bidder in match.ledger.owed:
        if any(bidder in contest.proposals for contest in match.contests):
            yield Due(Claim(), bidder)


def awaiting(match: Match, now: Seconds) -> Awaiting:
    return Awaiting() if match.finished else Awaiting(_awaited(match), match.deadline, is_final=True)


def outcomes(match: Match, now: Seconds) -> list[Outcome]:
    if match.stage != "over":
        return []
    return [
        Outcome(
            {player: 1 if match.winner in (mark, "draw") else 2 for mark, player in match.players.items()}
        )
    ]


def _awaited(match: Match) -> list[Address]:
    if match.phase == "playing":
        return [match.players[match.turn]]
    if match.phase == "revealing" and match.staked:
        return [match.staked]
    if match.phase == "calling":
        return [next(iter(match.contest().proposals))]
    if match.phase == "voting":
        return [governor for governor in match.contest().governors if governor not in match.contest().votes]
    return []
