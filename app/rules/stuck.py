"""Telling a dead end from seen cards alone."""

from collections import deque

from app.rules.game import Game
from app.rules.moves import Play, Turn
from app.rules.position import Position
from app.rules.stocks import ToWaste

# Past this many positions the answer is "in doubt", which keeps a move's cost bounded.
_SEARCH_LIMIT = 1200


def is_stuck(game: Game, position: Position) -> bool:
    """True when there is no legal move, or only moves that go round in circles."""
    if game.is_over(position):
        return False
    has_waste = isinstance(game.stock, ToWaste)
    unseen = position.unseen_count()
    if has_waste and "s" in position.unseen() and game.stock_plays(position):
        return False
    # Putting back a card that was taken down is no progress.
    home = game.home_count(position) + len(position.taken_down)
    hand = [name for name in ("s", "w") if name in game.sources] if "w" in game.sources else None
    seen = {game.key(position)}
    queue = deque([(position, False)])
    while queue:
        here, just_turned = queue.popleft()
        # Moves on the table could as well have come before turning the stock.
        sources = hand if just_turned and hand else game.sources
        plays = game.card_plays(here, sources) + game.stock_plays(here)
        if not here.taken_down and any(_is_one_way(game, here, play) for play in plays):
            return False
        for play in plays:
            after = game.carry_out(here, play)
            if after.unseen_count() < unseen or game.home_count(after) > home or game.is_won(after):
                return False
            if (key := game.key(after)) not in seen:
                seen.add(key)
                if isinstance(play.move, Turn):
                    queue.appendleft((after, True))
                else:
                    queue.append((after, False))
        if len(seen) > _SEARCH_LIMIT:
            return False
    return True


def _is_one_way(game: Game, position: Position, play: Play) -> bool:
    """Whether a move leads somewhere new, so that the player is not yet going in circles."""
    if isinstance(play.move, Turn):
        return False
    source, target, count, _ = play.shifts[0]
    if target[0] in "fwx" or source[0] in "swr":
        return True
    # A redeal that gathers the tableau (Cruel's) may well put the card back.
    if source[0] != "t" or game.stock.gathers_tableau:
        return False
    pile = position.piles[source]
    under = len(pile.cards) - count - 1
    if under < 0:
        return False
    if game.order is None or pile.is_down(under):
        return True
    return pile.cards[under + 1] not in game.order.guests(pile.cards[under], position.base)
