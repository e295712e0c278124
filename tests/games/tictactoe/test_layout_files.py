import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.core.errors import BadInput
from parlour.games.tictactoe.rules import layout_files
from parlour.typed_files import read_with
from tests.support.matches import LAYOUT

PLAIN = "\n".join(LAYOUT)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.lower().replace("\n", "\r\n") + "\r\n\r\n",
        "# mine\r" + PLAIN.replace("\n", "\r"),
        "\n".join(" ".join(row) for row in LAYOUT).replace("*", "⭐\ufe0f").replace("B", "💣"),
        "\n".join(", ".join(row) for row in LAYOUT),
        "\n".join(";".join(row) for row in LAYOUT).replace(".", ""),
        PLAIN.replace("...", "…"),
        "\n".join(",".join(row) + ",,," for row in LAYOUT).replace(".", "") + "\n,,,,,,,,,,,\n,,,,,,,,,,,",
        "My level,,,,,,,,\n" + "\n".join(",".join(row) for row in LAYOUT).replace(".", ""),
        "Friday's level\n\n" + PLAIN,
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_layout_is_read_as_people_type_it(tmp_path, text, encoding):
    (path := tmp_path / "level.txt").write_bytes(text.encode(encoding))
    assert read_with(layout_files.parse, str(path)) == list(LAYOUT)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN.replace("B", "Q"), "line 2 has 'Q'"),
        (PLAIN[:-1], "line 9 has 8 cells"),
        (PLAIN[:-10], "this has 8"),
        ("\n".join(",".join(row) + ",checked" for row in LAYOUT), "line 1 has"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        layout_files.parse(text)


@given(st.text() | st.text("XO*B., ;\n", min_size=80))
def test_any_text_is_read_or_refused(text):
    try:
        assert len(layout_files.parse(text)) in (9, 15)
    except BadInput as error:
        assert str(error)
