"""The routes that span rooms: a player's home, their record, and the standings."""

import asyncio
from datetime import UTC, date, datetime, time
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response

from parlour.arcade import documents
from parlour.arcade.arcade import Arcade
from parlour.arcade.http.door import visitor_of
from parlour.arcade.http.general import indexed
from parlour.arcade.index.entry import no_part
from parlour.arcade.league import END_OF_TIME, Season
from parlour.core.errors import BadInput
from parlour.core.fields import parse_address
from parlour.core.names import stand_in_name
from parlour.core.room import RoomId
from parlour.core.types import DAY, Address, Json

PAGE = 100
Day = Annotated[date | None, Query(description="A day in UTC, which is included.")]


def routes(arcade: Arcade) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["Players"])
    messages = arcade.records.messages

    def rooms_of(player: Address, is_asking: bool) -> list[Json]:
        """Only the player is told of their messages, and of rooms in which they have only been written to."""
        rows = {RoomId(row["game"], row["id"]): row for row in arcade.index.rooms_of(player)}
        if not is_asking:
            return sorted((row | {"unread": {}} for row in rows.values()), key=_most_pressing_first)
        for room_id in map(RoomId.parse, messages.rooms_with_whispers_to(player)):
            if (
                room_id
                and room_id not in rows
                and room_id.game in arcade.games
                and (row := arcade.index.queries.row(room_id))
            ):
                rows[room_id] = row | no_part(room_id)
        for room_id, row in rows.items():
            has_talk = str(room_id) in arcade.records.last_message
            row["unread"] = messages.unread(str(room_id), player) if has_talk else {}
        return sorted(rows.values(), key=_most_pressing_first)

    @router.get("/players/{address}")
    async def home(
        request: Request, address: str, skip: Annotated[int, Query(ge=0, le=10**9)] = 0
    ) -> Response:
        """A player's rooms, a hundred at a time: first where they are awaited or owed, and last the finished."""
        await indexed(arcade, request)
        player, visitor = parse_address(address), visitor_of(request)
        rooms = await asyncio.to_thread(rooms_of, player, visitor.player == player and not visitor.session)
        page = [documents.row(arcade, row["game"], row) for row in rooms[skip : skip + PAGE]]
        return documents.reply(arcade, {"rooms": page, "more": len(rooms) > skip + PAGE})

    @router.get("/players/{address}/trust")
    def trust(address: str) -> dict[str, int]:
        """How often a player has done each thing that the games count."""
        done = arcade.index.queries.deeds(parse_address(address))
        return {deed: done.get(deed, 0) for game in arcade.games.values() for deed in game.page.deeds}

    @router.get("/players/{address}/ratings")
    def ratings(address: str) -> Json:
        """A player's standing in each game, with its history."""
        seasons = [Season(game, with_bots) for game in arcade.games for with_bots in (False, True)]
        careers = [(season, arcade.league.career(season, parse_address(address))) for season in seasons]
        return {
            "ratings": [
                career | {"game": season.game, "with_bots": season.with_bots}
                for season, career in careers
                if career
            ]
        }

    @router.get("/standings/{game}")
    async def standings(
        request: Request, game: str, bots: bool = False, since: Day = None, until: Day = None
    ) -> Json:
        """The best first. With `bots`, only the games in which a house bot played, and otherwise only the others."""
        if game not in arcade.games:
            raise HTTPException(404, f"There is no game {game[:40]!r}. There are: {', '.join(arcade.games)}.")
        if since and until and since > until:
            raise BadInput("The season ends before it begins.")
        await indexed(arcade, request)
        arcade.index.pass_time()
        season = Season(
            game, bots, _start_of(since) if since else 0, _start_of(until) + DAY if until else END_OF_TIME
        )
        rows = await asyncio.to_thread(arcade.league.standings, season)
        return {
            "standings": [
                {"name": arcade.records.names.get(row["player"]) or stand_in_name(row["player"])} | row
                for row in rows
            ]
        }

    return router


def _most_pressing_first(row: Json) -> tuple[object, ...]:
    deadline = row["until"] or END_OF_TIME
    return (
        not row["awaited"],
        deadline,
        not row["owed"],
        not row["offers"],
        not row["unread"],
        row["finished"],
        -row["active"],
    )


def _start_of(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp())
