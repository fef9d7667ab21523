"""A look ahead over seen cards that needs only the rules, and so serves any game."""

from collections import deque

from app.rules.game import Game
from app.rules.moves import Move, Turn
from app.rules.position import Position
from app.solver.hints.progress import progress

_MOVES_TRIED = 2500

Line = tuple[Move, ...]


def nearest_progress(game: Game, start: Position) -> Line:
    """A shortest line that wins, gains or shows a new card; drawing new cards comes last."""
    before = progress(game, start)
    visited = {game.key(start)}
    queue: deque[tuple[Position, Line]] = deque([(start, ())])
    draw: Line = ()
    tried = 0
    while queue and tried < _MOVES_TRIED:
        position, line = queue.popleft()
        found = []
        for play in game.plays(position):
            tried += 1
            after = game.carry_out(position, play)
            now = progress(game, after)
            if now.sight > before.sight and isinstance(play.move, Turn):
                draw = draw or (*line, play.move)
            elif now > before or game.is_over(after):
                # What a new card is must not count, only that there is one.
                found.append(
                    (now._replace(won=False, gain=0) if now.sight > before.sight else now, play)
                )
            elif (key := game.key(after)) not in visited:
                visited.add(key)
                queue.append((after, (*line, play.move)))
        if found:
            return (*line, max(found, key=lambda pair: pair[0])[1].move)
    return draw
