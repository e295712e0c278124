"""Whatever a person types gets a value or a named refusal. Guest lists and layouts are fuzzed beside their tests."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import typed_files
from parlour.arcade.http import events
from parlour.arcade.notices.outlets import Webhook
from parlour.arcade.notices.services import added_by_the_host
from parlour.cli import up
from parlour.core import typed as readers
from parlour.core.errors import BadInput, Refusal
from parlour.games.tanks.rules import actions, quiet

DIGITS = ["0", "1", "22", "08", "00", "1.5", "-3", "9" * 5000, "\u0663", "\u00b2", "1e9"]
MARKS = [" ", " ", ",", ";", ":", "-", "+", ".", "/", "@", "[", "\n", "\x00", "\u00a0"]
PARSERS = {
    readers.read_time: ["s", "m", "hours", "d"],
    readers.read_moment: ["s", "m", "hours", "d"],
    readers.read_number: ["000", "'"],
    readers.read_numbers: ["(", ")", "x"],
    quiet.parse: ["22:00-08:00 ", "to", "Europe/London", "Europe", "../", "UTC", " weekends"],
    actions._read_orders: ["move ", "shoot ", "give ", "bob ", " points", "upgrade", "buy-heart"],
    events._place: ["pots/", "tanks"],
    up._wei_in: ["0.01"],
    Webhook.parse: ["https://", "discord.com", "/api/webhooks/", "hooks.slack.com"],
    added_by_the_host: ["https://", "push.example.org"],
}
"""Each with the words that lead deeper into it."""


@pytest.mark.parametrize("parse", PARSERS, ids=lambda parse: parse.__name__)
@settings(max_examples=300)
@given(data=st.data())
def test_typed_text(parse, data):
    pieces = st.sampled_from(PARSERS[parse]) | st.sampled_from(DIGITS) | st.sampled_from(MARKS)
    typed = "".join(data.draw(st.lists(pieces | st.text(max_size=2), max_size=8)))
    try:
        assert parse(typed) is not None
    except (BadInput, Refusal) as error:
        assert str(error)


@settings(max_examples=200)
@given(start=st.sampled_from([b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"]), rest=st.binary())
def test_a_file_s_bytes(start, rest):
    try:
        assert typed_files.text_of(start + rest, "That file").encode() is not None
    except BadInput as error:
        assert "That file" in str(error)
