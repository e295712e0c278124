"""What all the tanks must agree on: the truce, a pause, and its end. Under fair play, "all" leaves out the absent."""

from collections.abc import Collection

from parlour.games.tanks.rules import pauses, refusals, turns
from parlour.games.tanks.rules.battle import Battle
from parlour.kit import Address, Seconds, span


def yet_to_agree(battle: Battle, agreed: Collection[Address], now: Seconds) -> list[Address]:
    """The players whose word is still needed."""
    return [
        tank.player
        for tank in battle.living()
        if tank.player not in agreed and not battle.is_absent(tank, now)
    ]


def sign_truce(battle: Battle, player: Address, now: Seconds) -> None:
    turns.actor(battle, player, now, actions=0)
    if player in battle.truce:
        raise refusals.AlreadySigned
    battle.truce.append(player)
    if is_truce_agreed(battle, now):
        confirm_truce(battle, now)


def leave_truce(battle: Battle, player: Address, now: Seconds) -> None:
    battle.require_playing(now)
    if player not in battle.truce or not battle.settings.fair_play:
        raise refusals.NotSigned
    battle.truce.remove(player)


def is_truce_agreed(battle: Battle, now: Seconds) -> bool:
    return bool(battle.truce) and not yet_to_agree(battle, battle.truce, now)


def confirm_truce(battle: Battle, now: Seconds) -> None:
    battle.require_playing(now)
    if not is_truce_agreed(battle, now):
        raise refusals.NotAgreed
    for signer in battle.truce:  # Whoever signed and then waited shares in it.
        battle.attend(signer, now)
    battle.end(now)


def check_in(battle: Battle, player: Address, now: Seconds) -> None:
    battle.require_playing(now)
    _require_a_voice(battle, player)


def pause_askers(battle: Battle, now: Seconds) -> list[Address]:
    """Those whose wish for a pause stands."""
    return battle.pause_askers if battle.pause_asked_until > now else []


def ask_for_a_pause(battle: Battle, player: Address, until: Seconds, now: Seconds) -> bool:
    """Returns whether all have now asked, so that the game is paused."""
    battle.require_playing(now)
    _require_a_voice(battle, player)
    if not now < until <= now + pauses.LONGEST_PAUSE:
        raise refusals.BadPause(f"A pause ends later than now, and within {span(pauses.LONGEST_PAUSE)}.")
    earlier = pause_askers(battle, now)
    askers = list(dict.fromkeys([*earlier, player]))
    if earlier:
        until = min(until, battle.pause_asked_until)
    is_agreed = not yet_to_agree(battle, askers, now)
    if is_agreed:
        pauses.hold(battle, until, now, by=None)
    if not earlier:
        battle.resume_askers = {}
    battle.pause_askers, battle.pause_asked_until = askers, 0 if is_agreed else until
    return is_agreed


def ask_to_resume(battle: Battle, player: Address, now: Seconds) -> bool:
    """Returns whether all have now asked, so that the game goes on."""
    if battle.phase(now) != "playing" or not battle.is_paused(now):
        raise refusals.NotPaused
    _require_a_voice(battle, player)
    askers = battle.resume_askers.setdefault(battle.paused_until, [])
    if player not in askers:
        askers.append(player)
    if yet_to_agree(battle, askers, now):
        return False
    pauses.hold(battle, now, now, by=None)
    battle.resume_askers, battle.pause_asked_until, battle.resumed = {}, 0, now
    return True


def _require_a_voice(battle: Battle, player: Address) -> None:
    if not battle.has_full_fair_play:
        raise refusals.NeedsFairPlay
    if not battle.tank(player).hearts:
        raise refusals.TankIsDead
