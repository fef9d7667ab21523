"""Telling a dead end from seen cards alone."""

from collections import deque
from collections.abc import Iterator

from app.rules.cards import Card
from app.rules.game import Game
from app.rules.moves import Play, Turn
from app.rules.position import Position
from app.rules.stocks import ToWaste

# Past this many moves tried the answer is "in doubt", which keeps a move's cost bounded.
_SEARCH_LIMIT = 700


def is_stuck(game: Game, position: Position, plays: list[Play] | None = None) -> bool:
    """True when there is no legal move, or only moves that go round in circles.

    A caller that has listed the position's `plays` already can pass them.
    """
    plays = game.plays(position) if plays is None else plays
    if not plays:
        return not game.is_over(position)
    if "s" in position.unseen() and any(play.move is Turn.DRAW for play in plays):
        return False
    if not position.taken_down and any(_is_one_way(game, position, play) for play in plays):
        return False
    return _leads_nowhere(game, position, [p for p in plays if not isinstance(p.move, Turn)])


def _leads_nowhere(game: Game, start: Position, first_plays: list[Play]) -> bool:
    unseen = start.unseen_count()
    # Putting back a card that was taken down is no progress.
    home = game.home_count(start) + len(start.taken_down)
    # Where the stock only feeds the waste, turning it matters just for the cards it brings up.
    feeds_waste = "w" in game.sources and "s" not in game.sources
    seen = {game.key(start)}
    queue = deque([start])
    tried = 0
    while queue:
        here = queue.popleft()
        plays = first_plays if here is start else game.card_plays(here, game.sources)
        useful = _useful_draws(game, here) if feeds_waste else set()
        # While a card is down from a foundation, a new position may still be a detour.
        if not here.taken_down and (useful or any(_is_one_way(game, here, p) for p in plays)):
            return False
        if not feeds_waste:
            plays += game.stock_plays(here)
        tries = [(here, play) for play in plays if not _only_changes_place(here, play)]
        for turned in _turn_up(game, here, useful):
            tried += 1
            if turned.top("w") in useful:
                tries += [(turned, play) for play in game.card_plays(turned, ["w"])]
        for before, play in tries:
            after = game.carry_out(before, play)
            tried += 1
            if (key := game.key(after)) in seen:
                continue
            if after.unseen_count() < unseen or game.home_count(after) > home or game.is_won(after):
                return False
            seen.add(key)
            queue.append(after)
        if tried > _SEARCH_LIMIT:
            return False
    return True


def _useful_draws(game: Game, position: Position) -> set[Card]:
    """The cards that going through the stock brings up, and that would then play."""
    assert isinstance(game.stock, ToWaste)
    coming = set(game.stock.coming(position))
    return {card for name, to in game.targets.items() for card in coming & to.wants(position, name)}


def _turn_up(game: Game, position: Position, cards: set[Card]) -> Iterator[Position]:
    """The position after each turn of the stock, until all these cards have come up."""
    left = set(cards)
    while left:
        position = game.carry_out(position, game.stock_plays(position)[0])
        left -= {position.top("w")}
        yield position


def _only_changes_place(position: Position, play: Play) -> bool:
    """A whole pile to an empty one of its kind. With nothing left to deal, that is no change."""
    if isinstance(play.move, Turn):
        return False
    source, target, count, _ = play.shifts[0]
    return source[0] == target[0] and position.size(source, target) == count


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
