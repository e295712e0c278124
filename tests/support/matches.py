from random import Random

from parlour.games.tictactoe import GAME, Advance, Join, Play, Settings
from parlour.games.tictactoe.rules import layouts
from parlour.games.tictactoe.rules.match import Layout
from parlour.games.tictactoe.rules.tactics import is_a_forced_win
from parlour.kit import Twins
from tests.support.twins import people_called

PEOPLE, (HOST, XENA, OTTO, G1, G2, ANN, BOB, CY) = people_called(
    "host", "xena", "otto", "g1", "g2", "ann", "bob", "cy"
)
LAYOUT = (
    "...X..O.*",
    ".XBO.....",
    "O.......X",
    "X.......O",
    ".......X.",
    ".........",
    ".*.....O.",
    "..X.O....",
    ".O....X..",
)
X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]


def play_out(twins, cells):
    for cell in cells:
        twins.must(twins.room.players[twins.room.turn], Play(cell))


def close_bids(twins):
    twins.sandbox.wait(twins.room.deadline - twins.now)
    twins.must(HOST, Advance())


def bidding(sandbox, level=2, people=PEOPLE, **settings):
    """A match in which the bids for a level are open. Its rules are classic unless said."""
    twins = Twins(GAME, Settings(governors=(G1, G2), **{"fair_play": False} | settings), people, sandbox)
    for player in (XENA, OTTO):
        twins.must(player, Join())
    play_out(twins, X_WINS)
    if level == 3:
        close_bids(twins)
        play_out(twins, [(row, column) for column in range(5) for row in (0, 1)][:-1])
    return twins


def a_forced_win(match):
    """A layout for level 2 that its opener wins by force."""
    random = Random(1)
    drawn = (layouts.draw(9, random) for _ in range(2000))
    return next(rows for rows in drawn if is_a_forced_win(match, Layout(layouts.cells_of(rows))))
