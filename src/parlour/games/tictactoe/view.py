"""A match as the page, the API and the terminal show it. No view has what a covered cell holds."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Literal

from typing_extensions import TypedDict

from parlour.core.crowd import Contest, Side
from parlour.core.listed_cell import ListedCell
from parlour.core.wording import claims, with_names
from parlour.games.tictactoe.rules import play, story
from parlour.games.tictactoe.rules.layouts import cells_of, covered, rows_of
from parlour.games.tictactoe.rules.match import OTHER, Layout, Match, Phase
from parlour.games.tictactoe.rules.settings import SIDES
from parlour.games.tictactoe.rules.tactics import draw_an_even_layout, is_a_forced_win
from parlour.kit import Address, Json, Seconds, Summary, count, listing, span

SUGGESTIONS = 8
Fate = Literal["staked", "chosen", "refunded", "rewarded", "slashed"]


class Proposal(TypedDict):
    bidder: Address
    layout: list[str]
    votes: int
    forced_win: str | None
    """While it is being chosen: the mark that would open the level, if it has a forced win."""


class ContestView(TypedDict):
    level: int
    proposals: list[Proposal]
    stakes: dict[Address, Fate]
    called: Side | None
    coin: Side | None
    voted: list[Address]
    votes: dict[Address, Address]
    """Each governor's choice."""


class View(TypedDict):
    phase: Phase
    level: int
    board: list[str]
    turn: str | None
    stars: dict[str, int]
    results: list[str]
    reasons: list[str]
    """A sentence for each result."""
    winner: str | None
    verdict: str | None
    """Why the match went to its winner."""
    stale_line: str | None
    """Why the line that the last mark made does not win."""
    players: dict[str, Address]
    points: dict[str, int]
    deadline: Seconds | None
    fresh: list[ListedCell]
    line: list[ListedCell]
    pressed: ListedCell | None
    bidder: Address | None
    ready: list[Address]
    """The players who have seen enough bids."""
    contests: list[ContestView]


class LiveAdvice(TypedDict):
    may: list[str]


class Advice(LiveAdvice):
    suggestions: list[list[str]]


def view(match: Match, now: Seconds) -> View:
    return {
        "phase": match.phase,
        "level": match.level,
        "board": rows_of(match.board, match.side),
        "turn": match.turn if match.stage in ("playing", "revealing") else None,
        "stars": dict(match.stars),
        "results": list(match.results),
        "reasons": [story.of_level(match, level) for level in range(1, len(match.results) + 1)],
        "winner": match.winner,
        "verdict": story.of_the_match(match),
        "stale_line": story.of_a_stale_line(match),
        "players": dict(match.players),
        "points": {mark: match.points(mark) for mark in "XO"},
        "deadline": None if match.finished or match.phase == "tossing" else match.deadline,
        "fresh": [list(cell) for cell in match.fresh],
        "line": [list(cell) for cell in match.line],
        "pressed": list(match.pressed) if match.pressed else None,
        "bidder": match.staked,
        "ready": list(match.ready) if match.phase == "bidding" else [],
        "contests": [_contest(match, contest, level) for level, contest in enumerate(match.contests, 2)],
    }


def _contest(match: Match, contest: Contest[Layout], level: int) -> ContestView:
    def fate(bidder: Address) -> Fate:
        if bidder in contest.slashed:
            return "slashed"
        if contest.phase != "decided":
            return "staked"
        if bidder != contest.chosen:
            return "refunded"
        return "chosen" if len(match.results) < level else "rewarded"

    tally = Counter(contest.votes.values())
    return {
        "level": level,
        "proposals": [
            {
                "bidder": bidder,
                "layout": rows_of(covered(layout.cells), SIDES[level]),
                "votes": tally[bidder],
                "forced_win": match.opener
                if contest.phase != "decided" and is_a_forced_win(match, layout)
                else None,
            }
            for bidder, layout in contest.proposals.items()
        ],
        "stakes": {bidder: fate(bidder) for bidder in (*contest.proposals, *contest.slashed)},
        "called": contest.called if contest.phase == "tossing" or contest.coin else None,
        "coin": contest.coin,
        "voted": list(contest.votes),
        "votes": dict(contest.votes),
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


def standing(match: Match, player: Address, now: Seconds) -> str:
    if match.finished:
        return ""
    for mark, seated in match.players.items():
        if seated == player:
            return (
                f"You play {mark}, with {count(match.points(mark), 'point')} to {match.points(OTHER[mark])}"
            )
    if player == match.staked:
        return "Your level is being played"
    return "You govern" if player in (match.settings.governors or ()) else ""


def live_advice(match: Match, player: Address, now: Seconds) -> LiveAdvice:
    return {"may": sorted({action.verb() for action in play.legal(match, player, now)})}


def advice(match: Match, player: Address, now: Seconds) -> Advice:
    """What a player may do, and layouts to propose. These are covered, and the page decides what lies under them."""
    suggestions = []
    if play.may_propose(match, player):
        side, random = SIDES[match.level + 1], Random(f"{player}{match.deadline}")
        suggestions = [
            rows_of(covered(cells_of(draw_an_even_layout(match, random))), side) for _ in range(SUGGESTIONS)
        ]
    return {**live_advice(match, player, now), "suggestions": suggestions}


def render(view: Json, names: Mapping[str, str]) -> str:
    lines = [f"Level {view['level']}, {view['phase']}."]
    if view["deadline"]:
        lines[0] += f" {span(max(0, int(view['deadline'] - view['clock'])))} to the deadline."
    if view["phase"] == "lobby":
        lines.append(view["about"])
    for mark, player in view["players"].items():
        state = {view["turn"]: ", to move", view["winner"]: ", the winner"}.get(mark, "")
        lines.append(
            f"{mark} {player}: {count(view['points'][mark], 'point')}, {count(view['stars'][mark], 'star')}{state}"
        )
    lines += ["", *_grid(view["board"])]
    if view["contests"]:
        lines += _latest_contest(view)
    lines += claims(view["owed"])
    return with_names("\n".join(lines), names)


def _latest_contest(view: Json) -> list[str]:
    contest, lines = view["contests"][-1], []
    if contest["level"] > view["level"]:
        for proposal in contest["proposals"]:
            lines += ["", f"Proposed by {proposal['bidder']}, {count(proposal['votes'], 'vote')}"]
            lines += _grid(proposal["layout"])
            if proposal["forced_win"]:
                lines.append(f"This layout is a forced win for {proposal['forced_win']}.")
    if contest["stakes"]:
        fates = listing(f"{bidder} {fate}" for bidder, fate in contest["stakes"].items())
        lines += ["", f"Stakes: {fates}"]
    return lines


def _grid(rows: list[str]) -> list[str]:
    header = "  " + "".join(f"{column:>3}" for column in range(len(rows)))
    return [header, *(f"{number:>2}  {'  '.join(row)}" for number, row in enumerate(rows))]
