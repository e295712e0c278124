"""The page's timelock.test.ts makes the same lock from the same file."""

import json
from pathlib import Path

import pytest

from parlour.chain import bls, timelock

VECTOR = json.loads(Path(__file__).with_name("timelock_vector.json").read_text())
KEY, SIGNATURE = (tuple(int(each, 16) for each in VECTOR[name]) for name in ("key", "signature"))
WORD, SIGMA, LOCK = (bytes.fromhex(VECTOR[name][2:]) for name in ("word", "sigma", "lock"))


def test_a_real_round_of_evmnet_opens_what_was_locked_to_it():
    assert timelock.lock(KEY, VECTOR["round"], WORD, SIGMA) == LOCK
    assert timelock.unlock(SIGNATURE, LOCK) == timelock.unlock_with_sigma(LOCK, SIGMA) == WORD


def test_another_round_does_not_open_it():
    locked = timelock.lock(bls.public_key(7), 10, WORD, SIGMA)
    assert timelock.unlock(bls.sign(7, 9), locked) is None
    assert timelock.unlock(bls.sign(7, 10), locked) == WORD


@pytest.mark.parametrize("place", [0, 130, 191])
def test_a_lock_that_was_changed_opens_to_nothing(place):
    changed = bytearray(LOCK)
    changed[place] ^= 1
    assert timelock.unlock(SIGNATURE, bytes(changed)) is None
