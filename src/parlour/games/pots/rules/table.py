"""A table, and what each action does to it."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from parlour.core import seals
from parlour.core.errors import CannotStop
from parlour.core.guests import require_a_guest
from parlour.core.seal_state import Seals
from parlour.games.pots.rules import refusals
from parlour.games.pots.rules.actions import Allocate
from parlour.games.pots.rules.settings import MAX_CHIPS, Settings, resolve
from parlour.kit import Address, BadAmount, Chips, Ledger, NothingToClaim, Opening, Room, Seconds, count, span

Pot = int
POTS = LOWEST, EVEN, MEDIAN, ODD, HIGHEST = (1, 2, 3, 4, 5)
NAMES = {LOWEST: "Lowest", EVEN: "Even", MEDIAN: "Median", ODD: "Odd", HIGHEST: "Highest"}
ROUNDS_REMEMBERED = 20
DEPOSIT_IN_BIDS = 4
"""A seal's deposit is twice the largest bid, which is twice the least."""


@dataclass
class Seat:
    """One player's part in the round."""

    stakes: dict[Pot, Chips] = field(default_factory=dict)
    """Their chips on each pot."""
    allocated: set[Pot] = field(default_factory=set)
    reallocations: int = 0
    """How often they have moved a stake."""
    paid: Chips = 0
    """All that they bid, which includes the fees that their moves have since cost."""


@dataclass
class Prize:
    """A winning pot, until its last share is claimed."""

    left: Chips
    shares: dict[Address, Chips]


@dataclass(frozen=True)
class Result:
    round: int
    pots: tuple[Chips, ...]
    winning: tuple[Pot, ...]
    staked: dict[Address, Chips]
    won: dict[Address, Chips]
    paid: dict[Address, Chips] = field(default_factory=dict)
    """What was `staked` at the end, and the fees for moving it."""
    stakes: tuple[dict[Address, Chips], ...] = ()
    """Each player's chips in each pot."""
    forfeits: dict[Address, Chips] = field(default_factory=dict)
    """The deposits of seals that did not open."""


@dataclass(kw_only=True)
class Table(Room):
    """One table of Prudent Pot."""

    settings: Settings
    has_full_fair_play: bool
    """Whether fair play is on, with the rules that edition 3 added to it."""
    last_round: int = 0
    """0 for a table with no end."""
    is_closed: bool = False
    """Whether its last round has been settled."""
    round: int = 0
    """The number of the round in play."""
    start: Seconds = 0
    end: Seconds = 0
    """When the round ends, unless a bid extends it."""
    opening: Chips = 0
    pots: list[Chips] = field(default_factory=list)
    """The five totals. Pot 1 is first."""
    pool: Chips = 0
    """The chips that will open the next round."""
    fees: Chips = 0
    seats: dict[Address, Seat] = field(default_factory=dict)
    """Each player who has bid in this round."""
    prizes: dict[int, list[Prize]] = field(default_factory=dict)
    results: deque[Result] = field(default_factory=lambda: deque(maxlen=ROUNDS_REMEMBERED))
    """The latest rounds, each with its `pots`, `winning` and `won`."""

    @property
    def overtime(self) -> Seconds | None:
        """Under fair play, the time from which only those who have bid in this round can move."""
        return self.start + 2 * self.settings.duration if self.has_full_fair_play else None

    @property
    def latest_end(self) -> Seconds | None:
        """Under edition 2's fair play, the time past which no move extends the round."""
        if self.settings.fair_play and not self.has_full_fair_play:
            return self.start + 2 * self.settings.duration
        return None

    @property
    def space(self) -> Chips:
        """How many more chips the table can hold."""
        return MAX_CHIPS - sum(self.pots) - self.pool - (self.seals.deposits if self.seals else 0)

    @property
    def stakes(self) -> list[dict[Address, Chips]]:
        """Each player's chips in each pot. Pot 1 is first."""
        return [
            {player: seat.stakes[pot] for player, seat in self.seats.items() if pot in seat.stakes}
            for pot in POTS
        ]

    @property
    def usual_min_bid(self) -> Chips:
        bid = max(sum(self.pots) // 5, self.settings.bid_floor)
        return min(bid, self.settings.bid_cap or bid)

    @property
    def is_jammed(self) -> bool:
        """Whether nobody has bid and no usual bid fits. The table then takes a tiny one, or its chips could never be won."""
        return not self.seats and self.usual_min_bid > self.space

    @property
    def min_bid(self) -> Chips:
        """The least that can be bid now."""
        if self.seals:
            return self.seals.deposit // DEPOSIT_IN_BIDS
        return 1 if self.is_jammed else self.usual_min_bid

    @property
    def max_bid(self) -> Chips:
        """The most that can be bid now."""
        return 2 * self.min_bid

    @property
    def winning(self) -> list[Pot]:
        """The pots that would win now. One in which no player has a stake loses."""
        return [pot for pot in POTS if self.pots[pot - 1] > self.opening and meets_its_rule(pot, self.pots)]

    def seat(self, player: Address) -> Seat:
        """A player's part in the round. It is empty if they have not bid."""
        return self.seats.get(player) or Seat()

    def rounds_owing(self, player: Address) -> list[int]:
        return [round for round, prizes in self.prizes.items() if any(player in p.shares for p in prizes)]


def meets_its_rule(pot: Pot, pots: Sequence[Chips]) -> bool:
    total = pots[pot - 1]
    if pot in (EVEN, ODD):
        return total % 2 == (1 if pot == ODD else 0)
    # Lowest, Median and Highest are pots 1, 3 and 5, and must come 1st, 3rd and 5th in order.
    return pots.count(total) == 1 and sorted(pots)[pot - 1] == total


def open_table(id: int, opening: Opening) -> Table:
    settings = resolve(opening)
    table = Table(
        id=id,
        creator=opening.creator,
        settings=settings,
        ledger=Ledger(settings.funds),
        edition=opening.edition,
        seals=Seals(Allocate) if settings.sealed else None,
        has_full_fair_play=settings.fair_play and opening.edition >= 3,
        last_round=settings.rounds,
    )
    _start_round(table, settings.funds, max(opening.time, settings.starts))
    return table


def fund(table: Table, player: Address, amount: Chips) -> None:
    require_not_closed(table)
    if not 0 < amount <= MAX_CHIPS:
        raise BadAmount
    if amount > table.space:
        raise refusals.TableFull
    table.pool += amount
    table.ledger.take(player, amount)


def allocate(table: Table, player: Address, pot: Pot, amount: Chips, now: Seconds) -> None:
    _require_open(table, player, now, pot)
    seat = table.seat(player)
    if pot in seat.allocated:
        raise refusals.AlreadyAllocated
    if pot in seat.stakes:
        raise refusals.PotNotEmpty
    if len(seat.allocated) >= table.settings.max_pots:
        raise refusals.TooManyPots(f"This table allows {count(table.settings.max_pots, 'bid')} a round.")
    if not table.min_bid <= amount <= table.max_bid:
        raise refusals.BidOutOfRange(f"Bids are {table.min_bid:,} to {table.max_bid:,} chips now.")
    if amount > table.space and not table.is_jammed:
        raise refusals.TableFull

    seat.allocated.add(pot)
    seat.stakes[pot] = amount
    seat.paid += amount
    table.seats[player] = seat
    table.pots[pot - 1] += amount
    table.ledger.take(player, amount)
    _extend(table, now)


def reallocate(table: Table, player: Address, source: Pot, target: Pot, now: Seconds) -> Chips:
    """Moves a player's stake to another pot, and returns the fee."""
    _require_open(table, player, now, source, target)
    seat = table.seat(player)
    if source not in seat.stakes:
        raise refusals.NoStake
    if target in seat.stakes:
        raise refusals.PotNotEmpty
    if seat.reallocations >= table.settings.max_reallocations:
        raise refusals.TooManyReallocations
    stake = seat.stakes[source]
    fee = reallocation_fee(table, stake)
    if fee == stake:
        raise refusals.StakeTooSmall

    del seat.stakes[source]
    seat.stakes[target] = stake - fee
    seat.reallocations += 1
    table.pots[source - 1] -= stake
    table.pots[target - 1] += stake - fee
    table.pool += fee
    _extend(table, now)
    return fee


def reallocation_fee(table: Table, stake: Chips) -> Chips:
    rounding = 99 if table.settings.fair_play else 0
    return (stake * table.settings.reallocation_fee + rounding) // 100


def gross_payouts(pots: Sequence[Chips], winning: Sequence[Pot]) -> dict[Pot, Chips]:
    """What each winning pot pays before fees: its own total, and its part of half of the losers'."""
    won = sum(pots[pot - 1] for pot in winning)
    spoils = (sum(pots) - won) // 2
    return {pot: pots[pot - 1] + spoils * pots[pot - 1] // won for pot in winning}


def prizes_now(table: Table) -> dict[Pot, Prize]:
    prizes = {}
    for pot, gross in gross_payouts(table.pots, table.winning).items():
        payout = gross - gross * table.settings.winning_fee // 100
        stakes = {player: seat.stakes[pot] for player, seat in table.seats.items() if pot in seat.stakes}
        staked = sum(stakes.values())
        prizes[pot] = Prize(payout, {player: payout * stake // staked for player, stake in stakes.items()})
    return prizes


def fees_now(table: Table, prizes: Iterable[Prize]) -> Chips:
    """The winning fees, if the round ended now with those prizes."""
    return sum(gross_payouts(table.pots, table.winning).values()) - sum(prize.left for prize in prizes)


def next_funds(table: Table, prizes: Collection[Prize]) -> Chips:
    """The chips that would open the next round, if this one ended now with those prizes."""
    to_the_treasury = fees_now(table, prizes) if table.settings.treasury else 0
    return table.pool + sum(table.pots) - sum(prize.left for prize in prizes) - to_the_treasury


def winnings(prizes: Iterable[Prize]) -> dict[Address, Chips]:
    won: dict[Address, Chips] = {}
    for prize in prizes:
        for player, share in prize.shares.items():
            won[player] = won.get(player, 0) + share
    return won


def begin(table: Table, player: Address, now: Seconds) -> None:
    require_not_closed(table)
    if player != table.creator or table.end <= now + table.settings.duration:
        raise refusals.CannotBegin
    table.start, table.end = now, now + table.settings.duration
    if table.seals:
        table.seals.close = table.end


def stop(table: Table, player: Address, now: Seconds) -> None:
    require_not_closed(table)
    if player != table.creator or not table.settings.may_stop:
        raise CannotStop
    table.last_round = table.round
    if not table.seals:
        table.end = min(table.end, now)


def settle(table: Table, now: Seconds) -> Result:
    require_not_closed(table)
    if now < table.end:
        raise refusals.RoundNotOver(f"The round has {span(table.end - now)} to run.")
    forfeits = seals.finish(table, now) if table.seals else {}

    prizes = prizes_now(table)
    staked = {player: sum(seat.stakes.values()) for player, seat in table.seats.items()}
    paid = {player: seat.paid for player, seat in table.seats.items()}
    won = winnings(prizes.values())
    result = Result(
        table.round, tuple(table.pots), tuple(prizes), staked, won, paid, tuple(table.stakes), forfeits
    )
    pool = next_funds(table, prizes.values()) + sum(forfeits.values())
    if table.settings.treasury:
        table.fees += fees_now(table, prizes.values())
    if prizes:
        table.prizes[table.round] = list(prizes.values())
    for player, chips in result.won.items():
        table.ledger.owed[player] = table.ledger.owed.get(player, 0) + chips
    if staked:
        table.results.append(result)
    if table.round == table.last_round:
        table.is_closed, table.end, table.opening = True, 0, 0
        table.pots, table.pool, table.seats = [0] * 5, pool, {}
    else:
        _start_round(table, pool, now)
    return result


def claim(table: Table, player: Address, rounds: Iterable[int]) -> Chips:
    rounds = [round for round in set(rounds) if any(player in p.shares for p in table.prizes.get(round, ()))]
    if not rounds and not (table.seals and table.seals.credit.get(player)):
        raise NothingToClaim

    paid = seals.collect(table, player)
    for round in rounds:
        for prize in table.prizes[round]:
            share = prize.shares.pop(player, 0)
            prize.left -= share
            paid += share
            if not prize.shares:
                table.pool += prize.left
        table.prizes[round] = [prize for prize in table.prizes[round] if prize.shares]
        if not table.prizes[round]:
            del table.prizes[round]
    table.ledger.owed[player] -= paid
    table.ledger.pay(player, paid)
    return paid


def collect(table: Table) -> Chips:
    """Pays out the fees and, after the last round, the pool."""
    amount = collectable(table)
    if not amount:
        raise NothingToClaim("There are no fees to collect.")
    table.fees = 0
    if table.is_closed:
        table.pool = 0
    table.ledger.pay(table.settings.treasury or table.creator, amount)
    return amount


def collectable(table: Table) -> Chips:
    return table.fees + (table.pool if table.is_closed else 0)


def require_not_closed(table: Table) -> None:
    if table.is_closed:
        raise refusals.TableClosed


def require_a_place(table: Table, player: Address, now: Seconds) -> None:
    if now < table.start:
        raise refusals.NotStarted(f"The first round starts in {span(table.start - now)}.")
    require_a_guest(table.settings.guests, player)


def is_shut_out(table: Table, player: Address, now: Seconds) -> bool:
    """Whether the round is in overtime, and the player has not bid in it."""
    return table.overtime is not None and now >= table.overtime and player not in table.seats


def _start_round(table: Table, pool: Chips, now: Seconds) -> None:
    table.round += 1
    table.start, table.end = now, now + table.settings.duration
    table.opening, table.pool = divmod(pool, 5)
    table.pots = [table.opening] * 5
    table.seats = {}
    if table.seals:
        least = table.usual_min_bid if pool + DEPOSIT_IN_BIDS * table.usual_min_bid <= MAX_CHIPS else 1
        seals.begin(
            table,
            table.end,
            deposit=DEPOSIT_IN_BIDS * least,
            most=table.settings.max_pots,
            window=table.settings.duration,
            limits={"pot": (LOWEST, HIGHEST), "amount": (least, 2 * least)},
        )


def _require_open(table: Table, player: Address, now: Seconds, *pots: Pot) -> None:
    require_not_closed(table)
    if now >= table.end:
        raise refusals.RoundOver
    if table.seals:
        raise refusals.BidsAreSealed
    require_a_place(table, player, now)
    if is_shut_out(table, player, now):
        raise refusals.Overtime
    if any(pot not in POTS for pot in pots):
        raise refusals.NoSuchPot


def _extend(table: Table, now: Seconds) -> None:
    table.end = max(table.end, now + table.settings.extend)
    if table.latest_end is not None:
        table.end = min(table.end, table.latest_end)
