"""Playing CrowdSourced TicTacToe from Python."""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from eth_abi.exceptions import DecodingError

from parlour.chain.abi import artifact
from parlour.chain.rpc import RpcError
from parlour.core.crowd import Side
from parlour.core.errors import ParlourError
from parlour.core.records import LooseRecords
from parlour.games.tictactoe.contracts import wire
from parlour.games.tictactoe.game import GAME
from parlour.games.tictactoe.rules import actions as do
from parlour.games.tictactoe.rules import layouts, openings
from parlour.games.tictactoe.rules.layouts import BOMB, COVERED, FAULTS, STAR, WALL, Cells
from parlour.games.tictactoe.rules.match import Match
from parlour.games.tictactoe.rules.settings import SIDES
from parlour.kit import NOBODY, Action, Address, BadInput, Call, Client, Json, Note, Refusal

_STAGES = (None, "lobby", "playing", "revealing", None, "over", "cancelled")
_CONTEST_PHASES = (None, "bidding", "calling", "tossing", "voting")
_MARKS = (None, "X", "O", "draw")


class TicTacToe(Client[Match]):
    """One player, bidder or governor in one match."""

    game = GAME
    _must_attend = False

    @classmethod
    def secret_purposes(cls, id: int) -> Iterable[bytes]:
        for level in (2, 3):
            for row, column in product(range(SIDES[level]), repeat=2):
                yield openings.purpose_of_the_salt(id, level, (row, column))

    def join(self) -> None:
        self.act(do.Join())

    def leave(self) -> None:
        self.act(do.Leave())

    def ready(self) -> None:
        self.act(do.Ready())

    def play(self, row: int, column: int) -> None:
        self.act(do.Play((row, column)))

    def propose(self, layout: Sequence[str], *, keeper: bool = True, force: bool = False) -> None:
        self.act(do.Propose(tuple(layout), keeper=keeper, force=force))

    def call(self, side: Side) -> None:
        self.act(do.Call(side))

    def vote(self, target: str) -> None:
        self.act(do.Vote(Address(target)))

    def vote_for_none(self) -> None:
        self.act(do.VoteForNone())

    def reveal(self) -> None:
        self.act(do.Reveal())

    def advance(self) -> None:
        self.act(do.Advance())

    def resign(self) -> None:
        self.act(do.Resign())

    def cancel(self) -> None:
        self.act(do.Cancel())

    def claim(self) -> None:
        self.act(do.Claim())

    def _made_ready(self, action: Action) -> Action:
        if isinstance(action, do.Propose):
            return self._checked(self.room(), action)
        if isinstance(action, do.Reveal):
            return self._opening(self.room(), action)
        return action

    def attend(self) -> Iterator[Note]:
        """Reveals each pressed cell for a bidder who kept their openings, until their stake is free."""
        if self._must_attend:
            yield Note("wait", "Staying online to reveal your cells. Stopping now risks your stake")
        while self._must_attend:
            try:
                match = self.room()
                bidding = match.stage == "choosing" and self.player in match.contest().proposals
                self._must_attend = bidding or match.staked == self.player
                if match.stage == "revealing" and match.staked == self.player:
                    yield from self.act(do.Reveal())
            except ParlourError as error:
                yield Note("wait", str(error).rstrip("."))
            time.sleep(1)

    def submit(self, room: Match, action: Action) -> None:
        if isinstance(action, do.Propose) and not action.contract:
            salts = self._salts(room, layouts.cells_of(action.layout or ()))[:3]
            if action.keeper and salts:
                self.account.publish(self.topic, "openings", " ".join(f"0x{salt.hex()}" for salt in salts))
            self._must_attend = not action.keeper
        self.submit_plain(room, action)

    def report(self, people: Collection[Address]) -> Json:
        standing = self._read("standing")
        board, record = standing["board"], standing["record"]
        marks = {mark: board["carried"][n] | standing["fresh"][n] for n, mark in enumerate("XO")}
        sets = {WALL: board["taken"], COVERED: board["covered"], STAR: board["stars"], BOMB: board["bombs"]}
        phase = _STAGES[standing["phase"]] or _CONTEST_PHASES[standing["contest_phase"]]
        return {
            "phase": phase,
            "level": standing["level"],
            "board": layouts.rows_of(wire.decode_cells(sets | marks), SIDES[standing["level"]]),
            "turn": _MARKS[standing["turn"]] if phase in ("playing", "revealing") else None,
            "stars": dict(zip("XO", record["stars"], strict=True)),
            "results": [_MARKS[result] for result in record["results"] if result],
            "winner": _MARKS[record["winner"]],
            "owed": {player: self._read("owed", arg0=self.id, arg1=player) for player in people},
        }

    def _calls(self, room: Match, action: Action) -> Sequence[Call]:
        if isinstance(action, do.Propose) and not action.contract:
            action = replace(action, contract=self._deploy(room, layouts.cells_of(action.layout or ())))
        elif isinstance(action, do.Reveal):
            action = self._opening(room, action)
        return super()._calls(room, action)

    def _checked(self, match: Match, action: do.Propose) -> do.Propose:
        if (action.layout is None) == (action.contract is None):
            raise BadInput("Propose either a layout or a contract.")
        if any(COVERED in row for row in action.layout or ()):
            raise BadInput("Say what each covered cell holds: * for a star, or B for a bomb.")
        match.contest()
        rows, side = action.layout or self._layout_of(action.contract or NOBODY), SIDES[match.level + 1]
        if action.layout and len(rows) != side and not action.force:
            raise Refusal(f"Level {match.level + 1} has {side} rows, and this layout has {len(rows)}.")
        if not action.force:
            _require_a_valid_layout(rows, side)
        return replace(
            action,
            layout=rows,
            keeper=action.keeper and not isinstance(self.connection.records, LooseRecords),
        )

    def _layout_of(self, contract: Address) -> tuple[str, ...]:
        """A level contract's layout. It is empty for one that does not answer as a level does."""
        level = artifact("Level")

        def ask(function: str) -> str:
            data = "0x" + level.encode(function, {}).hex()
            return str(
                self.connection.rpc.request(
                    "eth_call", {"to": contract, "data": data, "gas": hex(221_000)}, "latest"
                )
            )

        try:
            level.decode("author", ask("author"))
            layout = level.decode("layout", reply := ask("layout"))
        except (RpcError, DecodingError):
            return ()
        cells = wire.decode_layout(layout)
        is_whole = len(reply) == 2 + 6 * 64 and wire.encode_layout(cells).items() <= layout.items()
        return tuple(layouts.rows_of(cells, 16)) if is_whole else ()

    def _salts(self, match: Match, cells: Cells) -> list[bytes]:
        return [
            self.account.secret(openings.purpose_of_the_salt(self.id, match.level + 1, cell))
            for cell in openings.special_cells(cells)
        ]

    def _deploy(self, match: Match, cells: Cells) -> Address | None:
        sealed = zip(openings.special_cells(cells), self._salts(match, cells), strict=True)
        hashes = [openings.commitment(cells[cell] == BOMB, salt) for cell, salt in sealed]
        drawn = wire.encode_layout(cells) | {"hashes": [*hashes, *[bytes(32)] * 3][:3]}
        return self.account.deploy(
            artifact("Level").creation({"player": self.player, "drawn": drawn})
        ).created

    def _opening(self, match: Match, action: do.Reveal) -> do.Reveal:
        if action.content or not match.pressed or not match.staked:
            return action
        purpose = openings.purpose_of_the_salt(self.id, match.level, match.pressed)
        salt = self.connection.secret_of(match.staked, purpose)
        return openings.find(match, [salt] if salt else []) or action


def _require_a_valid_layout(rows: Sequence[str], side: int) -> None:
    problems = layouts.problems(layouts.cells_of(rows), side)
    problem = next(problems, None) if rows else layouts.Problem(layouts.NO_LAYOUT, [])
    if problem:
        fault, cells = problem
        where = " (see " + " ".join(f"{r},{c}" for r, c in cells[:8]) + ")" if cells else ""
        raise Refusal(f"That would lose your stake, so it was not sent. {FAULTS[fault]}{where}.")
