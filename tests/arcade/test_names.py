import pytest

from parlour.arcade.records.file import MIGRATIONS
from parlour.arcade.records.names import Names
from parlour.arcade.records.orders import Orders
from parlour.core.errors import BadInput, Refusal
from parlour.core.types import WEEK
from parlour.games import pots
from parlour.storage.database import Database


@pytest.fixture
def names(tmp_path):
    database = Database(tmp_path / "records.sqlite", MIGRATIONS)
    names = Names(database, Orders(database), lambda: 0, lambda player: False)
    names.current |= {
        "0xa": "Maya",
        "0xb": "Ian Bloom",
        "0xf": "Tom",
        "0xc": "\u3164",
        "0xd": "\u05d5\u05d9\u05d5\u05d9",
    }
    yield names
    database.close()


LOOK_ALIKE = [
    "M\u0430ya",
    "\u039cAYA",
    "\uff2d\uff41\uff59\uff41",
    "lan Bloom",
    "Ian B1oom",
    "Ian Bloorn",
    "IanBloom",
    "Ma ya",
    "\u0422OM",
    "M\u0251ya",
]
KEPT_BACK = ["You", "everyone", "Y\u043eu", "Rex", "Ann (b\u043et)", "Player B642", "The House"]
LIKE_NOTHING = [
    "\u3164",
    "\u2800",
    "\u0301",
    "\u200c",
    "Ma\u200cya",
    "Ann\u3164",
    "Ann\ufe0f",
    "A\u034fnn",
    "\u202eayaM",
    "\U000e0100",
    "Z" + "\u0301\u0302\u0303" * 4,
    "a" + "\u0336" * 3,
]
REAL = [
    "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
    "\u0dc1\u0dca\u200d\u0dbb\u0dd3",
    "Zoë O'Brien",
    "李小龍",
    "Майя",
    "Nguyễn",
    "김민준",
    "अनन्या",
    "Mayá",
    "❤️ Al",
    "👩‍💻",
    "约翰·史密斯",
    "민수ㅋㅋ",
    "山田\u3000太郎",
    "Kim \U0001fa77",
    "Iain \U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "\u09b0\u200d\u09cd\u09af\u09be\u09ac",
    "\u0645\u062d\u0640\u0645\u062f",
    "ジョン・スミス",
    "สมศักดิ์",
]


@pytest.mark.parametrize("name", LOOK_ALIKE + KEPT_BACK)
def test_a_name_that_could_be_mistaken_is_refused(names, name):
    with pytest.raises(Refusal):
        names.check("0xe", name)


@pytest.mark.parametrize("name", LIKE_NOTHING)
def test_a_name_that_is_partly_or_wholly_invisible_is_refused(names, name):
    with pytest.raises(BadInput):
        names.check("0xe", name)


def test_real_names_are_taken_and_a_stored_one_stays_valid(names):
    for number, name in enumerate(REAL):
        names.check(f"0x{number}", name)
        names.take(f"0x{number}", name)
    names.check("0xc", "\u3164")
    assert set(REAL) < set(names.current.values())


def test_a_name_that_was_given_up_is_held_and_the_room_is_told(hosted):
    ann, bob = hosted.player("Ann"), hosted.player("Bob")
    table = pots.Pots.create(ann)
    ann.rename("Annie")
    assert [(each["was"], each["is_now"]) for each in hosted.get(table.topic)["renames"]] == [
        ("Ann", "Annie")
    ]
    with pytest.raises(Refusal, match="held for a week"):
        bob.rename("ann")
    hosted.skip(WEEK + 1)
    bob.rename("Ann")
    assert hosted.get("names", like="ann")["names"] == {bob.player: "Ann", ann.player: "Annie"}


def test_a_title_takes_what_a_name_does(hosted):
    table = pots.Pots.create(hosted.player("Ann"))
    for title in REAL:
        table.set_title(title)
    for title in ("Friday\u202e", "Z" + "\u0301\u0302\u0303" * 4):
        with pytest.raises(BadInput):
            table.set_title(title)
