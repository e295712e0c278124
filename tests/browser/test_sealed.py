"""Sealed bids on the page."""

import json

from playwright.sync_api import expect

from parlour.games import pots
from tests.support.arcades import eventually
from tests.support.pages import account_of, jar, key_of, press
from tests.support.screens import survey


def test_the_page_and_python_read_each_other_s_seals_and_a_bid_counts_when_its_player_has_gone(hosted, visit):
    ann = visit(f"{hosted.url}/pots/new", "Ann", phone=True)
    ann.get_by_label("Sealed bids").check()
    ann.get_by_text("Every setting").click()
    ann.get_by_label("Duration").fill("1h")
    press(ann, "Open the table")
    press(ann, "Start now")
    sent = []
    ann.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    ann.get_by_label("Chips to bid").fill("173")
    jar(ann, 5).tap()
    press(ann, "Seal 173 on Highest, with a deposit of 400 chips")
    expect(ann.locator(".stake")).to_have_text("You 173")
    anns = pots.Pots(account_of(hosted, ann), 2)
    assert anns.room().seals.made_by(anns.player) == [pots.Allocate(5, 173)]
    anns.allocate(2, 100)
    expect(ann.locator(".stake")).to_have_text(["You 100", "You 173"])

    bob = visit(f"{hosted.url}/pots/2", "Bob", phone=True)
    expect(bob.locator(".message")).to_contain_text("1 other has bid")
    expect(bob.locator(".total")).to_have_text(["100"] * 5)
    jar(bob, 1).tap()
    press(bob, "Seal 100 on Lowest")
    expect(bob.locator(".stake")).to_be_visible()
    survey(bob, "pots-sealed")

    journal = hosted.node.journal
    on_chain = [raw.hex() for _, raws in journal.blocks_after(0) for raw in raws if len(raw) < 5000]
    public = "".join(
        [*sent, *on_chain, json.dumps(journal.logs(0, 999, [], 999)), json.dumps(hosted.get("pots/2"))]
    )
    choice = (5 << 64 | 173).to_bytes(16)
    assert choice.hex() not in public and "allocate" not in "".join(sent)
    assert choice not in b"".join(path.read_bytes() for path in hosted.data.glob("*.*"))

    link = f"{hosted.url}/#key={key_of(ann)[2:]}"
    ann.close()
    hosted.skip(3600)
    expect(bob.locator(".cover")).to_contain_text("Ann 100 on Even, 173 on Highest")
    survey(bob, "pots-opened")
    won = eventually(lambda: anns.room().results)[0].won[anns.player]
    expect(visit(link).locator(".purse")).to_have_text(f"{10_000 - 500 - 273 + won:,} chips")
