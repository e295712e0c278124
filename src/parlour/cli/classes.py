"""`parlour class`: from a roster to the spreadsheet. The desk does the same on one screen."""

import time
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parlour.cli.botkit import Changes, read_settings
from parlour.cli.host import folder_of, running_arcade
from parlour.cli.options import AsJson, Data, GameName
from parlour.cli.output import answer, complain, say, write_file
from parlour.core.errors import BadInput, Unavailable
from parlour.core.sheets import as_csv
from parlour.core.types import Json
from parlour.core.wording import count
from parlour.typed_files import read_text

if TYPE_CHECKING:
    from parlour.sdk.api import Api

app = typer.Typer(help="Run games for a class, at your own arcade.", no_args_is_help=True)
Number = Annotated[
    int | None, typer.Option("--class", min=1, help="The class's number. By default, the newest.")
]
Links = Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write each student's personal link.")]
SECONDS_TO_DEAL = 600
SECONDS_TO_READ_A_RESULT = 10


class Groups(StrEnum):
    random = "random"
    same = "same"
    listed = "listed"


def _arcade(data: Path | None) -> "Api":
    api = running_arcade(folder_of(data))
    api.http.timeout = SECONDS_TO_DEAL
    return api


def _route(api: "Api", number: int | None) -> str:
    if number is None:
        classes = api.get("desk/classes")["classes"]
        if not classes:
            raise BadInput("There is no class yet. Make one with `parlour class new`.")
        number = classes[0]["number"]
    return f"desk/classes/{number}"


def _link(api: "Api") -> str:
    """The arcade's address for other devices, with `{}` for a path."""
    from parlour.sdk.api import Api

    invite = api.get("desk")["invite"]
    origin = Api(f"{api.url}/?invite={invite}").about()["public_url"] or api.url
    return f"{origin}/{{}}" + (f"?invite={invite}" if invite else "")


def _lines(view: Json, link: str) -> list[str]:
    present = sum(student["is_present"] for student in view["students"])
    lines = [
        f"{view['title']} is class {view['number']}, with {count(len(view['students']), 'student')}. {present} of them are here.",
        f"Students join at {link.format('class/' + view['code'])}",
        f"The projector's page is {link.format('projector/' + view['code'])}",
    ]
    if view["groups"]:
        lines.append(f"Round {view['round']}{' is paused' if view['is_paused'] else ''}:")
    return lines + [
        f"  Group {each['group']}{each['treatment']}, {each['room']}: {each['status']}"
        for each in view["groups"]
    ]


@app.command()
def new(
    roster: Annotated[
        str | None,
        typer.Argument(
            help="A CSV from Canvas, Moodle or a spreadsheet, or a name a line. Without one, students type their names."
        ),
    ] = None,
    title: Annotated[str, typer.Option(help="What the class is called.")] = "",
    real_names: Annotated[
        bool, typer.Option("--real-names", help="Students play under their own names, and not made-up ones.")
    ] = False,
    links: Links = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Make a class. Each student gets a player, with a personal link."""
    api = _arcade(data)
    view = api.post(
        "desk/classes",
        {"title": title, "roster": read_text(roster) if roster else "", "uses_real_names": real_names},
    )
    for line in view["passed_over"]:
        complain(line)
    _show(api, view, links, as_json)


@app.command()
def show(
    number: Number = None,
    links: Links = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Say who is here, and how the round is going."""
    api = _arcade(data)
    _show(api, api.get(_route(api, number)), links, as_json)


def _show(api: "Api", view: Json, links: Path | None, as_json: bool) -> None:
    link = _link(api)
    if links:
        rows = [
            each
            | {
                "plays_as": view["names"].get(each["player"], ""),
                "link": f"{link.format('')}#key={each['key']}",
            }
            for each in view["students"]
        ]
        write_file(links, as_csv(["name", "id", "plays_as", "link"], rows))
    answer(as_json, view, "\n".join(_lines(view, link)))


@app.command()
def play(
    game_name: GameName,
    size: Annotated[
        int | None, typer.Option(help="Students in a group. By default 4, or what the game takes.")
    ] = None,
    groups: Annotated[
        Groups, typer.Option(help="At random, as in the last round, or as the roster lists them.")
    ] = Groups.random,
    rounds: Annotated[
        int, typer.Option(min=1, max=100, help="How many games each student plays. It waits for each to end.")
    ] = 1,
    changes: Changes = None,
    compare: Annotated[
        list[str] | None,
        typer.Option(metavar="SETTING=VALUE", help="A setting that every second group has instead."),
    ] = None,
    bots: Annotated[bool, typer.Option("--bots", help="House bots fill the groups that are short.")] = False,
    everyone: Annotated[
        bool, typer.Option("--everyone", help="Also deal in students who have not opened their page.")
    ] = False,
    wait: Annotated[bool, typer.Option(help="Stay until the last round is over.")] = True,
    number: Number = None,
    data: Data = None,
) -> None:
    """Deal the students who are here into groups, and start their games together."""
    api = _arcade(data)
    route = _route(api, number)
    plan: Json = {"game": game_name, "size": size, "grouping": groups, "bots": bots, "everyone": everyone}
    plan |= {"settings": read_settings(changes), "compare": read_settings(compare) or None}
    for left in reversed(range(rounds)):
        view = api.post(f"{route}/rounds", plan)
        say(f"Round {view['round']} has begun, in {count(len(view['groups']), 'group')}.")
        if wait or left:
            _wait_for_the_end(api, route)
            say(f"Round {view['round']} is over.")
        if left:
            time.sleep(SECONDS_TO_READ_A_RESULT)


def _wait_for_the_end(api: "Api", route: str) -> None:
    while True:
        try:
            if not api.get(route)["is_playing"]:
                return
        except Unavailable:
            complain("The arcade is not answering. The round goes on when it is back.")
            time.sleep(5)
        time.sleep(1)


def _add_an_act(act: str, done: str, help: str) -> None:
    def command(number: Number = None, data: Data = None) -> None:
        api = _arcade(data)
        api.post(f"{_route(api, number)}/round/{act}", {})
        say(done)

    app.command(act, help=help)(command)


_add_an_act(
    "pause", "The games are paused, and the arcade's clock is stopped.", "Pause every room of the round."
)
_add_an_act("resume", "The games go on.", "Undo pause.")
_add_an_act("end", "Every room has been told to stop.", "End every room of the round early.")


@app.command()
def sheet(
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help="A workbook that ends in .xlsx, or a folder for three CSV files."
        ),
    ] = Path("class.xlsx"),
    number: Number = None,
    data: Data = None,
) -> None:
    """Write every decision and payment, a row for each student, and the public talk."""
    api = _arcade(data)
    route = _route(api, number)
    files = {"class.xlsx": output}
    if output.suffix.lower() != ".xlsx":
        files = {name: output / name for name in ("decisions.csv", "students.csv", "talk.csv")}
    for name, path in files.items():
        content = api.download(f"{route}/sheets/{name}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
        say(f"Wrote {path}")
