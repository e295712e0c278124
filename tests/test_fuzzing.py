"""Whatever comes in gets an answer or a named refusal."""

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.errors import BadInput
from parlour.core.fields import hints, key
from parlour.games import catalogue
from parlour.scenarios import file, runner
from parlour.sdk.client import client_class
from tests.support.arcades import Hosted

ADDRESS = "0x" + "ab" * 20
scalars = st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.text(max_size=8)
scalars |= st.sampled_from(
    [ADDRESS, "0x" + "00" * 32, "0x", "0x1", hex(2**70), "-0x1", "latest", "ann", "hex", "X?O", 2**256]
)
anything = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


def with_keys(names):
    return st.dictionaries(
        st.sampled_from([key(name) for name in names] or ["x"]), st.integers(0, 5) | anything, max_size=3
    )


def actions(game):
    return st.one_of(
        with_keys(hints(kind)).map(lambda args, kind=kind: args | {"do": kind.verb()})
        for kind in game.rules.actions
    )


games = st.sampled_from(list(catalogue().values()))


@pytest.fixture(scope="module")
def post(tmp_path_factory):
    with (
        Hosted(tmp_path_factory.mktemp("data"), bots=False) as hosted,
        httpx.Client(base_url=hosted.url, verify=False) as http,
    ):
        for name, game in catalogue().items():
            client_class(game).create(hosted.player(name))
        yield lambda path, body: http.post(path, json=body)


@settings(max_examples=200)
@given(data=st.data())
def test_the_gateway(post, data):
    methods = """getBlockByNumber getBlockByHash getTransactionReceipt getTransactionByHash getTransactionCount getLogs
        getBalance getCode getStorageAt call estimateGas sendRawTransaction chainId""".split()
    objects = with_keys("to from data gas value address topics fromBlock toBlock blockHash".split())
    request = {
        "id": 1,
        "method": "eth_" + data.draw(st.sampled_from(methods)),
        "params": data.draw(st.lists(objects | anything, max_size=3)),
    }
    response = post("/rpc", request)
    assert response.status_code == 200
    assert {"result", "error"} & response.json().keys()


@settings(max_examples=200)
@given(game=games, data=st.data())
def test_previews_and_settings(post, game, data):
    preview = {"player": ADDRESS, "actions": [data.draw(actions(game))]}
    assert post(f"/api/{game.name}/1/preview", preview).status_code in (200, 400, 409)
    wanted = {"player": ADDRESS, "action": preview["actions"][0]}
    assert post(f"/api/{game.name}/1/plan", wanted).status_code in (200, 400, 409)
    wishes = data.draw(with_keys(["preset", "seats", "length", "guests", "role"]))
    draft = {
        "creator": ADDRESS,
        "wishes": wishes,
        "settings": data.draw(with_keys(hints(game.rules.settings))),
    }
    assert post(f"/api/{game.name}/settings", draft).status_code in (200, 400)


@settings(max_examples=200)
@given(game=games, data=st.data())
def test_scenarios(game, data):
    step = actions(game) | with_keys(["wait", "expect", "do", "by", "draw", "refused"]) | anything
    written = {
        "game": game.name,
        "settings": data.draw(st.just({}) | with_keys(hints(game.rules.settings))),
        "steps": data.draw(st.lists(step, max_size=3)),
    }
    try:
        scenario = file.parse(written)
        outcome = runner.run(scenario, "model")
    except BadInput as error:
        assert str(error)
        return
    assert outcome.failure or len(outcome.gas) == len(scenario.steps), "it says why, or it plays every step"
