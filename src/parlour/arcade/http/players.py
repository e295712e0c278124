"""The routes that span rooms: a player's home, their record, and the standings."""

import asyncio
from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response

from parlour.arcade.documents import Documents
from parlour.arcade.http.door import visitor_of
from parlour.arcade.http.openapi import router_for
from parlour.arcade.http.parameters import AfterBlock, Indexed
from parlour.arcade.index.entry import no_part
from parlour.arcade.index.index import Index
from parlour.arcade.league import END_OF_TIME, League, Season
from parlour.arcade.missed import MissedNews
from parlour.arcade.promises import PromiseBook
from parlour.arcade.records import personal
from parlour.arcade.records.store import RecordStore
from parlour.arcade.replies.players import OwnRows, Payments, PersonalData, Ratings, Standings
from parlour.core.errors import BadInput, NotYours
from parlour.core.fields import parse_address
from parlour.core.game.game import Game
from parlour.core.names import stand_in_name
from parlour.core.room import RoomId
from parlour.core.types import DAY, Address, Json

PAGE = 100
NEWS_IN_A_ROW = 2
Skip = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=PAGE)]
Day = Annotated[date | None, Query(description="A day in UTC, which is included.")]


def routes(
    games: Mapping[str, Game[Any]],
    *,
    index: Index,
    indexed: Indexed,
    records: RecordStore,
    documents: Documents,
    league: League,
    promises: PromiseBook,
    missed: MissedNews,
) -> APIRouter:
    router = router_for("/api", "Players")
    messages = records.messages

    def rooms_of(player: Address, is_asking: bool) -> list[Json]:
        """The player's rows. Only the player is told of their messages, and of rooms in which they have only been written to."""
        rows = {RoomId(row["game"], row["id"]): row for row in index.rooms_of(player)}
        if not is_asking:
            return sorted(
                (row | {"unread": {}, "news": [], "news_count": 0} for row in rows.values()),
                key=_most_pressing_first,
            )
        for room_id in map(RoomId.parse, messages.rooms_with_whispers_to(player)):
            if (
                room_id
                and room_id not in rows
                and room_id.game in games
                and (row := index.queries.row(room_id))
            ):
                rows[room_id] = row | no_part(room_id)
        news = missed.in_each_room(player)
        for room_id, row in rows.items():
            row["news"], row["news_count"] = (
                news.get(room_id, [])[-NEWS_IN_A_ROW:],
                len(news.get(room_id, [])),
            )
            has_talk = str(room_id) in records.last_message
            row["unread"] = messages.unread(str(room_id), player) if has_talk else {}
        return sorted(rows.values(), key=_most_pressing_first)

    @router.get("/players/{address}", response_model=OwnRows)
    async def home(request: Request, address: str, skip: Skip = 0, limit: Limit = PAGE) -> Json:
        """A player's rooms, up to a hundred at a time: first where they are awaited or owed, and last the finished."""
        await indexed(0)
        player, visitor = parse_address(address), visitor_of(request)
        rooms = await asyncio.to_thread(rooms_of, player, visitor.player == player and not visitor.session)
        page = [
            documents.titled(row["game"], row)
            | {"standing": "", "deadline": None}
            | index.standing(RoomId(row["game"], row["id"]), player)
            for row in rooms[skip : skip + limit]
        ]
        return documents.named({"rooms": page, "more": len(rooms) > skip + limit})

    @router.get("/players/{address}/payments", response_model=Payments)
    async def payments(address: str, skip: Skip = 0, block: AfterBlock = 0) -> Json:
        """Each change that a room has made to a player's purse, the latest first and a hundred at a time."""
        await indexed(block)
        player = parse_address(address)
        found = await asyncio.to_thread(index.queries.payments, player, skip, PAGE + 1)
        total = await asyncio.to_thread(index.queries.sum_of_payments, player)
        return documents.named({"payments": found[:PAGE], "more": len(found) > PAGE, "total": total})

    @router.get("/players/{address}/data", response_model=PersonalData)
    def data(request: Request, response: Response, address: str) -> Json:
        """All that the arcade holds of a player, for that player alone."""
        player, visitor = parse_address(address), visitor_of(request)
        if visitor.player != player or visitor.session:
            raise NotYours
        response.headers["Cache-Control"] = "no-store"
        records.visits.save()
        rooms = [str(room_id) for room_id, _, _ in index.fresh_queries().rooms_of(player)]
        return personal.all_about(records.database, player) | {"rooms": rooms}

    @router.get("/players/{address}/trust")
    def trust(address: str) -> dict[str, int]:
        """How often a player has done each thing that the games count."""
        done = index.queries.deeds(parse_address(address))
        counted = {deed: done.get(deed, 0) for game in games.values() for deed in game.page.deeds}
        return counted | promises.deeds(parse_address(address))

    @router.get("/players/{address}/ratings", response_model=Ratings)
    def ratings(address: str) -> Json:
        """A player's standing in each game, with its history."""
        seasons = [Season(game, with_bots) for game in games for with_bots in (False, True)]
        careers = [(season, league.career(season, parse_address(address))) for season in seasons]
        return {
            "ratings": [
                career | {"game": season.game, "with_bots": season.with_bots}
                for season, career in careers
                if career
            ]
        }

    @router.get("/standings/{game}", response_model=Standings)
    async def standings(
        request: Request,
        game: str,
        *,
        bots: bool = False,
        since: Day = None,
        until: Day = None,
        limit: Annotated[
            int | None, Query(ge=1, description="Give only the first so many, and your own.")
        ] = None,
    ) -> Json:
        """A game's standings, the best first. With `bots`, only the games in which a house bot played, and otherwise only the others."""
        if game not in games:
            raise HTTPException(404, f"There is no game {game[:40]!r}. There are: {', '.join(games)}.")
        if since and until and since > until:
            raise BadInput("The season ends before it begins.")
        await indexed(0)
        season = Season(
            game, bots, _start_of(since) if since else 0, _start_of(until) + DAY if until else END_OF_TIME
        )
        rows = await asyncio.to_thread(league.standings, season)
        shown = rows[:limit]
        shown += [row for row in rows[len(shown) :] if row["player"] == visitor_of(request).player]
        named = [
            {"name": records.names.get(row["player"]) or stand_in_name(row["player"])} | row for row in shown
        ]
        return {"standings": named, "more": len(shown) < len(rows)}

    return router


def _most_pressing_first(row: Json) -> tuple[object, ...]:
    """A deadline that would cost the player comes first, then what waits for an answer, and then what they could do."""
    return (
        row["until"] if row["is_final"] and row["until"] else END_OF_TIME,
        not row["offers"],
        not row["awaited"],
        not row["owed"],
        not (row["news"] or row["unread"]),
        row["finished"],
        -row["active"],
    )


def _start_of(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp())
