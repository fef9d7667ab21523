"""A good way to the next new card, and how trial games fare after it. No unseen card is read."""

import math
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from app.rules.game import Game
from app.rules.games.poker import Poker
from app.rules.moves import Move
from app.rules.position import NO_BASE, Pile, Position
from app.solver.compiling import can_compile
from app.solver.hints.plans import checked
from app.solver.hints.sampling.styles import Policy, style_for
from app.solver.hints.seen import as_seen

Line = tuple[Move, ...]

# Counts, and never the clock, so that positions which look the same get the same figure.
_SAMPLES, _CHEAP_SAMPLES, _POKER_SAMPLES = 100, 500, 2000
# The search for a way on is the hints' own, cut down to this.
_NODES, _WAYS, _CLEARING_WAYS, _SHARE_OF_ROLLOUTS = 1024, 4, 12, 0.08
_REMEMBERED = 512


class Trial(NamedTuple):
    samples: int
    wins: int
    # The mean worth of a trial game, 0 to 1, in which a near miss counts a little.
    worth: float
    # Of each sample, where those of another line from the same position are the same deals.
    worths: tuple[float, ...] = ()

    @property
    def is_certain(self) -> bool:
        return not self.samples

    def lead_over(self, other: "Trial") -> tuple[float, float]:
        """How much more this is worth, and the standard error of that."""
        if self.worths and other.worths:
            leads = [ours - theirs for ours, theirs in zip(self.worths, other.worths, strict=True)]
            return self.worth - other.worth, _error(leads)
        return self.worth - other.worth, math.hypot(self._error(), other._error())

    def _error(self) -> float:
        if self.worths:
            return _error(self.worths)
        return math.sqrt(self.worth * (1 - self.worth) / self.samples) if self.samples else 0


WON, LOST = Trial(0, 0, 1.0), Trial(0, 0, 0.0)


class _Seen(NamedTuple):
    """All of a position that bears on winning it, as the player knows it. Fit to be a key."""

    piles: tuple[tuple[str, Pile], ...]
    base: int
    redeals: int

    @classmethod
    def of(cls, game: Game, position: Position) -> "_Seen":
        seen = as_seen(position, game.table.pack)
        return cls(tuple(seen.piles.items()), seen.base, seen.redeals)

    @property
    def position(self) -> Position:
        return Position(dict(self.piles), self.base, redeals=self.redeals)


def can_sample(game: Game) -> bool:
    return (isinstance(game, Poker) or style_for(game) is not None) and can_compile()


def is_cheap(game: Game) -> bool:
    """Trial games are many times quicker where cards are only cleared away, with no going back."""
    style = style_for(game)
    return style is None or (style.policy >= Policy.STREAKS and not style.retries)


def quiet_result(game: Game, position: Position, move: Move) -> Position | None:
    """The position after a move, if play goes on from it with nothing new to go by."""
    after = game.play(position, move)
    is_news = position.base == NO_BASE or after.unseen_count() < position.unseen_count()
    return None if is_news or game.is_over(after) else after


def way_on(game: Game, position: Position) -> Line:
    """To a win or a new card if there is such a way. Some card must be unseen."""
    return _way_on(game, _Seen.of(game, position))


def trial(game: Game, position: Position, line: Sequence[Move], effort: int = 1) -> Trial:
    """Only the line's last move may show a card. One that shows none is taken for a dead end."""
    if position.base == NO_BASE and len(line) == 1:
        return _sampled(game, _Seen.of(game, position), line[0], effort)
    before = reduce(game.play, line[:-1], position)
    if line and _shows_card(game, before, line[-1]):
        return _sampled(game, _Seen.of(game, before), line[-1], effort)
    end = reduce(game.play, line[-1:], before)
    if game.is_over(end):
        return WON if game.is_won(end) else LOST
    last_try = _sampled(game, _Seen.of(game, end), None, effort)
    return last_try if last_try.wins else LOST


@lru_cache(_REMEMBERED)
def _way_on(game: Game, seen: _Seen) -> Line:
    if isinstance(game, Poker):
        shares = _pass_shares(game, seen, 1)
        return (max(shares, key=shares.__getitem__),)
    from app.solver.hints.sampling.choice import best_line

    style = style_for(game)
    assert style
    ways = min(style.most_ways, _CLEARING_WAYS if style.policy >= Policy.STREAKS else _WAYS)
    quick = style.reduced(_SHARE_OF_ROLLOUTS)._replace(nodes=_NODES, most_ways=ways)
    line = best_line(game, seen.position, quick)
    if seen.base == NO_BASE:
        return tuple(line)
    plan = checked(game, seen.position, line)
    return plan.moves if plan else ()


@lru_cache(_REMEMBERED)
def _sampled(game: Game, seen: _Seen, move: Move | None, effort: int) -> Trial:
    if isinstance(game, Poker):
        assert move
        share, samples = _pass_shares(game, seen, effort)[move], effort * _POKER_SAMPLES
        return Trial(samples, round(share * samples), share)
    from app.solver.hints.sampling.estimates import sampled_wins

    samples = effort * (_CHEAP_SAMPLES if is_cheap(game) else _SAMPLES)
    (tally,) = sampled_wins(game, seen.position, [[move] if move else []], samples)
    return Trial(tally.samples, tally.wins, tally.worth, tally.worths)


@lru_cache(8)
def _pass_shares(game: Poker, seen: _Seen, effort: int) -> dict[Move, float]:
    from app.solver.hints.sampling.poker import pass_shares

    return pass_shares(game, seen.position, effort * _POKER_SAMPLES)


def _shows_card(game: Game, position: Position, move: Move) -> bool:
    return game.play(position, move).unseen_count() < position.unseen_count()


def _error(values: Sequence[float]) -> float:
    mean = sum(values) / len(values)
    return math.sqrt(sum((value - mean) ** 2 for value in values)) / len(values)
