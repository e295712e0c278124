"""Moves in and out of the rules: which are legal, and what each does."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from parlour.core.crowd import Contest
from parlour.core.guests import is_welcome
from parlour.games.tictactoe.rules import actions as do
from parlour.games.tictactoe.rules import layouts, story
from parlour.games.tictactoe.rules import match as rules
from parlour.games.tictactoe.rules.layouts import BOMB, COVERED, FAULTS, STAR
from parlour.games.tictactoe.rules.match import Layout, Match
from parlour.games.tictactoe.rules.settings import SIDES
from parlour.kit import NOBODY, Action, Address, BadInput, Headline, Move, Note, Seconds, count, listing

REVEALS_MISSED = "reveals missed"
_PHASES = {
    "cancelled": "The seats were not filled in time, so the match is cancelled",
    "calling": "Two layouts stand, so a coin decides",
    "voting": "Bidding has closed, and the governors vote",
    "tossing": "Nobody called, so it is heads",
}


def play(match: Match, move: Move) -> list[Note]:
    level, results, staked, winner = match.level, len(match.results), match.staked, match.winner
    notes = _play(match, *move)
    if match.level != level:
        notes += _tell_of_the_choice(match, match.contests[-1])
    if len(match.results) != results:
        notes += _tell_of_the_result(
            match, staked if staked and staked not in match.contests[level - 2].slashed else None
        )
    if match.winner and not winner:
        won = (
            "The match is a draw"
            if match.winner == "draw"
            else f"{match.players[match.winner]} won the match"
        )
        notes.append(Headline("win", won))
    return notes


def _play(match: Match, player: Address, action: Action, now: Seconds, draw: int | None) -> list[Note]:
    match action:
        case do.Play(cell):
            rules.play(match, player, cell, now)
            verb = "pressed the covered cell at" if match.stage == "revealing" else "marked"
            return [Note("move", f"{player} {verb} {cell[0]},{cell[1]}")]
        case do.Join():
            if rules.join(match, player, now) == "X":
                return [Note("seat", f"{player} plays X")]
            return [Headline("start", f"{player} plays O, and the match begins")]
        case do.Leave():
            rules.leave(match, player, now)
            return [Note("seat", f"{player} left")]
        case do.Ready():
            rules.be_ready(match, player, now)
            voting = [Note("phase", _PHASES["voting"])] if match.phase == "voting" else []
            return [Note("ready", f"{player} is ready for the next level"), *voting]
        case do.Stop():
            rules.stop(match, player, now)
            return [_to_the_players(match, "phase", f"{player} stopped the match")]
        case do.Reveal(content):
            cell, presser = rules.pressed_cell(match, now), match.players[match.turn]
            found = {"star": STAR, "bomb": BOMB, None: match.layout().cells[cell]}[content]
            rules.reveal(match, found, now)
            text = f"{presser} found a star, and moves again" if found == STAR else f"{presser} hit a bomb"
            return [Note("star" if found == STAR else "bomb", text, {"cell": cell})]
        case do.Propose(rows):
            if rows is None or max(map(len, (rows, *rows))) > 16:
                raise BadInput("A proposal needs a layout of 9 or 15 rows, or a level contract.")
            cells = layouts.cells_of(rows)
            problems = list(layouts.problems(cells, SIDES[min(3, match.level + 1)]))
            return _propose(match, player, Layout(cells), problems, now)
        case do.Examined(cells, hashes, fault):
            return _propose(
                match, player, Layout(cells, hashes), [layouts.Problem(fault, [])] if fault else [], now
            )
        case do.Call(side):
            rules.call(match, player, side, now)
            return [Note("call", f"{player} called {side}")]
        case do.Vote(target):
            rules.vote(match, player, target, now)
            return [Note("vote", f"{player} voted for the level by {target}")]
        case do.VoteForNone():
            rules.vote(match, player, NOBODY, now)
            return [Note("vote", f"{player} voted for none of the levels")]
        case do.Advance():
            return _advance(match, now, draw)
        case do.Resign():
            rules.resign(match, player, now)
            return [Note("phase", f"{player} resigned")]
        case do.Cancel():
            rules.cancel(match, player, now)
            return [_to_the_players(match, "phase", f"{player} cancelled the match")]
        case do.Claim():
            return [Note("claim", f"{player} was paid {count(match.ledger.pay_owed(player), 'chip')}")]
    raise TypeError(f"{action!r} is not an action of CrowdSourced TicTacToe")


def _propose(
    match: Match, bidder: Address, layout: Layout, problems: list[layouts.Problem], now: Seconds
) -> list[Note]:
    rules.propose(match, bidder, None if problems else layout, now)
    stake = count(match.settings.stake, "chip")
    if not problems:
        return [Note("proposal", f"{bidder} staked {stake} on a layout for level {match.level + 1}")]
    broken = [{"text": FAULTS[fault], "cells": cells} for fault, cells in problems]
    return [Note("slash", f"{bidder} was slashed {stake}. {broken[0]['text']}", {"problems": broken})]


def _advance(match: Match, now: Seconds, draw: int | None) -> list[Note]:
    phase, bidder, mover = match.phase, match.staked, match.players.get(match.turn)
    rules.advance(match, now, draw)
    if phase == "revealing":
        text = f"{bidder} did not reveal in time and was slashed. The covered cells are now walls"
        if match.has_full_fair_play:
            text = f"{bidder} did not reveal in time, so {mover} gets a star. The players share the stake"
        elif match.settings.fair_play:
            text += ", the players share the stake, and the turn passes"
        return [
            Note(
                "slash",
                text,
                {"players": list(match.players.values()), "deeds": [[bidder, REVEALS_MISSED, 1]]},
            )
        ]
    if match.phase == "over":
        return [Note("phase", f"{mover} ran out of time")]
    if match.phase == "cancelled":
        return [_to_the_players(match, "phase", _PHASES["cancelled"])]
    return [Note("phase", _PHASES[match.phase])] if match.phase in _PHASES else []


def _to_the_players(match: Match, kind: str, text: str) -> Note:
    return Note(kind, text, {"players": list(match.players.values())})


def _tell_of_the_choice(match: Match, contest: Contest[Layout]) -> Iterator[Note]:
    if contest.coin:
        yield Note(
            "toss",
            f"The coin came up {contest.coin}, so the level by {contest.chosen} wins",
            {"coin": contest.coin},
        )
    elif contest.votes or (contest.proposals and not contest.chosen):
        yield Note("tally", story.of_a_vote(contest), {"votes": dict(Counter(contest.votes.values()))})
    by = f"by {contest.chosen}" if contest.chosen else "with nothing round its centre"
    goal = f"It takes {match.settings.lines[match.level - 1]} in a row"
    yield _to_the_players(match, "level", f"Level {match.level} begins, {by}. {goal}")
    if others := [bidder for bidder in contest.proposals if bidder != contest.chosen]:
        yield Note("refund", f"The stake is refunded to {listing(others)}")


def _tell_of_the_result(match: Match, bidder: Address | None) -> Iterator[Note]:
    yield _to_the_players(match, "result", story.of_level(match, match.level))
    if bidder:
        yield Note(
            "refund",
            f"{bidder} earned {count(match.settings.stake + match.settings.reward, 'chip')}, their stake included",
        )


@cache
def _plays(side: int) -> list[do.Play]:
    return [do.Play(cell) for cell in product(range(side), range(side))]


def may_propose(match: Match, player: Address) -> bool:
    if match.phase != "bidding" or player in (*match.players.values(), *match.contest().governors):
        return False
    return (
        not match.contest().has_bid(player)
        and len(match.contest().proposals) != match.contest().most_proposals
    )


def _may_join(match: Match, player: Address) -> bool:
    has_a_role = player in (*match.players.values(), *(match.settings.governors or ()))
    return not has_a_role and is_welcome(match.settings.guests, player)


def legal(match: Match, player: Address, now: Seconds) -> list[Action]:
    """What a player may do. It holds one layout, which anyone could work out, so a bidder should draw their own."""
    actions: list[Action] = [do.Claim()] if player in match.ledger.owed else []
    if match.finished or now >= match.deadline:
        return actions
    if match.stage == "playing" and player == match.players[match.turn]:
        actions += [move for move in _plays(match.side) if match.board.get(move.cell, COVERED) == COVERED]
    elif match.stage == "lobby":
        actions += [do.Join()] if _may_join(match, player) else []
    elif rules.may_be_ready(match, player, now):
        actions.append(do.Ready())
    elif match.stage == "revealing" and player == match.staked:
        actions.append(do.Reveal())
    elif may_propose(match, player):
        actions.append(do.Propose(layouts.draw(SIDES[match.level + 1], Random(f"{player}{now}"))))
    elif match.phase == "calling" and player == next(iter(match.contest().proposals)):
        actions += [do.Call("heads"), do.Call("tails")]
    elif (
        match.phase == "voting"
        and player in match.contest().governors
        and player not in match.contest().votes
    ):
        actions += [do.Vote(bidder) for bidder in match.contest().proposals]
        if match.settings.may_refuse:
            actions.append(do.VoteForNone())
    return actions
