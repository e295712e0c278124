import json

import pytest
from eth_account import Account
from eth_account.messages import encode_defunct, encode_typed_data
from playwright.sync_api import expect

import parlour
from parlour.chain.abi import artifact
from parlour.games import tanks
from tests.support.arcades import Launched, eventually
from tests.support.outside import Outside
from tests.support.pages import (
    press,
    tab,
)

ANNOUNCE = """addEventListener('eip6963:requestProvider', () => dispatchEvent(new CustomEvent('eip6963:announceProvider', {
    detail: {
        info: { uuid: '1', name: 'Test Wallet', rdns: 'test.wallet' },
        provider: { request: (call) => askWallet(call).then((it) => (it.error ? Promise.reject(it.error) : it.result)) },
    },
})))"""
LATER = "() => { const now = performance.now.bind(performance); performance.now = () => now() + 31_000 }"


class Wallet:
    def __init__(self, outside, key):
        self.node, self.key = outside.node, key
        self.chain, self.declines, self.prompts = "0x1", set(), []

    def open(self, visit, url, **options):
        page = visit(url, **options)
        page.expose_function("askWallet", self.ask)
        page.add_init_script(ANNOUNCE)
        page.reload()
        return page

    def ask(self, call):
        method, params, secret = call["method"], call.get("params"), self.key.secret
        self.prompts.append(method)
        if method in self.declines:
            return {"error": {"code": 4001, "message": "User rejected the request."}}
        if method == "wallet_switchEthereumChain":
            self.chain = params[0]["chainId"]
        if method == "eth_sendTransaction":
            nonce = self.node.request("eth_getTransactionCount", self.key.address, "pending")
            signed = Account.sign_transaction(
                params[0] | {"nonce": nonce, "gas": 600_000, "gasPrice": 10**10}, secret
            )
            return {"result": self.node.request("eth_sendRawTransaction", signed.raw_transaction.to_0x_hex())}
        if method in ("personal_sign", "eth_signTypedData_v4"):
            text = (
                encode_defunct(hexstr=params[0])
                if method == "personal_sign"
                else encode_typed_data(full_message=json.loads(params[1]))
            )
            return {"result": Account.sign_message(text, secret).signature.to_0x_hex()}
        return {
            "result": {"eth_requestAccounts": [self.key.address.lower()], "eth_chainId": self.chain}.get(
                method
            )
        }


@pytest.fixture
def public(tmp_path):
    with Outside(tmp_path, "osaka") as outside:
        outside.deploy()
        with Launched(
            tmp_path / "data", "--rpc", outside.url, "--deployment", outside.file, key=outside.funded()
        ) as arcade:
            yield outside, arcade


def test_a_wallet_starts_a_session_plays_with_no_prompts_and_revokes(public, visit, look):
    outside, arcade = public
    bob = parlour.connect(arcade.url, key=outside.funded().secret.hex())
    bob.rename("Bob")
    game = tanks.Tanks.create(bob, tanks.Settings(seats=2, size=2, points=2, secret=True, entry_fee=10))
    game.join()
    wallet = Wallet(outside, outside.funded())
    ann, page = wallet.key.address, wallet.open(visit, f"{arcade.url}/tanks/1")
    for declined, message in (
        ("eth_requestAccounts", "You declined"),
        ("wallet_switchEthereumChain", "on another chain"),
    ):
        wallet.declines = {declined}
        press(page, "Connect Test Wallet")
        expect(page.get_by_text(message)).to_be_visible()
    wallet.declines = set()
    press(page, "Connect Test Wallet")
    outside.node.request("anvil_setBalance", ann, "0x0")
    press(page, "Start a session")
    expect(page.get_by_text("too little of this chain's coin for gas")).to_be_visible()
    look(page, "wallet-wide")
    outside.node.request("anvil_setBalance", ann, hex(10**18))
    page.get_by_label("Gas money").fill("0.05")
    press(page, "Start a session")
    expect(page.get_by_text("may spend 1,000 chips")).to_be_visible(timeout=40_000)

    expect(page.get_by_text("chips in this game")).to_be_visible()
    wallet.prompts.clear()
    press(page, "Take a seat")
    expect(page.locator(".piece")).to_have_count(2, timeout=60_000)
    assert wallet.prompts.count("eth_sendTransaction") == 1, "the wallet itself sets the vault's key"
    wallet.prompts.clear()
    eventually(lambda: game.room().started)
    game.give(ann, points=2)
    game.say("have two", to=ann)
    expect(page.locator(".vitals")).to_contain_text("4 points")
    tab(page, "Talk")
    press(page, "1 unread: Bob")
    page.get_by_label("Your message").fill("thanks")
    press(page, "Send")
    press(page, "Buy")
    expect(page.locator(".vitals")).to_contain_text("4 hearts")
    assert wallet.prompts == []
    assert game.messages()[-1] == (ann, bob.player, "thanks")
    before = int(outside.node.request("eth_getBalance", ann, "latest"), 16)
    press(page, "End the session")
    expect(page.get_by_text("its gas money is back")).to_be_visible()
    assert int(outside.node.request("eth_getBalance", ann, "latest"), 16) > before + 4 * 10**16

    phone = wallet.open(visit, f"{arcade.url}/tanks/1", phone=True)
    press(phone, "Connect Test Wallet")
    expect(phone.locator(".vitals")).to_contain_text("3 points")
    tab(phone, "Talk")
    phone.get_by_label("With whom").select_option(label="Bob")
    expect(phone.locator(".messages li")).to_contain_text(["have two", "thanks"])
    tab(phone, "Play")
    look(phone, "wallet-phone", must_fit=False)
    suggested = phone.get_by_label("Gas money").get_attribute("placeholder")
    assert float(suggested) >= 0.01  # The node asks a tip of a gwei or more.
    press(phone, "Start a session")
    expect(phone.get_by_text("may spend 1,000 chips")).to_be_visible(timeout=40_000)

    offers, upgrade = set(), artifact("Tanks").encode("upgrade", {"id": 1, "player": ann}).hex()

    def until_the_fee_is_raised(request):
        if request["method"] != "eth_sendRawTransaction" or upgrade not in request["params"][0]:
            return False
        offers.add(request["params"][0])
        return len(offers) < 2

    outside.swallow = until_the_fee_is_raised
    press(phone, "Range 3")
    eventually(lambda: offers)
    phone.evaluate(LATER)
    expect(phone.locator(".vitals")).to_contain_text("0 points", timeout=40_000)
    assert len(offers) == 2

    phone.get_by_role("link", name="Parlour").click()
    phone.get_by_role("link", name="New game").click()
    press(phone, "Open the game")
    expect(phone.get_by_text("1 of 6 seats are taken")).to_be_visible(timeout=60_000)
    expect(phone.get_by_text("It takes the place of your session for game 1")).to_be_visible()
    look(phone, "wallet-other-game", must_fit=False)
