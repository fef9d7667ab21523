"""What drawing and redealing do."""

from collections.abc import Iterator

from app.messages import _, ngettext, sentences
from app.rules.game import Game
from app.rules.piles import STOCK
from app.rules.stocks import (
    FaceUp,
    Gathering,
    ShuffledPackets,
    ShuffledRows,
    Stock,
    ToColumns,
    ToWaste,
)
from app.teaching.rulebook.rule import Rule, Undescribed, dealt, essential


def stock_rules(game: Game) -> Iterator[Rule]:
    stock, tableau = game.stock, game.table.tableau.names
    match stock:
        case ToWaste(cards, passes):
            yield _turning(cards, passes)
        case ToColumns(columns) if columns == tableau[: len(columns)]:
            yield _dealing(game, stock)
        case Gathering(columns, packet) if columns == tableau:
            yield from _gathering(packet)
        case ShuffledPackets(columns, redeals, packet) if columns == tableau:
            how = ngettext(
                "A redeal gathers the tableau, shuffles it and deals it in piles of {count} card.",
                "A redeal gathers the tableau, shuffles it and deals it in piles of {count} cards.",
                packet,
            )
            yield essential(sentences(_redeals(redeals), how))
        case ShuffledRows(columns, redeals) if columns == tableau:
            how = _("A redeal shuffles the cards that are not in order, and deals them again.")
            more = _(
                "Cards are in order from a Two at the left end of a row, as far as its suit rises "
                "by ones. A redeal leaves one empty place after those, or at the left end of a "
                "row that has none."
            )
            yield essential(sentences(_redeals(redeals), how))
            yield Rule(more)
        # The piles that take the face-up card say so.
        case FaceUp() if STOCK in game.sources:
            pass
        case _ if type(stock) is not Stock:
            raise Undescribed(stock)


def _turning(cards: int, passes: int | None) -> Rule:
    turn, rest = _("Turn one card at a time from the stock onto the waste."), None
    if cards > 1:
        turn = ngettext(
            "Turn {count} card at a time from the stock onto the waste.",
            "Turn {count} cards at a time from the stock onto the waste.",
            cards,
        )
        rest = _("With fewer left, you turn those.")
    again: str | None = _("For a new pass the waste becomes the stock again, in the same order.")
    if passes is None:
        limit = _("You go through the stock as often as you like.")
    elif passes == 1:
        limit, again = _("You go through the stock only once."), None
    else:
        limit = ngettext(
            "You have {count} pass through the stock.",
            "You have {count} passes through the stock.",
            passes,
        )
    return Rule(sentences(turn, rest, limit, again), sentences(turn, limit))


def _dealing(game: Game, stock: ToColumns) -> Rule:
    count, unless = len(stock.columns), None
    match stock.columns == game.table.tableau.names, stock.needs_filled:
        case True, False:
            deal = _("The stock deals one face-up card to every column, whenever you choose.")
        case True, True:
            deal = _("The stock deals one face-up card to every column, once none is empty.")
            unless = _("With too few cards left to fill them all, you may always deal.")
        case False, False:
            deal = ngettext(
                "Whenever you choose, the stock deals a face-up card to the first {count} column.",
                "Whenever you choose, the stock deals a face-up card to each of the first {count} "
                "columns.",
                count,
            )
        case _:
            raise Undescribed(stock)
    rest = dealt(game).size(STOCK) % count
    last = ngettext(
        "The last deal reaches only the first {count} column.",
        "The last deal reaches only the first {count} columns.",
        rest,
    )
    return Rule(sentences(deal, unless, last if rest else None), deal)


def _gathering(packet: int) -> Iterator[Rule]:
    how = ngettext(
        "A redeal reads the piles from the first to the last, each from its top down, and cuts "
        "that list into packets of {count} card.",
        "A redeal reads the piles from the first to the last, each from its top down, and cuts "
        "that list into packets of {count} cards.",
        packet,
    )
    yield Rule(sentences(how, _("The first card of each packet is the top of a new pile.")))
    yield Rule(
        _("You may redeal without limit, whenever it would change the layout."),
        _("Redeal as often as it helps: the piles are gathered and dealt again, unshuffled."),
    )


def _redeals(count: int) -> str:
    return ngettext(
        "You have {count} redeal, to use whenever you choose.",
        "You have {count} redeals, to use whenever you choose.",
        count,
    )
