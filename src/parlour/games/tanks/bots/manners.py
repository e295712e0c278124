"""What makes a house bot good company: a person's speed, a welcome for newcomers, and a few words."""

from parlour.games.tanks.rules import actions as do
from parlour.games.tanks.rules.agreements import pause_askers
from parlour.games.tanks.rules.battle import Battle
from parlour.kit import Action, Address, Cell, Seconds, Strategy, Turn

FIRST_LOOK = (2, 8)
"""Seconds after the start, however slow the game, so that its creator sees it come to life."""
LONGEST_THOUGHT = 1800
RESTLESS_AFTER = 1.5
"""Epochs."""


def usual_end_of_a_pact(battle: Battle, now: Seconds) -> int:
    """The last epoch of a pact that a bot would make now: a fifth of the game on, and before the endgame."""
    start = max(battle.epoch(now), battle.settings.cease_fire)
    return min(start + min(battle.settings.max_epochs // 5, 10), battle.endgame_epoch - 1)


def mannerly(strategy: Strategy[Battle]) -> Strategy[Battle]:
    def with_manners(turn: Turn[Battle]) -> Action | None:
        if turn.room.phase(turn.now) != "playing" or turn.me not in turn.room.tanks:
            return strategy(turn)
        if agreement := _go_along_with_a_pause(turn):
            return agreement
        if turn.now < turn.memory.setdefault("next look", turn.now + turn.random.randint(*FIRST_LOOK)):
            return None
        turn.memory["next look"] = turn.now + _time_to_think(turn)
        turn.memory["spared"] = _spared(turn)
        action = _welcome(turn) or strategy(turn) or _close_in(turn)
        if action:
            turn.memory["last acted"] = turn.now
        return action

    return with_manners


def _go_along_with_a_pause(turn: Turn[Battle]) -> Action | None:
    """A bot needs no rest, so it agrees to whatever people ask about one."""
    battle, now = turn.room, turn.now
    if not battle.tanks[turn.me].hearts:
        return None
    if battle.is_paused(now):
        askers = battle.resume_askers.get(battle.paused_until)
        return do.Resume() if askers and turn.me not in askers else None
    askers = pause_askers(battle, now)
    return do.Pause(battle.pause_asked_until) if askers and turn.me not in askers else None


def _close_in(turn: Turn[Battle]) -> Action | None:
    """In a quick game, a step towards the nearest tank by a bot that has sat still, so that people have something to answer."""
    battle, now, me = turn.room, turn.now, turn.room.tanks[turn.me]
    has_sat_still = now - turn.memory.get("last acted", now) >= RESTLESS_AFTER * battle.settings.epoch
    others = [tank.at for tank in battle.living() if tank is not me]
    if not battle.settings.gap or not has_sat_still or not others or battle.points(me, now) < 3:
        return None

    def distance_from(cell: Cell) -> int:
        return min(battle.board.distance(cell, other) for other in others)

    if distance_from(me.at) <= battle.reach(me, now) + 1:
        return None
    steps = [action for action in turn.legal if isinstance(action, do.Move)]
    return min(steps, key=lambda step: distance_from(step.path[0]), default=None)


def _time_to_think(turn: Turn[Battle]) -> Seconds:
    return turn.random.randint(2, min(max(4, turn.room.settings.epoch // 2), LONGEST_THOUGHT))


def _spared(turn: Turn[Battle]) -> list[Address]:
    """The tanks that have yet to act, and so are spared: by all for the first quarter, and by all but their nearest until half time."""
    battle = turn.room
    elapsed = battle.epoch(turn.now) / battle.settings.max_epochs
    if elapsed >= 0.5:
        return []
    idle = [tank.player for tank in battle.living() if not tank.has_acted]
    return [player for player in idle if elapsed < 0.25 or _nearest_to(battle, player) != turn.me]


def _nearest_to(battle: Battle, player: Address) -> Address | None:
    at = battle.tanks[player].at
    others = [tank for tank in battle.living() if tank.player != player and tank.has_acted]
    return min(others, key=lambda tank: battle.board.distance(tank.at, at)).player if others else None


def _welcome(turn: Turn[Battle]) -> Action | None:
    """An offer of a pact, once a game, to the nearest tank that has had none."""
    battle, me = turn.room, turn.room.tanks[turn.me]
    if turn.memory.get("has welcomed") or not me.hearts or len(battle.living()) < 3:
        return None
    offered = {treaty.target for treaty in battle.treaties if treaty.kind == "pact"}
    strangers = [tank for tank in battle.living() if tank is not me and tank.player not in offered]
    turn.memory["has welcomed"] = True
    if not strangers:
        return None
    people = [tank for tank in strangers if not _has_made_an_offer(battle, tank.player)] or strangers
    nearest = min(people, key=lambda tank: battle.board.distance(tank.at, me.at))
    return do.OfferPact(nearest.player, max(battle.epoch(turn.now), usual_end_of_a_pact(battle, turn.now)))


def _has_made_an_offer(battle: Battle, player: Address) -> bool:
    return any(treaty.offerer == player for treaty in battle.treaties)


def remark(turn: Turn[Battle], action: Action) -> str | None:
    """What to say of the game's first offer, and then of one in three actions worth a word. Never twice in four epochs."""
    battle, lines = turn.room, _lines_for(turn.room, action)
    epoch = battle.epoch(turn.now)
    is_first_offer = isinstance(action, do.OfferPact) and not battle.treaties
    if not lines or epoch < turn.memory.get("quiet until", 0):
        return None
    if not is_first_offer and turn.random.random() > 0.35:
        return None
    turn.memory["quiet until"] = epoch + 4
    return turn.random.choice(lines)


def _lines_for(battle: Battle, action: Action) -> list[str]:
    match action:
        case do.OfferPact(target):
            return [f"{target}, why fight each other? There is a pact in your treaties.", f"Peace, {target}?"]
        case do.Accept():
            return ["Agreed. Don't make me regret it.", "Done. You watch your side, and I'll watch mine."]
        case do.Decline():
            return ["Not on those terms.", "No. What would I get out of it?"]
        case do.Shoot(target, forfeit=forfeit) if forfeit:
            return [f"Keep the bond, {target}. It was worth it."]
        case do.PostBounty(target):
            return [f"{target} is getting too strong, and I am paying."]
        case do.Shoot(target, shots) if shots == battle.tanks[target].hearts:
            return [f"Nothing personal, {target}.", f"Give my regards to the jury, {target}."]
        case do.Give(target, hearts=hearts) if hearts:
            return [f"Take this heart, {target}, and remember who gave it."]
        case do.Vote(target) if target in (tank.killer for tank in battle.tanks.values()):
            return [f"The dead don't forget, {target}."]
        case do.SignTruce():
            return ["I have signed the truce. There is enough for all of us."]
    return []
