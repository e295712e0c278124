import pytest
from playwright.sync_api import expect

import parlour
from parlour.chain.keys import Key
from parlour.chain.policy import PUBLIC
from parlour.chain.sending.sender import Sender
from parlour.games import pots, tanks, tictactoe
from tests.support.arcades import eventually, run
from tests.support.matches import X_WINS
from tests.support.outside import Outside, Treachery
from tests.support.pages import account_of, cell, confirm, jar, press, select, story, tab, toasts
from tests.support.sponsored import coin_of, launch, never_used_a_coin
from tests.support.vyper import compiled
from tests.support.wallets import LaconicWallet, Wallet

SLOW = 60_000


@pytest.fixture(scope="module")
def sponsored(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("sponsored")
    with Outside(tmp_path, "osaka") as outside:
        outside.deploy()
        outside.keeper = outside.funded()
        with launch(outside, tmp_path / "data", outside.keeper) as arcade:
            yield outside, arcade


def has(page, chips):
    expect(page.locator(".purse")).to_have_text(f"{chips} chips", timeout=SLOW)


def test_two_names_with_no_coin_finish_a_game_of_each_kind_through_reorgs(sponsored, visit, look):
    outside, arcade = sponsored
    host = arcade.player("host")
    battle = tanks.Tanks.create(
        host, tanks.Settings(seats=2, size=2, points=2, hearts=1, secret=True, entry_fee=50)
    )
    match = tictactoe.TicTacToe.create(host, tictactoe.Settings((host.player,), reward=5, bid_time=600))
    table = pots.Pots.create(host, pots.Settings(duration=15, extend=0))
    host.publish(table.topic, "bots", "none")  # As the form does. A bot's bid would change what Bob wins.
    ann, bob = visit(arcade.url, "Ann", phone=True), visit(arcade.url, "Bob")
    addresses = [account_of(arcade, page).player for page in (ann, bob)]

    def go_to(room):
        for page in (ann, bob):
            page.goto(page.url.split(f":{arcade.port}")[0] + f":{arcade.port}/{room.topic}")

    go_to(battle)
    for page in (ann, bob):
        press(page, "Take a seat")
    expect(ann.locator(".piece")).to_have_count(2, timeout=SLOW)
    outside.node.request("anvil_reorg", 2, [])
    expect(bob.locator(".vitals")).to_contain_text("2 points", timeout=SLOW)
    outside.until_every_node_has()
    select(bob, addresses[0])
    press(bob, "Give ◆1")
    expect(ann.locator(".vitals")).to_contain_text("3 points", timeout=SLOW)
    select(ann, addresses[1])
    press(ann, "Shoot dead")
    has(ann, "10,020")
    has(bob, "9,980")

    go_to(match)
    press(ann, "Play as X")
    press(bob, "Play as O")
    for number, place in enumerate(X_WINS):
        page = (ann, bob)[number % 2]
        expect(page.locator("[data-my-turn='true']")).to_be_visible(timeout=SLOW)
        cell(page, *place).click()
    expect(bob.locator(".result")).to_contain_text("Ann won level 1", timeout=SLOW)
    cy = visit(f"{arcade.url}/{match.topic}", "Cy")
    press(cy, "Design level 2")
    press(cy, "Suggest")
    confirm(cy, "Stake 50 chips")
    expect(cy.locator(".stakes")).to_contain_text("Staked", timeout=SLOW)
    outside.node.request("anvil_reorg", 2, [])
    tab(bob, "More")
    confirm(bob, "Resign")
    has(cy, "10,000")

    go_to(table)
    jar(bob, 5).click()
    press(bob, "Bid ")
    expect(story(bob)).to_contain_text("Bob staked 100", timeout=SLOW)
    has(bob, "10,272")
    assert all(never_used_a_coin(outside, address) for address in addresses)


def test_house_bots_play_and_a_player_pays_for_a_move_that_the_sponsor_cannot(
    sponsored, visit, look, request
):
    outside, arcade = sponsored
    request.addfinalizer(
        lambda: outside.node.request("anvil_setBalance", outside.keeper.address, hex(10**18))
    )
    page = visit(f"{arcade.url}/pots/1", "Di", phone=True)
    address = account_of(arcade, page).player
    outside.node.request("anvil_setBalance", outside.keeper.address, "0x0")
    jar(page, 5).click()
    press(page, "Bid ")
    expect(page.get_by_text("out of gas money")).to_be_visible()
    press(page, "Send it with my own gas")
    expect(page.get_by_text("too little of this chain's coin")).to_be_visible()
    look(page, "sponsor-own-gas")
    press(page, "Not now")
    expect(page.get_by_text("not known yet whether your move will be played")).to_be_visible()

    outside.node.request("anvil_setBalance", address, hex(10**18))
    press(page, "Bid ")
    # It pays for the approval and the stake, and also for a settlement if the table's empty round has run out.
    staked = page.locator(".purse", has_text="9,900")
    for _ in range(3):
        expect(page.get_by_role("dialog").or_(staked).first).to_be_visible(timeout=SLOW)
        if not staked.count():
            press(page, "Send it with my own gas")
            expect(page.get_by_role("dialog")).to_have_count(0, timeout=SLOW)
    has(page, "9,900")
    assert coin_of(outside, address) < 10**18
    outside.node.request("anvil_setBalance", outside.keeper.address, hex(10**18))
    eventually(lambda: len(arcade.get("pots/1")["net"]) > 2, 60)


def test_bids_through_a_treacherous_proxy_and_reloads_are_each_played_once(sponsored, visit, request):
    outside, arcade = sponsored
    request.addfinalizer(lambda: setattr(outside, "instead", lambda request: None))
    host = arcade.player("croupier")
    table = pots.Pots.create(host, pots.Settings(bid_cap=100))
    host.publish(table.topic, "bots", "none")
    page = visit(f"{arcade.url}/{table.topic}", "Flo")
    account_of(arcade, page).prepare_to_pay("Pots", 1)
    outside.until_every_node_has()  # Or the page may ask a lagging one, and approve again.
    outside.instead = Treachery(outside)
    jar(page, 5).click()
    with page.expect_request("**/api/moves"):
        press(page, "Bid ")
    page.reload()
    expect(toasts(page)).to_contain_text("Your earlier move, allocate in table", timeout=SLOW)
    has(page, "9,900")
    assert eventually(lambda: table.room().seats) and table.room().pots[4] == 200


def test_a_wallet_is_welcome_and_needs_no_gas_money(sponsored, visit, look):
    outside, arcade = sponsored
    wallet = LaconicWallet(outside, Key.generate())
    table = pots.Pots.create(arcade.player("dealer"))
    page = wallet.open(visit, f"{arcade.url}/{table.topic}", phone=True)
    expect(page.get_by_text("You can play with a wallet, or with just a name")).to_be_visible()
    look(page, "sponsor-welcome", must_fit=False)
    press(page, "Connect Test Wallet")
    expect(page.get_by_label("Hours")).to_be_visible()
    expect(page.get_by_label("Gas money")).to_have_count(0)
    press(page, "Start a session")
    expect(page.get_by_text("may spend 1,000 chips")).to_be_visible(timeout=SLOW)
    jar(page, 5).click()
    press(page, "Bid ")
    has(page, "9,900")
    assert "eth_sendTransaction" not in wallet.prompts and never_used_a_coin(outside, wallet.address)


@pytest.mark.thorough
def test_somebody_else_s_token_is_approved_by_permit(tmp_path, visit):
    with Outside(tmp_path, "osaka") as outside:
        outside.faults, issuer = 0, outside.funded()
        sender = Sender(outside.node, 84532, issuer, PUBLIC)
        code = compiled("tests/support/PermitToken.vy")
        token = sender.send(None, code.creation({})).created
        deployed = run(*outside.deploy_flags(), "--yes", "--token", token, PARLOUR_KEY=issuer.secret.hex())
        assert deployed.returncode == 0, deployed.stderr
        key, wallet = Key.generate(), Wallet(outside, Key.generate())
        for holder in (key.address, wallet.address):
            sender.send(token, code.encode("mint", {"owner": holder, "amount": 2000 * 10**18}))
        with launch(outside, tmp_path / "data", outside.funded()) as arcade:
            table = pots.Pots.create(parlour.connect(arcade.url, key=key.secret.hex()))
            page = wallet.open(visit, f"{arcade.url}/{table.topic}")
            press(page, "Connect Test Wallet")
            press(page, "Start a session")
            expect(page.get_by_text("may spend 1,000 chips")).to_be_visible(timeout=SLOW)
            jar(page, 5).click()
            press(page, "Bid ")
            has(page, "1,900")
        assert never_used_a_coin(outside, key.address) and never_used_a_coin(outside, wallet.address)
