# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title Prudent Pot
@license MIT
@notice Five pots stand in a row. Players stake chips on them, and each pot wins by its own rule.
        This contract holds every table, and has no owner.
@dev Assumes the token that `chips` describes, and a chain on which nobody can keep a move out of
     the blocks for `extend` seconds. Calls number the pots 1 to 5.
"""

from parlour.contracts import chips
from parlour.contracts import refusal
from parlour.contracts import sessions
from parlour.games.pots.contracts import store

initializes: chips
initializes: sessions
initializes: store
exports: sessions.__interface__


struct Settings:
    funds: uint256
    duration: uint256
    extend: uint256
    winning_fee: uint256
    reallocation_fee: uint256
    bid_floor: uint256
    bid_cap: uint256
    max_pots: uint256
    max_reallocations: uint256
    treasury: address


struct Options:
    fair_play: bool


struct Standing:
    round: uint256
    end: uint256
    pots: uint256[5]
    pool: uint256
    fees: uint256
    min_bid: uint256
    winning: uint256


event Created:
    id: indexed(uint256)
    player: address
    settings: Settings


event OptionsSet:
    id: indexed(uint256)
    options: Options


event Funded:
    id: indexed(uint256)
    player: address
    amount: uint256


event Allocated:
    id: indexed(uint256)
    player: address
    pot: uint256
    amount: uint256


event Reallocated:
    id: indexed(uint256)
    player: address
    source: uint256
    target: uint256


event Settled:
    id: indexed(uint256)


event Claimed:
    id: indexed(uint256)
    player: address
    rounds: DynArray[uint256, MAX_ROUNDS]


event Collected:
    id: indexed(uint256)


ROUND_OVER: constant(uint256) = 100
ROUND_NOT_OVER: constant(uint256) = 101
NO_SUCH_POT: constant(uint256) = 102
BID_OUT_OF_RANGE: constant(uint256) = 103
ALREADY_ALLOCATED: constant(uint256) = 104
POT_NOT_EMPTY: constant(uint256) = 105
TOO_MANY_POTS: constant(uint256) = 106
NO_STAKE: constant(uint256) = 107
TOO_MANY_REALLOCATIONS: constant(uint256) = 108
TABLE_FULL: constant(uint256) = 109
STAKE_TOO_SMALL: constant(uint256) = 110

YEAR: constant(uint256) = 365 * 86400
MAX_ROUNDS: constant(uint256) = 64
# Half of what a stored total holds. Settling adds nothing to a table, so it cannot overflow.
MAX_CHIPS: constant(uint256) = 2**41

next_id: public(uint256)


@deploy
def __init__(token: address, chip: uint256, first_id: uint256):
    chips.__init__(token, chip)
    self.next_id = first_id


@external
@nonreentrant
def create(player: address, settings: Settings, options: Options = empty(Options)) -> uint256:
    """
    @notice Opens a table, paid for by `player`, and starts its first round.
    @return The table's id. Ids count up from the constructor's `first_id`.
    """
    sessions.check(player, msg.sender, settings.funds)
    if (
        settings.funds > MAX_CHIPS
        or settings.duration < 5
        or settings.duration > YEAR
        or settings.extend > settings.duration
        or settings.winning_fee > 10
        or settings.reallocation_fee > 50
        or settings.bid_floor == 0
        or settings.bid_floor > 2**32
        or (settings.bid_cap != 0 and settings.bid_cap < settings.bid_floor)
        or settings.bid_cap > 2**40
        or settings.max_pots == 0
        or settings.max_pots > 5
        or settings.max_reallocations > 255
        or settings.treasury == empty(address)
    ):
        refusal.because(refusal.BAD_SETTING)

    id: uint256 = self.next_id
    self.next_id = unsafe_add(id, 1)
    table: store.Table = store.Table(
        round=0,
        end=0,
        opening=0,
        duration=settings.duration,
        extend=settings.extend,
        winning_fee=settings.winning_fee,
        reallocation_fee=settings.reallocation_fee,
        bid_floor=settings.bid_floor,
        bid_cap=settings.bid_cap,
        max_pots=settings.max_pots,
        max_reallocations=settings.max_reallocations,
        fair_play=options.fair_play,
    )
    self._start_round(id, table, settings.funds)
    first_end: uint256 = unsafe_add(block.timestamp, settings.duration) % 2**25
    store.save_till(id, store.Till(treasury=settings.treasury, first_end=first_end, fees=0))
    log Created(id=id, player=player, settings=settings)
    if options.fair_play:
        log OptionsSet(id=id, options=options)
    chips.take(player, settings.funds)
    return id


@external
@nonreentrant
def fund(id: uint256, player: address, amount: uint256):
    """
    @notice Adds chips to the pool, which the next round opens with.
    """
    sessions.check(player, msg.sender, amount, id)
    self._require_table(id)
    felt: store.Felt = store.felt(id)
    if amount == 0 or amount > MAX_CHIPS:
        refusal.because(refusal.BAD_AMOUNT)
    if self._sum(felt.pots) + felt.pool + amount > MAX_CHIPS:
        refusal.because(TABLE_FULL)

    felt.pool += amount
    store.save_felt(id, felt)
    log Funded(id=id, player=player, amount=amount)
    chips.take(player, amount)


@external
@nonreentrant
def allocate(id: uint256, player: address, round: uint256, pot: uint256, amount: uint256):
    """
    @notice Stakes `amount` chips on a pot.
    @param round The round that the move is meant for, so that a late one cannot fall into the next.
    """
    sessions.check(player, msg.sender, amount, id)
    table: store.Table = self._open_for_a_move(id, round)
    at: uint256 = self._index(pot)
    felt: store.Felt = store.felt(id)
    seat: store.Seat = self._take_seat(id, player, round)
    total: uint256 = self._sum(felt.pots)
    min_bid: uint256 = self._min_bid(total, table.bid_floor, table.bid_cap)
    if seat.allocated >> at & 1 != 0:
        refusal.because(ALREADY_ALLOCATED)
    if seat.stakes[at] != 0:
        refusal.because(POT_NOT_EMPTY)
    if table.max_pots < 5 and self._size(seat.allocated) >= table.max_pots:
        refusal.because(TOO_MANY_POTS)
    is_in_range: bool = amount >= min_bid and amount <= unsafe_mul(2, min_bid)
    if not is_in_range or unsafe_add(unsafe_add(total, felt.pool), amount) > MAX_CHIPS:
        if not self._is_jammed(total, felt.pool, table.opening, min_bid):
            refusal.because(TABLE_FULL if is_in_range else BID_OUT_OF_RANGE)
        if amount == 0 or amount > 2:
            refusal.because(BID_OUT_OF_RANGE)
    seat.allocated |= 1 << at
    seat.stakes[at] = amount
    felt.pots[at] += amount
    store.save_seat(id, player, store.LATEST, seat)
    store.save_felt(id, felt)
    log Allocated(id=id, player=player, pot=pot, amount=amount)
    chips.take(player, amount)


@external
def reallocate(id: uint256, player: address, round: uint256, source: uint256, target: uint256):
    """
    @notice Moves the player's whole stake to another pot, less a fee that joins the pool.
    """
    sessions.check(player, msg.sender, 0, id)
    table: store.Table = self._open_for_a_move(id, round)
    old: uint256 = self._index(source)
    new: uint256 = self._index(target)
    seat: store.Seat = store.seat(id, player, store.LATEST)
    stake: uint256 = seat.stakes[old]
    if seat.round != round or stake == 0:
        refusal.because(NO_STAKE)
    if seat.stakes[new] != 0:
        refusal.because(POT_NOT_EMPTY)
    if seat.reallocations >= table.max_reallocations:
        refusal.because(TOO_MANY_REALLOCATIONS)
    hundredths: uint256 = unsafe_mul(stake, table.reallocation_fee)
    if table.fair_play:
        hundredths += 99
    fee: uint256 = hundredths // 100
    if fee == stake:
        refusal.because(STAKE_TOO_SMALL)

    moved: uint256 = unsafe_sub(stake, fee)
    seat.reallocations = unsafe_add(seat.reallocations, 1)
    seat.stakes[old] = 0
    seat.stakes[new] = moved
    felt: store.Felt = store.felt(id)
    felt.pots[old] -= stake
    felt.pots[new] += moved
    felt.pool += fee
    store.save_seat(id, player, store.LATEST, seat)
    store.save_felt(id, felt)
    log Reallocated(id=id, player=player, source=source, target=target)


@external
def settle(id: uint256):
    """
    @notice Ends a round whose time is up and starts the next. Open to anyone. It moves no token,
            so nothing can make it fail.
    """
    table: store.Table = store.table(id)
    if table.round == 0:
        refusal.because(refusal.NO_SUCH_ROOM)
    if block.timestamp < table.end:
        refusal.because(ROUND_NOT_OVER)

    felt: store.Felt = store.felt(id)
    pool: uint256 = felt.pool + self._sum(felt.pots)
    winning: uint256 = self._winning(felt.pots, table.opening)
    if winning != 0:
        till: store.Till = store.till(id)
        gross: uint256[5] = self._gross(felt.pots, winning)
        pool -= self._sum(gross)
        for paid: uint256 in gross:
            till.fees += paid * table.winning_fee // 100
        store.save_till(id, till)
        result: store.Result = store.Result(pots=felt.pots, unclaimed=winning, opening=table.opening)
        store.save_result(id, table.round, result)
    if table.fair_play:
        till: store.Till = store.till(id)
        till.first_end = (block.timestamp + table.duration) % 2**25
        store.save_till(id, till)
    self._start_round(id, table, pool)
    log Settled(id=id)


@external
@nonreentrant
def claim(id: uint256, player: address, rounds: DynArray[uint256, MAX_ROUNDS]) -> uint256:
    """
    @notice Pays `player` their shares of the given rounds. Open to anyone.
    @return The chips paid, so a call that is never sent tells what is owed.
    """
    self._require_table(id)
    winning_fee: uint256 = store.winning_fee(id)
    closed_a_share: bool = False
    owed: uint256 = 0
    for round: uint256 in rounds:
        result: store.Result = store.result(id, round)
        if result.unclaimed == 0:
            continue
        stakes: uint256[5] = self._give_up_seat(id, player, round)
        gross: uint256[5] = self._gross(result.pots, self._winning(result.pots, result.opening))
        for at: uint256 in range(5):
            if stakes[at] == 0 or gross[at] == 0:
                continue
            payout: uint256 = gross[at] - gross[at] * winning_fee // 100
            staked: uint256 = result.pots[at] - result.opening
            share: uint256 = payout * stakes[at] // staked
            owed += share
            closed_a_share = True
            if stakes[at] == staked or self._was_last_share(id, round, at, stakes[at], share, staked, payout):
                result.unclaimed ^= 1 << at
        store.save_result(id, round, result)
    if not closed_a_share:
        refusal.because(refusal.NOTHING_TO_CLAIM)

    log Claimed(id=id, player=player, rounds=rounds)
    chips.pay(player, owed)
    return owed


@external
@nonreentrant
def collect(id: uint256):
    """
    @notice Pays the winning fees to the table's treasury. Open to anyone.
    """
    self._require_table(id)
    till: store.Till = store.till(id)
    if till.fees == 0:
        refusal.because(refusal.NOTHING_TO_CLAIM)

    store.save_till(id, store.Till(treasury=till.treasury, first_end=till.first_end, fees=0))
    log Collected(id=id)
    chips.pay(till.treasury, till.fees)


@external
@view
def standing(id: uint256) -> Standing:
    """
    @return The round in play. In `winning`, bit 0 is pot 1.
    """
    self._require_table(id)
    table: store.Table = store.table(id)
    felt: store.Felt = store.felt(id)
    total: uint256 = self._sum(felt.pots)
    min_bid: uint256 = self._min_bid(total, table.bid_floor, table.bid_cap)
    return Standing(
        round=table.round,
        end=table.end,
        pots=felt.pots,
        pool=felt.pool,
        fees=store.till(id).fees,
        min_bid=1 if self._is_jammed(total, felt.pool, table.opening, min_bid) else min_bid,
        winning=self._winning(felt.pots, table.opening),
    )


@internal
@view
def _require_table(id: uint256):
    if store.tables[id] == 0:
        refusal.because(refusal.NO_SUCH_ROOM)


@internal
def _open_for_a_move(id: uint256, round: uint256) -> store.Table:
    """
    @dev Refuses a move that is too late, and extends the round for one that is nearly so.
    """
    table: store.Table = store.table(id)
    if table.round != round or block.timestamp >= table.end:
        refusal.because(ROUND_OVER if table.round != 0 else refusal.NO_SUCH_ROOM)
    extended: uint256 = unsafe_add(block.timestamp, table.extend)
    if extended > table.end:
        table.end = (
            min(extended, self._latest_end(id, table.end, table.duration)) if table.fair_play else extended
        )
        store.save_table(id, table)
    return table


@internal
@view
def _latest_end(id: uint256, end: uint256, duration: uint256) -> uint256:
    """
    @dev A round can be extended by its duration. That is under 2**25, so the low bits tell how much is used.
    """
    used: uint256 = (end - store.till(id).first_end) % 2**25
    return end - used + duration


@internal
def _start_round(id: uint256, table: store.Table, pool: uint256):
    each: uint256 = pool // 5
    table.round = unsafe_add(table.round, 1)
    table.end = unsafe_add(block.timestamp, table.duration)
    table.opening = each
    store.save_table(id, table)
    store.save_even_felt(id, each, pool % 5)


@internal
def _take_seat(id: uint256, player: address, round: uint256) -> store.Seat:
    """
    @dev The player's seat in this round. An older one is kept only if it has a share to claim.
    """
    seat: store.Seat = store.seat(id, player, store.LATEST)
    if seat.round == round:
        return seat
    if seat.allocated != 0:
        unclaimed: uint256 = store.result(id, seat.round).unclaimed
        for at: uint256 in range(5):
            if unclaimed >> at & 1 != 0 and seat.stakes[at] != 0:
                store.save_seat(id, player, seat.round, seat)
                break
    return store.Seat(stakes=empty(uint256[5]), allocated=0, reallocations=0, round=round)


@internal
def _give_up_seat(id: uint256, player: address, round: uint256) -> uint256[5]:
    """
    @dev Returns the player's stakes in a settled round and forgets them, so none is paid twice.
    """
    seat: store.Seat = store.seat(id, player, store.LATEST)
    blank: store.Seat = empty(store.Seat)
    if seat.round == round:
        blank.round = round
        store.save_seat(id, player, store.LATEST, blank)
    else:
        seat = store.seat(id, player, round)
        store.save_seat(id, player, round, blank)
    return seat.stakes


@internal
def _was_last_share(
    id: uint256, round: uint256, at: uint256, stake: uint256, share: uint256, staked: uint256, payout: uint256
) -> bool:
    """
    @dev Counts one share of a shared pot. After the last, what rounding left joins the pool.
    """
    claimed: store.Claimed = store.claimed(id, round, at)
    claimed.stakes += stake
    claimed.chips += share
    if claimed.stakes < staked:
        store.save_claimed(id, round, at, claimed)
        return False
    store.save_claimed(id, round, at, empty(store.Claimed))
    felt: store.Felt = store.felt(id)
    felt.pool += payout - claimed.chips
    store.save_felt(id, felt)
    return True


@internal
@pure
def _winning(pots: uint256[5], opening: uint256) -> uint256:
    winning: uint256 = 0
    for at: uint256 in range(5):
        total: uint256 = pots[at]
        if total == opening:  # No player has a stake in it.
            continue
        wins: bool = False
        if at % 2 == 1:  # Even is at 1 and Odd at 3.
            wins = total % 2 == at // 2
        else:  # Lowest, Median and Highest have 0, 2 and 4 pots below them, and no equal.
            below: uint256 = 0
            above: uint256 = 0
            for other: uint256 in pots:
                below = unsafe_add(below, convert(other < total, uint256))
                above = unsafe_add(above, convert(other > total, uint256))
            wins = below == at and above == 4 - at
        if wins:
            winning |= 1 << at
    return winning


@internal
@pure
def _gross(pots: uint256[5], winning: uint256) -> uint256[5]:
    """
    @dev What each winning pot pays before the fee: its total, and its part of half the losers'.
    """
    gross: uint256[5] = empty(uint256[5])
    for at: uint256 in range(5):
        if winning >> at & 1 != 0:
            gross[at] = pots[at]
    won: uint256 = self._sum(gross)
    spoils: uint256 = (self._sum(pots) - won) // 2
    for at: uint256 in range(5):
        if gross[at] != 0:
            gross[at] += spoils * gross[at] // won
    return gross


@internal
@pure
def _min_bid(total: uint256, bid_floor: uint256, bid_cap: uint256) -> uint256:
    bid: uint256 = max(total // 5, bid_floor)
    return bid if bid_cap == 0 else min(bid, bid_cap)


@internal
@pure
def _is_jammed(total: uint256, pool: uint256, opening: uint256, min_bid: uint256) -> bool:
    """
    @dev Nobody has bid, and the table has no room for a usual bid. It then takes one of 1 or 2 chips,
         or its chips could never be won. 2**32 rounds of those still fit the stored totals.
    """
    return total + pool + min_bid > MAX_CHIPS and total == 5 * opening


@internal
@pure
def _index(pot: uint256) -> uint256:
    if pot == 0 or pot > 5:
        refusal.because(NO_SUCH_POT)
    return unsafe_sub(pot, 1)


@internal
@pure
def _sum(five: uint256[5]) -> uint256:
    return unsafe_add(unsafe_add(unsafe_add(five[0], five[1]), unsafe_add(five[2], five[3])), five[4])


@internal
@pure
def _size(pots: uint256) -> uint256:
    return (pots & 1) + (pots >> 1 & 1) + (pots >> 2 & 1) + (pots >> 3 & 1) + (pots >> 4)
