"""Refusals by the features. Each message is written for the player."""

from typing import ClassVar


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

    def __init__(self, thing: str) -> None:
        super().__init__("not_found", f"There is no such {thing}, or it is not yours to see.")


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
