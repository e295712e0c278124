"""A match's rules for an agent, with its own numbers. It says what is allowed, and never what is wise."""

from parlour.games.tictactoe.rules.settings import Settings
from parlour.kit import count, listing, span


def briefing(settings: Settings) -> str:
    opener = (
        "X" if settings.opener == "x" else "the loser of the last or, after a draw, whoever did not open it"
    )
    is_full = "no cell is empty" if settings.fair_play else "no cell is empty or covered"
    lines = [
        'Two players take seats with {"do": "join"}. The first is X, and the second is O. They play three levels, on boards '
        "of 3 by 3, 9 by 9 and 15 by 15. A cell is [row, column], from 0 at the top left.",
        "Each later board has the last in its centre, as it ended, and a bidder's layout around that.",
        f"X opens level 1. A later level is opened by {opener}. The players take turns, and nobody may pass.",
        'A move is {"do": "play", "cell": [row, column]}.',
        f"- On an empty cell it places a mark. A line of {listing(map(str, settings.lines))} marks wins levels 1, 2 and 3, "
        "in a row, column or diagonal, if at least three of them were played in that level.",
        "- On a covered cell it reveals a star or a bomb. A star is kept, and the player moves again. "
        f"A bomb loses the {settings.bomb}.",
        f"A level is a draw once {is_full}. Whoever takes longer than {span(settings.move_time)} for a move loses the match, "
        'and so does whoever sends {"do": "resign"}.',
        "Level n is worth n points. The match goes to the most points, then the most stars, or else is drawn.",
        f"Between levels, for {span(settings.bid_time)}, anyone who is not a player or a governor may stake "
        f'{count(settings.stake, "chip")} with {{"do": "propose", "layout": [ROW, ...]}}. '
        "Each row is a text of X, O, * for a star, B for a bomb, and a dot for an empty cell. An invalid layout loses its stake.",
        "A valid one has nothing in the middle 5 by 5 of level 2, or 11 by 11 of level 3. It has as many X as O, and at least one. "
        "No two X touch, nor two O, and a row or column has at most one of each. It has exactly three stars or bombs.",
        'Of two proposals a coin picks one, after the earlier bidder sends {"do": "call", "side": "heads"}. '
        'Of more, each governor sends {"do": "vote", "target": NAME}, and the most votes win.',
        "Here governors vote on one or two proposals as well."
        if settings.may_refuse or settings.quorum
        else "",
        'A governor may send {"do": "vote-for-none"}.' if settings.may_refuse else "",
        f"A proposal needs {count(settings.quorum, 'vote')}." if settings.quorum else "",
        f"Valid bidders get their stakes back, and the chosen one also {count(settings.reward, 'chip')}. The chosen bidder loses both "
        f'unless a pressed cell is shown within {span(settings.reveal_time)}, with {{"do": "reveal"}}.',
        'The pressed cell then counts as a star. Bids close early once both players have sent {"do": "ready"}.'
        if settings.fair_play
        else "",
        '{"do": "claim"} collects what is owed.',
    ]
    return "\n".join(filter(None, lines))
