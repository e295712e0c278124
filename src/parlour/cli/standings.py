"""`parlour standings`."""

from dataclasses import replace
from typing import Annotated

import typer

from parlour.cli.access import Access, with_access
from parlour.cli.options import AsCsv, AsJson, GameName
from parlour.cli.output import answer, say_as_csv

COLUMNS = (
    "name",
    "rating",
    "skill",
    "uncertainty",
    "games",
    "wins",
    "chips",
    "player",
    "rank",
    "is_provisional",
)


@with_access
def standings(
    access: Access,
    game: GameName,
    since: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="A season's first day, in UTC.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Its last day.")] = None,
    bots: Annotated[bool, typer.Option("--bots", help="Rate the games with house bots instead.")] = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Show who is best at a game."""
    from urllib.parse import quote

    api = replace(access, rpc=None, deployment=None).api  # Only an arcade keeps standings.
    assert api
    rows = api.get(f"standings/{quote(game, safe='')}", since=since, until=until, bots=bots)["standings"]
    if as_csv:
        return say_as_csv(COLUMNS, rows)
    lines = [
        f"{row['rank'] or '':>4} {row['rating']:>7,}{'?' if row['is_provisional'] else ' '}"
        f"{row['games']:>6}{row['wins']:>6}{row['chips']:>+10,}  {row['name']}"
        for row in rows
    ]
    if any(row["is_provisional"] for row in rows):
        lines.append("A ? marks a rating that rests on fewer than five games.")
    head = "Rank  Rating  Games  Wins     Chips  Name"
    return answer(as_json, rows, "\n".join([head, *lines]) if rows else "No such game has been finished yet.")
