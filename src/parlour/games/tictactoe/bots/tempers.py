"""The house's player, bidder and governor."""

from parlour.core.names import BOT_SUFFIX
from parlour.games.tictactoe.bots.hard import best_cell
from parlour.games.tictactoe.rules import actions as do
from parlour.games.tictactoe.rules import layouts
from parlour.games.tictactoe.rules.match import Match
from parlour.games.tictactoe.rules.play import may_propose
from parlour.games.tictactoe.rules.settings import HOUSE_GOVERNORS, SIDES
from parlour.games.tictactoe.rules.tactics import Position, cell_of, is_a_forced_win
from parlour.kit import INVITATION, Action, House, Record, RecordKind, Refusal, Seconds, Strategy, Turn

PLAYERS, BIDDERS = (3, 4), (5, 6, 7)
BIDS_FROM = 0.4
"""The part of the bidding time that the house leaves to people."""
LONGEST_WAIT = 600
MOST_READ = 16
"""Proposals that a governor looks at."""
TIME_FOR_BIDS = 4
"""Seconds that a house player leaves the house bidders, once a person is ready."""


def first(turn: Turn[Match], *kinds: type[Action]) -> Action | None:
    return next((action for action in turn.legal if isinstance(action, kinds)), None)


def any_move(turn: Turn[Match]) -> Action | None:
    """A move for when no line is left to play for. A covered cell is the last resort."""
    plays = [action for action in turn.legal if isinstance(action, do.Play)]
    return min(plays, key=lambda play: (play.cell in turn.room.board, turn.random.random()), default=None)


def player(turn: Turn[Match]) -> Action | None:
    """Wins, blocks, forks and stops forks. Otherwise it builds lines, and now and then tries its luck."""
    if not first(turn, do.Play):
        return first(turn, do.Join, do.Claim)
    position = Position.of(turn.room)
    promise, other = position.promise(), position.passed()
    urgent = position.wins() or other.wins() or position.forks() or other.forks()
    covered = [cell for cell, mark in turn.room.board.items() if mark == layouts.COVERED]
    if covered and not urgent and turn.random.random() < 0.03:
        return do.Play(turn.random.choice(covered))
    cell = max(urgent or promise, key=lambda cell: promise[cell] * turn.random.uniform(0.75, 1), default=None)
    return do.Play(cell_of(cell)) if cell else any_move(turn)


def hard(turn: Turn[Match]) -> Action | None:
    if not first(turn, do.Play):
        return first(turn, do.Join, do.Claim)
    cell = best_cell(Position.of(turn.room))
    return do.Play(cell_of(cell)) if cell else any_move(turn)


def mannerly(strategy: Strategy[Match]) -> Strategy[Match]:
    """Has a house player say that it is ready soon after a person is, so that nobody waits for a bot."""

    def with_manners(turn: Turn[Match]) -> Action | None:
        if first(turn, do.Ready) and _is_a_person_ready(turn):
            since = turn.memory.setdefault(f"asked for level {turn.room.level + 1}", turn.now)
            if turn.now >= since + TIME_FOR_BIDS:
                return do.Ready()
        return strategy(turn)

    return with_manners


def _is_a_person_ready(turn: Turn[Match]) -> bool:
    """Whether a person has said so, or has staked on a layout."""
    done = [*turn.room.ready, *turn.room.contest().proposals]
    return any(not turn.names.get(player, "").endswith(BOT_SUFFIX) for player in done)


def bidder(turn: Turn[Match]) -> Action | None:
    match = turn.room
    if may_propose(match, turn.me) and turn.now < match.deadline:
        waited = turn.now - (match.deadline - match.settings.bid_time)
        is_time = waited >= min(BIDS_FROM * match.settings.bid_time, LONGEST_WAIT)
        is_wanted = match.has_full_fair_play and _is_a_person_ready(turn)
        if not (is_time or is_wanted) or len(match.contest().proposals) >= 4:
            return None
        return do.Propose(layouts.draw(SIDES[match.level + 1], turn.random), keeper=False)
    if first(turn, do.Call):
        return do.Call(turn.random.choice(("heads", "tails")))
    return first(turn, do.Reveal, do.Claim)


def governor(turn: Turn[Match]) -> Action | None:
    """Leans towards the fuller layouts and, under fair play, shuns a forced win. It refuses if every one is."""
    votes = [action for action in turn.legal if isinstance(action, do.Vote)]
    if not votes:
        return None
    match, proposals = turn.room, turn.room.contest().proposals
    if len(votes) > MOST_READ:
        votes = turn.random.sample(votes, MOST_READ)
    # Looking for a forced win is slow, so it looks only at the one that it would choose.
    while True:
        (vote,) = turn.random.choices(votes, [len(proposals[each.target].cells) for each in votes])
        if not match.settings.fair_play or not is_a_forced_win(match, proposals[vote.target]):
            return vote
        votes.remove(vote)
        if not votes:
            return do.VoteForNone() if match.settings.may_refuse else vote


STRATEGIES: dict[str, Strategy[Match]] = {
    "player": player,
    "hard": hard,
    "bidder": bidder,
    "governor": governor,
}


def assign(match: Match, now: Seconds, house: House) -> dict[int, str]:
    """The house bots that an invitation asks for: `players`, `bidders`, and `hard` for stronger play."""
    if match.finished:
        return {}
    wanted = house.invited()
    governors, seated = match.settings.governors or (), match.players.values()
    parts = {n: "governor" for n in HOUSE_GOVERNORS if match.phase == "voting" and house.bot(n) in governors}
    players = [n for n in PLAYERS if house.bot(n) in seated]
    if match.stage == "lobby" and "players" in wanted:
        players = [n for n in PLAYERS if n not in players][:1]
    parts |= dict.fromkeys(players, "hard" if "hard" in wanted else "player")
    if "bidders" in wanted and match.contests:
        # Where there is a toss, two bidders make one and three a vote. A person who governs should get to vote.
        is_for_level_2 = len(match.contests) == 1
        wants_a_toss = is_for_level_2 and not match.settings.may_refuse and all(map(house.is_bot, governors))
        parts |= dict.fromkeys(BIDDERS[:2] if wants_a_toss else BIDDERS, "bidder")
    return parts


def _check_invitation(match: Match, record: Record) -> None:
    if record.player not in (match.creator, *match.players.values()):
        raise Refusal("Only the creator or a player can invite the house bots.")


RECORDS = {INVITATION: RecordKind(_check_invitation)}
