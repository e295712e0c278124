import zoneinfo
from datetime import datetime, timedelta
from importlib.resources import files

import pytest

from parlour.core import zones
from parlour.games.tanks.rules import quiet


@pytest.mark.parametrize(("name", "hours"), [("America/Vancouver", -7), ("Asia/Almaty", 5)])
def test_nights_follow_the_zone_data_that_is_required_whatever_the_system_has(tmp_path, name, hours):
    (wrong := tmp_path / name).parent.mkdir()
    wrong.write_bytes(files("tzdata.zoneinfo").joinpath("UTC").read_bytes())
    zoneinfo.reset_tzpath([str(tmp_path)])
    zoneinfo.ZoneInfo.clear_cache()
    zones._zone.cache_clear()
    try:
        zone = quiet.parse(f"00:00-08:00 {name}").zone
    finally:
        zoneinfo.reset_tzpath()
    assert datetime(2027, 1, 2, tzinfo=zone).utcoffset() == timedelta(hours=hours)
