"""The house's tempers at Tank Trust Tactics. Each is a list of habits, of which the first that applies wins."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from parlour.games.tanks.bots.hard import hard
from parlour.games.tanks.bots.manners import usual_end_of_a_pact
from parlour.games.tanks.rules import actions as do
from parlour.games.tanks.rules import combat, guests, lobby, places, treaties
from parlour.games.tanks.rules.battle import Battle, Tank, Treaty
from parlour.kit import Action, Cell, House, Seconds, Strategy, Turn

A = TypeVar("A", bound=Action)


class Mind:
    """One turn, as a living tank sees it."""

    def __init__(self, turn: Turn[Battle], *, treacherous: bool = False) -> None:
        self.turn, self.battle, self.now = turn, turn.room, turn.now
        self.tank = turn.room.tanks[turn.me]
        self.points = turn.room.points(self.tank, turn.now)
        self.epoch = turn.room.epoch(turn.now)
        self.treacherous = treacherous
        pacts = [
            t for t in treaties.standing(turn.room, turn.now) if t.kind == "pact" and t.state == "in force"
        ]
        self.allies = {
            p for t in pacts if turn.me in (t.offerer, t.target) for p in (t.offerer, t.target)
        } - {turn.me}
        self.spared = set(turn.memory.get("spared", ()))
        """Whom its manners leave alone for now."""
        left_alone = self.allies | self.spared | {turn.me}
        self.foes = [t for t in turn.room.living() if t.player not in left_alone]
        self.reach = turn.room.reach(self.tank, turn.now)
        self._legal_by_kind: dict[type[Action], list[Any]] | None = None

    def options(self, kind: type[A]) -> list[A]:
        if self._legal_by_kind is None:
            self._legal_by_kind = defaultdict(list)
            for action in self.turn.legal:
                self._legal_by_kind[type(action)].append(action)
        return list(self._legal_by_kind[kind])

    def shots(self) -> list[do.Shoot]:
        return [shot for shot in self.options(do.Shoot) if shot.target not in self.spared]

    def distance(self, cell: Cell) -> int:
        return self.battle.board.distance(self.tank.at, cell)

    def danger(self, cell: Cell) -> int:
        """The most hearts that any one foe could take from a tank on that cell, walking up to it first."""
        board, points = self.battle.board, self.battle.points
        reach = (
            points(foe, self.now) - max(0, board.distance(foe.at, cell) - self.battle.reach(foe, self.now))
            for foe in self.foes
        )
        return max(reach, default=0)

    def step(self, score: Callable[[Cell], float]) -> Action | None:
        """The step with the lowest score, if that is better than standing still."""
        best = min(self.options(do.Move), key=lambda move: score(move.path[0]), default=None)
        return best if best and score(best.path[0]) < score(self.tank.at) else None

    def step_towards(self, goal: Cell) -> Action | None:
        return self.step(lambda cell: self.battle.board.distance(cell, goal))

    def now_and_then(self, habit: str, chance: float) -> bool:
        """Whether a chance comes up. There is one roll an epoch, however often the bot is asked."""
        if self.turn.memory.get(habit) == self.epoch:
            return False
        self.turn.memory[habit] = self.epoch
        return self.turn.random.random() < chance


Habit = Callable[[Mind], Action | None]


def finish_off(mind: Mind) -> Action | None:
    """A shot that kills. A treacherous tank kills an ally too, when a bounty covers its bond or the win is in sight."""

    def worth_it(victim: Tank) -> bool:
        pact = treaties.pact_between(mind.battle, mind.tank.player, victim.player, mind.now)
        bounty = sum(treaty.chips for treaty in treaties.bounties_on(mind.battle, victim.player, mind.now))
        return not pact or (mind.treacherous and (bounty > pact.chips or len(mind.foes) <= 2))

    victims = [(mind.battle.tanks[shot.target], shot) for shot in mind.shots()]
    kills = [(victim, shot) for victim, shot in victims if victim.hearts <= mind.points and worth_it(victim)]
    return (
        max(kills, key=lambda kill: (mind.battle.points(kill[0], mind.now), kill[1].shots))[1]
        if kills
        else None
    )


def snipe(mind: Mind) -> Action | None:
    shots = [shot for shot in mind.shots() if shot.target not in mind.allies]
    return min(shots, key=lambda shot: (mind.battle.tanks[shot.target].hearts, shot.shots), default=None)


def stalk(mind: Mind) -> Action | None:
    prey = min(mind.foes, key=lambda foe: mind.distance(foe.at) + foe.hearts, default=None)
    return mind.step_towards(prey.at) if prey and mind.distance(prey.at) > mind.reach else None


def pounce(mind: Mind) -> Action | None:
    """Closes in only on a tank that it can reach and kill with the points in hand."""
    cost = {foe.at: max(0, mind.distance(foe.at) - mind.reach) + foe.hearts for foe in mind.foes}
    prey = min(cost, key=cost.__getitem__, default=None)
    return mind.step_towards(prey) if prey and cost[prey] <= mind.points else None


def hunt(mind: Mind) -> Action | None:
    """Presses an attack once it has points enough to hurt, and goes on until they are spent."""
    memory = mind.turn.memory
    memory["is hunting"] = mind.points >= 3 or (memory.get("is hunting") and mind.points > 0)
    return snipe(mind) or stalk(mind) if memory["is hunting"] else None


def forage(mind: Mind) -> Action | None:
    heart = min(sorted(mind.battle.hearts), key=mind.distance, default=None)
    return mind.step_towards(heart) if heart and mind.distance(heart) <= min(mind.points, 4) else None


def patch_up(mind: Mind) -> Action | None:
    in_danger = mind.tank.hearts <= min(4, mind.danger(mind.tank.at) + 1)
    return next(iter(mind.options(do.BuyHeart)), None) if in_danger else None


def flee(mind: Mind) -> Action | None:
    return mind.step(mind.danger) if mind.danger(mind.tank.at) == mind.tank.hearts else None


def return_fire(mind: Mind) -> Action | None:
    hit = mind.tank.hearts < mind.turn.memory.setdefault("hearts", mind.tank.hearts)
    shot = snipe(mind) if hit or mind.points > 4 else None
    if not shot or mind.points == 1:
        mind.turn.memory["hearts"] = mind.tank.hearts
    return shot


def upgrade(mind: Mind) -> Action | None:
    spare = mind.points - combat.upgrade_price(mind.battle, mind.tank)
    return next(iter(mind.options(do.Upgrade)), None) if spare >= 2 and mind.tank.range < 6 else None


def heal(mind: Mind) -> Action | None:
    """Spares a heart for an ally on their last. Once in a game it revives one of the dead, to have a friend."""
    if mind.tank.hearts < 3:
        return None
    for gift in mind.options(do.Give):
        other = mind.battle.tanks[gift.target]
        if not gift.hearts or other.killer == mind.tank.player:
            continue
        if other.hearts == 1 and other.player in mind.allies:
            return gift
        if other.hearts == 0 and not mind.turn.memory.get("has revived"):
            mind.turn.memory["has revived"] = True
            return gift
    return None


def back_an_ally(mind: Mind) -> Action | None:
    """A gift to an ally. In a secret game it also bluffs, so that its real gifts prove nothing."""
    gifts = [gift for gift in mind.options(do.Give) if gift.points == 1 and gift.target in mind.allies]
    if gifts and mind.points >= 3 and mind.now_and_then("gift", 0.3):
        return mind.turn.random.choice(gifts)
    return do.Bluff() if mind.options(do.Bluff) and mind.now_and_then("bluff", 0.08) else None


def answer_offers(mind: Mind) -> Action | None:
    """Accepts an offer that is worth its while, and declines any other."""
    for accept in mind.options(do.Accept):
        if is_worth_accepting(mind, mind.battle.treaties[accept.treaty - 1]):
            return accept
    if mind.battle.truce and mind.options(do.SignTruce) and wants_the_truce(mind):
        return do.SignTruce()
    return next(iter(mind.options(do.Decline)), None)


def is_worth_accepting(mind: Mind, offer: Treaty) -> bool:
    """A trade must be at least even. A pact must be short, and with a tank that could hurt it and has few other friends."""
    if offer.gives and offer.asks:
        return offer.gives.points + 2 * offer.gives.hearts >= offer.asks.points + 2 * offer.asks.hearts
    battle, other = mind.battle, mind.battle.tanks[offer.offerer]
    is_a_threat = (
        mind.distance(other.at) <= battle.reach(other, mind.now) + battle.points(other, mind.now) + 3
    )
    has_friends = any(treaties.pact_between(battle, other.player, foe.player, mind.now) for foe in mind.foes)
    is_short = offer.until <= usual_end_of_a_pact(battle, mind.now) + 2
    return is_a_threat and is_short and offer.chips <= 100 and not has_friends and len(mind.foes) > 1


def wants_the_truce(mind: Mind) -> bool:
    """It settles late in the game, and only when it is not the strongest, nor has died and would get nothing by it."""

    def strength(tank: Tank) -> int:
        return tank.hearts + mind.battle.points(tank, mind.now)

    is_late = mind.epoch > 0.6 * mind.battle.settings.max_epochs or not (mind.foes or mind.spared)
    is_ahead = bool(mind.foes) and strength(mind.tank) > max(map(strength, mind.foes)) + 2
    return is_late and not is_ahead and mind.tank.player in places.winners(mind.battle, mind.now)


def seek_a_pact(mind: Mind, chance: float = 0.12, fewest_foes: int = 3) -> Action | None:
    until = usual_end_of_a_pact(mind.battle, mind.now)
    if (
        mind.allies
        or len(mind.foes) < fewest_foes
        or until <= mind.epoch
        or not mind.now_and_then("pact", chance)
    ):
        return None
    neighbour = min(mind.foes, key=lambda foe: mind.distance(foe.at))
    return do.OfferPact(neighbour.player, until, bond=20 if mind.treacherous else 0)


def stay_present(mind: Mind) -> Action | None:
    return next(iter(mind.options(do.CheckIn)), None)


def hire_a_killer(mind: Mind) -> Action | None:
    if len(mind.foes) < 2 or not mind.now_and_then("bounty", 0.04):
        return None
    return do.PostBounty(
        max(mind.foes, key=lambda foe: foe.hearts).player,
        min(mind.epoch + 15, mind.battle.settings.max_epochs),
        25,
    )


def plan_ahead(mind: Mind) -> Action | None:
    return hard(mind.turn)


def secure_a_flank(mind: Mind) -> Action | None:
    """Offers a pact to its nearest foe in each epoch, until it has one."""
    return seek_a_pact(mind, chance=1, fewest_foes=2)


def bide_its_time(mind: Mind) -> Action | None:
    """Saves its points for a kill while the others wear each other out, and fights like them only near the end."""
    epochs_left = mind.battle.last_epoch - mind.epoch
    if epochs_left > 2 + len(mind.battle.living()):
        return pounce(mind) if len(mind.foes) == 1 else None
    return snipe(mind) or stalk(mind)


def off_the_field(turn: Turn[Battle]) -> Action | None:
    """Joins, claims and, when dead, votes against its killer or else the strongest."""
    for action in turn.legal:
        if isinstance(action, do.Join | do.Claim | do.Surrender):
            return action
    votes = [action for action in turn.legal if isinstance(action, do.Vote)]
    tanks = turn.room.tanks
    return max(
        votes,
        key=lambda vote: (vote.target == tanks[turn.me].killer, tanks[vote.target].hearts),
        default=None,
    )


ENDGAME_HABITS = (finish_off, snipe, stalk)
"""There is nothing left to save up for, so every temper fights."""


def temper(
    *habits: Habit, treacherous: bool = False, endgame: Sequence[Habit] = ENDGAME_HABITS
) -> Strategy[Battle]:
    def strategy(turn: Turn[Battle]) -> Action | None:
        tank = turn.room.tanks.get(turn.me)
        if not tank or not tank.hearts or turn.room.phase(turn.now) != "playing":
            return off_the_field(turn)
        mind = Mind(turn, treacherous=treacherous)
        urgent = endgame if turn.room.is_endgame(turn.now) else ()
        return next((action for habit in (*urgent, *habits, stay_present) if (action := habit(mind))), None)

    return strategy


STRATEGIES = {
    "hunter": temper(finish_off, answer_offers, forage, pounce, hunt, seek_a_pact, treacherous=True),
    "guard": temper(
        finish_off, answer_offers, patch_up, forage, return_fire, upgrade, seek_a_pact, back_an_ally
    ),
    "hoarder": temper(finish_off, answer_offers, pounce, flee, hire_a_killer, back_an_ally, treacherous=True),
    "healer": temper(
        answer_offers, heal, forage, patch_up, finish_off, seek_a_pact, back_an_ally, return_fire
    ),
    "hard": temper(
        secure_a_flank, plan_ahead, answer_offers, endgame=(finish_off, plan_ahead, bide_its_time)
    ),
}
TEMPERS = [name for name in STRATEGIES if name != "hard"]


def assign(battle: Battle, now: Seconds, house: House) -> dict[int, str]:
    """The house bots in a game. They fill the empty seats once the creator invites them, and stay until they are paid."""
    phase, seats = battle.phase(now), set(battle.seats)
    wanted = house.invited()
    if not wanted:
        return {}
    numbers = range(battle.settings.seats)
    if phase == "lobby":
        called = [n for n in numbers if house.bot(n) not in seats]
        if battle.settings.guest_root:
            listed = "".join(record.body.lower() for record in house.records(guests.RECORD))
            called = [n for n in called if house.bot(n).lower() in listed]
        called = called[: battle.settings.seats - len(seats)]
    else:
        staying = seats if phase == "playing" else lobby.owed(battle, now)
        called = [n for n in numbers if house.bot(n) in staying]
    return {n: "hard" if "hard" in wanted else TEMPERS[n % len(TEMPERS)] for n in called}
