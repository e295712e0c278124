import hashlib
from concurrent.futures import ThreadPoolExecutor

import httpx

import parlour
from parlour.core.moves import Call
from parlour.games import pots, tanks, tictactoe
from parlour.games.tanks.contracts import wire
from parlour.games.tanks.rules.settings import resolve
from tests.support.arcades import eventually, run


def open_lobbies(hosted, count, **settings):
    """Many keys send at once, so that a block holds many rooms."""
    encoded = wire.encode_settings(resolve(tanks.Settings(**settings)))
    accounts = [hosted.insider() for _ in range(count)]
    with ThreadPoolExecutor(50) as pool:
        list(
            pool.map(
                lambda each: each.send(Call("Tanks", "create", {"player": each.player, "settings": encoded})),
                accounts,
            )
        )


def test_a_player_in_three_rooms_among_a_thousand_sees_them_in_one_request(hosted):
    ann, bob = (parlour.connect(hosted.url, name=name) for name in ("ann", "bob"))
    table = pots.Pots.create(bob, pots.Settings(duration=60, extend=0))
    pots.Pots(ann, table.id).allocate(5, 100)
    open_lobbies(hosted, 10, lobby=30 * 86_400)
    open_lobbies(hosted, 987, lobby=50)
    game = tanks.Tanks.create(bob, tanks.Settings(seats=2, points=0, epoch=86_400))
    game.set_title("\u0639\u0644\u06cc <b>cup</b>")
    match = tictactoe.TicTacToe.create(bob, tictactoe.Settings(move_time=86_400))
    for account in (ann, bob):
        tanks.Tanks(account, game.id).join()
        tictactoe.TicTacToe(account, match.id).join()
    eventually(lambda: game.room().started)
    game.act(tanks.OfferPact(ann.player, until=3))
    game.say("well?")
    hosted.skip(2 * 3600)
    eventually(lambda: table.room().round == 2)

    rooms = hosted.get(f"players/{ann.player}")["rooms"]
    assert [(room["game"], room["awaited"], room["owed"], len(room["offers"])) for room in rooms] == [
        ("tictactoe", True, 0, 0),
        ("tanks", False, 0, 1),
        ("pots", False, 392, 0),
    ]
    inbox = run("account", "inbox", "--as", "ann", url=hosted.url).stdout
    for line in (
        "It is your move, for 2",
        "392 chips, for your winnings in round 1",
        "<b>cup</b>",
        "1 unread message, from bob",
    ):
        assert line in inbox
    run("tanks", "messages", game.id, "--as", "ann", url=hosted.url)
    assert "Collected 392 chips from 1 room" in run("account", "claim", "--as", "ann", url=hosted.url).stdout
    assert not any(room["owed"] or room["unread"] for room in hosted.get(f"players/{ann.player}")["rooms"])

    assert sum(room["joinable"] for room in hosted.get("tanks")["rooms"]) == 10, "old lobbies are listed too"
    assert [len(hosted.get("tanks", show=shelf)["rooms"]) for shelf in ("open", "quiet", "playing")] == [
        0,
        10,
        1,
    ]
    page = hosted.get("tanks", show="finished", limit=3, before=500)
    assert ([room["id"] for room in page["rooms"]], page["more"]) == ([499, 498, 497], True)
    assert [room["id"] for room in hosted.get("pots", show="open")["rooms"]] == [1, 2], "the house's is first"
    assert len(hosted.arcade.index.live_rooms()) == 14, "a finished room is not kept in memory"


def test_tries_at_a_passphrase_are_limited_and_the_sealed_key_is_not_served(hosted):
    ann, proof = hosted.player("ann"), bytes(32)
    ann.publish("arcade", "sealed-key", f"{hashlib.sha256(proof).hexdigest()} {'ab' * 72}")

    def sign_in(tried):
        return httpx.post(
            f"{hosted.url}/api/sign-in", json={"player": ann.player, "proof": tried.hex()}
        ).json()

    assert sign_in(proof) == {"sealed": "ab" * 72}
    assert httpx.get(f"{hosted.url}/api/records?topic=arcade&kind=sealed-key").status_code == 409
    errors = [sign_in(bytes([guess] * 32))["error"] for guess in range(1, 12)]
    assert ["too many" in error for error in errors] == [False] * 10 + [True]
