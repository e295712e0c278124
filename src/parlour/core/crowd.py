"""The crowdsourced upgrade, as plain Python. Like `crowd.vy`, it knows no game."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from parlour.core.errors import NoDrawYet, Refusal
from parlour.core.errors import TooLittleGas as TooLittleGas
from parlour.core.room import Ledger
from parlour.core.types import NOBODY, WEEK, Address, Chips, Seconds

T = TypeVar("T")
Side = Literal["heads", "tails"]


class NotNow(Refusal, code=20):
    """That cannot be done in this phase, or its deadline has passed."""


class NothingIsDue(Refusal, code=21):
    """Nothing is due yet. Wait for the deadline."""


class OneRoleEach(Refusal, code=22):
    """Nobody may be two of player, governor and bidder."""


class AlreadyProposed(Refusal, code=23):
    """You have made your one proposal for this round of bids."""


class TooManyProposals(Refusal, code=24):
    """There are already 16 valid proposals, or the places that are left are kept for invited bidders."""


class NotTheAuthor(Refusal, code=25):
    """That contract names somebody else as its author."""


class NotYourCall(Refusal, code=27):
    """Only the earlier bidder calls the toss."""


class NoVoteLeft(Refusal, code=28):
    """Only a governor votes, and only once."""


class NoSuchProposal(Refusal, code=29):
    """That address has no valid proposal in this round of bids."""


class NoInvitationLeft(Refusal, code=30):
    """Only a governor invites a bidder, and only one in each round of bids."""


class NobodyServes(Refusal, code=31):
    """No proposal is in service."""


@dataclass
class Contest(Generic[T]):
    """One round of bids. `T` is what a proposal holds."""

    ledger: Ledger
    governors: tuple[Address, ...]
    """Those who may vote."""
    stake: Chips
    vote_time: Seconds
    heirs: tuple[Address, ...]
    """Who is owed a slashed stake: the treasury, or the two who share it."""
    deadline: Seconds
    phase: Literal["bidding", "calling", "tossing", "voting", "decided"] = "bidding"
    proposals: dict[Address, T] = field(default_factory=dict)
    """The valid ones by bidder, the earliest first."""
    slashed: list[Address] = field(default_factory=list)
    called: Side = "heads"
    coin: Side | None = None
    votes: dict[Address, Address] = field(default_factory=dict)
    """Each governor's choice."""
    chosen: Address | None = None
    """The bidder who won, once it is decided."""
    may_refuse: bool = False
    """Whether a governor may vote for none of the proposals. That is a vote for `NOBODY`."""
    quorum: int = 0
    """The votes that a proposal needs."""
    most_proposals: int | None = None

    def has_bid(self, bidder: Address) -> bool:
        """Whether that bidder has made their one proposal."""
        return bidder in self.proposals or bidder in self.slashed

    def require_room_for(self, bidder: Address, now: Seconds) -> None:
        self._require("bidding", now)
        if bidder in self.governors:
            raise OneRoleEach
        if self.has_bid(bidder):
            raise AlreadyProposed
        if len(self.proposals) == self.most_proposals:
            raise TooManyProposals(f"There are already {self.most_proposals} valid proposals.")

    def propose(self, bidder: Address, proposal: T | None, now: Seconds) -> None:
        """Takes a bidder's stake and proposal. `None` stands for an invalid one, which is slashed."""
        self.require_room_for(bidder, now)
        self.ledger.take(bidder, self.stake)
        if proposal is None:
            self.slash(bidder)
        else:
            self.proposals[bidder] = proposal

    def call(self, bidder: Address, side: Side, now: Seconds) -> None:
        self._require("calling", now)
        if bidder != next(iter(self.proposals)):
            raise NotYourCall
        self.phase, self.called, self.deadline = "tossing", side, now + WEEK

    def vote(self, governor: Address, bidder: Address, now: Seconds) -> None:
        self._require("voting", now)
        if governor not in self.governors or governor in self.votes:
            raise NoVoteLeft
        if bidder not in self.proposals and not (bidder == NOBODY and self.may_refuse):
            raise NoSuchProposal
        self.votes[governor] = bidder
        if len(self.votes) == len(self.governors):
            self._choose(self._most_voted())

    def draw_moment(self, now: Seconds) -> Seconds | None:
        """The moment of the call. From a week after it, no draw is needed."""
        return self.deadline - WEEK if self.phase == "tossing" and now < self.deadline else None

    def advance(self, now: Seconds, draw: int | None) -> None:
        if self.draw_moment(now) is not None:
            if draw is None:
                raise NoDrawYet
            self.coin = "tails" if draw % 2 else "heads"
            caller, other = self.proposals
            self._choose(caller if self.coin == self.called else other)
        elif now < self.deadline:
            raise NothingIsDue
        elif self.phase == "bidding" and self.proposals and (self.may_refuse or self.quorum):
            self.phase, self.deadline = "voting", now + self.vote_time
        elif self.phase == "bidding" and len(self.proposals) > 1:
            self.phase = "calling" if len(self.proposals) == 2 else "voting"
            self.deadline = now + self.vote_time
        elif self.phase == "calling":
            self.phase, self.deadline = "tossing", now + WEEK
        else:
            self._choose(self._most_voted())

    def abandon(self) -> None:
        """Ends it with no winner."""
        self._choose(None)

    def close_the_bids(self, now: Seconds) -> None:
        self._require("bidding", now)
        self.deadline = now
        self.advance(now, None)

    def slash(self, bidder: Address, heirs: tuple[Address, ...] = ()) -> None:
        """Owes the bidder's stake to the heirs, in equal parts. An odd chip goes to the last."""
        self.slashed.append(bidder)
        *others, last = heirs or self.heirs
        share = self.stake // (len(others) + 1)
        reason = "your half of a slashed stake" if others else "a slashed stake, as the treasury"
        for heir in others:
            self.ledger.owe(heir, share, reason)
        self.ledger.owe(last, self.stake - share * len(others), reason)

    def _require(self, phase: str, now: Seconds) -> None:
        if self.phase != phase or now >= self.deadline:
            raise NotNow

    def _most_voted(self) -> Address | None:
        """The proposal that wins the vote. A tie goes to the earliest, and a tie with the votes for none goes to none."""
        tally = Counter(self.votes.values())
        best = max(self.proposals, key=lambda bidder: tally[bidder], default=None)
        votes = tally[best] if best else 0
        is_refused = tally[NOBODY] > 0 and tally[NOBODY] >= votes
        return None if is_refused or votes < self.quorum else best

    def _choose(self, chosen: Address | None) -> None:
        self.phase, self.chosen = "decided", chosen
        for bidder in self.proposals:
            if bidder != chosen:
                self.ledger.owe(bidder, self.stake, "your stake, which was not chosen")
