"""Refusals by the features. Each message is written for the player."""

from typing import ClassVar, Literal

from app.messages import _

Thing = Literal[
    "game",
    "player",
    "lesson",
    "puzzle",
    "device",
    "race",
    "club",
    "round",
    "deal",
    "member",
    "challenge",
]
_NO_SUCH: dict[Thing, str] = {
    "game": _("There is no such game, or it is not yours to see."),
    "player": _("There is no such player, or it is not yours to see."),
    "lesson": _("There is no such lesson, or it is not yours to see."),
    "puzzle": _("There is no such puzzle, or it is not yours to see."),
    "device": _("There is no such device, or it is not yours to see."),
    "race": _("There is no such race, or it is not yours to see."),
    "club": _("There is no such club, or it is not yours to see."),
    "round": _("There is no such round, or it is not yours to see."),
    "deal": _("There is no such deal, or it is not yours to see."),
    "member": _("There is no such member, or it is not yours to see."),
    "challenge": _("There is no such challenge, or it is not yours to see."),
}


class Refusal(Exception):
    status: ClassVar[int] = 422

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotSignedIn(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404

    def __init__(self, thing: Thing) -> None:
        super().__init__("not_found", _NO_SUCH[thing])


class Conflict(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class TryLater(Refusal):
    status = 429

    def __init__(self, code: str, message: str, retry_after: int = 2) -> None:
        super().__init__(code, message)
        self.retry_after = retry_after


class Unavailable(TryLater):
    status = 503


class CannotRun(Exception):
    """Something that whoever runs the command must put right. One line says what."""
