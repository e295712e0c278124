"""Whatever changes a player's chips, hearts, points or duties is told to them, once."""

from collections import Counter

import pytest

from parlour.bots.simulation import Simulation
from parlour.core.story import Storyteller
from parlour.games import pots, tanks, tictactoe
from tests.support.arcades import eventually, started_battle

GAMES = {
    "pots": (pots.GAME, 4, {}, ["prudent", "bold", "sly", "random"]),
    "sealed pots": (pots.GAME, 3, {"sealed": True}, ["prudent", "bold", "random"]),
    "tanks": (tanks.GAME, 5, {"size": 5, "secret": False}, ["random", "hard", "random", "random", "hard"]),
    "tictactoe": (tictactoe.GAME, 2, {}, ["player", "random"]),
}


def lot_of_each_player(game, room, now):
    """All that a player would want to hear of a change in."""
    owed, awaiting = game.rules.owed(room, now), game.awaiting(room, now)
    tanks_now = game.rules.view(room, now).get("tanks", {})
    return {
        player: (
            room.ledger.net.get(player, 0),
            owed.get(player, 0),
            [tanks_now.get(player, {}).get(name) for name in ("hearts", "points")],
            game.page.offers(room, player, now) != [],
        )
        for player in {*room.ledger.net, *owed, *tanks_now, *awaiting.players}
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", GAMES)
def test_each_move_is_told_to_everyone_whose_lot_it_changes_and_the_chips_add_up(name, seed):
    game, seats, settings, strategies = GAMES[name]
    played = Simulation(game, seats, settings, seed)
    by_player = dict(zip(played.players, map(game.strategy, strategies), strict=True))
    for player in played.turns():
        if action := played.ask(player, by_player[player]):
            played.play(player, action)

    room, teller, purses = game.rules.open(1, played.opening), Storyteller(), Counter()
    purses.update(teller.of_the_opening(game, room)["chips"])
    assert len(played.moves) > 20
    for move in played.moves:
        before, awaited = lot_of_each_player(game, room, move.time), game.awaiting(room, move.time).players
        lines = teller.of_a_move(game, room, move, game.rules.play(room, move))
        told = {player for line in lines for player in line["concerns"]}
        for player, after in lot_of_each_player(game, room, move.time).items():
            net, owed, tank, has_an_offer = before.get(player, (0, 0, [None, None], False))
            if after[:3] != (net, owed, tank) or after[3] > has_an_offer:
                assert player in told, (move, lines)
        if (awaiting := game.awaiting(room, move.time)).is_final:
            assert set(awaiting.players) - set(awaited) <= told, (move, lines)
        paid = [player for line in lines for player in line["chips"]]
        assert len(paid) == len(set(paid))
        for line in lines:
            purses.update(line["chips"])
    purses[room.creator] += room.ledger.opening
    assert purses == Counter(room.ledger.net)


def test_news_waits_for_a_player_until_they_move_and_goes_when_it_stops_being_true(hosted):
    ann, bob, cy = started_battle([hosted.player(name) for name in ("ann", "bob", "cy")], points=9, range=3)

    def missed():
        hosted.get(ann.topic, block=max(each.receipt.block for each in (ann, bob, cy)))
        return [
            note["kind"] for note in hosted.get(f"{ann.topic}/missed", player=ann.player, after=0)["yours"]
        ]

    bob.act(tanks.OfferPact(ann.player, 5))
    assert missed() == ["start", "offer"]
    ann.act(tanks.Upgrade())
    bob.shoot(ann.player, 3)
    cy.give(ann.player, hearts=1)
    bob.act(tanks.PostBounty(ann.player, 0, 5))
    assert missed() == ["shot", "death", "loot", "revival", "bounty"]
    hosted.skip(ann.room().settings.epoch)
    eventually(lambda: "bounty" not in missed())
