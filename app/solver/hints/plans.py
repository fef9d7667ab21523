"""Carrying a line over from one hint to the next, past any automatic moves in between."""

from collections.abc import Sequence
from typing import NamedTuple

from app.rules.autoplay import is_safe
from app.rules.cards import Card
from app.rules.errors import IllegalMove
from app.rules.game import Game
from app.rules.moves import Move, Transfer, Turn
from app.rules.piles import ANY_FOUNDATION, STOCK, WASTE
from app.rules.position import Position
from app.rules.stocks import ToWaste
from app.solver.player.progress import progress
from app.solver.player.seen import as_seen


class Plan(NamedTuple):
    """A line that the rules have accepted, and that ends in progress."""

    moves: tuple[Move, ...]
    wins: bool


def checked(game: Game, start: Position, moves: Sequence[Move]) -> Plan | None:
    """The plan that these moves make, mended where autoplay has run ahead of them."""
    plan = _replay(game, start, moves, count_draws=True)
    is_whole = plan and (plan.wins or (plan.moves == tuple(moves) and start.has_unseen))
    if not is_whole and isinstance(game.stock, ToWaste) and Turn.DRAW in moves:
        # A card that left the waste by itself changes how many draws reach the others.
        redrawn = _replay(game, start, moves, count_draws=False)
        if redrawn and (redrawn.wins or not plan):
            return redrawn
    return plan


def remainder(
    game: Game, start: Position, moves: Sequence[Move], reached: Position
) -> Sequence[Move]:
    """What is left of a line once it has passed through a position; nothing if it never does."""
    for made, move in enumerate(moves, start=1):
        start = game.play(start, move)
        if start.piles == reached.piles:
            return moves[made:]
    return ()


def where_plan_began(game: Game, line: Sequence[Position]) -> Position:
    """The position of the latest progress or, if play has circled since, where that closed."""
    unseen = line[-1].unseen_count()
    first = len(line) - 1
    while first and line[first - 1].unseen_count() == unseen:
        first -= 1
    measures = [progress(game, position) for position in line[first:]]
    since = line[first + measures.index(max(measures)) :]
    visited = set()
    for position in since:
        if (key := game.key(as_seen(position, game.table.pack))) in visited:
            return position
        visited.add(key)
    return since[0]


def _turns_to_reach(game: Game, position: Position, card: Card) -> list[Move]:
    """The draws and redeals that bring a card of the stock or waste to the top of the waste."""
    turns: list[Move] = []
    if card in position.piles[STOCK].cards or card in position.piles[WASTE].cards:
        while position.top(WASTE) != card and turns.count(Turn.REDEAL) < 2:
            plays = game.stock_plays(position)
            if not plays:
                break
            position = game.carry_out(position, plays[0])
            turns.append(plays[0].move)
    return turns


def _replay(game: Game, start: Position, moves: Sequence[Move], count_draws: bool) -> Plan | None:
    position, unseen = start, start.unseen_count()
    line: list[Move] = []
    for wanted in moves:
        if isinstance(wanted, Transfer) and _is_home_for_good(game, position, wanted):
            continue
        steps = [wanted]
        if not count_draws and isinstance(wanted, Turn):
            continue
        if not count_draws and isinstance(wanted, Transfer):
            steps = [*_turns_to_reach(game, position, wanted.card), wanted]
        for step in steps:
            try:
                move, position = _make(game, position, step)
            except IllegalMove:
                return None
            line.append(move)
            # Beyond a new card, the line would be about stand-ins.
            if unseen and position.unseen_count() < unseen:
                return Plan(tuple(line), wins=False)
        if game.is_over(position):
            return Plan(tuple(line), game.is_won(position))
    gains = progress(game, position) > progress(game, start)
    return Plan(tuple(line), wins=False) if gains else None


def _is_home_for_good(game: Game, position: Position, move: Transfer) -> bool:
    home = next((n for n in game.foundations if move.card in position.piles[n].cards), None)
    if home is None:
        return False
    stays = move.goes_up or home not in game.sources
    return stays or is_safe(game, position, move.card, home)


def _make(game: Game, position: Position, move: Move) -> tuple[Move, Position]:
    try:
        return move, game.play(position, move)
    except IllegalMove:
        if not isinstance(move, Transfer):
            raise
        # The card that it was to lie on has gone up safely, so it can follow.
        upward = Transfer(move.card, ANY_FOUNDATION)
        return upward, game.play(position, upward)
