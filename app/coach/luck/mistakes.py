"""Which moves were clearly worse than another, on what could be known when they were made."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from app.coach.luck.calibration import calibrated
from app.coach.luck.results import Reading, Slip
from app.coach.luck.trials import can_sample, quiet_result, trial
from app.coach.wins import win_after
from app.rules.errors import IllegalMove
from app.rules.game import Game
from app.rules.moves import Move, Turn
from app.rules.position import Position
from app.solver.hints.advice import choose_plan
from app.solver.player.interface import Line
from app.teaching.steps import walk

# A mistake loses a third of the chance, but never less than the first or need be more than the
# second of these; and the better line leads by so many standard errors. For the move that lost the
# game half of that is enough, as it would else be put down to luck.
_LEAST_DROP, _AMPLE_DROP, _STANDARD_ERRORS = 0.03, 0.1, 3
# How many moves get a close look, and how many times the first look's samples that takes.
_SUSPECTS, _EFFORT = 8, 4
# As many positions as a hint is given.
_HINT_MEMORY = 200
# Each hint after a move of the player's own is a new search, so only the last few are made.
_FRESH_HINTS = 8
# For the solver, to find a win after the hints' line.
_WIN_SECONDS = 1


def find_slips(
    game: Game,
    positions: Sequence[Position],
    moves: Sequence[Move],
    readings: Mapping[int, Reading],
    lost_at: int | None,
    win: Line,
) -> list[Slip]:
    """The worst first. `moves[i]` was made in `positions[i]`, and `readings` has those to judge.

    `lost_at` is the place of the move that is proved to have lost, and `win` a win from there.
    """
    slips: list[Slip | None] = []
    if lost_at is not None:
        slips.append(_of_losing_move(game, lost_at, positions[lost_at], moves[lost_at], win))
    for place in _suspects(readings, lost_at) if can_sample(game) else ():
        position = positions[place]
        slips.append(_judged(game, place, position, moves[place], _hints_line(game, position)))
    found = [s for s in slips if s and not is_hinted(game, positions, moves, s.place)]
    return sorted(found, key=lambda slip: (-slip.drop, slip.place))


def is_hinted(game: Game, positions: Sequence[Position], moves: Sequence[Move], place: int) -> bool:
    """Whether a player who asked only there, or at every move, would have been told this move."""

    def hinted(at: int, plan: Line) -> Line:
        chosen = choose_plan(game, positions[max(0, at + 1 - _HINT_MEMORY) : at + 1], plan)
        if chosen and _is_same(game, positions[at], chosen.moves[0], moves[at]):
            return chosen.moves
        return ()

    if hinted(place, ()):
        return True
    # A plan ends when a card turns up.
    at, unseen = place, positions[place].unseen_count()
    while at and positions[at - 1].unseen_count() == unseen:
        at -= 1
    plan: Line = ()
    while at < place:
        followed = hinted(at, plan)
        at, plan = at + 1 if followed else max(at + 1, place - _FRESH_HINTS), followed[1:]
    return bool(plan and hinted(place, plan))


def _suspects(readings: Mapping[int, Reading], lost_at: int | None) -> list[int]:
    """The first look is rough, so half of a mistake's drop is enough for a second."""
    costly = [p for p, (chance, cost) in readings.items() if 2 * cost >= _least_drop(chance or 0)]
    costly.sort(key=lambda place: -readings[place].cost)
    del costly[_SUSPECTS:]
    return [place for place in costly if place != lost_at]


def _hints_line(game: Game, position: Position) -> Line:
    plan = choose_plan(game, [position])
    return plan.moves if plan else ()


def _of_losing_move(
    game: Game, place: int, position: Position, move: Move, win: Line
) -> Slip | None:
    """Only a move that wins can be the better one here. If none is, the loss was bad luck."""
    # Then it was autoplay that lost.
    if _is_same(game, position, win[0], move):
        return None
    if not position.has_unseen:
        return Slip(place, win, 1.0)
    if not can_sample(game):
        return None
    hinted = _hints_line(game, position)
    if slip := _judged(game, place, position, move, hinted, has_lost=True):
        known = win if _is_same(game, position, win[0], hinted[0]) else ()
        if found := win_after(game, position, hinted, _WIN_SECONDS) or known:
            return slip._replace(better=found)
    seen = tuple(step.move for step in walk(game, position, win, sees_all=False))
    slip = _judged(game, place, position, move, seen, has_lost=True)
    return slip and slip._replace(better=win)


def _judged(
    game: Game, place: int, position: Position, move: Move, other: Line, has_lost: bool = False
) -> Slip | None:
    """Another line against the best that can be made of the move, in the same samples."""
    if not other or _is_same(game, position, other[0], move):
        return None
    after = quiet_result(game, position, move)
    if after and _can_take_back(game, position, after):
        return None
    better = trial(game, position, other, _EFFORT)
    lines = _lines_with(game, position, move, other)
    played = max((trial(game, position, line, _EFFORT) for line in lines), key=lambda t: t.worth)
    lead, error = better.lead_over(played)
    chance = calibrated(game, position, better)
    drop = chance - calibrated(game, position, played)
    least = max(_least_drop(chance) / (2 if has_lost else 1), _LEAST_DROP)
    if lead > _STANDARD_ERRORS * error and drop >= least:
        return Slip(place, other, round(drop, 3))
    return None


def _least_drop(chance: float) -> float:
    """Any risk is too much where the win was certain."""
    return _LEAST_DROP if chance == 1 else min(max(chance / 3, _LEAST_DROP), _AMPLE_DROP)


def _lines_with(game: Game, position: Position, move: Move, better: Line) -> Iterator[Line]:
    """Also with the better line's moves, since making them in another order is no mistake."""
    others = tuple(other for other in better if other != move or isinstance(other, Turn))
    if after := quiet_result(game, position, move):
        yield (move, *_hints_line(game, after))
        if _plays_unseeing(game, position, (move, *others)):
            yield (move, *others)
        return
    yield (move,)
    # Rollouts start after the new card, so what can wait until then is done before it.
    chores = others[:-1]
    can_wait = not isinstance(move, Turn) and _plays(game, game.play(position, move), chores)
    if chores and can_wait and _plays_unseeing(game, position, (*chores, move)):
        yield (*chores, move)


def _plays(game: Game, position: Position, line: Sequence[Move]) -> Position | None:
    try:
        return reduce(game.play, line, position)
    except IllegalMove:
        return None


def _plays_unseeing(game: Game, position: Position, line: Line) -> bool:
    """Whether the line is legal, and shows no card before its last move."""
    before = _plays(game, position, line[:-1])
    if before is None or before.unseen_count() != position.unseen_count():
        return False
    return _plays(game, before, line[-1:]) is not None


def _can_take_back(game: Game, before: Position, after: Position) -> bool:
    key = game.key(before)
    return any(game.key(game.carry_out(after, play)) == key for play in game.plays(after))


def _is_same(game: Game, position: Position, one: Move, other: Move) -> bool:
    """But for which of two like places a card goes to."""
    return one == other or game.key(game.play(position, one)) == game.key(
        game.play(position, other)
    )
