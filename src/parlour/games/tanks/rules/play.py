"""Plays a move on the rules, and tells what happened."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parlour.games.tanks.rules import actions as do
from parlour.games.tanks.rules import agreements, combat, lobby, pauses, places, refusals, secret, treaties
from parlour.games.tanks.rules.battle import Battle, Tank, Treaty
from parlour.kit import (
    Action,
    Address,
    BadAmount,
    BadInput,
    Headline,
    Move,
    Note,
    Seconds,
    count,
    listing,
    span,
)

MOST_TOGETHER = 8
DEEDS = PACTS_KEPT, PACTS_BROKEN, OPEN_GIFTS, REVIVALS = (
    "pacts kept",
    "pacts broken",
    "gifts in the open",
    "revivals",
)
"""A pact counts as kept from its acceptance, until that side breaks it."""


def play(battle: Battle, move: Move) -> list[Note]:
    player, action, now, draw = move
    if isinstance(action, do.ActTogether):
        return _play_together(battle, move, action.actions)
    deaths, ended, signers = battle.deaths, battle.ended, list(battle.truce)
    notes = (
        _fight(battle, player, action, now)
        or _negotiate(battle, player, action, now)
        or _arrange(battle, player, action, now, draw)
    )
    if battle.deaths != deaths and battle.last_to_die and not isinstance(action, do.Resign):
        notes += _of_a_death(battle.tanks[battle.last_to_die], player)
    if signers and not battle.truce and not isinstance(action, do.LeaveTruce):
        notes.append(Note("treaty", "That voided the truce's signatures", {"players": signers}))
    if battle.ended != ended:
        notes.append(the_end(battle, now))
    return notes


def _of_a_death(dead: Tank, mover: Address) -> Iterator[Note]:
    text = f"{dead.killer} killed {dead.player}, who joins the jury"
    if mover == dead.player:
        text = f"{dead.player} gave their last heart to {dead.killer}, and joins the jury"
    yield Headline("death", text, {"target": dead.player})
    if dead.looted:
        yield Note("loot", f"{dead.killer} took {count(dead.looted, 'point')} from {dead.player} as loot")
    if dead.holds_loot:
        yield Note(
            "loot",
            f"Any sealed points of {dead.player} pass to {dead.killer} when that player is next online",
        )


def _play_together(battle: Battle, move: Move, actions: Sequence[do.Order]) -> list[Note]:
    steps = sum(len(action.path) for action in actions if isinstance(action, do.Move))
    if not 1 <= len(actions) <= MOST_TOGETHER or steps > combat.MAX_STEPS:
        raise BadAmount(f"Give 1 to {MOST_TOGETHER} actions, with {combat.MAX_STEPS} steps at most.")
    # A shot that gives up a bond is sent alone.
    actions = [replace(each, forfeit=0) if isinstance(each, do.Shoot) else each for each in actions]
    trial = battle.copy()
    for action in actions:
        if not isinstance(action, do.Order):
            raise BadInput(f"`{action.verb()}` cannot be sent together with other actions.")
        if isinstance(action, do.Give) and action.points and battle.settings.secret:
            raise refusals.GiftsAreSecret
        play(trial, move._replace(action=action))
    return [note for action in actions for note in play(battle, move._replace(action=action))]


def _fight(battle: Battle, player: Address, action: Action, now: Seconds) -> list[Note] | None:
    match action:
        case do.Move(path):
            found = combat.move(battle, player, path, now)
            picked = f" and picked up {count(found, 'heart')}" if found else ""
            return [Note("move", f"{player} moved {count(len(path), 'step')}{picked}")]
        case do.Shoot(target, shots, forfeit):
            broken = combat.shoot(battle, player, target, shots, forfeit, now)
            text = f"{player} shot {target}" + (f" {shots} times" if shots > 1 else "")
            notes: list[Note] = [
                Headline(
                    "shot",
                    text,
                    {"player": player, "target": target, "amount": shots, "epoch": battle.epoch(now)},
                )
            ]
            if broken:
                notes.append(
                    Headline(
                        "betrayal",
                        f"{player} betrayed their pact, so {target} gets both bonds",
                        {"target": target, "deeds": [[player, PACTS_KEPT, -1], [player, PACTS_BROKEN, 1]]},
                    )
                )
            return notes
        case do.Give(target, points, hearts):
            was_dead = target in battle.tanks and not battle.tanks[target].hearts
            combat.give(battle, player, target, points, hearts, now)
            gift = count(points, "point") if points else count(hearts, "heart")
            if was_dead:
                kind, text = "revival", f"{player} revived {target} with {gift}"
            else:
                kind, text = "points" if points else "hearts", f"{player} gave {target} {gift}"
            deeds = [[player, REVIVALS if was_dead else OPEN_GIFTS, 1]]
            return [
                Note(
                    kind,
                    text,
                    {"player": player, "target": target, "amount": points or hearts, "deeds": deeds},
                )
            ]
        case do.BuyHeart():
            combat.buy_heart(battle, player, now)
            return [Note("buy", f"{player} bought a heart")]
        case do.Upgrade():
            combat.upgrade(battle, player, now)
            return [Note("buy", f"{player} upgraded to range {battle.tanks[player].range}")]
        case do.Vote(target):
            combat.vote(battle, player, target, now)
            return [Note("vote", f"{player} voted to curse {target}")]
        case do.Resign():
            combat.resign(battle, player, now)
            return [Headline("death", f"{player} resigned", {"target": player})]
        case do.Bluff():
            secret.bluff(battle, player, now)
            return [Note("sealed", f"{player} made a gift of nothing")]
        case do.Transfer(deposit, withdraw, slots):
            secret.transfer(battle, player, deposit, withdraw, slots, now)
            if not slots:
                return [Note("unsealed", f"{player} unsealed {count(withdraw, 'point')}")]
            text = f"{player} may have passed points to {listing(slots, 'or')}"
            return [Note("sealed", text, {"player": player, "slots": list(slots)})]
        case do.Surrender():
            heir = secret.surrender(battle, player)
            text = f"{player} surrendered their sealed points to {heir}"
            return [Note("sealed", text, {"player": player, "slots": [heir]})]
    return None


def _negotiate(battle: Battle, player: Address, action: Action, now: Seconds) -> list[Note] | None:
    notes = _bargain(battle, player, action, now) or _agree(battle, player, action, now)
    if notes and not isinstance(action, do.Release | do.ConfirmTruce):
        battle.attend(player, now)
    return notes


def _bargain(battle: Battle, player: Address, action: Action, now: Seconds) -> list[Note] | None:
    match action:
        case do.OfferPact(target, until, bond):
            return _offered(battle, treaties.offer_pact(battle, player, target, until, bond, now))
        case do.OfferTrade(target, until, gives, asks):
            return _offered(battle, treaties.offer_trade(battle, player, target, until, gives, asks, now))
        case do.PostBounty(target, until, amount):
            bounty = treaties.post_bounty(battle, player, target, until, amount, now)
            return [Note("bounty", terms(battle, bounty), {"target": target, "treaty": bounty.number})]
        case do.Accept(number):
            treaty = treaties.accept(battle, player, number, now)
            deeds = [[side, PACTS_KEPT, 1] for side in (player, treaty.offerer) if treaty.kind == "pact"]
            return [
                Note(
                    "accepted",
                    f"{player} accepted {treaty.kind} {number} with {treaty.offerer}",
                    {"target": treaty.offerer, "deeds": deeds},
                )
            ]
        case do.Withdraw(number):
            treaty = treaties.withdraw(battle, player, number, now)
            outcome = {
                "withdrawn": "",
                "in force": ", which holds until both do",
                "ended": ", which is now over",
            }
            text = f"{player} withdrew from {treaty.kind} {number}{outcome[treaty.state]}"
            return [Note("treaty", text, {"players": [treaty.offerer, treaty.target]})]
        case do.Release(number):
            shares = treaties.release(battle, number, now)
            reason = treaties.why_released(battle.treaties[number - 1])
            owed = listing(f"{count(chips, 'chip')} to {who}" for who, chips in shares.items())
            return [Note("treaty", f"Treaty {number} released {owed}, for {reason}")]
        case do.Decline(number):
            treaty = treaties.decline(battle, player, number, now)
            text = f"{player} declined {treaty.kind} {number} from {treaty.offerer}"
            return [Note("declined", text, {"target": treaty.offerer})]
    return None


def _agree(battle: Battle, player: Address, action: Action, now: Seconds) -> list[Note] | None:
    match action:
        case do.SignTruce():
            agreements.sign_truce(battle, player, now)
            signed, unsigned = len(battle.truce), agreements.yet_to_agree(battle, battle.truce, now)
            notes = [Note("treaty", f"{player} signed the truce: {signed} of {signed + len(unsigned)}")]
            if len(unsigned) == 1:
                notes.append(
                    Note("truce", f"The truce waits only for {unsigned[0]}", {"target": unsigned[0]})
                )
            return notes
        case do.LeaveTruce():
            agreements.leave_truce(battle, player, now)
            return [Note("treaty", f"{player} took back their signature on the truce")]
        case do.ConfirmTruce():
            agreements.confirm_truce(battle, now)
            return [Note("treaty", "Every tank that is not absent has signed the truce")]
        case do.CheckIn():
            agreements.check_in(battle, player, now)
            return [Note("present", f"{player} is still playing")]
        case do.Pause(until) if battle.has_full_fair_play and player in battle.tanks:
            if agreements.ask_for_a_pause(battle, player, until, now):
                return [
                    to_all(
                        battle, "pause", f"The tanks agreed to pause for {span(battle.paused_until - now)}"
                    )
                ]
            return [to_all(battle, "asking", f"{player} asked for a pause of {span(until - now)}")]
        case do.Resume():
            if agreements.ask_to_resume(battle, player, now):
                return [to_all(battle, "resume", "The tanks agreed to go on")]
            return [to_all(battle, "asking", f"{player} asked to end the pause")]
    return None


def _arrange(battle: Battle, player: Address, action: Action, now: Seconds, draw: int | None) -> list[Note]:
    match action:
        case do.Join():
            lobby.join(battle, player, now)
            return [Note("seat", f"{player} took a seat")]
        case do.Leave():
            lobby.leave(battle, player, now)
            return [Note("seat", f"{player} left")]
        case do.Remove(target):
            lobby.remove(battle, player, target, now)
            return [Note("seat", f"{player} removed {target}")]
        case do.Begin():
            lobby.begin(battle, player, now)
            return [Note("seat", f"{player} closed the lobby")]
        case do.Cancel():
            lobby.cancel(battle, player, now)
            return [
                to_all(battle, "cancel", f"{player} cancelled the game, and everyone is owed what they paid")
            ]
        case do.Stop():
            lobby.stop(battle, player, now)
            return [to_all(battle, "cancel", f"{player} stopped the game")]
        case do.Pause(until):
            pauses.pause(battle, player, until, now)
            if battle.settings.quiet and player == battle.settings.timekeeper:
                return [Note("pause", f"The game rests for {span(until - now)}, by its schedule")]
            return [to_all(battle, "pause", f"{player} paused the game for {span(until - now)}")]
        case do.Donate(amount):
            lobby.donate(battle, player, amount, now)
            return [Note("donation", f"{player} added {count(amount, 'chip')} to the prize")]
        case do.Start():
            lobby.start(battle, now, draw)
            return [Headline("start", f"The game began, with {len(battle.tanks)} tanks")]
        case do.Spawn():
            return [
                Note(
                    "heart", "A heart appeared" if lobby.spawn(battle, now, draw) else "A heart found no room"
                )
            ]
        case do.Claim():
            return [Note("claim", f"{player} claimed {count(lobby.claim(battle, player, now), 'chip')}")]
    raise TypeError(f"{action!r} is not an action of Tank Trust Tactics")


def to_all(battle: Battle, kind: str, text: str) -> Note:
    """A note that is news to everyone who has a seat, or has added to the prize."""
    return Note(kind, text, {"players": [*battle.seats, *battle.donations]})


def _offered(battle: Battle, treaty: Treaty) -> list[Note]:
    text = f"{treaty.offerer} offered {treaty.kind} {treaty.number}: {terms(battle, treaty)}"
    return [Note("offer", text, {"player": treaty.offerer, "target": treaty.target, "treaty": treaty.number})]


def terms(battle: Battle, treaty: Treaty) -> str:
    """A treaty as a plain sentence."""
    a, b, chips = treaty.offerer, treaty.target, count(treaty.chips, "chip")
    until = f"epoch {treaty.until}" if treaty.until < battle.settings.max_epochs else "the game's end"
    if treaty.gives and treaty.asks:
        return f"{a} gives {_goods(treaty.gives)} for {_goods(treaty.asks)} from {b}, if accepted by {until}"
    if treaty.kind == "bounty":
        return f"{a} pays {chips} to whoever next shoots {b} dead, through {until}"
    if treaty.chips:
        return (
            f"{a} and {b} each put up {chips}. If one shoots the other through {until}, the victim gets both"
        )
    return f"{a} and {b} cannot shoot each other through {until}"


def _goods(goods: do.Goods) -> str:
    return count(goods.points, "point") if goods.points else count(goods.hearts, "heart")


def the_end(battle: Battle, now: Seconds) -> Note:
    winners = places.winners(battle, now)
    if len(battle.living()) == 1:
        return Headline("win", f"{winners[0]} won, as the last tank alive")
    why = "The truce holds" if battle.ended else "Time is up"
    if battle.was_stopped:
        why = "The game was stopped"
    if len(winners) == 1:
        return Headline(
            "win", f"{why}, and {winners[0]} won, as every other survivor was absent or had died before"
        )
    who = listing(winners) if len(winners) <= 4 else f"{len(winners)} survivors"
    return Headline("win", f"{why}, and {who} share the win")
