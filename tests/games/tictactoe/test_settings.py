from dataclasses import replace

import pytest

from parlour.core.errors import BadSetting
from parlour.core.moves import Call, Opening
from parlour.core.types import NOBODY, YEAR
from parlour.games.tictactoe import GAME, Settings
from parlour.games.tictactoe.contracts import wire
from tests.support.matches import G1, HOST, PEOPLE


def test_both_sides_refuse_settings_that_make_no_match(sandbox):
    host = sandbox.account(PEOPLE.keys[HOST])
    times = ("lobby", "move_time", "bid_time", "vote_time", "reveal_time")
    for changes in [
        {"governors": ()}, {"governors": (G1, G1)}, {"stake": 2**40 + 1}, {"reward": 2**40 + 1}, {"treasury": NOBODY},
        {"lines": (2, 5, 5)}, {"lines": (4, 5, 5)}, {"lines": (3, 10, 5)}, {"lines": (3, 5, 16)},
        *({name: seconds} for name in times for seconds in (4, YEAR + 1)),
    ]:  # fmt: skip
        settings = replace(Settings((G1,), 10, 0, treasury=HOST), **changes)
        with pytest.raises(BadSetting):
            GAME.rules.open(1, Opening(HOST, settings, 0))
        with pytest.raises(BadSetting):
            host.send(
                Call("TicTacToe", "create", {"player": HOST, "settings": wire.encode_settings(settings)})
            )
