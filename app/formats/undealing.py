"""From a new deal's position back to its seed."""

from collections import Counter

from app.formats.board import BadBoard, sample_deal
from app.messages import Message, _, ngettext
from app.rules.cards import Card, Cards
from app.rules.game import Game
from app.rules.piles import DISCARD, Role
from app.rules.position import Position
from app.rules.seeds import parse_seed
from app.rules.table import Discard, FirstOfRanks, Sink

# A deal may fill any of these piles, so only their cards together have a fixed number.
_POOLED = (Role.FOUNDATION, Role.CELL)


def seed_of(game: Game, position: Position) -> str:
    """Raises BadBoard, with the first difference, if no deck is dealt like this."""
    leaves_gaps = any(isinstance(step, Discard) for step in game.table.deal)
    deck = _deck_with_gaps(game, position) if leaves_gaps else _deck(game, position)
    seed = parse_seed(" ".join(deck), game.table.pack)
    dealt = game.start(seed)
    if _faces(dealt) != _faces(position) or dealt.base != position.base:
        raise _never_dealt(game)
    return seed


def _never_dealt(game: Game) -> BadBoard:
    return BadBoard(_("{game} never deals the cards like this.", game=game.name))


def _deck(game: Game, position: Position) -> list[Card]:
    _check_shape(game, position)
    # Where a known deck's cards land says which place in a deck each place comes from.
    known = _undisturbed_deck(game)
    faces = dict(zip(_in_order(game.deal(known)), _faces(position), strict=True))
    undealt = (Counter(card.face for card in known) - Counter(faces.values())).elements()
    return [faces.get(card) or next(undealt) for card in known]


def _undisturbed_deck(game: Game) -> Cards:
    """A deck that starts with the cards that the deal would bring forward for their rank."""
    deck, first = game.table.pack.cards, []
    for step in game.table.deal:
        if isinstance(step, Sink):
            first += [card for card in deck if card.rank == step.rank]
        elif isinstance(step, FirstOfRanks):
            first += [next(card for card in deck if card.rank == rank) for rank in step.ranks]
    return (*first, *(card for card in deck if card not in first))


def _deck_with_gaps(game: Game, position: Position) -> list[Card]:
    """One card was dealt to each place, and the discards to those that are empty."""
    tops, discards = list(map(position.top, game.table.tableau.names)), position.piles[DISCARD]
    if tops.count(None) != len(discards.cards):
        raise _never_dealt(game)
    gone = iter(discards.cards)
    return [top or next(gone) for top in tops]


def pile_in_words(game: Game, name: str) -> Message:
    role = game.roles[name]
    number = game.table.names(role).index(name) + 1
    return {
        Role.TABLEAU: _("column {number}", number=number),
        Role.CELL: _("cell {number}", number=number),
        Role.FOUNDATION: _("foundation {number}", number=number),
        Role.RESERVE: _("reserve {number}", number=number),
        Role.STOCK: _("the stock"),
        Role.WASTE: _("the waste"),
        Role.DISCARD: _("the discard pile"),
    }[role]


def too_long(game: Game, name: str, size: int) -> Message:
    return ngettext(
        "{Pile} is too long: it has {count} card, where {game} deals {dealt}.",
        "{Pile} is too long: it has {count} cards, where {game} deals {dealt}.",
        size,
        pile=pile_in_words(game, name),
        game=game.name,
        dealt=sample_deal(game).size(name),
    )


def _check_shape(game: Game, position: Position) -> None:
    sample, columns = sample_deal(game), game.table.tableau.names
    for role in _POOLED:
        has, dealt = (one.size(*game.table.names(role)) for one in (position, sample))
        if has != dealt and role is Role.CELL:
            raise BadBoard(
                ngettext(
                    "This is no new deal: its cells hold {count} card, where {game} deals {dealt}.",
                    "This is no new deal: its cells hold {count} cards, where {game} deals "
                    "{dealt}.",
                    has,
                    game=game.name,
                    dealt=dealt,
                )
            )
        if has != dealt:
            raise BadBoard(
                ngettext(
                    "This is no new deal: its foundations hold {count} card, where {game} deals "
                    "{dealt}.",
                    "This is no new deal: its foundations hold {count} cards, where {game} deals "
                    "{dealt}.",
                    has,
                    game=game.name,
                    dealt=dealt,
                )
            )
    own = (name for name, role in game.roles.items() if role not in _POOLED)
    if wrong := [name for name in own if position.size(name) != sample.size(name)]:
        name = max(wrong, key=lambda name: position.size(name) > sample.size(name))
        raise BadBoard(too_long(game, name, position.size(name)))
    if all(any(one.piles[name].down for name in columns) for one in (position, sample)):
        for name in columns:
            if position.piles[name].down != sample.piles[name].down:
                raise BadBoard(
                    _(
                        "This is no new deal: {pile} has other cards face down than {game} deals.",
                        pile=pile_in_words(game, name),
                        game=game.name,
                    )
                )


def _in_order(position: Position) -> list[Card]:
    return [card for pile in position.piles.values() for card in pile.cards]


def _faces(position: Position) -> list[Card]:
    return [card.face for card in _in_order(position)]
