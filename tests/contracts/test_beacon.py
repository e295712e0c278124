import pytest

from parlour.chain import bls
from parlour.chain.abi import artifact
from parlour.chain.curve import P
from parlour.chain.keys import Key
from parlour.core.errors import BadSignature, NoDrawYet
from parlour.core.moves import Call
from parlour.core.types import keccak
from tests.support.arcades import eventually

# drand's evmnet, and one of its real rounds.
KEY = (
    0x07E1D1D335DF83FA98462005690372C643340060D205306A9AA8106B6BD0B382,
    0x0557EC32C2AD488E4D4F6008F89A346F18492092CCC0D594610DE2732C8B808F,
    0x0095685AE3A85BA243747B1B2F426049010F6B73A0CF1D389351D5AAAA1047F6,
    0x297D3A4F9749B33EB2D904C9D9EBF17224150DDD7ABD7567A9BEC6C74480EE0B,
)
GENESIS, ROUND = 1727521075, 9337227
SIGNATURE = (
    0x01D65D6128F4B2DF3D08DE85543D8EFE06B0281D0770246AE3672E8DDD3EFDA0,
    0x269373123458F0B5C0073EEED1C816A06809E127421513E34EE07DF6987910B3,
)
RANDOMNESS = 0xA1E645CD6193837F626716851F5C42AD4BF63AD75193B2CAE40F88C08C8F3BD8


def with_beacon(sandbox, key):
    account = sandbox.account(Key(b"b" * 32))
    code = artifact("Beacon").creation({"key": key, "genesis": GENESIS, "period": 3, "margin": 30})
    sandbox.connection.deployment.contracts["Beacon"] = account.deploy(code).created
    return lambda round, signature: account.send(
        Call("Beacon", "relay", {"round": round, "signature": signature})
    )


def test_a_real_drand_round_is_the_draw_of_the_moments_a_margin_before_it(sandbox):
    relay = with_beacon(sandbox, KEY)
    published = GENESIS + 3 * (ROUND - 1)

    def draw(moment):
        return sandbox.connection.read(Call("Beacon", "draw", {"moment": moment}))

    with pytest.raises(NoDrawYet):
        draw(published - 31)
    assert relay(ROUND, SIGNATURE).gas < 220_000
    assert draw(published - 31) == draw(published - 33) == RANDOMNESS == bls.randomness(SIGNATURE)
    for moment in (published - 30, published - 34):
        with pytest.raises(NoDrawYet):
            draw(moment)


def test_it_is_refused_for_any_other_round_and_in_any_other_form(sandbox):
    relay, (x, y) = with_beacon(sandbox, KEY), SIGNATURE
    wrong_rounds = [(round, SIGNATURE) for round in (0, 1, ROUND - 1, ROUND + 1, ROUND + 2**32)]
    wrong_points = [(ROUND, point) for point in ((x, P - y), (x + P, y), (x, y + 1), (0, 0))]
    for round, signature in wrong_rounds + wrong_points:
        with pytest.raises(BadSignature):
            relay(round, signature)


def test_vyper_and_python_agree_on_all_three_branches_of_the_map(sandbox):
    relay, branches = with_beacon(sandbox, bls.public_key(12345)), set()
    for round in range(1, 13):
        relay(round, bls.sign(12345, round))
        uniform = bls._expand(keccak(round.to_bytes(8)), bls.TAG)
        for u in (int.from_bytes(uniform[:48]) % P, int.from_bytes(uniform[48:]) % P):
            branches.add(bls.candidates(u).index(bls.map_to_curve(u)[0]))
    assert branches == {0, 1, 2}


def test_the_host_signs_a_round_only_once_a_journalled_block_has_reached_it(hosted):
    account, moment = hosted.insider(), hosted.node.now()
    round = account.connection.read(Call("Beacon", "round_for", {"moment": moment}))
    hosted.skip(10)
    assert hosted.get(f"beacon/{round}")["signature"] is None
    signature = eventually(lambda: account.connection.signature(round))
    assert hosted.node.journal.head.time > moment
    assert account.fetch_draw(moment) == bls.randomness(signature)
    assert hosted.get(f"beacon/{round + 100}")["signature"] is None
