"""Tank Trust Tactics: offers a pact to whoever asks for peace, and shoots whoever shot it."""

from parlour.bots import Turn
from parlour.games.tanks import Battle, OfferPact, Shoot


def strategy(turn: Turn[Battle]) -> OfferPact | Shoot | None:
    enemies = turn.memory.setdefault("enemies", set())
    for note in turn.news:
        if note.kind == "shot" and note.data and note.data["target"] == turn.me:
            enemies.add(note.data["player"])
    for message in turn.messages:
        if "peace" in message.text.lower() and message.sender not in enemies:
            turn.say("Gladly. My offer is on its way.", to=message.sender)
            return OfferPact(message.sender, until=turn.room.epoch(turn.now) + 10)
    turn.sleep()
    shots = [action for action in turn.legal if isinstance(action, Shoot) and action.target in enemies]
    return shots[-1] if shots else None
