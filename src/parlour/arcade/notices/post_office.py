"""The parts that reach people who are not looking, put together."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from parlour.arcade.desk.health import Check
from parlour.arcade.index.index import Index
from parlour.arcade.notices import services
from parlour.arcade.notices.courier import Courier
from parlour.arcade.notices.letters import Truth
from parlour.arcade.notices.mentions import Mentions
from parlour.arcade.notices.news import Links, News
from parlour.arcade.notices.notices import Notices
from parlour.arcade.notices.outbox import Outbox
from parlour.arcade.notices.outlets import Outlet, Webhook
from parlour.arcade.notices.push import Push
from parlour.arcade.records.store import RecordStore
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.embedded.folder import Folder


class Reach(NamedTuple):
    """What the host has chosen about news and notices."""

    outlets: Sequence[Outlet] = ()
    links: Links = Links("")
    push_services: Collection[str] = ()
    """Those that may be posted to, besides the browsers' own."""
    public_url: str | None = None


class PostOffice:
    """`notices` fills the outbox, and `courier` empties it through push and the news."""

    def __init__(
        self,
        folder: Folder,
        reach: Reach,
        index: Index,
        records: RecordStore,
        games: Mapping[str, Game[Any]],
        name_of_room: Callable[[RoomId], str],
    ) -> None:
        contact = services.contact_for(reach.public_url)
        self.push = Push(
            folder.secret("push"), records, name_of_room, index.now, reach.push_services, contact
        )
        webhook = next((outlet for outlet in reach.outlets if isinstance(outlet, Webhook)), None)
        self.mentions = Mentions(webhook.discord, records) if webhook else None
        news = []
        for outlet in reach.outlets:
            mentions = self.mentions if outlet is webhook else None
            news.append(News(outlet, reach.links, records, name_of_room, mentions, self.push.is_looking))
        self.outbox = Outbox(folder.notices, index.now(), max(records.last_message.values(), default=0))
        truth = Truth(index, records.messages, games)
        self.courier = Courier(self.outbox, [*news, self.push], truth.as_it_stands)
        self.notices = Notices(index, records, games, self.outbox, self.courier)

    def health(self) -> list[Check]:
        return [
            Check("notices", False, f"The last message to {service} was not sent. {why}")
            for service, why in list(self.courier.troubles.items())
        ]

    def close(self) -> None:
        self.courier.close()
        self.outbox.close()
