"""What is kept of a game. It needs no database, so a browser that is offline runs it too."""

from dataclasses import dataclass
from enum import StrEnum

from app import clock
from app.errors import Conflict
from app.rules import RULES_VERSION
from app.rules.game import Game
from app.rules.games import stored_game
from app.rules.history import History, Status, Step
from app.rules.serialization import pack, unpack

LONGEST_PAUSE = 60 * clock.SECOND


class Ending(StrEnum):
    WON = "won"
    GIVEN_UP = "given_up"
    NO_MOVES = "no_moves"
    # A rival won.
    RACE_OVER = "race_over"
    TIME_OUT = "time_out"


@dataclass(slots=True)
class StoredGame:
    number: int
    id: str
    player_id: int
    game: str
    options: str
    seed: str
    autoplay: str
    created_at: int
    rules_version: int = RULES_VERSION
    # The player chose the seed, or had it from an earlier game or a record.
    seed_known: bool = False
    ranked: bool = False
    winnable: bool = False
    shared: bool = False
    day: str | None = None
    race_id: str | None = None
    challenge_id: str | None = None
    # Others are playing this deal, so finishing does not show its seed before then.
    secret_until: int | None = None
    # Among the games played on the ordinary boards. It stays so if it later becomes unranked.
    counted: bool = False
    # The first move, hint or verdict.
    started_at: int | None = None
    finished_at: int | None = None

    # From here to `position`, all can be rebuilt from the log and the hints.
    status: str = Status.PLAYING.value
    hints: int = 0
    version: int = 0
    depth: int = 0
    height: int = 0
    moves: int = 0
    undos: int = 0
    score: int = 0
    millis: int = 0
    moved_at: int | None = None
    # To know a request that is sent again.
    last_request: str = ""
    position: str = ""

    # The day whose daily deal this is, played unranked after that day.
    past_day: str | None = None
    # A daily deal finished before this stands on its day's board.
    board_closes_at: int | None = None
    # The end of the countdown, before which the game cannot be seen; and the time limit.
    race_starts_at: int | None = None
    race_ends_at: int | None = None
    # 1 for its player's first counted game of this kind, and so on, by first move.
    ordinal: int | None = None
    # An `Ending`, once it is finished.
    ending: str | None = None
    # A `Level`, for a deal that was graded. Such a game is `winnable` too.
    level: str | None = None
    # The one that its player wanted, here or in the game that this one repeats.
    asked_level: str | None = None
    # Dealt by a link, or as the next of such a game: its level is no choice of the player's.
    from_link: bool = False
    # The id of the game that it parted from, when that was continued in two places.
    branch_of: str | None = None
    # It began from another game, or with a record's moves.
    copied: bool = False
    # Today's daily deal again, after a lost first try: unranked, with hints, and still secret.
    retry: bool = False
    # Read from its seat, once its race is decided.
    won_race: bool | None = None

    @property
    def has_known_rules(self) -> bool:
        return self.rules_version == RULES_VERSION

    def check_rules(self) -> None:
        if not self.has_known_rules:
            raise Conflict(
                "unknown_rules",
                f"This game was played under version {self.rules_version} of the rules, and this "
                f"server knows version {RULES_VERSION}. It is kept as it is, for a newer release.",
            )

    @property
    def rules(self) -> Game:
        self.check_rules()
        return stored_game(self.game, self.options)

    @property
    def untouched(self) -> bool:
        """Dealt and no more. An import has moves though it was never started here."""
        return self.started_at is None and not self.height

    @property
    def is_unspent(self) -> bool:
        """Untouched, where that costs nothing. A race or a challenge is a try all the same."""
        return self.untouched and not (self.race_id or self.challenge_id)

    @property
    def played_at(self) -> int:
        return self.moved_at or self.race_starts_at or self.created_at

    @property
    def playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_contest(self) -> bool:
        return bool(self.day or self.race_id or self.challenge_id)

    @property
    def allows_hints(self) -> bool:
        return self.retry or not self.is_contest

    @property
    def seed_is_public(self) -> bool:
        deal_is_over = self.secret_until is None or self.secret_until <= clock.now()
        return self.seed_known or (not self.playing and deal_is_over)

    @property
    def topic(self) -> str:
        return game_topic(self.id)

    def history(self) -> History:
        """The game at its present step. Undo and redo also need the step that they go to."""
        line = {self.depth: Step(unpack(self.rules, self.position), 0)}
        counts = (self.depth, self.height, self.version, self.moves, self.undos)
        return History(self.rules, line, *counts, resigned=self.status == Status.LOST)

    def take_state(self, history: History) -> None:
        self.status, self.score = history.status.value, history.score
        self.version, self.depth, self.height = history.version, history.depth, history.height
        self.moves, self.undos = history.moves, history.undos
        self.position = pack(history.position)

    def run_clock(self, at: int) -> None:
        """Count the time up to a move: play, not absence; but in a race, all of it."""
        if self.race_starts_at is not None:
            self.millis = max(min(at, self.race_ends_at or at) - self.race_starts_at, 0)
        elif self.moved_at is not None:
            self.millis += max(0, min(at - self.moved_at, LONGEST_PAUSE))
        self.moved_at = at


def game_topic(game_id: str) -> str:
    return f"game {game_id}"
