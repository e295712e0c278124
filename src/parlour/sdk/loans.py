"""Lending a seat: a session key for one room, with no allowance, of which the room is told."""

from typing import Any
from urllib.parse import urlencode

from parlour.chain.keys import Key
from parlour.core.errors import Refusal
from parlour.core.game.game import Game
from parlour.core.loans import Loan
from parlour.core.records import LOAN
from parlour.core.room import RoomId
from parlour.core.types import Seconds
from parlour.sdk import sessions
from parlour.sdk.account import Account
from parlour.sdk.client import client_class
from parlour.sdk.home import Session


def lend(owner: Account, game: Game[Any], id: int, seconds: Seconds) -> tuple[Key, Session]:
    """Makes the friend's key. It ends any earlier loan of the seat."""
    room = client_class(game)(owner, id).room()
    if owner.player not in game.summary(room, owner.connection.now()).players:
        raise Refusal(f"You have no seat in {game.noun} {id}.")
    if room.seals and room.seals.deposit:
        raise Refusal(f"Each move in {game.noun} {id} takes a deposit, which a lent seat cannot pay.")
    key, topic = Key.generate(), str(RoomId(game.name, id))
    session = sessions.session_for(owner, game, key.address, id)
    take_back(owner, game, id)
    gas_money = owner.suggested_gas_money()
    owner.authorize(game, key.address, seconds=seconds, allowance=0, gas_money=gas_money, room=id)
    loan = Loan(key.address, owner.connection.now() + seconds)
    sessions.let_it_talk(owner, key.address, topic, loan.until)
    owner.publish(topic, LOAN, loan.body)
    return key, session


def take_back(owner: Account, game: Game[Any], id: int) -> bool:
    """Ends the loan of a seat, and returns whether there was one."""
    topic = str(RoomId(game.name, id))
    for record in owner.connection.records.find(topic, LOAN, owner.player):
        if record.body:
            key = Loan.parse(record.body).key
            owner.revoke(game, key)
            sessions.silence(owner, game, key)
            owner.publish(topic, LOAN, "")
            return True
    return False


def fragment_for(key: Key, session: Session) -> str:
    """The part of the friend's link that follows the `#`, which a browser sends to no server."""
    return urlencode({"seat": key.secret.hex(), "of": session.player, **session.secrets})
