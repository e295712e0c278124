import pytest

from tests.support.releases import Release


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    return Release("0.1.0", tmp_path_factory.mktemp("release"))
