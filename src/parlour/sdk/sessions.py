"""Giving a session key what it needs off the chain: its room's secrets, and a voice there."""

from typing import Any

from parlour.core.errors import Refusal
from parlour.core.game.game import Game
from parlour.core.records import ARCADE
from parlour.core.sessions import SESSION, Grant, in_force
from parlour.core.types import Address, Seconds
from parlour.sdk.account import Account
from parlour.sdk.client import client_class
from parlour.sdk.home import Session
from parlour.sdk.secrets import FromSeed
from parlour.sdk.talk import Talk, public_box, session_box_purpose


def session_for(owner: Account, game: Game[Any], key: Address, room: int | None) -> Session:
    """What the key's file holds. With no `room` it can talk, but has none of the player's secrets in any game."""
    if not isinstance(owner.signer.secrets, FromSeed) or owner.signer.is_a_session:
        raise Refusal("A session key cannot make another.")
    purposes = [session_box_purpose(key), *(client_class(game).secret_purposes(room) if room else ())]
    return Session(owner.player, owner.connection.deployment.id, owner.signer.secrets.hand_over(purposes))


def let_it_talk(owner: Account, key: Address, scope: str, expiry: Seconds) -> None:
    if owner.can_talk:
        Talk(owner, scope).publish_keys()
        grant = Grant(key, scope, expiry, public_box(owner.secret(session_box_purpose(key))))
        owner.publish(ARCADE, SESSION, grant.body)


def silence(owner: Account, game: Game[Any], key: Address) -> None:
    """Ends a key's grant, so that the arcade takes nothing that it signs, and nothing new is sealed to it."""
    grants = [
        Grant.parse(record.body) for record in owner.connection.records.find(ARCADE, SESSION, owner.player)
    ]
    for grant in in_force(grants, owner.connection.now()):
        if (grant.key, grant.game) == (key, game.name):
            owner.publish(ARCADE, SESSION, grant._replace(expiry=0).body)
