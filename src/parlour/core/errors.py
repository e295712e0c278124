"""What can go wrong, in words for the player. Input that cannot be read is not an illegal move."""

from typing import ClassVar


class ParlourError(Exception):
    """The base of every error that has a message fit to show."""


class BadInput(ParlourError):
    """An argument or a file could not be understood."""


class Unavailable(ParlourError):
    """The arcade, the chain or the data folder cannot be used now."""


class Refusal(ParlourError):
    """The rules or the chain refused this."""

    code: ClassVar[int] = 0
    _by_code: ClassVar[dict[int, type["Refusal"]]] = {}

    def __init_subclass__(cls, *, code: int) -> None:
        """`code` is what the contract reverts with, and the docstring is the sentence for it."""
        cls.code = code
        if Refusal._by_code.setdefault(code, cls) is not cls:
            raise TypeError(f"{cls.__name__} has the code of {Refusal._by_code[code].__name__}")

    def __init__(self, detail: str | None = None) -> None:
        super().__init__(detail or type(self).__doc__)

    @classmethod
    def with_code(cls, code: int) -> "Refusal":
        return cls._by_code.get(code, Refusal)()

    @classmethod
    def sentences(cls) -> dict[int, str]:
        return {code: str(kind.__doc__) for code, kind in sorted(cls._by_code.items())}


class NotYourPlayer(Refusal, code=1):
    """This key may not act for that player. Start a session first."""


class SessionExpired(Refusal, code=2):
    """This session has expired. Start a new one."""


class SessionOverspent(Refusal, code=3):
    """That is more than this session may still spend. Start a new one with a larger allowance."""


class TokenFellShort(Refusal, code=4):
    """The token did not deliver the chips in full, so nothing was moved."""


class BadSetting(Refusal, code=5):
    """Those settings make no game."""

    def __init__(self, detail: str | None = None, setting: str | None = None) -> None:
        super().__init__(detail)
        self.setting = setting


class NoSuchRoom(Refusal, code=6):
    """There is no game with that number."""


class NothingToClaim(Refusal, code=7):
    """There is nothing to collect."""


class BadAmount(Refusal, code=8):
    """The amount must be at least 1, and no more than the game can hold."""


class AlreadyToppedUp(Refusal, code=9):
    """Chips are topped up once a day, and only when you have less than a day's ration."""


class NoDrawYet(Refusal, code=10):
    """The beacon's draw for that moment is not out yet. Try again in a few seconds."""


class BadSignature(Refusal, code=11):
    """That is not the beacon's signature for that round."""


def require_setting(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise BadSetting(f"{name} must be from {low:,} to {high:,}, not {value:,}.", name)
