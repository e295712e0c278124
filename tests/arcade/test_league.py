import csv
import json
from datetime import UTC, datetime

import pytest
from openskill.models import PlackettLuce

import parlour
from parlour.games import tanks
from tests.support.arcades import Hosted, eventually, run
from tests.support.releases import unpack_home


def play(first, *others):
    """`first` wins, and the others die in their order."""
    game = tanks.Tanks.create(
        first, tanks.Settings(seats=1 + len(others), size=3, points=20, entry_fee=100, epoch=10**6)
    )
    clients = [tanks.Tanks(account, game.id) for account in (first, *others)]
    for client in clients:
        client.join()
    eventually(lambda: game.room().started)
    game.act(tanks.OfferPact(others[0].player, until=5, bond=1))
    clients[1].act(tanks.Accept(1))
    game.give(others[0].player, points=1)
    for other in others:
        game.shoot(other.player, 3)


def by_the_library(*games):
    model, ratings = PlackettLuce(), {}
    for names in games:
        rated = model.rate([[ratings.get(name, model.rating())] for name in names])
        ratings |= {name: rating for name, (rating,) in zip(names, rated, strict=True)}
    best_first = sorted(ratings.items(), key=lambda each: -each[1].ordinal())
    return [(name, pytest.approx(rating.mu), pytest.approx(rating.sigma)) for name, rating in best_first]


def rated(rows):
    return [(row["name"], row["skill"], row["uncertainty"]) for row in rows]


def test_standings_are_the_library_s_across_two_editions_and_after_the_index_is_lost():
    data = unpack_home("0.1.0")
    with Hosted(data, bots=False) as hosted:
        ann, bob = (parlour.connect(hosted.url, name=name) for name in ("ann", "bob"))
        cy = hosted.player("=cmd|' /C calc'!A0")
        tanks.Tanks(bob, 1).shoot(ann.player, 3)
        assert rated(hosted.get("standings/tanks")["standings"]) == by_the_library(["bob", "ann"])
        hosted.skip(3 * 86_400)
        later = datetime.fromtimestamp(hosted.node.now() - 86_400, UTC).date()
        play(ann, bob, cy)
        play(cy, ann, bob)
        name = hosted.arcade.records.names[cy.player]
        second_season = [["ann", name, "bob"], [name, "bob", "ann"]]
        rows = hosted.get("standings/tanks")["standings"]
        assert rated(rows) == by_the_library(["bob", "ann"], *second_season)
        assert {row["name"]: (row["games"], row["wins"], row["chips"]) for row in rows}[name] == (2, 1, 70)
        assert rated(hosted.get("standings/tanks", since=later)["standings"]) == by_the_library(
            *second_season
        )
        assert rated(hosted.get("standings/tanks", until=later)["standings"]) == by_the_library(
            ["bob", "ann"]
        )
        assert hosted.get("standings/tanks", bots=True)["standings"] == []
        assert json.loads(run("standings", "tanks", "--json", url=hosted.url).stdout) == rows
        table = list(csv.DictReader(run("standings", "tanks", "--csv", url=hosted.url).stdout.splitlines()))
        assert f"'{name}" in [row["name"] for row in table]
        trust = hosted.get(f"players/{ann.player}/trust")
        assert trust == {
            "pacts kept": 1,
            "pacts broken": 1,
            "gifts in the open": 1,
            "revivals": 0,
            "reveals missed": 0,
        }
    (data / "index.sqlite").unlink()
    with Hosted(data, bots=False) as hosted:
        assert hosted.get("standings/tanks")["standings"] == rows
        assert hosted.get(f"players/{ann.player}/trust") == trust
