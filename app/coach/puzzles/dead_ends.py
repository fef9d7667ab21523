"""Why a position is lost: how far the best try gets, and what stops it.

It is a short search with the rules alone, so it needs no solver process.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from app.coach.puzzles.puzzle import after, allowed_plays
from app.messages import _, ngettext
from app.rules.autoplay import Autoplay
from app.rules.cards import Card, Cards
from app.rules.game import Game
from app.rules.goals import cards_done, cards_to_do
from app.rules.moves import Move
from app.rules.piles import STOCK
from app.rules.position import Position
from app.teaching.words import card_words

_MOST_POSITIONS = 1500


class Exploration(NamedTuple):
    # The moves of the try that gets furthest, and where they end.
    line: tuple[Move, ...]
    end: Position
    # Whether it has seen every position that can be reached, and the goal is not among them.
    is_dead_end: bool
    # For each pile of the tableau, how many cards at its bottom no move shifted.
    unmoved: dict[str, int]


class Obstacle(NamedTuple):
    text: str
    # For a table to mark.
    cards: Cards = ()


class _Node(NamedTuple):
    """They sort by the first three: the most progress, in the fewest moves, found first."""

    lag: int
    depth: int
    number: int
    line: tuple[Move, ...]
    position: Position


def explore(
    game: Game, start: Position, autoplay: Autoplay, is_goal: Callable[[Position], bool]
) -> Exploration:
    """Best first, until it reaches the goal or has seen enough."""
    unmoved = {name: start.size(name) for name in game.table.tableau.names}
    best = _Node(-_progress(game, start), 0, 0, (), start)
    waiting, seen = [best], {game.key(start)}
    while waiting and len(seen) < _MOST_POSITIONS:
        *_, line, position = node = heappop(waiting)
        if is_goal(position):
            return Exploration(line, position, False, unmoved)
        best = min(best, node)
        for play in allowed_plays(game, position):
            reached = after(game, position, play, autoplay)
            unmoved = {name: min(count, reached.size(name)) for name, count in unmoved.items()}
            if (key := game.key(reached)) not in seen:
                seen.add(key)
                rank = -_progress(game, reached), len(line) + 1, len(seen)
                heappush(waiting, _Node(*rank, (*line, play.move), reached))
    return Exploration(best.line, best.position, not waiting, unmoved)


def what_stops(game: Game, start: Position, found: Exploration) -> Obstacle:
    """For a position that is proved to be lost. Cards are named as they lie at the try's end."""
    if found.is_dead_end and not game.order:
        left = tuple(c for name in game.table.tableau.names for c in found.end.piles[name].cards)
        count = cards_to_do(game.table) - cards_done(game.table, found.end)
        text = ngettext(
            "However you play on, a card is left over.",
            "However you play on, at least {count} cards are left over.",
            count,
        )
        return Obstacle(text, left)
    if not allowed_plays(game, start):
        return Obstacle(_("No move is left."))
    if found.is_dead_end and (pinned := _lowest_pinned(start, found.unmoved)):
        under, cover = (card_words(game, found.end, card) for card in pinned)
        text = _(
            "However you play on, the {cover} never moves, so the {under} stays under it.",
            cover=cover,
            under=under,
        )
        return Obstacle(text, pinned[::-1])
    return Obstacle(_("The solver has tried every way on from there, and none wins."))


def _progress(game: Game, position: Position) -> int:
    face_down = (pile.down for name, pile in position.piles.items() if name != STOCK)
    turned_up = -sum(map(int.bit_count, face_down)) if game.order else 0
    return cards_done(game.table, position) + turned_up


def _lowest_pinned(start: Position, unmoved: dict[str, int]) -> tuple[Card, Card] | None:
    """The lowest card that lies under one that never moves, and that one."""
    fixed = (start.piles[name].cards[:count] for name, count in unmoved.items())
    pairs = ((card, cards[-1]) for cards in fixed for card in cards[:-1])
    return min(pairs, key=lambda pair: pair[0].rank, default=None)
