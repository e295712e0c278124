"""A game drawn for a terminal."""

from collections.abc import Iterator, Mapping

from parlour.core.wording import claims, with_names
from parlour.games.tanks.rules.battle import Battle
from parlour.games.tanks.rules.board import Board
from parlour.kit import Address, Json, count, listing, span

WIDEST = 41


def render(view: Json, names: Mapping[str, str]) -> str:
    settings, phase = view["settings"], view["phase"]
    lines = [f"{phase.title()}. The prize is {count(view['prize'], 'chip')}."]
    if not view["tanks"]:
        lines += [
            view["about"],
            f"{len(view['seats'])} of {settings['seats']} seats are taken.",
            *view["seats"],
        ]
        if settings["guests"]:
            lines.append(f"The guests are {listing(settings['guests'])}.")
        return with_names("\n".join(lines), names)

    def time_until(moment: str) -> str:
        return span(max(0, int(view[moment] - view["clock"])))

    if phase == "playing":
        wait = time_until("next_point")
        lines.append(f"Epoch {view['epoch']} of {settings['max_epochs']}. The next point is in {wait}.")
    if view.get("paused_until"):
        lines.append(f"It is paused for another {time_until('paused_until')}.")
    if view.get("cease_fire_ends"):
        lines.append(f"The cease-fire ends in {time_until('cease_fire_ends')}.")
    if view.get("is_endgame"):
        lines.append("It is the endgame: no more hearts, and every range grows each second epoch.")
    elif view.get("endgame_begins"):
        lines.append(f"The endgame begins in {time_until('endgame_begins')}.")
    lines += ["", *_board(view), ""]
    for seat, (player, tank) in enumerate(view["tanks"].items(), 1):
        life = count(tank["hearts"], "heart") if tank["hearts"] else "dead"
        if player in view["absent"]:
            life += ", absent"
        votes = f", {count(view['votes'][player], 'vote')} against" if player in view["votes"] else ""
        at = f"{tank['at'][0]},{tank['at'][1]}"
        lines.append(
            f"{seat:>3} {player} at {at}: {life}, {count(tank['points'], 'point')}, range {tank['range']}{votes}"
        )
    if view["pool"]:
        lines.append(f"Only public points are shown. The sealed pool holds {view['pool']:,}.")
    lines += [f"Treaty {t['number']}, {t['state']}: {t['terms']}." for t in view["treaties"]]
    lines += claims(view["owed"])
    return with_names("\n".join(lines), names)


def numbers(battle: Battle) -> dict[str, Address]:
    """The tanks by the numbers on the board. A lobby has none, since its seats move when somebody leaves."""
    return {str(seat): player for seat, player in enumerate(battle.tanks, 1)}


def _board(view: Json) -> Iterator[str]:
    """The board as text. A tank is its seat's number, in brackets if it is dead. A hex board's columns slant."""
    board = Board(view["settings"]["preset"] == "hex", view["settings"]["size"])
    axis = range(-board.size, board.size + 1) if board.hex else range(board.size)
    if len(axis) > WIDEST:
        yield "The board is too wide to draw here."
        return
    marks = {tuple(cell): "♥" for cell in view["hearts"]}
    for seat, tank in enumerate(view["tanks"].values(), 1):
        marks[tuple(tank["at"])] = str(seat) if tank["hearts"] else f"({seat})"

    def line(label: str, row: int, texts: Mapping[int, str]) -> str:
        indent = 2 * (row + 2 * min(texts) + 2 * board.size + 1) if board.hex else 0
        return f"{label:>3} {' ' * indent}{''.join(f'{text:^4}' for text in texts.values())}".rstrip()

    top = axis[0] - 1
    yield line("", top, {column: str(column) for column in axis if board.has((column, axis[0]))})
    for row in axis:
        yield line(str(row), row, {c: marks.get((c, row), "·") for c in axis if board.has((c, row))})
