"""A puzzle, and how a move in it is judged. All is worked out ahead, so that needs no solver."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.messages import _
from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.errors import IllegalMove
from app.rules.game import Game
from app.rules.games.freecell import FreeCell
from app.rules.games.golf import Golf
from app.rules.games.klondike import Klondike
from app.rules.games.pyramid import Pyramid
from app.rules.games.spider import Spider
from app.rules.games.tripeaks import TriPeaks
from app.rules.history import Status
from app.rules.moves import Move, Play
from app.rules.position import Position

PUZZLE_GAMES = tuple(kind.id for kind in (FreeCell, Klondike, Spider, Pyramid, Golf, TriPeaks))
# The same for everybody, since what keeps the win depends on it.
AUTOPLAY = Autoplay.SAFE


class Puzzle(NamedTuple):
    # Every position on the way that can still be won, the start first.
    holding: Sequence[Position]
    # Those in which the plan has been carried out.
    solved: Sequence[Position]
    solution: Sequence[Move]
    # How often a player who picks moves at random would solve it.
    blind_chance: float = 0.0
    # How a win goes on after the solution. Earlier releases stored neither this nor a theme.
    sequel: Sequence[Move] = ()
    theme: str | None = None

    def judge(self, game: Game, position: Position) -> Status:
        key = game.key(position)
        if key in map(game.key, self.holding):
            return Status.PLAYING
        return Status.WON if key in map(game.key, self.solved) else Status.LOST


class Composed(NamedTuple):
    puzzle: Puzzle
    # Of the game up to the puzzle's position.
    record: str


def check(game: Game, position: Position, move: Move) -> Play:
    if not is_allowed(game, play := game.check(position, move)):
        raise IllegalMove(_("In puzzles and lessons, cards stay on the foundations."))
    return play


def is_allowed(game: Game, play: Play) -> bool:
    """Cards stay on the foundations, or every puzzle would have endless idle moves."""
    return not any(shift.source in game.foundations for shift in play.shifts)


def allowed_plays(game: Game, position: Position) -> list[Play]:
    return [play for play in game.plays(position) if is_allowed(game, play)]


def after(game: Game, position: Position, play: Play, autoplay: Autoplay = AUTOPLAY) -> Position:
    return run_autoplay(game, game.carry_out(position, play), autoplay)[0]


def positions_along(
    game: Game, start: Position, moves: Iterable[Move], autoplay: Autoplay = AUTOPLAY
) -> list[Position]:
    """The start, and the position after each move."""
    reached = [start]
    for move in moves:
        reached.append(after(game, reached[-1], game.check(reached[-1], move), autoplay))
    return reached


def game_to_practise(game: str, theme: str) -> str | None:
    """The one in which to look for puzzles on a theme that came up in this game."""
    # The solver's puzzles of Spider have one suit, and come after the last deal. And a position
    # with an empty column nearly always has more than one way to win.
    if theme in ("dealt-too-soon", "out-of-suit", "broke-run", "wasted-space"):
        return None
    # Where cards can come down again, this seldom loses.
    if theme == "sent-up-early":
        return FreeCell.id
    return game if game in PUZZLE_GAMES else None
