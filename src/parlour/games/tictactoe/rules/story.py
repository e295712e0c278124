"""Why each level, and the match, came out as it did."""

from collections import Counter

from parlour.core.crowd import Contest
from parlour.games.tictactoe.rules.match import FRESH_MARKS_TO_WIN, OTHER, Layout, Match, winning_line
from parlour.kit import NOBODY, count


def of_a_vote(contest: Contest[Layout]) -> str:
    tally = Counter(contest.votes.values())
    if contest.chosen is None:
        why = f"{tally[NOBODY]} voted for none" if tally[NOBODY] else "too few of them voted"
        return f"The governors chose none of the levels: {why}"
    votes = tally[contest.chosen]
    tie = ". That was a tie, which goes to the earliest bid" if list(tally.values()).count(votes) > 1 else ""
    return f"The level by {contest.chosen} won the vote, with {count(votes, 'vote')} of {tally.total()}{tie}"


def of_level(match: Match, level: int) -> str:
    result, ending = match.results[level - 1], match.endings[level - 1]
    if result == "draw":
        return (
            f"Level {level} is a draw: {'the match was stopped' if ending == 'stop' else 'no cell was left'}"
        )
    loser = match.players[OTHER[result]]
    why = {
        "line": f"with {match.settings.lines[level - 1]} in a row",
        "bomb": f"as {loser} hit a bomb",
        "time": f"as {loser} ran out of time",
        "resignation": f"as {loser} resigned",
    }
    return f"{match.players[result]} won level {level}, {why[ending]}"


def of_the_match(match: Match) -> str | None:
    """Why the match went to its winner, to follow a sentence that names them."""
    if match.winner is None:
        return None
    if match.winner == "draw":
        return "The points and the stars are equal"
    winner, loser = match.winner, OTHER[match.winner]
    forfeit = "which loses the whole match, whatever the score"
    if match.has_resigned:
        return f"{match.players[loser]} resigned, {forfeit}"
    if match.endings[-1] == "time":
        return f"{match.players[loser]} ran out of time, {forfeit}"
    if match.endings[-1] == "bomb" and match.settings.bomb == "match":
        return f"{match.players[loser]} hit a bomb, {forfeit}"
    if match.points(winner) == match.points(loser):
        return f"The points are equal, so the stars decide: {match.stars[winner]} to {match.stars[loser]}"
    return f"On points, {match.points(winner)} to {match.points(loser)}"


def of_a_stale_line(match: Match) -> str | None:
    """Why the line that the last mark made does not win, if it made one."""
    if match.line or not match.fresh or not winning_line(match, match.fresh[-1], fresh_needed=0):
        return None
    return f"That line does not win: at least {FRESH_MARKS_TO_WIN} of its marks must be played in this level"
