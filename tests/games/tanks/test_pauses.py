from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

import parlour
from parlour.core.moves import Call
from parlour.core.room import RoomId
from parlour.games import tanks as do
from parlour.games.tanks import GAME, Settings, Tanks
from parlour.games.tanks.contracts import wire
from parlour.games.tanks.rules import quiet, refusals
from parlour.games.tanks.rules.settings import resolve
from parlour.kit import DAY, NOBODY, YEAR, BadSetting
from tests.support.arcades import Hosted, eventually
from tests.support.battles import ANN, BOB, CY, DI, HOST, battle

HOUR = 3600
LONDON = ZoneInfo("Europe/London")


def test_in_a_pause_nobody_acts_or_earns_and_the_deadlines_move(sandbox):
    twins = battle(sandbox, timekeeper=DI, max_epochs=10, heart_every=160, cease_fire=1)
    twins.wait(150)
    twins.must(ANN, do.Shoot(CY, 3))
    twins.must(ANN, do.OfferPact(BOB, 9))
    assert twins.act(ANN, do.Pause(twins.now + 5000)) is refusals.NotTheTimekeeper
    twins.must(DI, do.Pause(twins.now + 5000))
    before = twins.agree()
    twins.wait(4999)
    assert twins.agree() == before
    barred = [
        (ANN, do.Upgrade()),
        (BOB, do.Accept(1)),
        (CY, do.Vote(ANN)),
        (ANN, do.Resign()),
        (BOB, do.SignTruce()),
    ]
    for player, action in barred:
        assert twins.act(player, action) is refusals.Paused
        assert action not in GAME.legal(twins.room, player, twins.now)
    twins.must(ANN, do.Donate(5))
    twins.wait(1)
    assert twins.act(ANN, do.Spawn(), draw=1) is refusals.NoHeartDue
    twins.must(BOB, do.Accept(1))
    twins.wait(49)
    assert twins.agree()["tanks"][BOB]["points"] == 11
    twins.wait(1)
    assert twins.agree()["tanks"][BOB]["points"] == 12
    twins.must(ANN, do.Spawn(), draw=1)
    twins.wait(800)
    assert twins.act(DI, do.Pause(twins.now + 5)) is refusals.NotPlaying


def test_each_pause_and_their_sum_are_bounded(sandbox):
    twins = battle(sandbox, timekeeper=DI, pause_limit=5 * DAY)
    assert twins.act(DI, do.Pause(twins.now + 4 * DAY + 1)) is refusals.BadPause
    assert twins.act(DI, do.Pause(twins.now)) is refusals.BadPause
    twins.must(HOST, do.Pause(twins.now + 4 * DAY))
    assert twins.act(HOST, do.Pause(twins.now + DAY)) is refusals.BadPause, "only the timekeeper shortens one"
    twins.must(DI, do.Pause(twins.now + 3 * DAY))
    twins.wait(3 * DAY)
    assert twins.act(DI, do.Pause(twins.now + 2 * DAY + 1)) is refusals.BadPause
    twins.must(DI, do.Pause(twins.now + 2 * DAY))
    assert twins.agree()["epoch"] == 0


@pytest.mark.parametrize("gap_scope", ["tank", "game"])
@pytest.mark.parametrize(("fair_play", "refusal"), [(False, refusals.TooSoon), (True, None)])
def test_a_pause_disarms_nobody(sandbox, gap_scope, fair_play, refusal):
    twins = battle(sandbox, timekeeper=HOST, gap=5, gap_scope=gap_scope, fair_play=fair_play)
    twins.must(HOST, do.Pause(twins.now + 1))
    twins.wait(1)
    assert twins.act(ANN, do.Shoot(BOB)) is refusal
    assert twins.act(BOB, do.Shoot(ANN)) is (refusals.TooSoon if gap_scope == "game" else refusal)


def test_under_fair_play_nobody_who_plays_can_pause_alone(sandbox):
    twins = battle(sandbox, players=(HOST, ANN, BOB), timekeeper=ANN, fair_play=True)
    for player in (HOST, ANN):
        twins.must(player, do.Pause(twins.now + DAY))
        assert not twins.room.is_paused(twins.now)
    with pytest.raises(refusals.NotTheTimekeeper):
        twins.contracts.clients[ANN]._send(
            Call("Tanks", "pause", {"id": 1, "player": ANN, "until": twins.now + 9})
        )
    assert twins.act(DI, do.Pause(twins.now + DAY)) is refusals.NotTheTimekeeper


def test_tanks_agree_on_a_pause_and_on_its_end(sandbox):
    twins = battle(sandbox, players=(ANN, BOB, CY), fair_play=True)
    twins.must(ANN, do.Shoot(CY, 3))
    assert twins.act(CY, do.Pause(twins.now + 5)) is refusals.TankIsDead
    assert twins.act(ANN, do.Resume()) is refusals.NotPaused
    for until in (twins.now, twins.now + 4 * DAY + 1):
        assert twins.act(ANN, do.Pause(until)) is refusals.BadPause
    twins.must(ANN, do.Pause(twins.now + 10))
    twins.wait(10)
    twins.must(BOB, do.Pause(twins.now + DAY))
    assert not twins.room.is_paused(twins.now), "the first wish has lapsed"
    twins.must(ANN, do.Pause(twins.now + 2 * DAY))
    assert twins.room.paused_until == twins.now + DAY
    twins.wait(HOUR)
    twins.must(ANN, do.Resume())
    assert twins.act(ANN, do.Upgrade()) is refusals.Paused
    twins.must(BOB, do.Resume())
    twins.must(ANN, do.Upgrade())
    assert twins.agree()["epoch"] == 0


def test_a_tank_can_resign_in_a_pause(sandbox):
    twins = battle(sandbox, players=(ANN, BOB), timekeeper=DI, fair_play=True)
    twins.must(DI, do.Pause(twins.now + DAY))
    twins.must(ANN, do.Resign())
    assert twins.act(BOB, do.Resign()) is refusals.NotPlaying
    assert twins.agree()["phase"] == "over"


def test_the_keeper_leaves_awake_a_game_whose_tanks_ended_the_night(sandbox):
    twins = battle(
        sandbox, players=(ANN, BOB), timekeeper=DI, quiet="22:00-08:00 Europe/London", fair_play=True
    )
    twins.must(DI, GAME.keep_time(twins.room, DI, twins.now, at(24, 22)).action)
    twins.wait(HOUR)
    for player in (ANN, BOB):
        twins.must(player, do.Resume())
    assert GAME.keep_time(twins.room, DI, twins.now, at(24, 23)).action is None
    assert GAME.keep_time(twins.room, DI, twins.now + 23 * 60, at(25, 22)).action


def test_a_classic_game_with_no_timekeeper_cannot_be_paused(sandbox):
    twins = battle(sandbox)
    assert twins.act(HOST, do.Pause(twins.now + 5)) is refusals.NotTheTimekeeper
    encoded = wire.encode_settings(resolve(Settings(fair_play=False)))
    for pauses in ({"timekeeper": NOBODY, "pause_limit": 5}, {"timekeeper": DI, "pause_limit": YEAR + 1}):
        arguments = {
            "player": HOST,
            "settings": encoded,
            "options": encoded,
            "pauses": pauses | {"quiet": ""},
        }
        with pytest.raises(BadSetting):
            twins.contracts.host._send(Call("Tanks", "create", arguments))


@pytest.mark.parametrize(
    "typed",
    ["22:00-08:00", "25:00-08:00 UTC", "22:00-22:00 UTC", "22:00-08:00 Mars/Olympus", "22:00-08:00 Europe"],
)
def test_quiet_hours_that_make_no_sense_are_refused(typed):
    with pytest.raises(BadSetting, match="quiet"):
        quiet.parse(typed)


def at(day, hour, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=LONDON).timestamp()


def test_a_weekend_joins_its_nights_and_is_an_hour_shorter_as_summer_time_begins():
    hours = quiet.parse("22.00 to 8.00, Europe/London, weekends")
    assert hours.next_spell(at(26, 12)) == (at(26, 22), at(29, 8))
    assert at(29, 8) - at(26, 22) == 57 * HOUR


class Week:
    """An arcade whose real clock runs with its chain's, and runs on while it is down."""

    def __init__(self, data):
        self.data, self.hosted, self.offset = data, None, 0

    def real_time(self):
        return self.offset + self.hosted.node.clock.now() if self.hosted else self.stopped_at

    def start(self, real_time):
        self.hosted, self.stopped_at = None, real_time
        hosted = Hosted(self.data, bots=False, real_clock=self.real_time)
        self.offset, self.hosted = real_time - hosted.node.clock.now(), hosted
        return hosted

    def go_to(self, real_time):
        self.hosted.skip(round(real_time - self.real_time()))
        # The keeper's own timer knows nothing of the jump.
        self.hosted.arcade.index.touch(RoomId("tanks", 1))

    def is_paused(self):
        return self.hosted.get("tanks/1")["paused_until"] is not None


@pytest.mark.slow
def test_a_week_of_nights_with_summer_time_and_a_restart_gives_each_tank_its_points(tmp_path):
    week = Week(tmp_path)
    with week.start(at(24, 9, 30)) as hosted:
        settings = Settings(
            seats=2, epoch=HOUR, points=0, heart_every=0, max_epochs=200, quiet="22:00-08:00 Europe/London"
        )
        game = Tanks.create(hosted.player("ann"), settings)
        game.join()
        Tanks(hosted.player("bob"), 1).join()
        eventually(lambda: game.room().started)
        for day in (24, 25, 26, 27):
            week.go_to(at(day, 22) + 1)
            eventually(week.is_paused)
        week.go_to(at(28, 0))
    with week.start(at(28, 5)) as hosted:  # It was down for four hours, while the clocks went forward.
        eventually(lambda: hosted.get("tanks/1")["paused_until"] - hosted.node.now() < 3 * HOUR + 60)
        week.go_to(at(28, 7, 55))
        assert week.is_paused()
        week.go_to(at(28, 8, 5))
        assert not week.is_paused()
        for day in (28, 29, 30):
            week.go_to(at(day, 22) + 1)
            eventually(week.is_paused)
        week.go_to(at(31, 9, 45))
        tanks = hosted.get("tanks/1")["tanks"]
        hours_awake = 12.5 + 6 * 14 + 1.75
        assert [tank["points"] for tank in tanks.values()] == [int(hours_awake)] * 2
        on_chain = Tanks(parlour.connect(hosted.url, name="cy"), 1).report([])["tanks"]
        assert on_chain == tanks
