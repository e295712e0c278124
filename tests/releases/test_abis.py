"""An edition only adds, so the newest ABI reads every earlier contract."""

import json

import pytest

from parlour.chain.abi import artifact
from tests.support.vyper import ROOT

RELEASED = sorted((ROOT / "src").rglob("editions/*/*.json"))


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.stem}-{path.parent.name}")
def test_today_s_abi_holds_each_released_function_and_event(path):
    released = [entry for entry in json.loads(path.read_text())["abi"] if entry["type"] != "constructor"]
    assert released
    assert [entry for entry in released if entry not in artifact(path.stem).abi] == []
