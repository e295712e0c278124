"""CrowdSourced TicTacToe: plays beside as many of its own marks as it can."""

from parlour.bots import Turn
from parlour.games.tictactoe import Match, Play


def strategy(turn: Turn[Match]) -> Play | None:
    match = turn.room
    plays = [action for action in turn.legal if isinstance(action, Play)]
    if not plays:
        turn.sleep()
        return None
    mine = [cell for cell, mark in match.board.items() if mark == match.turn]

    def neighbours(play: Play) -> int:
        return sum(abs(row - play.cell[0]) <= 1 and abs(column - play.cell[1]) <= 1 for row, column in mine)

    return max(plays, key=neighbours)
