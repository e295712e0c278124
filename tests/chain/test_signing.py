"""Our signing, held to eth-account's and py_ecc's."""

import pytest
from eth_account import Account
from eth_account.messages import encode_defunct, encode_typed_data
from hypothesis import given, settings
from hypothesis import strategies as st
from py_ecc import optimized_bn128 as bn

from parlour.chain import curve, transactions
from parlour.chain.keys import Key, text_signer
from parlour.core.types import keccak

KEY = Key(b"k" * 32)
TO = Key(b"t" * 32).address


@pytest.mark.parametrize(
    "kind",
    [
        {"gasPrice": 0, "chainId": 77},
        {"gasPrice": 0},
        {"gasPrice": 1, "chainId": 77, "accessList": []},
        {"maxFeePerGas": 9, "maxPriorityFeePerGas": 2, "chainId": 77},
    ],
)
def test_each_kind_of_transaction_is_read(kind):
    signed = Account.sign_transaction({"nonce": 3, "gas": 50_000, "to": TO, "data": b"hi"} | kind, KEY.secret)
    read = transactions.decode(bytes(signed.raw_transaction))
    assert (read.sender, read.chain_id, read.hash) == (
        KEY.address,
        kind.get("chainId"),
        signed.hash.to_0x_hex(),
    )
    assert (read.nonce, read.gas, read.to, read.data) == (3, 50_000, TO, b"hi")


@given(st.binary(max_size=200), st.integers(0, 120))
def test_damaged_bytes_are_read_or_refused(noise, at):
    raw = transactions.sign(KEY, chain_id=1, nonce=1, gas=1, to=TO, data=b"", fees=transactions.Fees()).raw
    for damaged in (noise, raw[:at] + noise[:1] + raw[at + 1 :]):
        try:
            assert transactions.decode(damaged).raw == damaged
        except ValueError as error:
            assert str(error)


def test_text_and_the_seed_are_signed_as_a_wallet_signs_them():
    signature = KEY.sign_text("é")
    assert signature == Account.sign_message(encode_defunct(text="é"), KEY.secret).signature.to_0x_hex()
    assert text_signer("é", signature) == KEY.address == Account.from_key(KEY.secret).address
    message = encode_typed_data(
        {"name": "Parlour", "version": "1"},
        {"Seed": [{"name": "purpose", "type": "string"}, {"name": "deployment", "type": "string"}]},
        {"purpose": "Unlock my private messages and secrets in Parlour", "deployment": "1:0xabc"},
    )
    assert KEY.seed("1:0xabc") == keccak(bytes(Account.sign_message(message, KEY.secret).signature))


@settings(max_examples=10)
@given(st.integers(1, curve.Q - 1))
def test_the_curve_is_bn254(scalar):
    point = curve.multiply(curve.G, scalar)
    assert point == tuple(map(int, bn.normalize(bn.multiply(bn.G1, scalar))))
    assert curve.add(point, point) == curve.multiply(curve.G, 2 * scalar)
    assert curve.add(point, curve.negate(point)) == curve.ZERO
