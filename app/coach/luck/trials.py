"""A good way to the next new card, and how rollouts fare after it. No unseen card is read."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from app.rules.cards import Cards
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import NO_BASE, Pile, Position
from app.solver.hints.advice import choose_plan
from app.solver.hints.effort import Effort
from app.solver.player import estimate_wins, player_for
from app.solver.player.interface import Estimate, Line
from app.solver.player.seen import as_seen
from app.teaching.rivals import is_stranded

WON, LOST = Estimate(1.0, 1.0), Estimate(0.0, 0.0)
_REMEMBERED = 512


class _Seen(NamedTuple):
    """All of a position that bears on winning it, as the player knows it. Fit to be a key."""

    piles: tuple[tuple[str, Pile], ...]
    base: int
    redeals: int
    shuffles: tuple[Cards, ...]

    @classmethod
    def of(cls, game: Game, position: Position) -> "_Seen":
        seen = as_seen(position, game.table.pack)
        return cls(tuple(seen.piles.items()), seen.base, seen.redeals, seen.shuffles)

    @property
    def position(self) -> Position:
        return Position(dict(self.piles), self.base, redeals=self.redeals, shuffles=self.shuffles)


def can_sample(game: Game) -> bool:
    return player_for(game).is_compiled


def quiet_result(game: Game, position: Position, move: Move) -> Position | None:
    """The position after a move, if play goes on from it with nothing new to go by."""
    after = game.play(position, move)
    is_news = position.base == NO_BASE or after.unseen_count() < position.unseen_count()
    return None if is_news or game.is_over(after) else after


def way_on(game: Game, position: Position) -> Line:
    """To a win or a new card if there is such a way. Some card must be unseen."""
    return _way_on(game, _Seen.of(game, position))


def trial(game: Game, position: Position, line: Sequence[Move], effort: int = 1) -> Estimate:
    """Only the line's last move may show a card. One that shows none is taken for a dead end."""
    if position.base == NO_BASE and len(line) == 1:
        return _sampled(game, _Seen.of(game, position), (line[0],), effort)
    before = reduce(game.play, line[:-1], position)
    end = reduce(game.play, line[-1:], before)
    if is_stranded(game, end):
        return LOST
    if end.unseen_count() < before.unseen_count():
        return _sampled(game, _Seen.of(game, before), (line[-1],), effort)
    if game.is_over(end):
        return WON if game.is_won(end) else LOST
    last_try = _sampled(game, _Seen.of(game, end), (), effort)
    return last_try if last_try.wins else LOST


@lru_cache(_REMEMBERED)
def _way_on(game: Game, seen: _Seen) -> Line:
    plan = choose_plan(game, [seen.position], effort=Effort.MODERATE)
    return plan.moves if plan else ()


@lru_cache(_REMEMBERED)
def _sampled(game: Game, seen: _Seen, line: Line, effort: int) -> Estimate:
    return estimate_wins(game, seen.position, line, effort * player_for(game).samples)
