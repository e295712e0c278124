"""Writes the references in docs from the code: `python -m tests.reference`."""

import tempfile
from pathlib import Path

from tests.reference import commands, http, python
from tests.support.arcades import Hosted
from tests.support.vyper import ROOT

with tempfile.TemporaryDirectory() as folder, Hosted(Path(folder), bots=False) as hosted:
    (ROOT / "docs/http.md").write_text(http.page(hosted.url))
(ROOT / "docs/python.md").write_text(python.page())
(ROOT / "docs/commands.md").write_text(commands.page())
