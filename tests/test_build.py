import tomllib
from fnmatch import fnmatch

from tests.support.vyper import ROOT


def test_an_unchanged_clone_is_not_built_again():
    """uv builds it again when a file of `cache-keys` is newer, so the build must write none of those."""
    keys = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["uv"]["cache-keys"]
    patterns = [key["file"].replace("**/", "") for key in keys]  # To uv, as to fnmatch, `*` matches `/` too.
    written = [*ROOT.glob("src/**/_built/**/*.*"), *ROOT.glob("web/node_modules/*.*")]
    paths = [path.relative_to(ROOT).as_posix() for path in written]
    assert "web/node_modules/.installed-lock" in paths
    assert [path for path in paths if any(fnmatch(path, pattern) for pattern in patterns)] == []
