"""A match as the page, the API and the terminal show it. No view has what a covered cell holds."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from parlour.core.crowd import Contest
from parlour.core.game import Summary
from parlour.core.types import Address, Json, Seconds
from parlour.core.wording import claims, count, listing, span, with_names
from parlour.games.tictactoe import layouts, play
from parlour.games.tictactoe.layouts import cells_of, covered, rows_of
from parlour.games.tictactoe.rules import Layout, Match
from parlour.games.tictactoe.settings import SIDES

SUGGESTIONS = 8


def view(match: Match, now: Seconds) -> Json:
    return {
        "phase": match.phase,
        "level": match.level,
        "board": rows_of(match.board, match.side),
        "turn": match.turn if match.stage in ("playing", "revealing") else None,
        "stars": dict(match.stars),
        "results": list(match.results),
        "winner": match.winner,
        **match.ledger.view(),
        "players": dict(match.players),
        "points": {mark: match.points(mark) for mark in "XO"},
        "deadline": None if match.finished or match.phase == "tossing" else match.deadline,
        "fresh": [list(cell) for cell in match.fresh],
        "line": [list(cell) for cell in match.line],
        "pressed": match.pressed and list(match.pressed),
        "bidder": match.staked,
        "contests": [_contest(match, contest, level) for level, contest in enumerate(match.contests, 2)],
    }


def _contest(match: Match, contest: Contest[Layout], level: int) -> Json:
    def fate(bidder: Address) -> str:
        if bidder in contest.slashed:
            return "slashed"
        if contest.phase != "decided":
            return "staked"
        return (
            "refunded" if bidder != contest.chosen else "chosen" if len(match.results) < level else "rewarded"
        )

    tally = Counter(contest.votes.values())
    return {
        "level": level,
        "proposals": [
            {"bidder": bidder, "layout": rows_of(covered(layout.cells), SIDES[level]), "votes": tally[bidder]}
            for bidder, layout in contest.proposals.items()
        ],
        "stakes": {bidder: fate(bidder) for bidder in (*contest.proposals, *contest.slashed)},
        "called": contest.called if contest.phase == "tossing" or contest.coin else None,
        "coin": contest.coin,
        "voted": list(contest.votes),
    }


def summary(match: Match, now: Seconds) -> Summary:
    players = list(match.players.values())
    status = {
        "lobby": f"{len(players)} of 2 seats",
        "choosing": f"{'Bids open' if match.phase == 'bidding' else 'Choosing'} for level {match.level + 1}",
        "over": "Over",
        "cancelled": "Cancelled",
    }.get(match.stage, f"Level {match.level}")
    detail = " against ".join(players) or "Nobody has joined"
    if match.winner in match.players:
        detail = f"Won by {match.players[str(match.winner)]}"
    return Summary(status, detail, players, match.phase in ("lobby", "bidding"), match.finished)


def advice(match: Match, player: Address, now: Seconds) -> Json:
    """Suggestions are covered, and the page decides what lies under them."""
    suggestions = []
    if play.may_propose(match, player):
        side, random = SIDES[match.level + 1], Random(f"{player}{match.deadline}")
        suggestions = [
            rows_of(covered(cells_of(layouts.draw(side, random))), side) for _ in range(SUGGESTIONS)
        ]
    return {
        "may": sorted({action.verb() for action in play.legal(match, player, now)}),
        "suggestions": suggestions,
    }


def render(view: Json, names: Mapping[str, str]) -> str:
    lines = [f"Level {view['level']}, {view['phase']}."]
    if view["deadline"]:
        lines[0] += f" {span(max(0, int(view['deadline'] - view['clock'])))} to the deadline."
    for mark, player in view["players"].items():
        state = ", to move" if view["turn"] == mark else ", the winner" if view["winner"] == mark else ""
        lines.append(
            f"{mark} {player}: {count(view['points'][mark], 'point')}, {count(view['stars'][mark], 'star')}{state}"
        )
    lines += ["", *_grid(view["board"])]
    for contest in view["contests"][-1:]:
        for proposal in contest["proposals"] if contest["level"] > view["level"] else ():
            lines += [
                "",
                f"Proposed by {proposal['bidder']}, {count(proposal['votes'], 'vote')}",
                *_grid(proposal["layout"]),
            ]
        if contest["stakes"]:
            lines += [
                "",
                "Stakes: " + listing(f"{bidder} {fate}" for bidder, fate in contest["stakes"].items()),
            ]
    lines += claims(view["owed"])
    return with_names("\n".join(lines), names)


def _grid(rows: list[str]) -> list[str]:
    header = "  " + "".join(f"{column:>3}" for column in range(len(rows)))
    return [header, *(f"{number:>2}  {'  '.join(row)}" for number, row in enumerate(rows))]
