"""A board that is no new deal. The solver relies on what play can and cannot bring about."""

from app.formats.board import BadBoard, sample_deal
from app.formats.undealing import pile_in_words
from app.messages import _, ngettext
from app.rules.game import Game
from app.rules.piles import STOCK, WASTE, Role
from app.rules.position import NO_BASE, Pile, Position
from app.rules.sources import AnyFaceUp
from app.rules.stocks import ToColumns, ToWaste
from app.rules.targets import Column, Neighbours, Space


def in_mid_play(game: Game, position: Position) -> Position:
    """The position with its hidden cards face down. Refuses one that the game cannot have."""
    if game.stock.shuffles:
        raise BadBoard(
            _(
                "This is no new deal of {game}, and a board does not say how its redeals will "
                "fall. Give the game's record instead.",
                game=game.name,
            )
        )
    is_marked = any(position.piles[name].down for name in game.table.tableau.names)
    position = position.with_piles(
        {name: _turned(game, position, name, is_marked) for name in game.pile_names}
    )
    for name in game.pile_names:
        if fault := _wrong_size(game, position, name) or _wrong_order(game, position, name):
            raise BadBoard(fault)
    homes = game.table.names(Role.FOUNDATION)
    if position.size(*homes) < sample_deal(game).size(*homes):
        raise BadBoard(
            _("The foundations have fewer cards than {game} deals to them.", game=game.name)
        )
    return position


def _turned(game: Game, position: Position, name: str, is_marked: bool) -> Pile:
    (cards, marks), dealt = position.piles[name], sample_deal(game).piles[name].down
    if name == STOCK:
        stock = Pile.face_down(cards)
        return stock.top_turned_up() if STOCK in game.sources else stock
    if game.roles[name] is Role.TABLEAU and (overlaps := game.table.overlaps):
        return Pile(cards, dealt if cards and overlaps.is_covered(position, name) else 0)
    if game.roles[name] is Role.TABLEAU and is_marked and dealt:
        return Pile(cards, marks).top_turned_up()
    # With no marks to go by, what could be lifted is taken to be face up.
    lifted = game.sources[name].reach(position, name) if cards and name in game.sources else 0
    return Pile(cards, dealt & ((1 << len(cards) - lifted) - 1))


def _wrong_size(game: Game, position: Position, name: str) -> str | None:
    size, most = position.size(name), _most_cards(game, position, name)
    named = pile_in_words(game, name)
    if size > most:
        return ngettext(
            "{Pile} is too long: it has {count} card, and in {game} can have {most}.",
            "{Pile} is too long: it has {count} cards, and in {game} can have {most}.",
            size,
            pile=named,
            game=game.name,
            most=most,
        )
    refill = game.table.groups[game.roles[name]].refilled_from
    is_refilled = refill and position.size(*game.table.names(refill))
    if not size and (is_refilled or isinstance(game.targets.get(name), Neighbours)):
        return _("{Pile} is empty, which it cannot be in {game}.", pile=named, game=game.name)
    if name == STOCK and size and isinstance(game.stock, ToColumns):
        drawn = sample_deal(game).size(STOCK) - size
        if drawn % len(game.stock.columns):
            return ngettext(
                "The stock has {count} card, which no number of deals leaves.",
                "The stock has {count} cards, which no number of deals leaves.",
                size,
            )
    overlaps = game.table.overlaps
    if overlaps and not size and name in overlaps.covers and overlaps.is_covered(position, name):
        return _("{Pile} is empty, but still covered.", pile=named)
    return None


def _most_cards(game: Game, position: Position, name: str) -> int:
    sample, rule = sample_deal(game), game.targets.get(name)
    drawn = max(0, sample.size(STOCK) - position.size(STOCK)) if STOCK in game.roles else 0
    if game.roles[name] in (Role.FOUNDATION, Role.DISCARD) or not isinstance(rule, Space | None):
        return len(game.table.pack)
    most = max(sample.size(name), (rule.size or drawn) if rule else 0)
    if name == WASTE and isinstance(game.stock, ToWaste):
        return most + drawn
    if isinstance(game.stock, ToColumns) and name in game.stock.columns:
        return most + -(-drawn // len(game.stock.columns))
    return most


def _wrong_order(game: Game, position: Position, name: str) -> str | None:
    pile, dealt = position.piles[name], sample_deal(game).piles[name]
    if game.roles[name] is not Role.TABLEAU:
        return None
    if pile.down != dealt.down & ((1 << pile.down.bit_length()) - 1):
        return _(
            "{Pile} has cards face down that {game} does not deal so.",
            pile=pile_in_words(game, name),
            game=game.name,
        )
    rule = game.targets.get(name)
    is_free_for_all = isinstance(game.sources.get(name), AnyFaceUp)
    if not isinstance(rule, Column) or is_free_for_all or isinstance(game.stock, ToColumns):
        return None
    if _may_be_composed(game, position):
        return None
    # Above the dealt cards, and above one that was turned up, cards can only have been built.
    turned_up = dealt.down & ~pile.down
    first_built = (turned_up & -turned_up).bit_length() or len(dealt.cards)
    for under, card in zip(pile.cards[first_built - 1 :], pile.cards[first_built:], strict=False):
        if position.base == NO_BASE or card.face not in rule.order.guests(under, position.base):
            return _(
                "{Pile} is too long: {card} was not dealt there, and cannot go on {under}.",
                pile=pile_in_words(game, name),
                card=str(card.face),
                under=str(under.face),
            )
    return None


def _may_be_composed(game: Game, position: Position) -> bool:
    """In a game with all in sight, any layout is a fair puzzle, unless it is a mistyped deal."""
    sample, columns = sample_deal(game), game.table.tableau.names
    is_open = STOCK not in game.roles and not (sample.unseen() or game.stock.gathers_tableau)
    return is_open and position.size(*columns) != sample.size(*columns)
