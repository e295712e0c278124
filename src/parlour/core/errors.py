"""What can go wrong, in words for the player. Input that cannot be read is not an illegal move."""

import re
from typing import ClassVar


class ParlourError(Exception):
    """The base of every error that has a message fit to show."""


class BadInput(ParlourError):
    """An argument or a file could not be understood."""


class Unavailable(ParlourError):
    """The arcade, the chain or the data folder cannot be used now."""


class QuotaSpent(Unavailable):
    """The RPC provider will answer no more until its quota is renewed."""

    def __init__(self, message: str | None = None) -> None:
        super().__init__(
            message
            or "The RPC provider's quota is spent, so the chain cannot be reached until it is renewed or "
            "another provider is used. Chips are safe, but deadlines keep running."
        )


class MoveInDoubt(Unavailable):
    """A signed move has left, and the chain has not yet said whether it was played.

    Asking for the same move again is safe: that offers the same signed bytes, and never signs another.
    """


class Unsponsored(MoveInDoubt):
    """The arcade's sponsor will not pay for a move. The player can still send it with their own gas."""


class Diverged(Unavailable):
    """The chain has an event that the rules do not know or refuse, so they can no longer follow the room."""


class Refusal(ParlourError):
    """The rules or the chain refused this."""

    code: ClassVar[int] = 0

    def __init_subclass__(cls, *, code: int | None) -> None:
        """Registers a refusal.

        `code` is what the contract reverts with, and the docstring is its sentence. A refusal that comes from the arcade,
        and from no contract, has `None`.
        """
        if code is not None:
            cls.code = code
            _REFUSALS.append(cls)

    def __init__(self, detail: str | None = None) -> None:
        super().__init__(detail or type(self).__doc__)

    @classmethod
    def with_code(cls, code: int, package: str = "parlour") -> "Refusal":
        """The refusal that has a code. Two games may use the same, so it looks among the shared codes and one package's."""
        if code == 0:  # The failure was not one of our refusals, so it is most likely the token's.
            return Refusal("The chain refused that. Check your chips, and that the token lets you send them.")
        return refusals_of(package).get(code, Refusal)()

    @classmethod
    def sentences(cls, package: str = "parlour") -> dict[int, str]:
        return {code: str(kind.__doc__) for code, kind in sorted(refusals_of(package).items())}


_REFUSALS: list[type[Refusal]] = []


def refusals_of(package: str) -> dict[int, type[Refusal]]:
    """The shared refusals, and those that are defined anywhere in the package, by code."""
    by_code: dict[int, type[Refusal]] = {}
    for kind in _REFUSALS:
        if f"{kind.__module__}.".startswith(("parlour.core.", f"{package}.")):
            if kind.code in by_code:
                raise TypeError(f"{kind.__name__} has the code of {by_code[kind.code].__name__}")
            by_code[kind.code] = kind
    return by_code


def code_of(kind: type[ParlourError]) -> str:
    """The name by which programs know a kind of error, such as `not_invited`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


class NotInvited(Refusal, code=None):
    """This arcade is by invitation. Ask its host for the link, which ends in ?invite= and a code."""


class NotYours(Refusal, code=None):
    """That is served only to the player whom it is about."""


class KeptAlready(Refusal, code=None):
    """That very record is kept already, so it is no newer."""


class RematchTaken(Refusal, code=None):
    """Somebody else is opening the rematch."""


class StaleSerial(Refusal, code=None):
    """A record is no newer than one that is kept already."""

    def __init__(self, latest: int) -> None:
        super().__init__(f"That record is no newer than one already kept. Its serial must be above {latest}.")
        self.latest = latest


class NotYourPlayer(Refusal, code=1):
    """This key may not act for that player. Start a session first."""


class SessionExpired(Refusal, code=2):
    """This session has expired. Start a new one."""


class SessionOverspent(Refusal, code=3):
    """That is more than this session may still spend. Start a new one with a larger allowance."""


class OtherRoom(Refusal, code=12):
    """This session is for another room. Start one for this."""


class OwnerMustSign(Refusal, code=16):
    """A session key cannot give a game away. Do that with your own key."""


class NotAGuest(Refusal, code=17):
    """This game is for its guest list, and you are not on it. You can still watch."""


class CannotStop(Refusal, code=18):
    """Only the creator can stop a game, and only one that was opened with `may_stop` and is not over."""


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


class NotAsSigned(Refusal, code=13):
    """That move is not as its player signed it, or was signed for another chain, contract or room."""


class MoveExpired(Refusal, code=14):
    """The move's deadline passed before it reached the chain, so it was not played. Make it again."""


class WrongNonce(Refusal, code=15):
    """Another move of yours was played in this one's place. Look at the game before you make it again."""


class TooLittleGas(Refusal, code=26):
    """The transaction has too little gas to run the signed move, or the proposed contract, fairly."""


def require_setting(name: str, value: int, low: int, high: int) -> None:
    """Raises `BadSetting` for a value that is outside its range."""
    if not low <= value <= high:
        raise BadSetting(f"{name} must be from {low:,} to {high:,}, not {value:,}.", name)
