"""What the host can see and do. Each act is one order in the log."""

from pathlib import Path
from tempfile import TemporaryFile

from parlour.arcade.desk import log
from parlour.arcade.index.queries import Queries
from parlour.arcade.invitations import check_code, new_code
from parlour.arcade.records.messages import Messages
from parlour.arcade.records.names import Names
from parlour.arcade.records.orders import Orders
from parlour.arcade.records.visits import Visits
from parlour.core.errors import BadInput
from parlour.core.names import BOT_SUFFIX, folded, player_called, stand_in_name
from parlour.core.room import RoomId
from parlour.core.types import Address, Json

LISTED = 100
LONGEST_NOTICE = 300
MOST_BACKUPS = 60
ABOUT_A_PLAYER = {
    "restore-name": "{} has the name that they chose again.",
    "mute": "{} can no longer write or change their name.",
    "unmute": "{} can write again.",
    "ban": "{} can no longer write, enter new rooms, stake or pause. They can finish their games and claim.",
    "unban": "{} is no longer banned.",
    "hide-messages": "The messages and titles that {} has written so far are hidden.",
    "show-messages": "What {} has written is shown again.",
}


class Desk:
    def __init__(self, orders: Orders, names: Names, visits: Visits, rooms: Queries | None) -> None:
        """There are no `rooms` in a folder whose index has yet to be built."""
        self._orders = orders
        self._names = names
        self._visits = visits
        self._messages = Messages(orders.database, orders)
        self._rooms = rooms

    @property
    def invite(self) -> str:
        return self._orders.invite

    @property
    def secret_salt(self) -> str:
        return self._orders.desk_salt

    def members(self, like: str = "", limit: int | None = LISTED) -> list[Json]:
        """The members, the latest to be seen first."""
        orders, last_seen = self._orders, self._visits.last_seen()
        names = {
            player: stand_in_name(player) for player in orders.banned | orders.muted
        } | self._names.current
        members: list[Json] = [
            {
                "player": player,
                "name": name,
                "last_seen": last_seen.get(player),
                "renamed": player in orders.renamed,
                "muted": player in orders.muted,
                "banned": player in orders.banned,
                "messages_hidden": player in orders.hidden_writers,
            }
            for player, name in names.items()
            if not name.endswith(BOT_SUFFIX) and folded(like) in folded(f"{name} {player}")
        ]
        return sorted(members, key=lambda member: -(member["last_seen"] or 0))[:limit]

    def rooms(self) -> list[Json]:
        titles = dict(self._orders.database.rows("SELECT topic, body FROM records WHERE kind = 'title'"))
        rows = self._rooms.latest_rows(LISTED) if self._rooms else []
        topics = [str(RoomId(row["game"], row["id"])) for row in rows]
        return [
            row
            | {"room": topic, "title": titles.get(topic, ""), "hidden": topic in self._orders.hidden_rooms}
            for topic, row in zip(topics, rows, strict=True)
        ]

    def messages(self, writer: str = "") -> list[Json]:
        return self._messages.latest_in_public(self._player(writer) if writer else None, LISTED)

    def log(self) -> list[Json]:
        return log.lines_of(self._orders, self._names.current)[:LISTED]

    def act(self, act: str, subject: str = "", detail: str = "") -> str:
        """Does an act, and returns a sentence that says what was done."""
        if act in ABOUT_A_PLAYER:
            return self._act_on_a_player(act, self._player(subject))
        match act:
            case "rename":
                return self._rename(self._player(subject), " ".join(detail.split()))
            case "expel":
                return self._expel(self._player(subject))
            case "undo":
                return self._undo(subject)
            case "free":
                return self._free(self._player(subject))
            case "hide-message" | "show-message":
                return self._act_on_a_message(act, subject)
            case "hide-room" | "show-room":
                return self._act_on_a_room(act, subject)
            case "notice":
                return self._post(" ".join(detail.split()))
            case "invite":
                return self._change_the_code(detail or new_code())
            case "open":
                self._orders.give("open")
                return "Anyone who can reach the arcade can now play, and read its names and public talk."
            case "desk-secret":
                self._orders.give("desk-secret", detail=new_code())
                return "The desk has a new secret, and its old link no longer opens it."
            case "backups":
                return self._keep_backups(subject, detail)
        raise BadInput(f"The desk has no act {act[:40]!r}.")

    def _act_on_a_player(self, act: str, player: Address) -> str:
        if act == "restore-name":
            self._require_their_own_name_is_free(player)
        self._orders.give(act, player)
        return ABOUT_A_PLAYER[act].format(self._names.current.get(player, player))

    def _require_their_own_name_is_free(self, player: Address) -> None:
        query = "SELECT body FROM records WHERE topic = 'arcade' AND kind = 'name' AND player = ?"
        for (chosen,) in self._orders.database.rows(query, player):
            self._names.require_unlike_the_others(player, chosen)

    def _expel(self, player: Address) -> str:
        was, name = self._names.current.get(player, player), stand_in_name(player)
        self._orders.give("expel", player, name)
        return f"{was} is banned, and is now called {name}. Their messages and titles are hidden."

    def _undo(self, number: str) -> str:
        lines = log.lines_of(self._orders, self._names.current)
        line = next((each for each in lines if str(each["number"]) == number), None)
        if line is None:
            raise BadInput(f"The log has no act {number[:20]!r}.")
        if line["undone"]:
            raise BadInput(f"Act {number} is undone already.")
        if not line["can_undo"]:
            raise BadInput("That came from a flag of `parlour up`. Start it without that flag.")
        self._require_no_clash_of_names(self._orders.after_undoing(int(number)))
        self._orders.give("undo", number)
        return f"Undone: {line['text']}."

    def _require_no_clash_of_names(self, after: Orders) -> None:
        for player in self._orders.renamed.keys() - after.renamed.keys():
            self._require_their_own_name_is_free(player)
        for player, (name, _) in after.renamed.items() - self._orders.renamed.items():
            self._names.require_unlike_the_others(player, name)

    def _rename(self, player: Address, name: str) -> str:
        was = self._name_of(player)
        self._names.check(player, name)
        self._orders.give("rename", player, name)
        return f"{was} is now called {name}, is told so, and cannot change it."

    def _free(self, player: Address) -> str:
        was = self._name_of(player)
        self._orders.give("free", player, stand_in_name(player))
        return f"Anyone can now take the name {was}. Its key keeps its chips, as {stand_in_name(player)}."

    def _act_on_a_message(self, act: str, number: str) -> str:
        if not _is_a_number(number) or not self._messages.exists(int(number)):
            raise BadInput(f"There is no message {number[:20]!r}.")
        self._orders.give(act, number)
        return f"Message {number} is {'hidden' if act == 'hide-message' else 'shown'}."

    def _act_on_a_room(self, act: str, topic: str) -> str:
        room_id = RoomId.parse(topic)
        if room_id is None or (self._rooms and not self._rooms.row(room_id)):
            raise BadInput(f"There is no room {topic[:40]!r}. One looks like pots/1.")
        self._orders.give(act, topic)
        return f"{topic} is {'out of' if act == 'hide-room' else 'back in'} the lists and the news. Its link works."

    def _post(self, notice: str) -> str:
        if len(notice) > LONGEST_NOTICE:
            raise BadInput(f"A notice has at most {LONGEST_NOTICE} characters.")
        self._orders.give("notice", detail=notice)
        return "The notice is up." if notice else "The notice is down."

    def _change_the_code(self, code: str) -> str:
        check_code(code)
        self._orders.give("invite", detail=code)
        return f"Newcomers now need a link that ends in ?invite={code}. Members stay in."

    def _keep_backups(self, count: str, folder: str) -> str:
        if not _is_a_number(count) or int(count) > MOST_BACKUPS:
            raise BadInput(f"Keep 0 to {MOST_BACKUPS} backups.")
        if folder:
            _require_writable(Path(folder))
        self._orders.give("backups", count, folder or self._orders.backups_folder)
        return (
            f"A backup is taken every day, and the last {count} are kept."
            if int(count)
            else "Daily backups are off."
        )

    def _name_of(self, player: Address) -> str:
        if player not in self._names.current:
            raise BadInput(f"{player} has no name here.")
        return self._names.current[player]

    def _player(self, who: str) -> Address:
        return player_called(who, self._names.current.copy)


def _require_writable(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except FileExistsError:
        raise BadInput(f"{folder} is a file. Backups go in a folder.") from None
    except OSError as error:
        raise BadInput(f"Backups cannot be written in {folder}: {error.strerror}.") from None


def _is_a_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 16
