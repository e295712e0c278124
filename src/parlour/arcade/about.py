"""What an arcade tells every client about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version
from typing import Any

from parlour.arcade.index.index import Index
from parlour.arcade.notices import letters
from parlour.arcade.notices.mentions import Mentions
from parlour.arcade.records.orders import Orders
from parlour.arcade.replies.general import Health, Sponsor
from parlour.arcade.sponsor.sponsor import ArcadeSponsor
from parlour.chain import forwarder
from parlour.chain.interface import Chain
from parlour.chain.policy import Policy
from parlour.core.errors import Refusal
from parlour.core.fields import describe
from parlour.core.game.game import Game
from parlour.core.moves import Trait
from parlour.core.types import Json

VERSION = version("parlour")


@dataclass(kw_only=True)
class Description:
    """An arcade as `/api/arcade` and `/api/health` give it."""

    chain: Chain
    index: Index
    orders: Orders
    games: Mapping[str, Game[Any]]
    left_out: list[str]
    policy: Policy
    sponsor: ArcadeSponsor | None
    has_bots: bool
    house_settings: Json
    copy: str
    public_url: str | None
    ticket_for_wallets: str
    mentions: Mentions | None

    def health(self) -> Health:
        return {
            "ok": True,
            "clock": self.index.now(),
            "block": self.index.block,
            "head": self.index.head,
            "trouble": self.chain.trouble,
            "deployment": self.chain.deployment.id,
            "version": VERSION,
            "editions": len(self.chain.deployment.editions),
            "is_sponsored": self.sponsor is not None,
            "copy": self.copy,
        }

    def about(self, *, with_the_invite: bool) -> Json:
        invite = self.orders.invite
        return self._what_never_changes | {
            "clock": self.chain.clock(),
            "sponsor": self._of_the_sponsor(),
            "invite": invite if invite and with_the_invite else None,
            "rpc_for_wallets": f"/rpc?wallet={self.ticket_for_wallets}" if invite else "/rpc",
            "notice": self.orders.notice,
        }

    @cached_property
    def _what_never_changes(self) -> Json:
        deployment, keeper = self.chain.deployment, self.chain.keeper_key
        return {
            "id": deployment.id,
            "version": VERSION,
            "copy": self.copy,
            "deployment": replace(deployment, drand={}).as_json(),  # A relay's URL may hold a key.
            "policy": self.policy,
            "keeper": keeper.address if keeper else None,
            "games": list(self.games),
            "catalogue": {name: _entry(game) for name, game in self.games.items()},
            "left_out": self.left_out,
            "bots": self.has_bots,
            "house_settings": self.house_settings,
            "public_url": self.public_url,
            "notices": letters.labels(self.games),
            "mentions": self.mentions.service if self.mentions else None,
        }

    def _of_the_sponsor(self) -> Sponsor | None:
        if self.sponsor is None:
            return None
        return {
            "forwarder": forwarder.ADDRESS,
            "contracts": sorted(self.sponsor.contracts),
            "block": self.sponsor.batches.last_block,
        }


def _entry(game: Game[Any]) -> Json:
    return {
        "title": game.title,
        "noun": game.noun,
        "pitch": game.pitch,
        "opening_pays": game.page.opening_pays,
        "class_wishes": game.page.class_wishes,
        "most_seats": game.simulation.seats[-1],
        "play_now": game.page.play_now,
        "has_house_room": game.bots.first_room is not None,
        "refusals": Refusal.sentences(game.contract.package),
        "actions": [
            {
                "verb": kind.verb(),
                "help": kind.__doc__ or "",
                "fields": describe(kind),
                "traits": [str(trait.name).lower() for trait in Trait if trait in kind.traits],
                "since_edition": kind.since_edition,
            }
            for kind in game.rules.actions
        ],
    }
