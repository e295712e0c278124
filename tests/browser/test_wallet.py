from dataclasses import replace

import pytest
from playwright.sync_api import expect

import parlour
from parlour.chain.abi import artifact
from parlour.games import pots, tanks
from tests.support.arcades import Launched, eventually
from tests.support.contracts import Deployed
from tests.support.outside import Outside
from tests.support.pages import (
    confirm,
    press,
    tab,
)
from tests.support.wallets import LaconicWallet, SmartWallet, ThresholdWallet, Wallet

LATER = "() => { const now = performance.now.bind(performance); performance.now = () => now() + 31_000 }"


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("public")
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
    expect(page.locator(".vitals")).to_contain_text("♥♥♥♥")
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


def connected(wallet, visit, url):
    page = wallet.open(visit, url, phone=True)
    press(page, "Connect Test Wallet")
    return page


def test_a_smart_wallet_is_given_a_recovery_code_plays_and_can_claim_without_it(public, visit, look):
    outside, arcade = public
    outside.faults = 0
    bob = parlour.connect(arcade.url, key=outside.funded().secret.hex())
    maker = parlour.connect(key=outside.funded().secret.hex(), rpc=outside.url, deployment=outside.file)
    wallet = SmartWallet(outside, outside.funded(), Deployed(maker, "tests/support/SmartWallet.vy"))
    game = tanks.Tanks.create(bob, tanks.Settings(entry_fee=10))
    url = f"{arcade.url}/{game.topic}"
    page = connected(wallet, visit, url)
    code = page.locator(".recovery-code").inner_text()
    assert not wallet.exists() and [each["chainName"] for each in wallet.known_chains.values()] == [
        "Base Sepolia"
    ]
    look(page, "wallet-recovery-code", must_fit=False)
    press(page, "I have kept it")
    press(page, "Start a session")
    expect(page.get_by_text("may spend 1,000 chips")).to_be_visible(timeout=40_000)
    press(page, "Take a seat")
    eventually(lambda: game.room().seats == [wallet.address])
    tab(page, "Talk")
    page.get_by_label("Your message").fill("hello")
    press(page, "Send")
    (message,) = eventually(game.messages)
    assert (message, message.is_proved) == ((wallet.address, None, "hello"), False)
    with pytest.raises(parlour.Refusal, match="only the host vouches"):
        game.say("secret", to=wallet.address)
    forged = replace(bob.signer.sign("arcade", "keys", f"0x{'1' * 64} {bob.player}"), player=wallet.address)
    with pytest.raises(parlour.Refusal, match="not signed"):
        bob.connection.records.add(forged)
    game.cancel()

    second = connected(wallet, visit, url)
    second.get_by_label("Your recovery code").fill("ab" * 32)
    second.keyboard.press("Enter")
    expect(second.get_by_text("not this wallet's recovery code")).to_be_visible()
    look(second, "wallet-recovery", must_fit=False)
    second.get_by_label("Your recovery code").fill(f" {code.upper()} ")
    second.keyboard.press("Enter")
    expect(second.locator(".purse")).to_have_text("9,990 chips")

    third = connected(wallet, visit, url)
    confirm(third, "Go on without it")
    press(third, "I have kept it")
    press(third, "Start a session")
    expect(third.get_by_text("may spend 1,000 chips")).to_be_visible(timeout=40_000)
    press(third, "Claim")
    expect(third.locator(".purse")).to_have_text("10,000 chips")


def test_a_key_has_one_seed_however_its_wallet_spells_v_and_a_random_signer_is_found_out(public, visit):
    outside, arcade = public
    key = outside.funded()
    pots.Pots.create(parlour.connect(arcade.url, key=key.secret.hex())).messages()
    expect(connected(LaconicWallet(outside, key), visit, arcade.url).locator(".purse")).to_be_visible()
    page = connected(ThresholdWallet(outside, outside.funded()), visit, arcade.url)
    expect(page.get_by_text("Keep this recovery code")).to_be_visible()
    outside.quota_is_spent = True
    expect(page.get_by_role("status").filter(has_text="quota is spent").first).to_be_visible()
    outside.quota_is_spent = False


def test_a_wallet_lends_its_seat_to_a_friend_who_has_none(public, visit):
    outside, arcade = public
    bob = parlour.connect(arcade.url, key=outside.funded().secret.hex())
    wallet = Wallet(outside, outside.funded())
    game = tanks.Tanks.create(bob, tanks.Settings(seats=2, size=2, points=2))
    game.join()
    tanks.Tanks(parlour.connect(arcade.url, key=wallet.key.secret.hex()), game.id).join()
    page = connected(wallet, visit, f"{arcade.url}/{game.topic}")
    expect(page.locator(".piece")).to_have_count(2, timeout=60_000)
    tab(page, "More")
    page.get_by_text("Going away? Lend your seat").click()
    press(page, "Make a link for a friend")
    friend = visit(page.get_by_label("The link for your friend").input_value(timeout=60_000), phone=True)
    press(friend, "Buy")
    expect(friend.locator(".vitals")).to_contain_text("♥♥♥♥", timeout=40_000)
    press(page, "Take it back")
    expect(page.get_by_text("Going away? Lend your seat")).to_be_visible(timeout=40_000)
