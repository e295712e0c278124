import os
import shutil
import subprocess

from parlour.games.pots import Pots
from tests.support.arcades import PARLOUR, Hosted, Launched, fails_to_start, run
from tests.support.funders import Funders


def test_a_backup_of_a_running_arcade_opens(hosted, tmp_path):
    with Funders(hosted) as funders:
        funders.progress()
        before = list(funders.acknowledged)
        assert run("backup", tmp_path / "copy", "--data", hosted.data).returncode == 0
    assert run("backup", tmp_path / "copy", "--data", hosted.data).returncode == 2
    with Hosted(tmp_path / "copy", bots=False) as copy:
        for table, acknowledged in zip(funders.tables, before, strict=True):
            view = copy.get(table.topic)
            assert view["names"][table.player].startswith("p")
            assert acknowledged <= view["pool"] == 10_000 - copy.arcade.connection.chips(table.player)


def test_a_backup_is_restored_over_a_killed_arcade_and_a_running_client_follows(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "data/backups/one"
    with Launched(data, "--no-bots") as first:
        table = Pots(first.player("ann"), 1)
        table.fund(10)
        run("backup", backup, "--data", data)
        table.fund(500)
        assert "Stop it first" in run("restore", backup, "--data", data).stderr
        first.kill()
    damaged = shutil.copytree(backup, tmp_path / "damaged")
    (damaged / "records.sqlite").write_bytes(b"")
    assert "records.sqlite is damaged" in run("restore", damaged, "--data", data).stderr
    assert "holds other files" in run("restore", backup, "--data", tmp_path).stderr
    assert run("restore", backup, "--data", data).returncode == 0
    with Launched(data, "--no-bots", port=first.port):
        table.fund(1)
        assert (table.room().pool, table.connection.names()[table.player]) == (11, "ann")
    (replaced,) = tmp_path.glob("data.replaced-*")
    with Hosted(replaced, bots=False) as before:
        assert before.get("pots/1")["pool"] == 510


def test_a_backup_that_is_copied_by_hand_over_a_killed_arcade_is_named(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"
    with Launched(data, "--no-bots") as arcade:
        table = Pots(arcade.player("ann"), 1)
        run("backup", backup, "--data", data)
        table.fund(500)
        arcade.kill()
    shutil.copytree(backup, data, dirs_exist_ok=True)
    fails_to_start(data, "They do not belong together. Put the backup in place with `parlour restore`.")


def test_a_read_only_folder_is_backed_up(tmp_path):
    data = tmp_path / "data"
    with Hosted(data, bots=False) as hosted:
        Pots(hosted.player("ann"), 1).fund(7)
    for path in (*data.iterdir(), data):
        path.chmod(0o500)
    # Root may write anywhere, unless it gives up that right.
    as_a_user = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
    command = [*as_a_user, *PARLOUR, "backup", tmp_path / "copy", "--data", data]
    done = subprocess.run(command, capture_output=True, text=True)
    data.chmod(0o700)
    assert done.returncode == 0, done.stderr
    assert not (data / "last-backup").exists()
    with Hosted(tmp_path / "copy", bots=False) as copy:
        assert copy.get("pots/1")["pool"] == 7
