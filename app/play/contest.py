"""A deal that several play against each other, and the terms on which they do.

Secrecy, access, help and the clock go by these terms, never by the kind of contest.
"""

from typing import NamedTuple

from app import clock

# Two audiences that need no list of players.
EVERYBODY, FINISHERS = "everybody", "finishers"


class Contest(NamedTuple):
    id: str
    # A `Kind`, and which one of that kind: the day, or the id of the race, challenge or club.
    kind: str
    subject: str
    # Who can watch its games once the deal is no secret, besides those who could watch any game.
    audience: str | None = None
    # Its games are dealt ahead, and stay out of sight until then.
    opens_at: int | None = None
    # A result counts until then.
    closes_at: int | None = None
    # Finishing a game does not show its seed before then.
    secret_until: int | None = None
    # No move is accepted once it has closed.
    stops_play: bool = False
    # All play at once: the clock runs from `opens_at`, and each move is announced under `id`.
    live: bool = False
    hints: bool = False
    # A game that is given up before its first move was the try all the same.
    one_try: bool = False
    # The number of the finished game that it was made from, which its audience can watch too.
    source_game: int | None = None

    @property
    def is_open_yet(self) -> bool:
        return self.opens_at is None or self.opens_at <= clock.now()

    @property
    def is_secret(self) -> bool:
        return self.secret_until is not None and self.secret_until > clock.now()

    @property
    def is_public(self) -> bool:
        return self.audience == EVERYBODY

    def has_stopped_play(self, at: int) -> bool:
        return self.stops_play and self.closes_at is not None and at >= self.closes_at
