"""Why a tank game refuses a move."""

from parlour.kit import Refusal


class LobbyClosed(Refusal, code=200):
    """The lobby has closed. You can still watch."""


class AlreadySeated(Refusal, code=201):
    """You already have a seat in this game."""


class NotInvited(Refusal, code=202):
    """This game is for its guest list, and your address is not on it."""


class NoSuchTank(Refusal, code=203):
    """That player has no tank in this game."""


class NotTheCreator(Refusal, code=204):
    """Only the game's creator can do that."""


class TooFewTanks(Refusal, code=205):
    """A game needs two tanks. Wait for another player."""


class CannotStart(Refusal, code=206):
    """A game starts once, after its lobby has closed with two or more seated."""


class NotPlaying(Refusal, code=207):
    """The game has not started, or it is over."""


class TankIsDead(Refusal, code=208):
    """Your tank is dead. You can vote, until somebody gives you a heart."""


class TankIsAlive(Refusal, code=209):
    """Only the dead may vote."""


class TargetIsDead(Refusal, code=210):
    """That tank is dead. A heart would revive it."""


class NotYourself(Refusal, code=211):
    """Pick a tank other than your own."""


class OutOfRange(Refusal, code=212):
    """That tank is out of range. Move closer, or upgrade."""


class TooFewPoints(Refusal, code=213):
    """There are too few points for that. Wait for the next epoch, or ask a friend."""


class TooFewHearts(Refusal, code=214):
    """There are too few hearts for that."""


class BadStep(Refusal, code=215):
    """Each step goes to a neighbouring cell on the board."""


class CellTaken(Refusal, code=216):
    """Another tank is on that cell."""


class TooSoon(Refusal, code=217):
    """The action timer has not run out yet."""


class OneAtATime(Refusal, code=218):
    """With the action timer on, take one step or one shot at a time."""


class NoHeartsForSale(Refusal, code=219):
    """Hearts cannot be bought in this game."""


class NoHeartDue(Refusal, code=220):
    """No heart is due yet."""


class AlreadyVoted(Refusal, code=221):
    """You have no vote left in this epoch. Vote in the next."""


class NotAnAnnex(Refusal, code=222):
    """Only the game's own contracts may call that."""


class BadLastEpoch(Refusal, code=230):
    """A treaty's last epoch cannot be in the past, or above four billion."""


class NoSuchOffer(Refusal, code=231):
    """No such offer is open to you."""


class AlreadyInPact(Refusal, code=232):
    """You two already have a pact in force."""


class PactForbids(Refusal, code=233):
    """Your pact with that tank forbids the shot."""


class CannotWithdraw(Refusal, code=234):
    """You can withdraw only your own open offer, or once from a pact in force."""


class CannotRelease(Refusal, code=235):
    """That treaty holds no chips, or has not ended."""


class AlreadySigned(Refusal, code=236):
    """You have signed the truce. It needs every living tank."""


class GiftsAreSecret(Refusal, code=240):
    """In a secret game, points are given through the sealed pool."""


class NotSecret(Refusal, code=241):
    """This game has no secret points."""


class BadKey(Refusal, code=242):
    """The key for secret points is not a point on the curve."""


class BadProof(Refusal, code=243):
    """The proof does not fit the tank's sealed points. Try again."""


class BadPool(Refusal, code=244):
    """The sealed pool holds from 0 to 65,535 points."""


class MustSurrender(Refusal, code=245):
    """That tank must first surrender its sealed points to its killer."""


class NothingToSurrender(Refusal, code=246):
    """Only a dead tank that holds loot can surrender."""


class CeaseFire(Refusal, code=223):
    """Nobody can shoot until the cease-fire ends."""


class Endgame(Refusal, code=224):
    """No heart can be bought, given or traded in the endgame."""


class NoRevival(Refusal, code=225):
    """It is too late in the game to revive anybody."""


class WasRemoved(Refusal, code=226):
    """The creator removed you from this game, so you cannot sit down again."""


class DonateLater(Refusal, code=227):
    """The creator can still choose who plays. Donate once the lobby has closed."""


class HasResigned(Refusal, code=228):
    """A tank that has resigned does not vote, and cannot be revived."""


class NotSigned(Refusal, code=237):
    """You have no signature on the truce that can be taken back."""


class WouldForfeit(Refusal, code=238):
    """That shot would break a pact, and forfeit a larger bond than you allowed."""


class NotAgreed(Refusal, code=239):
    """A tank that is not absent has yet to sign the truce."""


class OwnerMustJoin(Refusal, code=247):
    """A session key cannot join a secret game, since it would choose your vault's key. Join it yourself."""


class Paused(Refusal, code=250):
    """The game is paused. Talk goes on."""


class NotTheTimekeeper(Refusal, code=251):
    """Only a living tank can ask for a pause, or a timekeeper make one. Under the classic rules, so can the creator."""


class BadPause(Refusal, code=252):
    """A pause ends within four days and within the game's limit on pauses. Only the timekeeper can shorten one."""


class NotPaused(Refusal, code=253):
    """The game is not paused."""


class NeedsFairPlay(Refusal, code=254):
    """That is a rule of fair play, which is off in this game."""
