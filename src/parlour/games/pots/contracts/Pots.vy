# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title Prudent Pot
@license MIT
@notice Five pots stand in a row. Players stake chips on them, and each pot wins by its own rule.
        This contract holds every table, and has no owner.
@dev Assumes the token that `chips` describes, and a chain on which nobody can keep a move out of
     the blocks for `extend` seconds. A sealed table assumes a beacon whose round nobody knows
     before its time. Calls number the pots 1 to 5.
"""

from parlour.contracts import IBeacon
from parlour.contracts import chips
from parlour.contracts import guest_list
from parlour.contracts import refusal
from parlour.contracts import seals
from parlour.contracts import sessions
from parlour.games.pots.contracts import payouts
from parlour.games.pots.contracts import store

initializes: chips
initializes: guest_list
initializes: seals
initializes: sessions
initializes: store
exports: (sessions.__interface__, seals.unlock)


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


struct Format:
    sealed: bool
    starts: uint256
    rounds: uint256
    may_stop: bool
    guests: DynArray[address, guest_list.MAX_GUESTS]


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


event FormatSet:
    id: indexed(uint256)
    options: Format


event Stopped:
    id: indexed(uint256)
    player: address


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


event Began:
    id: indexed(uint256)
    player: address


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
OVERTIME: constant(uint256) = 111
NOT_STARTED: constant(uint256) = 112
TABLE_CLOSED: constant(uint256) = 113
BIDS_ARE_SEALED: constant(uint256) = 114
CANNOT_BEGIN: constant(uint256) = 115

YEAR: constant(uint256) = 365 * 86400
MAX_ROUNDS: constant(uint256) = 64
# Half of what a stored total holds. Settling adds nothing to a table, so it cannot overflow.
MAX_CHIPS: constant(uint256) = 2**41
# A seal's deposit is twice the largest bid, which is twice the least.
DEPOSIT_IN_BIDS: constant(uint256) = 4

next_id: public(uint256)


@deploy
def __init__(token: address, chip: uint256, beacon: IBeacon, first_id: uint256):
    chips.__init__(token, chip)
    seals.__init__(beacon)
    self.next_id = first_id


@external
@nonreentrant
def create(
    player: address, settings: Settings, options: Options = empty(Options), format: Format = empty(Format)
) -> uint256:
    """
    @notice Opens a table, paid for by `player`, and starts its first round. Under fair play its treasury
            may be the zero address, and the winning fees then go to the pool.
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
        or (settings.treasury == empty(address) and not options.fair_play)
        or format.starts > unsafe_add(block.timestamp, YEAR)
        or format.rounds > 1_000_000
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
        sealed=format.sealed,
        has_guests=len(format.guests) != 0,
    )
    start: uint256 = max(block.timestamp, format.starts)
    self._start_round(id, table, settings.funds, start)
    has_an_ending: bool = format.rounds != 0 or format.may_stop
    store.save_till(
        id, store.Till(treasury=settings.treasury, start=start % 2**32, has_an_ending=has_an_ending, fees=0)
    )
    log Created(id=id, player=player, settings=settings)
    if options.fair_play:
        log OptionsSet(id=id, options=options)
    if has_an_ending or start != block.timestamp:
        store.save_ending(
            id, store.Ending(creator=player, last_round=format.rounds, may_stop=format.may_stop)
        )
    if has_an_ending or format.sealed or table.has_guests or format.starts != 0:
        guest_list.keep(id, format.guests)
        log FormatSet(id=id, options=format)
    chips.take(player, settings.funds)
    return id


@external
@nonreentrant
def fund(id: uint256, player: address, amount: uint256):
    """
    @notice Adds chips to the pool, which the next round opens with.
    """
    sessions.check(player, msg.sender, amount, id)
    table: store.Table = self._open_table(id)
    felt: store.Felt = store.felt(id)
    if amount == 0 or amount > MAX_CHIPS:
        refusal.because(refusal.BAD_AMOUNT)
    if payouts.sum(felt.pots) + felt.pool + (seals.deposits(id) if table.sealed else 0) + amount > MAX_CHIPS:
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
    table: store.Table = self._open_for_a_move(id, player, round)
    at: uint256 = self._index(pot)
    felt: store.Felt = store.felt(id)
    seat: store.Seat = self._take_seat(id, player, round)
    total: uint256 = payouts.sum(felt.pots)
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
    @notice Moves the player's whole stake to another pot, less a fee that joins the pool. The fee
            counts against a session key's allowance.
    """
    table: store.Table = self._open_for_a_move(id, player, round)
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
    sessions.check(player, msg.sender, fee, id)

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
@nonreentrant
def seal(id: uint256, player: address, round: uint256, seal: bytes32, lock: bytes32[6]):
    """
    @notice Makes a bid at a sealed table, and takes its deposit. The choice is `pot * 2**64 + amount`.
    """
    table: store.Table = self._open_table(id)
    self._require_a_place(id, player, table)
    sealing: seals.store.Round = seals.store.round(id)
    sessions.check(player, msg.sender, sealing.deposit, id)
    cost: uint256 = seals.add(id, player, round, seal, lock)
    # As at an open table, the first and smallest bid always fits.
    if sealing.unopened != 0 or sealing.deposit != DEPOSIT_IN_BIDS:
        deposits: uint256 = unsafe_mul(unsafe_add(sealing.unopened, 1), sealing.deposit)
        if 5 * table.opening + store.felt(id).pool + deposits > MAX_CHIPS:
            refusal.because(TABLE_FULL)
    chips.take(player, cost)


@external
def open(id: uint256, round: uint256, batch: DynArray[seals.Openings, seals.MAX_BATCH]):
    """
    @notice Puts sealed bids in their pots, once the round has closed. Open to anyone. The rest of each deposit
            is owed back, and all of it for a bid that breaks a rule.
    """
    min_bid: uint256 = seals.store.round(id).deposit // DEPOSIT_IN_BIDS
    felt: store.Felt = store.felt(id)
    has_opened: bool = False
    for openings: seals.Openings in batch:
        choices: DynArray[uint256, seals.MAX_SEALS] = seals.open(id, round, openings)
        if len(choices) == 0:
            continue
        has_opened = True
        seat: store.Seat = self._take_seat(id, openings.player, round)
        for choice: uint256 in choices:
            at: uint256 = unsafe_sub(choice >> 64, 1)
            amount: uint256 = choice & (2**64 - 1)
            if at < 5 and seat.stakes[at] == 0 and amount >= min_bid and amount <= 2 * min_bid:
                seat.allocated |= 1 << at
                seat.stakes[at] = amount
                felt.pots[at] += amount
        store.save_seat(id, openings.player, store.LATEST, seat)
        seals.keep(id, openings.player, payouts.sum(seat.stakes))
    if not has_opened:
        seals.refuse_an_empty_batch(id)
    store.save_felt(id, felt)


@external
def begin(id: uint256, player: address):
    """
    @notice The creator of a table that has yet to start starts it now.
    """
    sessions.check(player, msg.sender, 0, id)
    table: store.Table = self._open_table(id)
    end: uint256 = block.timestamp + table.duration
    if player != store.ending(id).creator or table.end <= end:
        refusal.because(CANNOT_BEGIN)
    table.end = end
    store.save_table(id, table)
    till: store.Till = store.till(id)
    till.start = block.timestamp % 2**32
    store.save_till(id, till)
    if table.sealed:
        seals.bring_forward(id, end)
    log Began(id=id, player=player)


@external
def stop(id: uint256, player: address):
    """
    @notice The creator of a table that says so makes this round the last. At an open table it ends now.
    """
    sessions.check(player, msg.sender, 0, id)
    table: store.Table = self._open_table(id)
    ending: store.Ending = store.ending(id)
    if player != ending.creator or not ending.may_stop:
        refusal.because(refusal.CANNOT_STOP)
    ending.last_round = table.round
    store.save_ending(id, ending)
    if not table.sealed:
        table.end = min(table.end, block.timestamp)
        store.save_table(id, table)
    log Stopped(id=id, player=player)


@external
def settle(id: uint256):
    """
    @notice Ends a round whose time is up and starts the next. Open to anyone. It moves no token,
            so nothing can make it fail.
    """
    table: store.Table = self._open_table(id)
    if block.timestamp < table.end:
        refusal.because(ROUND_NOT_OVER)

    felt: store.Felt = store.felt(id)
    till: store.Till = store.till(id)
    pool: uint256 = felt.pool + payouts.sum(felt.pots)
    if table.sealed:
        pool += seals.finish(id)
    winning: uint256 = payouts.winners(felt.pots, table.opening)
    if winning != 0:
        gross: uint256[5] = payouts.gross(felt.pots, winning)
        fees: uint256 = 0
        for paid: uint256 in gross:
            fees = unsafe_add(fees, unsafe_mul(paid, table.winning_fee) // 100)
        pool -= payouts.sum(gross)
        if till.treasury == empty(address):
            pool += fees
        else:
            till.fees += fees
        result: store.Result = store.Result(pots=felt.pots, unclaimed=winning, opening=table.opening)
        store.save_result(id, table.round, result)
    if table.fair_play:
        till.start = block.timestamp % 2**32
    store.save_till(id, till)
    if till.has_an_ending and store.ending(id).last_round == table.round:
        self._close(id, table, pool)
    else:
        self._start_round(id, table, pool, block.timestamp)
    log Settled(id=id)


@external
@nonreentrant
def claim(id: uint256, player: address, rounds: DynArray[uint256, MAX_ROUNDS]) -> uint256:
    """
    @notice Pays `player` their shares of the given rounds, and what is left of their deposits. Open to anyone.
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
        gross: uint256[5] = payouts.gross(result.pots, payouts.winners(result.pots, result.opening))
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
    if store.is_sealed(id):
        owed += seals.collect(id, player)
    if not closed_a_share and owed == 0:
        refusal.because(refusal.NOTHING_TO_CLAIM)

    log Claimed(id=id, player=player, rounds=rounds)
    chips.pay(player, owed)
    return owed


@external
@nonreentrant
def collect(id: uint256):
    """
    @notice Pays the winning fees to the table's treasury. After the last round it pays the pool too: with no
            treasury, to the creator. Open to anyone.
    """
    self._require_table(id)
    till: store.Till = store.till(id)
    amount: uint256 = till.fees
    payee: address = till.treasury
    if store.table(id).end == 0:
        amount += store.felt(id).pool
        store.save_even_felt(id, 0, 0)
        if payee == empty(address):
            payee = store.ending(id).creator
    if amount == 0:
        refusal.because(refusal.NOTHING_TO_CLAIM)

    till.fees = 0
    store.save_till(id, till)
    log Collected(id=id)
    chips.pay(payee, amount)


@external
@view
def standing(id: uint256) -> Standing:
    """
    @return The round in play. In `winning`, bit 0 is pot 1.
    """
    self._require_table(id)
    table: store.Table = store.table(id)
    felt: store.Felt = store.felt(id)
    total: uint256 = payouts.sum(felt.pots)
    min_bid: uint256 = self._min_bid(total, table.bid_floor, table.bid_cap)
    if table.sealed:
        min_bid = seals.store.round(id).deposit // DEPOSIT_IN_BIDS
    elif self._is_jammed(total, felt.pool, table.opening, min_bid):
        min_bid = 1
    return Standing(
        round=table.round,
        end=table.end,
        pots=felt.pots,
        pool=felt.pool,
        fees=store.till(id).fees,
        min_bid=min_bid,
        winning=payouts.winners(felt.pots, table.opening),
    )


@internal
@view
def _require_table(id: uint256):
    if store.tables[id] == 0:
        refusal.because(refusal.NO_SUCH_ROOM)


@internal
@view
def _open_table(id: uint256) -> store.Table:
    table: store.Table = store.table(id)
    if table.end == 0:
        refusal.because(TABLE_CLOSED if table.round != 0 else refusal.NO_SUCH_ROOM)
    return table


@internal
@view
def _require_a_place(id: uint256, player: address, table: store.Table):
    if unsafe_add(block.timestamp, table.duration) < table.end:
        refusal.because(NOT_STARTED)
    if table.has_guests:
        guest_list.require(id, player)


@internal
def _open_for_a_move(id: uint256, player: address, round: uint256) -> store.Table:
    """
    @dev Refuses a move that is too late, and extends the round for one that is nearly so.
    """
    table: store.Table = self._open_table(id)
    if table.round != round or block.timestamp >= table.end:
        refusal.because(ROUND_OVER)
    if table.sealed:
        refusal.because(BIDS_ARE_SEALED)
    self._require_a_place(id, player, table)
    extended: uint256 = unsafe_add(block.timestamp, table.extend)
    if extended >= table.end:
        if table.fair_play and store.seat(id, player, store.LATEST).round != round:
            if (block.timestamp - store.till(id).start) % 2**32 >= 2 * table.duration:
                refusal.because(OVERTIME)
        table.end = extended
        store.save_table(id, table)
    return table


@internal
def _start_round(id: uint256, table: store.Table, pool: uint256, start: uint256):
    each: uint256 = pool // 5
    table.round = unsafe_add(table.round, 1)
    table.end = unsafe_add(start, table.duration)
    table.opening = each
    store.save_table(id, table)
    store.save_even_felt(id, each, pool % 5)
    if table.sealed:
        deposit: uint256 = DEPOSIT_IN_BIDS * self._min_bid(5 * each, table.bid_floor, table.bid_cap)
        if pool + deposit > MAX_CHIPS:  # See `_is_jammed`.
            deposit = DEPOSIT_IN_BIDS
        seals.begin(id, table.end, deposit, table.max_pots, table.duration)


@internal
def _close(id: uint256, table: store.Table, pool: uint256):
    table.end = 0
    table.opening = 0
    store.save_table(id, table)
    store.save_even_felt(id, 0, pool)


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
def _size(pots: uint256) -> uint256:
    return (pots & 1) + (pots >> 1 & 1) + (pots >> 2 & 1) + (pots >> 3 & 1) + (pots >> 4)
