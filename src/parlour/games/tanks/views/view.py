"""A game as the page and the API show it."""

from parlour.core.fields import dump, dump_action
from parlour.core.wording import period
from parlour.games.tanks.rules import agreements, combat, pauses, places, secret, treaties, turns
from parlour.games.tanks.rules.battle import Battle, Tank
from parlour.games.tanks.rules.legal import bargaining, may_get_a_heart, should_check_in
from parlour.games.tanks.rules.play import terms, the_end
from parlour.games.tanks.views import shapes
from parlour.kit import Address, Json, Seconds, Summary, count, listing


def view(battle: Battle, now: Seconds) -> shapes.View:
    phase, epoch, tally = battle.phase(now), battle.epoch(now), battle.tally(now)
    playing, settings, is_endgame = phase == "playing", battle.settings, battle.is_endgame(now)
    winners = places.winners(battle, now)
    return {
        "phase": phase,
        "seats": list(battle.seats),
        "epoch": epoch,
        "tanks": {player: _tank(battle, tank, now) for player, tank in battle.tanks.items()},
        "hearts": sorted(map(list, battle.hearts)),
        "prize": places.prize(battle),
        "closes": battle.closes,
        "next_point": battle.time_of(epoch + 1) if playing else None,
        "next_heart": battle.heart_due if playing and settings.heart_every and not is_endgame else None,
        "ends": battle.time_of(battle.last_epoch) if playing else None,
        "cease_fire_ends": battle.time_of(settings.cease_fire)
        if playing and battle.is_cease_fire(now)
        else None,
        "endgame_begins": battle.time_of(battle.endgame_epoch) if playing and settings.endgame else None,
        "is_endgame": is_endgame,
        "paused_until": battle.paused_until if battle.is_paused(now) else None,
        "pause_askers": list(agreements.pause_askers(battle, now)),
        "pause_asked_until": battle.pause_asked_until if agreements.pause_askers(battle, now) else None,
        "resume_askers": list(battle.resume_askers.get(battle.paused_until, ()))
        if battle.is_paused(now)
        else [],
        "absent": [player for player, tank in battle.tanks.items() if battle.is_absent(tank, now)],
        "revived": [tank.player for tank in battle.living() if tank.death],
        "resigned": [player for player, tank in battle.tanks.items() if tank.has_resigned],
        "may_revive": not is_endgame and not battle.is_too_late_to_revive(now),
        "owing_loot": [player for player, tank in battle.tanks.items() if tank.holds_loot],
        "jurors": {
            player: battle.votes.get(player) if tally else None
            for player, tank in battle.tanks.items()
            if not tank.hearts and not tank.has_resigned
        },
        "votes": dict(tally.most_common()),
        "jury_leader": battle.jury_leader if tally else None,
        "places": dump(places.places(battle, now)) if phase == "over" else [],
        "verdict": the_end(battle, now).text if phase == "over" else None,
        "winners": winners,
        "survivor_share": places.places(battle, now)[len(winners) - 1][1] if playing else 0,
        "treaties": [
            dump(treaty)
            | {"terms": terms(battle, treaty), "obstacle": treaties.obstacle(battle, treaty, now)}
            for treaty in treaties.standing(battle, now)
        ],
        "truce": list(battle.truce),
        "pool": battle.pool,
    }


def _tank(battle: Battle, tank: Tank, now: Seconds) -> shapes.Tank:
    return {
        "at": list(tank.at),
        "hearts": tank.hearts,
        "points": battle.points(tank, now),
        "range": battle.reach(tank, now),
    }


def summary(battle: Battle, now: Seconds) -> Summary:
    phase, settings = battle.phase(now), battle.settings
    status = {
        "lobby": f"{len(battle.seats)} of {settings.seats} seats",
        "drawing": "Starting",
        "playing": f"{len(battle.living())} of {len(battle.seats)} alive",
        "over": "Over",
        "cancelled": "Cancelled",
    }[phase]
    detail = f"{settings.preset.title()} board, a point every {period(settings.epoch)}"
    if battle.is_paused(now):
        status += ", paused"
    if phase == "over":
        winners = places.winners(battle, now)
        detail = f"Won by {listing(winners) if len(winners) <= 2 else count(len(winners), 'survivor')}"
    return Summary(status, detail, list(battle.seats), phase == "lobby", phase in ("over", "cancelled"))


def standing(battle: Battle, player: Address, now: Seconds) -> str:
    tank = battle.tanks.get(player)
    if tank is None or battle.phase(now) != "playing":
        return ""
    if not tank.hearts:
        return "You have resigned" if tank.has_resigned else "You sit on the jury"
    points = count(battle.points(tank, now), "open point" if battle.pool else "point")
    return f"You have {count(tank.hearts, 'heart')} and {points}"


def offers(battle: Battle, player: Address, now: Seconds) -> list[str]:
    found = [
        terms(battle, treaty)
        for treaty in treaties.standing(battle, now)
        if treaty.state == "offered"
        and treaty.target == player
        and not treaties.obstacle(battle, treaty, now)
    ]
    if truce_waits_for(battle, {"target": player}, now):
        found.append("a truce, which every other tank has signed")
    return found


def truce_waits_for(battle: Battle, note: Json, now: Seconds) -> bool:
    """Whether the note's target is the one tank that has yet to sign the truce."""
    if not battle.truce or battle.phase(now) != "playing":
        return False
    return agreements.yet_to_agree(battle, battle.truce, now) == [note["target"]]


def is_still_absent(battle: Battle, note: Json, now: Seconds) -> bool:
    return battle.is_absent(battle.tanks[note["target"]], now)


def is_still_asked(battle: Battle, note: Json, now: Seconds) -> bool:
    """Whether a wish to pause the game, or to end its pause, still stands."""
    if battle.is_paused(now):
        return bool(battle.resume_askers.get(battle.paused_until))
    return bool(agreements.pause_askers(battle, now))


def is_on_offer(battle: Battle, note: Json, now: Seconds) -> bool:
    """Whether the treaty that a note tells of can still be accepted or, if it is a bounty, collected."""
    return any(
        treaty.number == note["treaty"] and (treaty.state == "offered" or treaty.kind == "bounty")
        for treaty in treaties.standing(battle, now)
    )


def advice(battle: Battle, player: Address, now: Seconds) -> shapes.Advice:
    tank = battle.tanks.get(player)
    if tank is None or battle.phase(now) != "playing":
        return {"tank": None, "may_pause_at_once": pauses.may_pause_at_once(battle, player)}
    current, in_range = treaties.standing(battle, now), battle.in_range(tank, now)
    bonds = {
        treaty.target if treaty.offerer == player else treaty.offerer: treaty.chips
        for treaty in current
        if treaty.kind == "pact" and treaty.state == "in force" and player in (treaty.offerer, treaty.target)
    }
    return {
        "may_pause_at_once": pauses.may_pause_at_once(battle, player),
        "tank": {
            "ready_at": turns.ready_at(battle, tank),
            "most_steps": 1 if battle.settings.gap else combat.MAX_STEPS,
            "promised": sum(each.gives.points for each in current if each.gives and each.offerer == player),
            "upgrade_price": combat.upgrade_price(battle, tank),
            "in_range": [other.player for other in in_range],
            "allies": [other for other, bond in bonds.items() if not bond],
            "bonds": {other: bond for other, bond in bonds.items() if bond},
            "absent_at": battle.time_of(battle.absent_from(tank))
            if should_check_in(battle, tank, now)
            else None,
            "has_voted": combat.has_voted(battle, player, now),
            "has_a_vote": combat.has_a_vote(battle, tank, now),
            "may_get_a_heart": [other.player for other in in_range if may_get_a_heart(battle, other, now)],
            "holds_loot": tank.holds_loot,
            "heir": secret.heir(battle, tank).player,
            "treaty_actions": [dump_action(action) for action in bargaining(battle, tank, now)],
        },
    }
