"""The docs' commands and Python, run as a reader would run them."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.reference import commands, http, python
from tests.support.arcades import run
from tests.support.vyper import NODE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RUNNABLE = re.compile(r"```(console|python|js)\n(.*?)```", re.S)
INTERPRETERS = {"python": [sys.executable, "-c"], "js": [NODE, "--input-type=module", "-e"]}


# The tutorial needs its game installed, so tests/packages runs it.
WITH_EXAMPLES = [page for page in PAGES if RUNNABLE.search(page.read_text()) and page.stem != "your-own-game"]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.stem)
def test_the_examples_run(page, hosted_with_bots, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "home").mkdir()
    (tmp_path / "home/arcade").symlink_to(hosted_with_bots.data)
    (tmp_path / "node_modules").symlink_to(ROOT / "web/node_modules")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PARLOUR_URL", hosted_with_bots.url)
    for language, block in RUNNABLE.findall(page.read_text()):
        lines = [
            shlex.split(line.removeprefix("$ uv run "))
            for line in block.splitlines()
            if language == "console"
        ]
        for command in lines or [[*INTERPRETERS[language], block]]:
            if command[0] == "parlour":
                done = run(*command[1:])
            else:
                done = subprocess.run(command, capture_output=True, text=True, timeout=120)
            assert done.returncode == 0, (command, done.stderr)


def test_the_guide_shows_the_examples_as_they_are():
    guide = (ROOT / "docs/bots.md").read_text()
    assert all(path.read_text() in guide for path in (ROOT / "examples/bots").glob("*.py"))
    guide, package = (ROOT / "docs/simultaneous-game.md").read_text(), ROOT / "examples/commons/src/commons"
    assert all((package / name).read_text() in guide for name in ("game.py", "Commons.vy"))


def test_the_references_are_as_the_code_has_them(hosted):
    """A change to either is a change to the public API. `python -m tests.reference` writes them."""
    assert (ROOT / "docs/python.md").read_text() == python.page()
    assert (ROOT / "docs/http.md").read_text() == http.page(hosted.url)
    assert (ROOT / "docs/commands.md").read_text() == commands.page()


def test_the_manual_builds_into_a_site_with_search(tmp_path):
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--site-dir", tmp_path], cwd=ROOT, check=True)
    assert "rejoin link" in (tmp_path / "search/search_index.json").read_text()


def test_each_link_leads_somewhere():
    for page in PAGES:
        for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), (page, file)
            if heading:
                assert heading in anchors_in(target), (page, file, heading)


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
