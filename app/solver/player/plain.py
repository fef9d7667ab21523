"""The plain player: a look ahead over seen cards that needs only the rules, and serves any game."""

import heapq
import math
from functools import reduce
from random import Random

from app.rules.game import Game
from app.rules.moves import Move, Play, Transfer, Turn
from app.rules.piles import Role
from app.rules.position import Position
from app.rules.stocks import ToColumns
from app.rules.targets import Space
from app.solver import general
from app.solver.budget import Budget
from app.solver.player.interface import Estimate, Line, worth_of_loss
from app.solver.player.progress import progress
from app.solver.player.seen import as_seen, unseen_cards, with_other_shuffles, with_unseen
from app.solver.tidy import tidied

# These limits keep a hint to a fraction of a second, also in a browser.
# The states of a search for a win, once nothing is unseen.
_PLAIN_STATES = 2000
# Moves tried before a draw will do; and before giving up, where there is no draw.
_TRIES_BEFORE_DRAWING, _MOST_TRIES = 400, 2500
# How many moves an obstacle counts for, in the order of the search.
_OBSTACLE_WEIGHT = 2
# Moves tried for each line of a rollout.
_ROLLOUT_TRIES = 60


class PlainPlayer:
    is_compiled = False
    samples = 1

    def __init__(self, game: Game) -> None:
        self._game = game

    def choose(self, position: Position, effort: float) -> Line:
        return _win_in_sight(self._game, position) or _nearest_progress(self._game, position)

    def estimate(
        self, position: Position, move: Move | None, samples: int, as_dealt: bool
    ) -> Estimate:
        """It never slips, so one try tells all of a deal."""
        game, chance = self._game, Random(position.unseen_count())
        unseen = unseen_cards(position, game.table.pack)
        bases = (with_other_shuffles(position, chance, game.table.pack) for _ in range(samples))
        shuffles = (with_unseen(base, chance.sample(unseen, len(unseen))) for base in bases)
        deals = [position] if as_dealt else shuffles
        return Estimate.of([_roll_out(game, game.play(d, move) if move else d) for d in deals])


def _roll_out(game: Game, position: Position) -> float:
    was_blind = True
    while not game.is_over(position):
        line = _win_in_sight(game, position) if was_blind else ()
        line = line or _nearest_progress(game, as_seen(position, game.table.pack), _ROLLOUT_TRIES)
        if not line:
            break
        was_blind, position = position.has_unseen, reduce(game.play, line, position)
    return 1 if game.is_won(position) else worth_of_loss(game.progress(position))


def _win_in_sight(game: Game, start: Position) -> Line:
    """One that needs no shuffled redeal."""
    if start.unseen():
        return ()
    start = start._replace(shuffles=())
    budget = Budget(math.inf, _PLAIN_STATES)
    moves = general.search(game, start, budget).moves
    return moves and tidied(game, start, moves, budget)


def _nearest_progress(game: Game, start: Position, most_tries: int = _MOST_TRIES) -> Line:
    """A short line that wins, gains or shows a new card; drawing new cards comes last."""
    before = progress(game, start)
    visited = {game.key(start)}
    queue: list[tuple[int, int, Position, Line]] = [(0, 0, start, ())]
    draw: Line = ()
    tried = 0
    while queue and tried < min(_TRIES_BEFORE_DRAWING if draw else most_tries, most_tries):
        _, _, position, line = heapq.heappop(queue)
        found = []
        for play in game.plays(position):
            tried += 1
            after = game.carry_out(position, play)
            if (key := game.key(after)) in visited:
                continue
            now = progress(game, after)
            shows_card = now.sight > before.sight
            if shows_card and isinstance(play.move, Turn):
                draw = draw or (*line, play.move)
            elif now > before or game.is_over(after):
                # That there is a new card counts, but not what its stand-in scores.
                wins = not shows_card and game.is_won(after)
                found.append(((wins, shows_card, _appeal(game, position, play)), play.move))
            else:
                visited.add(key)
                priority = len(line) + _OBSTACLE_WEIGHT * _obstacles(game, after)
                heapq.heappush(queue, (priority, tried, after, (*line, play.move)))
        if found:
            return (*line, max(found, key=lambda pair: pair[0])[1])
    return draw


def _obstacles(game: Game, position: Position) -> int:
    """The spaces that hold up a deal, or else the fewest cards on a wanted or face-down one."""
    if isinstance(game.stock, ToColumns) and game.stock.feels_every_move(position):
        return sum(not position.top(name) for name in game.stock.columns)
    wanted = {card for n, rule in game.foundations.items() for card in rule.wants(position, n)}
    covers = (
        len(cards) - 1 - index
        for cards, down in map(position.piles.__getitem__, game.table.tableau.names)
        for index, card in enumerate(cards)
        if down >> index & 1 or card.face in wanted
    )
    return min(covers, default=0)


def _appeal(game: Game, position: Position, play: Play) -> tuple[int, ...]:
    """Of moves that all make progress: keep spaces, keep to a suit, dig where most is hidden."""
    if not isinstance(play.move, Transfer):
        return ()
    card, (source, target, *_) = play.move.card, play.shifts[0]
    there = position.piles[target].cards
    if isinstance(game.targets[target], Space):
        alike = sum(other.rank == card.rank for other in there)
        return 0, alike, -len(there)
    has_place = bool(there) or game.roles[target] is not Role.TABLEAU
    in_suit = not there or there[-1].suit == card.suit
    return has_place, in_suit, position.piles[source].down.bit_count(), card.rank
