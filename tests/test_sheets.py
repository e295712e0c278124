import csv
import io

import pytest

from parlour.core import sheets


@pytest.mark.parametrize("delimiter", [",", ";"])
@pytest.mark.parametrize("name", ["Zoë", "x;=2+2;", "=1+1", "a,@b", '+"x"', "-2", "x\t=1"])
def test_a_cell_stays_text_whichever_separator_a_spreadsheet_expects(name, delimiter):
    sheet = sheets.as_csv(["name", "chips"], [{"name": name, "chips": -5}])
    assert sheet.encode().startswith(b"\xef\xbb\xbf")
    _, row = csv.reader(io.StringIO(sheet[1:]), delimiter=delimiter)
    assert not any(cell.startswith(("=", "+", "@")) for cell in row)
    assert next(csv.DictReader(io.StringIO(sheet[1:])))["chips"] == "-5"
