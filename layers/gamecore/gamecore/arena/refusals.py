"""Why the arena says no. A refused call has changed nothing, and its message is a sentence for the caller."""

from gamecore.catalog import GAMES
from gamecore.referee.updates import SeatUpdate


class Refusal(Exception):
    pass


class BadLogin(Refusal):
    pass


class Suspended(Refusal):
    pass


class Inactive(Refusal):
    pass


class BotIdTaken(Refusal):
    pass


class BadInvite(Refusal):
    pass


class UnknownBot(Refusal):
    pass


class UnknownStyle(Refusal):
    pass


class NotInstalled(Refusal):
    pass


def require_installed(game: str) -> None:
    """What is stored can outlast its game's package. Only the host is told the cause."""
    if game not in GAMES:
        raise NotInstalled(f"The game {game} is not installed here, or does not load.")


class InsufficientBalance(Refusal):
    pass


class OverLimit(Refusal):
    """A cap is reached, or the host has paused new games."""


class UnknownTicket(Refusal):
    pass


class UnknownGame(Refusal):
    pass


class NotStarted(Refusal):
    pass


class StillRunning(Refusal):
    pass


class NotAPlayer(Refusal):
    pass


class WrongSecret(Refusal):
    pass


class TooFewPlayers(Refusal):
    pass


class UnknownTournament(Refusal):
    pass


class NotEntered(Refusal):
    pass


class NoGamesLeft(Refusal):
    pass


class BadTournament(Refusal):
    """The host asked for something that a tournament can't be."""


class HandInsOff(Refusal):
    pass


class NotInvited(Refusal):
    pass


class BadHandIn(Refusal):
    pass


class UnknownVersion(Refusal):
    pass


class NoLog(Refusal):
    pass


class RefusalInGame(Refusal):
    """Comes with the game as the seat now sees it."""

    def __init__(self, message: str, update: SeatUpdate) -> None:
        super().__init__(message)
        self.update = update


class AlreadyStarted(RefusalInGame):
    pass


class GameEnded(RefusalInGame):
    pass


class NotYourMove(RefusalInGame):
    pass


class BadMove(RefusalInGame):
    """Its `__cause__` is the rules' IllegalMove."""


class LostRace(RefusalInGame):
    """Another call moved for the same seat first."""


class AlreadyAcknowledged(RefusalInGame):
    pass
