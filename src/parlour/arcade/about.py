"""What an arcade tells every client about itself."""

from dataclasses import replace
from importlib.metadata import version
from typing import Any

from parlour.arcade.arcade import Arcade
from parlour.arcade.notices import letters
from parlour.arcade.replies.general import Health, Sponsor
from parlour.chain import forwarder
from parlour.core.errors import Refusal
from parlour.core.fields import describe
from parlour.core.game.game import Game
from parlour.core.moves import Trait
from parlour.core.types import Json

VERSION = version("parlour")


class Description:
    def __init__(self, arcade: Arcade, public_url: str | None) -> None:
        self._arcade = arcade
        self._fixed = {
            "id": arcade.deployment.id,
            "version": VERSION,
            "copy": arcade.folder.copy,
            "deployment": replace(arcade.deployment, drand={}).as_json(),  # A relay's URL may hold a key.
            "policy": arcade.policy,
            "keeper": arcade.keeper_address,
            "games": list(arcade.games),
            "catalogue": {name: _entry(game) for name, game in arcade.games.items()},
            "left_out": list(arcade.left_out),
            "bots": arcade.bots,
            "house_settings": arcade.house_settings,
            "public_url": public_url,
            "notices": letters.labels(arcade.games),
        }

    def health(self) -> Health:
        arcade = self._arcade
        return {
            "ok": True,
            "clock": arcade.now(),
            "block": arcade.index.block,
            "head": arcade.index.head,
            "trouble": arcade.chain.trouble,
            "deployment": arcade.deployment.id,
            "version": VERSION,
            "editions": len(arcade.deployment.editions),
            "is_sponsored": arcade.sponsor is not None,
            "copy": arcade.folder.copy,
        }

    def about(self, *, with_the_invite: bool) -> Json:
        arcade, orders = self._arcade, self._arcade.records.orders
        return self._fixed | {
            "clock": arcade.chain.clock(),
            "sponsor": self._sponsor(),
            "invite": orders.invite if orders.invite and with_the_invite else None,
            "rpc_for_wallets": f"/rpc?wallet={arcade.doorkeeper.ticket_for_wallets}"
            if orders.invite
            else "/rpc",
            "notice": orders.notice,
            "mentions": arcade.post.mentions.service if arcade.post.mentions else None,
        }

    def _sponsor(self) -> Sponsor | None:
        if sponsor := self._arcade.sponsor:
            return {
                "forwarder": forwarder.ADDRESS,
                "contracts": sorted(sponsor.contracts),
                "block": sponsor.batches.last_block,
            }
        return None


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
