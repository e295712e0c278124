"""Backups that are taken unasked, that start, and that undo none of the host's decisions."""

import json
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

import parlour
from parlour.arcade.backups import daily
from parlour.arcade.backups.copies import back_up
from parlour.arcade.backups.restoring import restore
from parlour.arcade.desk import health
from parlour.arcade.records import file as records_file
from parlour.arcade.records.orders import Orders
from parlour.core.errors import BadInput, Unavailable
from parlour.core.types import DAY
from parlour.embedded import audit
from parlour.games.pots import Pots
from parlour.storage.database import format_of
from tests.support.arcades import Hosted, eventually, run
from tests.support.releases import unpack_home


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    data = tmp_path_factory.mktemp("stopped")
    with Hosted(data, bots=False) as hosted:
        Pots(hosted.insider(), 1).fund(7)
    return data


@pytest.fixture
def data(stopped, tmp_path):
    return shutil.copytree(stopped, tmp_path / "data")


def settings(kept=7, folder=""):
    return SimpleNamespace(backups_kept=kept, backups_folder=folder)


def dailies(folder):
    return sorted(path.name for path in folder.glob("daily-*"))


def test_a_backup_is_taken_unasked_and_opens(tmp_path):
    with Hosted(tmp_path / "data", bots=False, backs_up=True) as hosted:
        eventually(lambda: all(check.is_well for check in hosted.arcade.health()))
    (backup,) = (tmp_path / "data/backups").iterdir()
    with Hosted(backup, bots=False) as restored:
        assert restored.arcade.deployment == hosted.arcade.deployment


def test_one_is_taken_each_day_and_only_this_arcade_s_oldest_are_deleted(data, tmp_path):
    folder = tmp_path / "backups"
    (folder / "mine").mkdir(parents=True)
    (another := folder / "daily-2001-01-01-000000").mkdir()
    (another / "arcade.json").write_text('{"format": 3, "secret": "ab"}')
    for hours in (0, 23, 25, 50, 51):
        daily.back_up_if_due(data, settings(2, folder), time.time() + 3600 * hours)
    assert len(dailies(folder)) == 3 and another.exists() and (folder / "mine").exists()


@pytest.mark.parametrize("days", [30, -4000])
def test_backups_outlive_a_wrong_clock(data, days):
    daily.back_up_if_due(data, settings(2), time.time() + days * DAY)
    assert not health.of_the_folder(data)[1].is_well
    daily.back_up_if_due(data, settings(2), time.time() - DAY - 5)
    daily.back_up_if_due(data, settings(2), time.time())
    assert health.of_the_folder(data)[1].is_well
    today, yesterday = (time.strftime("daily-%Y-%m-%d", time.gmtime(time.time() - ago)) for ago in (0, DAY))
    assert len(dailies(data / "backups")) == 2
    assert all(yesterday[:13] <= name[:16] <= today for name in dailies(data / "backups"))


def test_backups_never_fill_the_disk_and_the_newest_is_kept(data, monkeypatch):
    for day in range(3):
        daily.back_up_if_due(data, settings(), time.time() + day * DAY)
    newest = dailies(data / "backups")[-1]
    monkeypatch.setattr(daily, "LITTLE_SPACE", shutil.disk_usage(data).total)
    with pytest.raises(Unavailable, match="nearly fill the disk"):
        daily.back_up_if_due(data, settings(), time.time() + 3 * DAY)
    assert dailies(data / "backups") == [newest]


@pytest.mark.parametrize("place", ["file", "file/folder"])
def test_a_place_that_cannot_hold_backups_is_refused_at_once(data, tmp_path, place):
    (tmp_path / "file").touch()
    done = run("host", "backups", "--to", tmp_path / place, "--data", data)
    assert done.returncode == 2 and str(tmp_path / place) in done.stderr


def test_a_chain_that_was_tampered_with_is_noticed_loses_no_move_and_becomes_no_backup(
    data, tmp_path, monkeypatch
):
    monkeypatch.setattr(audit, "LONGEST_REST", 0)
    with Hosted(data, bots=False) as hosted:
        table = Pots(hosted.player("ann"), 1)
        hosted.node.anvil.rpc.request("anvil_setBalance", table.player, "0x1")
        table.fund(5)
        back_up(data, tmp_path / "unsettled", 0)
        with Hosted(tmp_path / "unsettled", bots=False) as copy:
            assert copy.node.request("eth_getBalance", table.player) == "0x0", "a backup has only the moves"
        hosted.arcade.chain.audit()
        assert "other than a move" in next(
            each.text for each in hosted.arcade.health() if each.part == "journal"
        )
    with pytest.raises(Unavailable, match="does not replay"):
        back_up(data, tmp_path / "backup", 0)
    with Hosted(data, bots=False) as hosted:
        assert hosted.get("pots/1")["pool"] == 12
    assert not (tmp_path / "backup").exists()


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE blocks SET hash = '0x00' WHERE number = 3; DELETE FROM settled",
        "DELETE FROM blocks WHERE number > 3",
    ],
)
def test_a_backup_that_would_not_start_replaces_nothing(data, tmp_path, harm):
    back_up(data, tmp_path / "backup", 0)
    with closing(sqlite3.connect(tmp_path / "backup/journal.sqlite")) as journal:
        journal.executescript(harm)
    before = (data / "arcade.json").read_text()
    with pytest.raises(Unavailable, match=r"does not start, so nothing was replaced.*backup/journal"):
        restore(tmp_path / "backup", data)
    assert (data / "arcade.json").read_text() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backup", "data"]


def test_a_restore_keeps_later_bans_the_code_the_secret_and_the_backups(data):
    with Hosted(data, bots=False, invite="plum-tuesday") as hosted:
        troll = parlour.connect(f"{hosted.url}/?invite=plum-tuesday", name="troll")
        back_up(data, data / "backups/one", 0)
        for order in (("ban", "troll"), ("mute", "troll"), ("invite", "", "pear-thursday"), ("desk-secret",)):
            hosted.order(*order)
        secret = hosted.arcade.desk_secret
    assert (
        "the bans, the mutes, who is let in and the desk's secret" in restore(data / "backups/one", data)[0]
    )
    with Hosted(data, bots=False) as hosted:
        orders = hosted.arcade.records.orders
        assert (orders.banned, orders.invite, hosted.arcade.desk_secret) == (
            {troll.player},
            "pear-thursday",
            secret,
        )

    (data / "records.sqlite").write_bytes(b"x" * 5000)
    assert "later bans are lost" in restore(data / "backups/one", data)[0]
    with closing(records_file.open_file(data / "records.sqlite")) as database:
        (orders := Orders(database)).refresh()
    assert orders.invite not in ("", "plum-tuesday") and orders.desk_salt
    with pytest.raises(BadInput, match="not a folder"):
        restore(data / "backups/one", data / "arcade.json")


def contents(folder):
    found = {"arcade.json": json.loads((folder / "arcade.json").read_text()) | {"copy": None}}
    for name in ("journal.sqlite", "records.sqlite"):
        with closing(sqlite3.connect(folder / name)) as database:
            found[name] = format_of(folder / name), list(database.iterdump())
    return found


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_upgrade_first_keeps_the_folder_as_its_release_wrote_it_and_leaves_members_in(release, caplog):
    data = unpack_home(release)
    before = contents(data)
    for _ in range(2):
        with Hosted(data, bots=False, invite="plum-tuesday") as hosted:
            assert parlour.connect(hosted.url, name="ann").chips()
    (backup,) = re.findall(r"can open this backup: (\S+)", caplog.text)
    assert contents(Path(backup)) == before
