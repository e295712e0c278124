"""A player's own rooms, across all games."""

from collections.abc import Iterator

from parlour.cli.access import Access, with_access
from parlour.cli.options import AsJson
from parlour.cli.output import answer
from parlour.core.errors import BadInput
from parlour.core.moves import Trait
from parlour.core.types import Json, Seconds
from parlour.core.wording import count, listing, span, with_names
from parlour.games import game_called


@with_access
def inbox(access: Access, as_json: AsJson = False) -> None:
    """Show where you are awaited, what you are owed, your offers and your unread messages."""
    home, now = _home(access), access.account.connection.now()
    lines = []
    for room in home["rooms"]:
        if waiting := [f"    {with_names(line, home['names'])}." for line in _what_waits(room, now)]:
            lines += [f"{room['game']} {room['id']}  {room['title'] or room['status']}", *waiting]
    if any(room["owed"] for room in home["rooms"]):
        lines.append("`parlour account claim` collects all that you are owed.")
    answer(as_json, home, "\n".join(lines) or "Nothing is waiting for you.")


@with_access
def claim(access: Access, as_json: AsJson = False) -> None:
    """Collect all that you are owed, in every game."""
    owing = [room for room in _home(access)["rooms"] if room["owed"]]
    for room in owing:
        game = game_called(room["game"])
        claims = next(kind for kind in game.rules.actions if Trait.CLAIMS in kind.traits)
        access.client(game, room["id"]).act(claims())
    chips = sum(room["owed"] for room in owing)
    text = (
        f"Collected {count(chips, 'chip')} from {count(len(owing), 'room')}."
        if owing
        else "You are owed nothing."
    )
    answer(as_json, {"chips": chips, "rooms": len(owing)}, text)


def _home(access: Access) -> Json:
    if access.api is None:
        raise BadInput("Only an arcade knows all of a player's rooms. Give its address with --url.")
    home: Json = {"rooms": [], "names": {}}
    while True:
        page = access.api.get(f"players/{access.account.player}", skip=len(home["rooms"]))
        home = {"rooms": home["rooms"] + page["rooms"], "names": home["names"] | page["names"]}
        if not page["more"]:
            return home


def _what_waits(room: Json, now: Seconds) -> Iterator[str]:
    if room["awaited"]:
        yield "It is your move" + (f", for {span(max(0, room['until'] - now))}" if room["until"] else "")
    if room["owed"]:
        yield f"You are owed {count(room['owed'], 'chip')}, for {listing(room['owed_for'])}"
    yield from (f"Offer: {terms}" for terms in room["offers"])
    if room["unread"]:
        yield f"{count(sum(room['unread'].values()), 'unread message')}, from {listing(room['unread'])}"
