"""What an agent can do through `parlour mcp`. Each public method is a tool, and its docstring is what the agent reads."""

import asyncio
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from parlour.bots import briefing
from parlour.core.errors import BadInput, Refusal
from parlour.core.game.game import Game
from parlour.core.game.plan import settings_for, with_the_house
from parlour.core.moves import Opening
from parlour.core.room import RoomId
from parlour.core.types import Address, Chips, Json
from parlour.core.wording import count, with_names
from parlour.sdk.account import Account
from parlour.sdk.client import POLL, Client, News, client_class

T = TypeVar("T")
LONGEST_WAIT, LONGEST_CALL = 45.0, 50.0
"""Many clients give up on a tool after a minute."""
ONLY_READ = ("list_rooms", "read_rules", "look", "legal_actions", "wait_for_news")
CAN_SPEND = ("open_room", "act")
ROOMS_LISTED = 20


class AgentTools:
    def __init__(
        self,
        account: Account,
        games: Mapping[str, Game[Any]],
        listing: Callable[[Game[Any]], Json],
        limit: Chips,
    ) -> None:
        self._account = account
        self._connection = account.connection
        self._games = games
        self._listing = listing
        self._left = limit
        self._spending = threading.Lock()
        self._clients: dict[RoomId, Client[Any]] = {}
        self._untold: dict[RoomId, deque[News]] = defaultdict(deque)
        self._gathering = threading.Lock()

    def list_rooms(self) -> str:
        """Lists each game's latest rooms, your chips and how many of them you may still spend."""
        lines = [f"You have {count(self._account.chips(), 'chip')}, and may spend {self._left:,} more."]
        for game in self._games.values():
            listed = self._listing(game)
            lines.append(f"\n{game.name}: {game.title}. {game.pitch}")
            for row in listed["rooms"][:ROOMS_LISTED]:
                line = with_names(
                    f"- id {row['id']}: {row['status']}. {row['detail']}.", briefing.quoted(listed["names"])
                )
                line += " You are in it." if self._account.player in row["players"] else ""
                lines.append(line + (f" Title: {briefing.quote(row['title'])}" if row.get("title") else ""))
        return "\n".join([*lines, "", briefing.WARNING])

    def read_rules(self, game: str, id: int | None = None) -> str:
        """Gives a game's rules, and how to write each action. With a room's `id`, the numbers are that room's own."""
        return briefing.rules_of(self._game(game), self._client(game, id).room().settings if id else None)

    def open_room(self, game: str, length: int = 600, settings: Json | None = None) -> str:
        """Opens a room that lasts about `length` seconds. `settings` change the suggested ones. It does not seat you."""
        chosen, player = self._game(game), self._account.player
        edition = self._connection.deployment.newest_edition(game).number
        now, wishes = self._connection.now(), {"length": length, "creator": player}
        loaded = settings_for(chosen, wishes, settings or {}, edition, self._connection.resolve, now)
        loaded = with_the_house(loaded, self._connection.house_settings.get(game, {}))
        room = chosen.rules.open(0, Opening(player, loaded, now, edition))
        cost = room.ledger.opening
        client = self._paying(cost, lambda: client_class(chosen).create(self._account, loaded))
        return f"Opened {game} with id {client.id}. {chosen.about(room.settings)}"

    def invite_bots(self, game: str, id: int) -> str:
        """Asks the house bots to fill the empty seats of a room that you opened. Join it first."""
        self._client(game, id).invite_bots()
        return "The house bots are invited."

    def look(self, game: str, id: int) -> str:
        """Shows a room as you may see it."""
        client = self._client(game, id)
        return briefing.board(
            client.game, client.room(), client.player, self._connection.now(), self._connection.names()
        )

    def legal_actions(self, game: str, id: int) -> str:
        """Lists actions that the rules accept from you now, one JSON object on each line."""
        return briefing.actions(self._client(game, id).legal(), self._connection.names())

    def act(self, game: str, id: int, action: Json) -> str:
        """Does one action, such as {"do": "join"}. A player is given by name. It cannot be undone."""
        client = self._client(game, id)
        parsed = client.game.parse_action(action, self._connection.resolve, self._connection.now())
        cost = client.cost(parsed)
        notes = self._paying(cost, lambda: client.act(parsed))
        done = " ".join(f"{note.text}." for note in notes) or "Done."
        return with_names(done, briefing.quoted(self._connection.names()))

    def say(self, game: str, id: int, text: str, to: str | None = None) -> str:
        """Writes to everyone in a room or, with `to`, to one player in private."""
        self._client(game, id).say(text, to=to)
        return "Sent."

    async def wait_for_news(self, game: str, id: int, seconds: float = 30) -> str:
        """Waits until something happens in a room or somebody writes, for 45 seconds at most, and tells what is new."""
        deadline, untold = time.monotonic() + min(seconds, LONGEST_WAIT), self._untold[RoomId(game, id)]
        while True:
            names = await asyncio.to_thread(self._gather_news, game, id)
            if untold or time.monotonic() >= deadline:
                break
            await asyncio.sleep(POLL)
        told = [untold.popleft() for _ in range(len(untold))]
        notes = [note for news in told for note in news.notes]
        return briefing.news(notes, [message for news in told for message in news.messages], names)

    def _gather_news(self, game: str, id: int) -> Mapping[Address, str]:
        """Keeps what is new until a call returns it, so that a cancelled wait loses nothing. Returns the players' names."""
        with self._gathering:
            news = self._client(game, id).wait(0)
            if not news.notes and not news.messages and not self._untold[RoomId(game, id)]:
                return {}
            self._untold[RoomId(game, id)].append(news)
            return self._connection.names()

    def _paying(self, cost: Chips, send: Callable[[], T]) -> T:
        """Sends a move within the spending limit. One whose fate is not known counts as paid for."""
        with self._spending:
            if cost > self._left:
                raise Refusal(
                    f"That takes {count(cost, 'chip')}, and your spending limit leaves {self._left:,}."
                )
            self._left -= cost
            try:
                return send()
            except (Refusal, BadInput):
                self._left += cost
                raise

    def _game(self, name: str) -> Game[Any]:
        if name not in self._games:
            raise BadInput(f"There is no game called {name!r}. The games are: {', '.join(self._games)}.")
        return self._games[name]

    def _client(self, game: str, id: int) -> Client[Any]:
        room_id = RoomId(game, id)
        if room_id not in self._clients:
            client = client_class(self._game(game))(self._account, id)
            if self._account.can_talk:
                client.messages()  # This also lets others write to the agent in private.
            self._clients[room_id] = client
        return self._clients[room_id]
