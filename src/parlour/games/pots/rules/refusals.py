"""Why a table refuses a move."""

from parlour.kit import Refusal


class RoundOver(Refusal, code=100):
    """That round has ended. Make your move in the next one."""


class RoundNotOver(Refusal, code=101):
    """The round is still running."""


class NoSuchPot(Refusal, code=102):
    """The pots are 1 to 5."""


class BidOutOfRange(Refusal, code=103):
    """The bid limits have moved. Look at them again."""


class AlreadyAllocated(Refusal, code=104):
    """You have bid on that pot in this round. Pick another."""


class PotNotEmpty(Refusal, code=105):
    """You already hold a stake in that pot. Pick another."""


class TooManyPots(Refusal, code=106):
    """You have made all your bids for this round."""


class NoStake(Refusal, code=107):
    """You hold no stake in that pot."""


class TooManyReallocations(Refusal, code=108):
    """You have moved stakes as often as this round allows."""


class TableFull(Refusal, code=109):
    """The table cannot hold that many more chips."""


class StakeTooSmall(Refusal, code=110):
    """The fee would take that whole stake."""


class Overtime(Refusal, code=111):
    """This round is in overtime, so only those who have bid in it can move. Bid in the next."""


class NotStarted(Refusal, code=112):
    """The table's first round has not started."""


class TableClosed(Refusal, code=113):
    """This table has played its last round."""


class BidsAreSealed(Refusal, code=114):
    """Bids are sealed at this table, and cannot be moved."""


class CannotBegin(Refusal, code=115):
    """Only its creator can start a table early, and only before it has started."""
