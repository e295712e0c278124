import eth_abi
import pytest
from eth_abi.exceptions import DecodingError
from hypothesis import given
from hypothesis import strategies as st

from parlour.chain.abi import Artifact
from parlour.core.types import checksum

WORD = st.integers(0, 2**256 - 1)
VALUES = {
    "uint256": WORD,
    "uint256[2]": st.tuples(WORD, WORD),
    "address": st.binary(min_size=20, max_size=20).map(lambda raw: checksum(raw.hex())),
    "bool": st.booleans(),
}


def returning(*types):
    function = {"type": "function", "name": "f", "outputs": [{"type": each} for each in types]}
    return Artifact({"abi": [function], "bytecode": "0x", "bytecode_runtime": "0x"})


@given(st.data(), st.lists(st.sampled_from(list(VALUES)), min_size=2, max_size=5))
def test_plain_words_are_read_as_eth_abi_wrote_them(data, types):
    values = data.draw(st.tuples(*map(VALUES.get, types)))
    assert returning(*types).decode("f", "0x" + eth_abi.encode(types, values).hex()) == values


def test_a_short_reply_is_not_read_as_a_number():
    with pytest.raises(DecodingError):
        returning("uint256").decode("f", "0x" + "11" * 31)
