"""Playing out a game that is as good as won."""

from itertools import pairwise

from app.rules.building import IN_SUIT
from app.rules.cards import Cards
from app.rules.game import Game
from app.rules.moves import Move, Play
from app.rules.piles import STOCK, WASTE
from app.rules.position import NO_BASE, Position
from app.rules.stocks import ToWaste
from app.rules.table import Goal

_OPEN_STOCK = ToWaste(cards=1, passes=None)


def can_finish(game: Game, position: Position) -> bool:
    """Whether sending cards up, or joining runs, is sure to win, however the unseen cards lie."""
    if game.table.goal is Goal.RUNS_REMOVED:
        return not position.unseen() and _play_out(game, position, build=False) is not None
    if not game.foundations or position.base == NO_BASE:
        return False
    # A single unseen card is known by elimination, so looking at it gives nothing away.
    is_open = position.unseen_count() - len(position.shuffles) <= 1
    any_card_can_be_drawn = (
        game.stock == _OPEN_STOCK
        and game.may_send_up(position)
        and position.unseen().keys() <= {STOCK}
    )
    if not (is_open or any_card_can_be_drawn):
        return False
    # The usual cases need no trial run.
    if game.builds_whole_suits and (any_card_can_be_drawn or STOCK not in position.piles):
        names = [n for n in game.sources if n != WASTE and n not in game.foundations]
        piles = [position.piles[name].cards for name in names]
        # Where every pile falls, the lowest card left is on top or can be drawn.
        if all(_falls(cards, position.base) for cards in piles):
            return True
        if not game.table.pack.has_twins and any(_buries_suit(c, position.base) for c in piles):
            return False
    return is_open and _play_out(game, position, build=False) is not None


def finishing_line(game: Game, position: Position) -> list[Move]:
    """The moves to a win from a position where `can_finish` holds."""
    # Redeals cost points, and building with waste cards on the way can save some.
    tries = [_play_out(game, position, build) for build in (False, True)]
    return max((found for found in tries if found), key=lambda found: found[0])[1]


def _falls(cards: Cards, base: int) -> bool:
    return all((low.rank - base) % 13 <= (high.rank - base) % 13 for high, low in pairwise(cards))


def _buries_suit(cards: Cards, base: int) -> bool:
    """Whether a card lies above a lower one of its suit, which must go up before it."""
    lowest: dict[str, int] = {}
    for card in cards:
        height = (card.rank - base) % 13
        if height > lowest.get(card.suit, height):
            return True
        lowest[card.suit] = height
    return False


def _play_out(game: Game, position: Position, build: bool) -> tuple[int, list[Move]] | None:
    """Play what is plainly due, or else turn the stock. The score and the line, if that wins."""
    line: list[Move] = []
    idle_redeals = 0
    while not game.is_won(position):
        play = _card_play(game, position, build)
        if play:
            idle_redeals = 0
        elif isinstance(game.stock, ToWaste) and (turns := game.stock_plays(position)):
            play = turns[0]
            idle_redeals += not position.piles[STOCK].cards
        if play is None or idle_redeals > 1:
            return None
        position = game.carry_out(position, play)
        line.append(play.move)
    return game.score(position), line


def _card_play(game: Game, position: Position, build: bool) -> Play | None:
    if game.table.goal is Goal.RUNS_REMOVED:
        plays = game.card_plays(position, game.sources)
        return next((play for play in plays if _joins_runs(position, play)), None)
    plays = game.home_plays(position)
    if not plays and build and WASTE in game.sources:
        plays = game.card_plays(position, [WASTE])
    return plays[0] if plays else None


def _joins_runs(position: Position, play: Play) -> bool:
    """Whether a card goes onto the next of its suit, having lain on no such card."""
    source, target, count, _ = play.shifts[0]
    cards, top = position.piles[source].cards, position.top(target)
    face = cards[-count].face
    if count < len(cards) and face in IN_SUIT.guests(cards[-count - 1], position.base):
        return False
    return top is not None and face in IN_SUIT.guests(top, position.base)
