"""A client folds a room's logs itself, and reads each once."""

import shutil

import pytest

import parlour
from parlour.arcade import about
from parlour.core.room import RoomId
from parlour.games import pots
from parlour.sdk import folded_rooms
from parlour.sdk.home import home
from tests.support.arcades import Hosted


@pytest.fixture
def read(monkeypatch):
    """Every log that a client has folded."""
    logs, fold = [], folded_rooms._Story.read
    monkeypatch.setattr(folded_rooms, "LOGS_BETWEEN_CHECKPOINTS", 1)
    monkeypatch.setattr(folded_rooms._Story, "read", lambda story, log: logs.append(log) or fold(story, log))
    return logs


def table_at(hosted):
    return pots.Pots(parlour.connect(hosted.url, name="ann"), 1)


def test_a_new_process_goes_on_from_the_last_one_s_fold_and_does_without_a_damaged_one(hosted, read):
    for _ in range(3):
        table_at(hosted).fund(1)
    assert table_at(hosted).room() == hosted.arcade.index.snapshot(RoomId("pots", 1)).room
    assert read == hosted.get("pots/1/logs")["logs"]
    told = [note["text"] for note in hosted.get("pots/1/notes")["notes"]]
    assert [note.text for note in table_at(hosted).wait(0).notes] == told
    (checkpoint,) = home().glob("rooms/*/*")
    checkpoint.write_bytes(checkpoint.read_bytes()[:200])
    assert table_at(hosted).room().pool == 3


def test_a_fold_of_moves_that_a_restore_has_undone_is_dropped(tmp_path, read):
    with Hosted(tmp_path / "data", bots=False) as hosted:
        table_at(hosted).fund(1)
    shutil.copytree(tmp_path / "data", tmp_path / "backup")
    for folder, amount in (("data", 10), ("backup", 20)):
        with Hosted(tmp_path / folder, bots=False) as hosted:
            table_at(hosted).fund(amount)
            assert table_at(hosted).room().pool == 1 + amount


def test_an_arcade_of_an_earlier_release_is_named_as_that(tmp_path, monkeypatch):
    monkeypatch.setattr(about, "VERSION", "0.2.0")
    with (
        Hosted(tmp_path, bots=False) as hosted,
        pytest.raises(parlour.Unavailable, match="Ask its host to upgrade"),
    ):
        table_at(hosted)
