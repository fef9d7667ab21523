"""Playing out a game that is as good as won."""

from itertools import pairwise

from app.rules.cards import KING, Cards
from app.rules.game import Game
from app.rules.moves import Move, Play
from app.rules.position import NO_BASE, Position
from app.rules.stocks import ToWaste
from app.rules.targets import SUIT_FOUNDATIONS

_OPEN_STOCK = ToWaste(cards=1, passes=None)


def can_finish(game: Game, position: Position) -> bool:
    """Whether sending cards up is sure to win, however the unseen cards lie."""
    if not game.foundations or position.base == NO_BASE:
        return False
    # With every column a face-up run, the lowest card left is on top or in the stock.
    any_card_can_be_drawn = game.stock == _OPEN_STOCK and game.may_send_up(position)
    if any_card_can_be_drawn and position.unseen().keys() <= {"s"}:
        return True
    # A single unseen card is known by elimination, so looking at it gives nothing away.
    if position.unseen_count() > 1:
        return False
    if "s" not in position.piles and game.foundations == SUIT_FOUNDATIONS:
        # The usual cases need no trial run.
        piles = [position.piles[name].cards for name in game.sources]
        if any(map(_buries_own_suit, piles)):
            return False
        if all(low.rank <= high.rank for cards in piles for high, low in pairwise(cards)):
            return True
    return _play_out(game, position, build=False) is not None


def finishing_line(game: Game, position: Position) -> list[Move]:
    """The moves to a win from a position where `can_finish` holds."""
    # Redeals cost points, and building with waste cards on the way can save some.
    tries = [_play_out(game, position, build) for build in (False, True)]
    return max((found for found in tries if found), key=lambda found: found[0])[1]


def _buries_own_suit(cards: Cards) -> bool:
    """Whether a card lies above a lower one of its suit, which must go up before it."""
    lowest: dict[str, int] = {}
    for card in cards:
        if card.rank > lowest.get(card.suit, KING):
            return True
        lowest[card.suit] = card.rank
    return False


def _play_out(game: Game, position: Position, build: bool) -> tuple[int, list[Move]] | None:
    """Send cards up, turning the stock when none goes. The score and the line, if that wins."""
    line: list[Move] = []
    idle_redeals = 0
    while not game.is_won(position):
        play = _card_play(game, position, build)
        if play:
            idle_redeals = 0
        elif isinstance(game.stock, ToWaste) and (turns := game.stock_plays(position)):
            play = turns[0]
            idle_redeals += not position.piles["s"].cards
        if play is None or idle_redeals > 1:
            return None
        position = game.carry_out(position, play)
        line.append(play.move)
    return game.score(position), line


def _card_play(game: Game, position: Position, build: bool) -> Play | None:
    plays = game.home_plays(position)
    if not plays and build and "w" in game.sources:
        plays = game.card_plays(position, ["w"])
    return plays[0] if plays else None
