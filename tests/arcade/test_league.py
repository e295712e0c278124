import csv
import json
import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import parlour
from parlour.arcade.ratings import Skill, after_a_result
from parlour.core.errors import Refusal
from parlour.core.game.rules import places_by_score
from parlour.games import pots, tanks, tictactoe
from tests.support.arcades import Hosted, eventually, run
from tests.support.releases import unpack_home

SKILLS = st.builds(Skill, st.floats(0, 50), st.floats(1, 25 / 3))
SCORES = st.lists(st.integers(0, 4), min_size=2, max_size=9)


def result_of(scores):
    return places_by_score(dict(enumerate(scores)))


@given(SKILLS, SCORES, st.lists(SKILLS, max_size=4))
def test_of_two_equals_the_better_place_rates_higher_and_a_tie_rates_the_same(skill, scores, others):
    places = result_of([*scores, *range(len(others))])
    after = after_a_result(dict(enumerate([skill] * len(scores) + others)), places)
    for one in range(len(scores)):
        for other in range(len(scores)):
            if places[one] == places[other]:
                assert after[one].mean == pytest.approx(after[other].mean)
            if places[one] < places[other]:
                assert after[one].mean > after[other].mean and after[one].rating >= after[other].rating


@given(st.lists(SKILLS, min_size=9, max_size=9), SCORES)
def test_a_player_who_had_done_better_would_not_rate_lower(skills, scores):
    skills = dict(enumerate(skills))
    better = [scores[0] + 1, *scores[1:]]
    assert (
        after_a_result(skills, result_of(better))[0].mean >= after_a_result(skills, result_of(scores))[0].mean
    )


def test_draws_between_friends_do_not_lead_a_table():
    friends = {0: Skill(), 1: Skill()}
    for _ in range(40):
        friends = after_a_result(friends, {0: 1, 1: 1})
    winner = after_a_result(dict.fromkeys(range(3), Skill()), {0: 1, 1: 2, 2: 3})[0]
    assert winner.rating > friends[0].rating == friends[1].rating == Skill().rating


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
        game.shoot(other.player, 3, forfeit=1)
    eventually(lambda: game.room().treaties[0].released)


def by_the_model(*games):
    skills = {}
    for names in games:
        before = {name: skills.get(name, Skill()) for name in names}
        skills |= after_a_result(before, {name: place for place, name in enumerate(names, 1)})
    best_first = sorted(skills.items(), key=lambda each: -each[1].mean)
    return [(name, pytest.approx(skill.mean), pytest.approx(skill.uncertainty)) for name, skill in best_first]


def rated(rows):
    return [(row["name"], row["skill"], row["uncertainty"]) for row in rows]


def test_standings_follow_the_results_across_two_editions_and_after_the_index_is_lost():
    data = unpack_home("0.1.0")
    with Hosted(data, bots=False) as hosted:
        ann, bob = (parlour.connect(hosted.url, name=name) for name in ("ann", "bob"))
        cy = hosted.player("=cmd|' /C calc'!A0")
        tanks.Tanks(bob, 1).shoot(ann.player, 3)
        assert rated(hosted.get("standings/tanks")["standings"]) == by_the_model(["bob", "ann"])
        hosted.skip(3 * 86_400)
        later = datetime.fromtimestamp(hosted.node.now() - 86_400, UTC).date()
        play(ann, bob, cy)
        play(cy, ann, bob)
        name = hosted.arcade.records.names[cy.player]
        second_season = [["ann", name, "bob"], [name, "bob", "ann"]]
        rows = hosted.get("standings/tanks")["standings"]
        assert rated(rows) == by_the_model(["bob", "ann"], *second_season)
        assert {row["name"]: (row["games"], row["wins"], row["chips"]) for row in rows}[name] == (
            2,
            1,
            70 - 1,
        )  # A bond was forfeited.
        assert rated(hosted.get("standings/tanks", since=later)["standings"]) == by_the_model(*second_season)
        assert rated(hosted.get("standings/tanks", until=later)["standings"]) == by_the_model(["bob", "ann"])
        assert hosted.get("standings/tanks", bots=True)["standings"] == []
        assert json.loads(run("standings", "tanks", "--json", url=hosted.url).stdout) == rows
        mark, *sheet = run("standings", "tanks", "--csv", url=hosted.url).stdout
        table = list(csv.DictReader("".join(sheet).splitlines()))
        assert mark == "\ufeff"
        assert f"'{name}" in [row["name"] for row in table]
        trust = hosted.get(f"players/{ann.player}/trust")
        assert trust == {
            "pacts kept": 1,
            "pacts broken": 1,
            "gifts in the open": 1,
            "revivals": 0,
            "reveals missed": 0,
            "promises kept": 0,
            "promises broken": 0,
        }
    (data / "index.sqlite").unlink()
    with Hosted(data, bots=False) as hosted:
        assert hosted.get("standings/tanks")["standings"] == rows
        assert hosted.get(f"players/{ann.player}/trust") == trust


def play_at_random(hosted, clients, chance):
    """Until there is a result. Each step is some legal move, and time passes between them."""
    for step in range(400):
        if hosted.get(f"{clients[0].topic}/outcomes")["outcomes"]:
            return
        client = chance.choice(clients)
        with suppress(Refusal, IndexError):
            client.act(
                chance.choice([each for each in client.legal() if each.verb() not in ("pause", "cancel")])
            )
        hosted.skip(10 if step < 40 else 600)
    raise AssertionError("the game never ended")


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.thorough)])
def test_a_season_s_chips_are_what_the_purses_gained(seed):
    data, chance = unpack_home("0.1.0"), random.Random(seed)

    def chips_by_the_standings(hosted):
        tables = [
            hosted.get(f"standings/{game}", bots=bots) for game in hosted.arcade.games for bots in (0, 1)
        ]
        rows = [row for table in tables for row in table["standings"]]
        return [sum(row["chips"] for row in rows if row["player"] == each.player) for each in players]

    with Hosted(data, bots=False) as hosted:
        players = [parlour.connect(hosted.url, name=name) for name in ("ann", "bob")] + [
            hosted.player("newcomer")
        ]
        tanks.Tanks(players[1], 1).shoot(players[0].player, 3)
        rooms = [
            (pots.Pots, pots.Settings(duration=300, extend=0)),
            (tanks.Tanks, tanks.Settings(seats=3, size=3, points=5, entry_fee=100, epoch=100, max_epochs=8)),
            (tictactoe.TicTacToe, tictactoe.Settings(move_time=200)),
        ]
        for kind, settings in rooms:
            room = kind.create(players[0], settings)
            clients = [kind(player, room.id) for player in players]
            for client in clients[: {tanks.Tanks: 3, tictactoe.TicTacToe: 2}.get(kind, 0)]:
                client.join()
            play_at_random(hosted, clients, chance)

        def all_is_paid():
            hosted.skip(7 * 86_400)
            for player in players:
                run("account", "claim", url=hosted.url, PARLOUR_KEY=player.key.secret.hex())
            return chips_by_the_standings(hosted) == [player.chips() - 10_000 for player in players]

        eventually(all_is_paid, 10)
        gains = chips_by_the_standings(hosted)
        assert all(gains)
    (data / "index.sqlite").unlink()
    with Hosted(data, bots=False) as hosted:
        assert chips_by_the_standings(hosted) == gains


def test_a_truce_is_a_shared_win_and_a_round_won_alone_counts(hosted):
    ann, bob = hosted.player("ann"), hosted.player("bob")
    game = tanks.Tanks.create(ann, tanks.Settings(seats=2, size=3, epoch=10**6))
    clients = [game, tanks.Tanks(bob, game.id)]
    for client in clients:
        client.join()
    eventually(lambda: game.room().started)
    for client in clients:
        client.act(tanks.SignTruce())
    rows = hosted.get("standings/tanks")["standings"]
    assert [(row["rank"], row["wins"], row["is_provisional"]) for row in rows] == [(1, 1, True)] * 2

    table = pots.Pots.create(ann, pots.Settings(duration=60, extend=0))
    pots.Pots(bob, table.id).allocate(2, 100)
    hosted.skip(60)
    rows = eventually(lambda: hosted.get("standings/pots")["standings"])
    assert [(row["name"], row["games"], row["rank"]) for row in rows if row["games"]] == [("bob", 1, None)]


def test_a_public_promise_joins_the_record_and_only_a_later_shot_in_time_breaks_it(hosted):
    accounts = [hosted.player(name) for name in ("ann", "Bob B", "cy", "dee")]
    game = tanks.Tanks.create(accounts[0], tanks.Settings(seats=4, size=3, points=9, hearts=9, epoch=1000))
    for account in accounts:
        tanks.Tanks(account, game.id).join()
    eventually(lambda: game.room().started)

    def record():
        trust = hosted.get(f"players/{game.player}/trust")
        return trust["promises kept"], trust["promises broken"]

    game.shoot("Bob B")
    for words in ("I will not shoot bob b before epoch 1.", "Peace. I won't shoot cy before epoch 2") * 2:
        game.say(words)
    for words in ("I promise I will never shoot dee", "I will not shoot dee before epoch 0"):
        game.say(words)
    assert record() == (2, 0)
    hosted.skip(1000)
    for name in ("Bob B", "cy", "dee"):
        game.shoot(name)
    hosted.arcade.index.catch_up()
    assert record() == (1, 1)
