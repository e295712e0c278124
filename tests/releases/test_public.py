"""A public deployment of the first release, served as it is and then upgraded."""

import json
import os
import subprocess

import pytest

import parlour
from parlour.chain.keys import Key
from parlour.games.pots import Pots, Settings
from tests.support.arcades import PARLOUR, Launched, eventually, run
from tests.support.outside import Outside
from tests.support.releases import unpack


def test_deploy_adds_the_new_edition_and_a_kill_halfway_loses_nothing(tmp_path):
    unpack("0.1.0/public.tar.xz", tmp_path)
    with Outside(tmp_path, "osaka", state=tmp_path / "chain.json") as outside:
        outside.faults = 0
        first, key = json.loads(outside.file.read_text()), Key(b"a" * 32)
        chain = ("--rpc", outside.url, "--deployment", outside.file)
        with Launched(tmp_path / "data", *chain) as arcade:
            ann = parlour.connect(arcade.url, key=key.secret.hex())
            with pytest.raises(parlour.Refusal, match=r"fair_play came with edition 2.*parlour deploy"):
                Pots.create(ann, Settings(fair_play=True))
            Pots(ann, 1).allocate(5, 10)
        assert "`parlour deploy` adds them" in arcade.errors
        assert run("verify", *chain).returncode == 0

        deployer = outside.funded()
        environment = {"PARLOUR_KEY": deployer.secret.hex()}
        with subprocess.Popen(
            [*PARLOUR, *outside.deploy_flags(), "--yes"], env=os.environ | environment
        ) as cut_off:
            eventually(
                lambda: outside.node.request("eth_getTransactionCount", deployer.address, "pending") > "0x1",
                60,
            )
            cut_off.kill()
        assert json.loads(outside.file.read_text()) == first
        assert "Resuming" in run(*outside.deploy_flags(), "--yes", **environment).stdout
        assert json.loads(outside.file.read_text())["contracts"] == first["contracts"]
        verified = run("verify", *chain)
        assert verified.returncode == 0
        assert all(f"Pots (pots, edition {number}): ok" in verified.stdout for number in (1, 3))

        with Launched(tmp_path / "data", *chain) as arcade:
            ann = parlour.connect(arcade.url, key=key.secret.hex())
            old, new = Pots(ann, 1), Pots.create(ann, Settings(funds=0, fair_play=True))
            new.allocate(1, 2)
            old.reallocate(5, 4)
            assert (new.id, ann.chips(), old.view()["pots"][3]) == (2001, 10_000 - 62, 20)
            assert [message.text for message in old.messages()] == ["hello"]
