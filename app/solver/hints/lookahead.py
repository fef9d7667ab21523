"""A look ahead over seen cards that needs only the rules, and so serves any game."""

from collections import deque

from app.rules.game import Game
from app.rules.moves import Move, Turn
from app.rules.position import Position
from app.solver.hints.progress import progress

_MOVES_TRIED = 1000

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
            shows_card = now.sight > before.sight
            if shows_card and isinstance(play.move, Turn):
                draw = draw or (*line, play.move)
            elif now > before or game.is_over(after):
                # That there is a new card counts, but not what its stand-in scores.
                found.append(((not shows_card and game.is_won(after), now.sight), play))
            elif (key := game.key(after)) not in visited:
                visited.add(key)
                queue.append((after, (*line, play.move)))
        if found:
            return (*line, max(found, key=lambda pair: pair[0])[1].move)
    return draw
