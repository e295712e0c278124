# pragma version ==0.4.3
# pragma evm-version cancun

from parlour.contracts import IBeacon
from parlour.contracts import refusal
from parlour.contracts import rounds

initializes: rounds
exports: rounds.__interface__


struct Settings:
    table: rounds.Table
    most: uint256
    growth: uint256


event Created:
    id: indexed(uint256)
    player: address
    settings: Settings


growth: HashMap[uint256, uint256]


@deploy
def __init__(token: address, chip: uint256, beacon: IBeacon, first_id: uint256):
    rounds.__init__(token, chip, beacon, first_id)


@external
@nonreentrant
def create(player: address, settings: Settings):
    if settings.most == 0 or settings.most > 1_000_000 or settings.growth > 1000:
        refusal.because(refusal.BAD_SETTING)
    funds: uint256 = settings.table.rounds * (settings.table.seats * settings.most * settings.growth // 100)
    terms: rounds.Terms = rounds.Terms(funds=funds, deposit=2 * settings.most, most=settings.most)
    id: uint256 = rounds.create(player, settings.table, terms)
    self.growth[id] = settings.growth
    log Created(id=id, player=player, settings=settings)


@external
def settle(id: uint256):
    choices: DynArray[rounds.Choice, rounds.MAX_SEATS] = rounds.choices(id)
    pot: uint256 = 0
    for choice: rounds.Choice in choices:
        pot += choice.value
    grown: uint256 = pot + pot * self.growth[id] // 100
    gains: DynArray[int256, rounds.MAX_SEATS] = []
    for choice: rounds.Choice in choices:
        gains.append(convert(grown // len(choices), int256) - convert(choice.value, int256))
    rounds.settle(id, gains)
