"""Telling a dead end from seen cards alone."""

from collections import deque
from collections.abc import Iterator

from app.rules.cards import NO_CARD, Card
from app.rules.game import Game
from app.rules.goals import cards_done
from app.rules.moves import Play, Turn
from app.rules.piles import STOCK, WASTE, Role
from app.rules.position import Position
from app.rules.relaxation import can_judge, is_hopeless
from app.rules.rows import FIRST_RANK
from app.rules.stocks import Gathering, ToWaste

# Past this many moves tried the answer is "in doubt", which keeps a move's cost bounded.
_SEARCH_LIMIT = 700
# Where `is_hopeless` applies, it leaves only small cases to the search.
_SHORT_SEARCH_LIMIT = 100
_NO_WAY_BACK_FROM = (Role.FOUNDATION, Role.WASTE, Role.DISCARD)
_NO_WAY_BACK_TO = (Role.STOCK, Role.WASTE, Role.RESERVE)


def is_stuck(game: Game, position: Position, plays: list[Play] | None = None) -> bool:
    """True when no line of play can show an unseen card or win, and no card plainly plays.

    A caller that has listed the position's `plays` already can pass them.
    """
    plays = game.plays(position) if plays is None else plays
    if not plays:
        return not game.is_over(position)
    # A shuffle may bring anything.
    if position.shuffles:
        return False
    if STOCK in position.unseen() and any(play.move is Turn.DRAW for play in plays):
        return False
    if not position.taken_down and any(_is_one_way(game, position, play) for play in plays):
        return False
    if not _useful_draws(game, position) and is_hopeless(game, position):
        return True
    return _leads_nowhere(game, position, [p for p in plays if not isinstance(p.move, Turn)])


def _leads_nowhere(game: Game, start: Position, first_plays: list[Play]) -> bool:
    unseen = start.unseen_count()
    # Putting back a card that was taken down is no progress.
    home = _settled(game, start) + len(start.taken_down)
    seen = {game.key(start)}
    queue = deque([start])
    tried, limit = 0, _SHORT_SEARCH_LIMIT if can_judge(game) else _SEARCH_LIMIT
    while queue:
        here = queue.popleft()
        plays = first_plays if here is start else game.card_plays(here, game.sources)
        useful = _useful_draws(game, here)
        # While a card is down from a foundation, a new position may still be a detour.
        if not here.taken_down and (useful or any(_is_one_way(game, here, p) for p in plays)):
            return False
        if not _only_feeds_waste(game):
            plays += game.stock_plays(here)
        tries = [(here, play) for play in plays if not _only_changes_place(game, here, play)]
        for turned in _turn_up(game, here, useful):
            tried += 1
            if turned.top(WASTE) in useful:
                tries += [(turned, play) for play in game.card_plays(turned, [WASTE])]
        for before, play in tries:
            after = game.carry_out(before, play)
            tried += 1
            if (key := game.key(after)) in seen:
                continue
            if after.unseen_count() < unseen or _settled(game, after) > home or game.is_won(after):
                return False
            seen.add(key)
            queue.append(after)
        if tried > limit:
            return False
    return True


def _settled(game: Game, position: Position) -> int:
    return cards_done(game.table, position) if game.table.rows else game.home_count(position)


def _only_feeds_waste(game: Game) -> bool:
    """Then turning the stock matters just for the cards that it brings up."""
    return WASTE in game.sources and STOCK not in game.sources


def _useful_draws(game: Game, position: Position) -> set[Card]:
    """The cards that going through the stock brings up, and that would then play."""
    if not (_only_feeds_waste(game) and isinstance(game.stock, ToWaste)):
        return set()
    wanted = NO_CARD.union(*(to.wants(position, name) for name, to in game.targets.items()))
    return {card for card in game.stock.coming(position) if card.face in wanted}


def _turn_up(game: Game, position: Position, cards: set[Card]) -> Iterator[Position]:
    """The position after each turn of the stock, until all these cards have come up."""
    left = set(cards)
    while left:
        position = game.carry_out(position, game.stock_plays(position)[0])
        left -= {position.top(WASTE)}
        yield position


def _only_changes_place(game: Game, position: Position, play: Play) -> bool:
    """A whole pile to an empty one of its kind. With nothing left to deal, that is no change."""
    if isinstance(play.move, Turn) or game.table.rows:
        return False
    source, target, count, _ = play.shifts[0]
    return game.roles[source] is game.roles[target] and position.size(source, target) == count


def _is_one_way(game: Game, position: Position, play: Play) -> bool:
    """Whether a move leads somewhere new, so that the player is not yet going in circles."""
    if isinstance(play.move, Turn):
        return False
    source, target, count, _ = play.shifts[0]
    if game.roles[target] in _NO_WAY_BACK_FROM or game.roles[source] in _NO_WAY_BACK_TO:
        return True
    if rows := game.table.rows:
        # Only a Two that goes from one row's start to another's can go back, with its followers.
        starts = [row[0] for row in rows]
        is_two = position.piles[source].cards[-1].rank == FIRST_RANK
        return source not in starts if is_two else all(map(position.top, starts))
    # A redeal that gathers the tableau in order may well put the card back.
    if game.roles[source] is not Role.TABLEAU or isinstance(game.stock, Gathering):
        return False
    pile = position.piles[source]
    under = len(pile.cards) - count - 1
    if under < 0:
        return False
    if game.order is None or pile.is_down(under):
        return True
    return pile.cards[under + 1].face not in game.order.guests(pile.cards[under], position.base)
