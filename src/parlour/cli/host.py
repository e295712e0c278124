"""`parlour host`: the desk in a terminal. A running arcade is asked to do each act itself."""

import fcntl
import json
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parlour import DEFAULT_URL
from parlour.cli import links
from parlour.cli.options import AsJson, Data
from parlour.cli.output import answer, say
from parlour.core.errors import Unavailable
from parlour.core.types import Json
from parlour.core.wording import span, with_names

if TYPE_CHECKING:
    from parlour.arcade.desk.desk import Desk
    from parlour.sdk.api import Api

app = typer.Typer(help="Keep order in your arcade, running or not.", no_args_is_help=True)
Member = Annotated[str, typer.Argument(help="A name or an address.")]


def folder_of(data: Path | None) -> Path:
    from parlour.embedded.folder import require_an_arcade
    from parlour.sdk.home import home

    folder = data or home() / "arcade"
    require_an_arcade(folder)
    return folder


@contextmanager
def _desk(data: Path | None, *, writes: bool = False) -> Iterator["Desk"]:
    from parlour.arcade.desk.desk import Desk
    from parlour.arcade.index import store
    from parlour.arcade.index.queries import Queries
    from parlour.arcade.records import file
    from parlour.arcade.records.names import Names
    from parlour.arcade.records.orders import Orders
    from parlour.arcade.records.visits import Visits
    from parlour.embedded.folder import FORMAT
    from parlour.storage.database import Database, format_of
    from parlour.storage.json_files import read_json

    folder = folder_of(data)
    if read_json(folder / "arcade.json", FORMAT)["format"] < FORMAT or format_of(
        folder / "records.sqlite"
    ) < len(file.MIGRATIONS):
        raise Unavailable(
            f"{folder} is from an earlier release. Start it once with `parlour up`, which upgrades it."
        )
    with ExitStack() as stack:
        path = folder / "records.sqlite"
        records = file.open_file(path) if writes else Database(path, file.MIGRATIONS, access="read")
        stack.callback(records.close)
        rooms = None
        if format_of(folder / "index.sqlite") == store.FORMAT:
            index = Database(folder / "index.sqlite", [""] * store.FORMAT, access="read")
            stack.callback(index.close)
            rooms = Queries(index)
        orders = Orders(records)
        orders.refresh()
        yield Desk(
            orders,
            Names(records, orders, lambda: int(time.time()), lambda player: False),
            Visits(records),
            rooms,
        )


def running_arcade(folder: Path) -> "Api":
    from parlour.embedded.folder import last_addresses, secret_of_commands
    from parlour.sdk.api import Api

    addresses = last_addresses(folder)
    if addresses is None:
        raise Unavailable("The arcade is still starting. Try again in a moment.")
    return Api(addresses.own, bearer=secret_of_commands(folder))


def _act(data: Path | None, act: str, subject: str = "", detail: str = "") -> None:
    from parlour.embedded.folder import kept_stopped

    folder = folder_of(data)
    with kept_stopped(folder) as is_stopped:
        if is_stopped:
            with (folder / "arcade.json").open() as identity:
                fcntl.flock(identity, fcntl.LOCK_EX)  # So that two commands write in turn.
                with _desk(data, writes=True) as desk:
                    say(desk.act(act, subject, detail))
        else:
            body = {"act": act, "subject": subject, "detail": detail}
            say(running_arcade(folder).post("desk/acts", body)["done"])


def _list(
    data: Path | None, as_json: bool, read: Callable[["Desk"], list[Json]], line: Callable[[Json], str]
) -> None:
    with _desk(data) as desk:
        rows, names = read(desk), {member["player"]: member["name"] for member in desk.members(limit=None)}
    answer(
        as_json,
        rows,
        "\n".join(line(row | {"names": names}).replace("\n", "\\n") for row in rows) or "There are none.",
    )


def _ago(moment: int | None) -> str:
    return "not seen" if moment is None else f"{span(max(0, int(time.time()) - moment))} ago"


def _marks(row: Json, *marks: str) -> str:
    return "".join(f" [{mark}]" for mark in marks if row[mark])


@app.command()
def members(data: Data = None, as_json: AsJson = False) -> None:
    """List the members, and when each was last seen."""
    _list(
        data,
        as_json,
        lambda desk: desk.members(limit=None),
        lambda row: (
            f"{row['player']}  {_ago(row['last_seen']):<26}{row['name']}{_marks(row, 'muted', 'banned')}"
        ),
    )


@app.command()
def rooms(data: Data = None, as_json: AsJson = False) -> None:
    """List the latest rooms."""
    _list(
        data,
        as_json,
        lambda desk: desk.rooms(),
        lambda row: f"{row['room']:<18}{row['status']:<26}{row['title']}{_marks(row, 'hidden')}",
    )


@app.command()
def messages(member: Member = "", data: Data = None, as_json: AsJson = False) -> None:
    """List the latest public messages, with their numbers."""
    _list(
        data,
        as_json,
        lambda desk: desk.messages(member),
        lambda row: (
            f"{row['number']:>6} {row['room']}{_marks(row, 'hidden')} {with_names(row['player'], row['names'])}: {row['text']}"
        ),
    )


@app.command()
def log(data: Data = None, as_json: AsJson = False) -> None:
    """List what has been done at the desk, with the numbers that `undo` takes."""
    _list(
        data,
        as_json,
        lambda desk: desk.log(),
        lambda row: f"{row['number']:>4}  {_ago(row['time']):<26}{row['text']}{_marks(row, 'undone')}",
    )


@app.command()
def health(data: Data = None, as_json: AsJson = False) -> None:
    """Say how the chain, the keeper, the bots, the disk and the backups are."""
    from parlour.arcade.desk.health import Check, of_the_folder
    from parlour.embedded.folder import is_running

    folder = folder_of(data)
    if is_running(folder):
        checks = running_arcade(folder).get("desk")["health"]
    else:
        checks = [
            check._asdict()
            for check in (Check("chain", False, "The arcade is not running."), *of_the_folder(folder))
        ]
    answer(
        as_json,
        checks,
        "\n".join(
            f"{'ok' if check['is_well'] else '!!'}  {check['part']:<8}{check['text']}" for check in checks
        ),
    )


@app.command()
def rename(
    member: Member, new_name: Annotated[str, typer.Argument(help="The name to give them.")], data: Data = None
) -> None:
    """Give a member another name, which they cannot change."""
    _act(data, "rename", member, new_name)


SUBJECTS = {
    "MEMBER": "A member's name or address.",
    "NUMBER": "Its number, as `parlour host log` or `parlour host messages` shows it.",
    "ROOM": "A game and a number, such as tanks/3.",
}


def _add_act(act: str, subject: str, help: str) -> None:
    def command(
        typed: Annotated[str, typer.Argument(metavar=subject, help=SUBJECTS[subject])], data: Data = None
    ) -> None:
        _act(data, act, typed)

    app.command(act, help=help)(command)


_add_act("free", "MEMBER", "Free the name of a key that is lost.")
_add_act("restore-name", "MEMBER", "Undo rename or free.")
_add_act("mute", "MEMBER", "Stop a member from writing.")
_add_act("unmute", "MEMBER", "Undo mute.")
_add_act("ban", "MEMBER", "Stop a member from writing, entering new rooms, staking and pausing.")
_add_act("expel", "MEMBER", "Ban a member, and take their messages, titles and name with them.")
_add_act("undo", "NUMBER", "Undo an act of the log.")
_add_act("unban", "MEMBER", "Undo ban.")
_add_act("hide-message", "NUMBER", "Hide one message.")
_add_act("show-message", "NUMBER", "Undo hide-message.")
_add_act("hide-messages", "MEMBER", "Hide the messages and titles that a member has written so far.")
_add_act("show-messages", "MEMBER", "Undo hide-messages.")
_add_act("hide-room", "ROOM", "Take a room, such as tanks/3, out of the lists and the news.")
_add_act("show-room", "ROOM", "Undo hide-room.")


@app.command()
def notice(
    text: Annotated[str, typer.Argument(help="An empty text takes it down.")], data: Data = None
) -> None:
    """Post a notice on every page."""
    _act(data, "notice", detail=text)


@app.command("links")
def show_links(data: Data = None, as_json: AsJson = False) -> None:
    """Show the link to send your friends, and the secret one to your desk."""
    from parlour.embedded.folder import Addresses, desk_secret_of, last_addresses

    folder = folder_of(data)
    with _desk(data) as desk:
        invite, secret = desk.invite, desk_secret_of(folder, desk.secret_salt)
    found = links.links_to(last_addresses(folder) or Addresses(DEFAULT_URL, []), invite, secret)
    if as_json:
        say(json.dumps(found._asdict() | {"invite": invite or None}))
    else:
        say(f"On this machine: {found.own}")
        links.show(found)


@app.command()
def invite(
    code: Annotated[str, typer.Argument(help="By default, a random one.", show_default=False)] = "",
    data: Data = None,
) -> None:
    """Set a new invite code, which newcomers need. Members stay in."""
    _act(data, "invite", detail=code)


@app.command("open")
def open_to_all(data: Data = None) -> None:
    """Let in anyone who can reach the arcade, with no code."""
    _act(data, "open")


@app.command()
def new_secret(data: Data = None) -> None:
    """Change the desk's secret, so that its old link stops working."""
    _act(data, "desk-secret")
    say("`parlour host links` shows the new one.")


@app.command()
def backups(
    keep: Annotated[int, typer.Option(help="How many to keep. 0 turns them off.")] = 7,
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="By default, `backups` in the arcade's folder.")
    ] = None,
    data: Data = None,
) -> None:
    """Say how many daily backups to keep, and where."""
    _act(data, "backups", str(keep), str(to.resolve()) if to else "")
