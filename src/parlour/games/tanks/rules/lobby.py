"""Before the first shot and after the last: seats, the start, prizes and refunds."""

from itertools import islice

from parlour.core.errors import CannotStop
from parlour.games.tanks.rules import refusals
from parlour.games.tanks.rules.battle import Battle, Tank
from parlour.games.tanks.rules.places import places
from parlour.games.tanks.rules.settings import MAX_CHIPS, resolve
from parlour.kit import Address, BadAmount, Chips, NoDrawYet, NothingToClaim, Opening, Seconds

SPAWN_TRIES = 32


def open_battle(id: int, opening: Opening) -> Battle:
    settings = resolve(opening.settings, opening.edition)
    return Battle(
        id=id,
        creator=opening.creator,
        settings=settings,
        edition=opening.edition,
        board=settings.board,
        has_full_fair_play=settings.fair_play and opening.edition >= 3,
        closes=opening.time + settings.lobby,
        last_epoch=settings.max_epochs,
    )


def join(battle: Battle, player: Address, now: Seconds) -> None:
    """Seats a player. A game that was read from the chain has only its guest list's root, and the contract checked that."""
    _require_open(battle, now)
    if player in battle.seats:
        raise refusals.AlreadySeated
    if player in battle.removed:
        raise refusals.WasRemoved
    if battle.settings.guests is not None and player not in battle.settings.guests:
        raise refusals.NotInvited
    battle.seats.append(player)
    battle.ledger.take(player, battle.settings.entry_fee)
    if len(battle.seats) == battle.settings.seats:
        battle.closes = now


def leave(battle: Battle, player: Address, now: Seconds) -> None:
    _require_open(battle, now)
    _unseat(battle, player)
    battle.ledger.pay(player, battle.settings.entry_fee)


def remove(battle: Battle, player: Address, target: Address, now: Seconds) -> None:
    _require_open(battle, now, creator=player)
    _unseat(battle, target)
    battle.ledger.owe(target, battle.settings.entry_fee, "the seat that the creator took back")
    if battle.settings.fair_play:
        battle.removed.add(target)


def cancel(battle: Battle, player: Address, now: Seconds) -> None:
    _require_open(battle, now, creator=player)
    battle.closes, battle.cancelled = now, True


def stop(battle: Battle, player: Address, now: Seconds) -> None:
    phase = battle.phase(now)
    if player != battle.creator or not battle.settings.may_stop or phase in ("over", "cancelled"):
        raise CannotStop
    battle.was_stopped = True
    if phase == "playing":
        battle.end(now)
    else:
        battle.closes, battle.cancelled = now, True


def begin(battle: Battle, player: Address, now: Seconds) -> None:
    _require_open(battle, now, creator=player)
    if len(battle.seats) < 2:
        raise refusals.TooFewTanks
    battle.closes = now


def donate(battle: Battle, player: Address, amount: Chips, now: Seconds) -> None:
    if battle.phase(now) in ("over", "cancelled"):
        raise refusals.NotPlaying("The game has ended, so its prize is fixed.")
    if battle.phase(now) == "lobby" and battle.settings.fair_play and player != battle.creator:
        raise refusals.DonateLater
    if not 0 < amount <= MAX_CHIPS - sum(battle.donations.values()):
        raise BadAmount
    battle.donations[player] = battle.donations.get(player, 0) + amount
    battle.ledger.take(player, amount)


def start(battle: Battle, now: Seconds, draw: int | None) -> None:
    if battle.phase(now) != "drawing":
        raise refusals.CannotStart
    if draw is None:
        raise NoDrawYet
    settings, cells, taken = battle.settings, battle.board.random_cells(draw, battle.id), set()
    for player in battle.seats:
        cell = next(cell for cell in cells if battle.board.has(cell) and cell not in taken)
        taken.add(cell)
        battle.tanks[player] = Tank(player, cell, settings.hearts, settings.range, settings.points)
    battle.started = now
    battle.heart_due = now + settings.heart_every


def spawn(battle: Battle, now: Seconds, draw: int | None) -> bool:
    """Puts a heart on the board, and returns whether it found a cell."""
    battle.require_playing(now)
    every = battle.settings.heart_every
    if not every or now < battle.heart_due or battle.is_endgame(now):
        raise refusals.NoHeartDue
    if draw is None:
        raise NoDrawYet
    battle.heart_due = now + every - (now - battle.time_of(0)) % every
    taken = {tank.at for tank in battle.tanks.values()}
    for cell in islice(battle.board.random_cells(draw, battle.id), SPAWN_TRIES):
        if battle.board.has(cell) and cell not in taken and cell not in battle.hearts:
            battle.hearts.add(cell)
            return True
    return False


def owed(battle: Battle, now: Seconds) -> dict[Address, Chips]:
    final: dict[Address, Chips] = {}
    if battle.phase(now) == "over":
        final = dict(places(battle, now))
    elif battle.phase(now) == "cancelled":
        final = dict(battle.donations)
        final |= {player: final.get(player, 0) + battle.settings.entry_fee for player in battle.seats}
    due = dict(battle.ledger.owed)
    for player, chips in final.items():
        if chips and player not in battle.paid:
            due[player] = due.get(player, 0) + chips
    return due


def owed_for(battle: Battle, player: Address, now: Seconds) -> list[str]:
    reasons = battle.ledger.reasons.get(player, [])
    if owed(battle, now).get(player, 0) == battle.ledger.owed.get(player, 0):
        return reasons
    return [*reasons, "your prize" if battle.phase(now) == "over" else "what you paid into a cancelled game"]


def claim(battle: Battle, player: Address, now: Seconds) -> Chips:
    chips = owed(battle, now).get(player)
    if not chips:
        raise NothingToClaim
    battle.ledger.owed.pop(player, None)
    battle.ledger.reasons.pop(player, None)
    if battle.phase(now) in ("over", "cancelled"):
        battle.paid.add(player)
    battle.ledger.pay(player, chips)
    return chips


def _require_open(battle: Battle, now: Seconds, creator: Address | None = None) -> None:
    if now >= battle.closes:
        raise refusals.LobbyClosed
    if creator not in (None, battle.creator):
        raise refusals.NotTheCreator


def _unseat(battle: Battle, player: Address) -> None:
    if player not in battle.seats:
        raise refusals.NoSuchTank
    battle.seats[battle.seats.index(player)] = battle.seats[-1]
    battle.seats.pop()
