"""What is kept of a game. It needs no database, so a browser that is offline runs it too."""

from dataclasses import dataclass
from enum import StrEnum

from app import clock
from app.errors import Conflict
from app.messages import _
from app.play.contest import Contest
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

    # The day whose daily deal this is. After that day it is played in no contest.
    deal_day: str | None = None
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
    # It was begun by another player, such as a guest who then signed in.
    handed_over: bool = False
    # What its player is called in its contest.
    nickname: str | None = None

    # These are read from other tables. The first is its seat's, once its race is decided.
    won_race: bool | None = None
    contest: Contest | None = None

    @property
    def has_known_rules(self) -> bool:
        return self.rules_version == RULES_VERSION

    def check_rules(self) -> None:
        if not self.has_known_rules:
            raise Conflict(
                "unknown_rules",
                _(
                    "This game was played under version {version} of the rules, and this server "
                    "knows version {known}. It is kept as it is, for a newer release.",
                    version=self.rules_version,
                    known=RULES_VERSION,
                ),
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
        """Untouched, where that costs nothing."""
        return self.untouched and not (self.contest and self.contest.one_try)

    @property
    def played_at(self) -> int:
        return self.moved_at or (self.contest and self.contest.opens_at) or self.created_at

    @property
    def playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_counting_down(self) -> bool:
        return self.contest is not None and not self.contest.is_open_yet

    @property
    def allows_hints(self) -> bool:
        return self.contest is None or self.contest.hints

    @property
    def seed_is_public(self) -> bool:
        return self.seed_known or not (self.playing or (self.contest and self.contest.is_secret))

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
        """Count the time up to a move: play, not absence; but in a live contest, all of it."""
        if (contest := self.contest) and contest.live:
            self.millis = max(min(at, contest.closes_at or at) - (contest.opens_at or at), 0)
        elif self.moved_at is not None:
            self.millis += max(0, min(at - self.moved_at, LONGEST_PAUSE))
        self.moved_at = at


def game_topic(game_id: str) -> str:
    return f"game {game_id}"
