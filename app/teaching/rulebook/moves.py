"""What a player may do: the rules of each group of piles."""

from collections.abc import Iterator

from app.messages import _, joined, ngettext, sentences
from app.rules import sources
from app.rules.cards import rank_index
from app.rules.game import Game
from app.rules.piles import DISCARD, STOCK, WASTE, Role
from app.rules.sources import Uncovered
from app.rules.table import BaseChosen, Goal, Piles
from app.rules.targets import Column, Hand, Neighbours, Outranked, Pairs, Place, Space
from app.teaching.rulebook.building import building_rules
from app.teaching.rulebook.goal import ACE_WRAPS, is_clock
from app.teaching.rulebook.rule import Rule, Undescribed, essential, hides_cards
from app.teaching.rulebook.stock import stock_rules


def main_rules(game: Game) -> list[Rule]:
    """How the tableau is played."""
    table = game.table
    if any(group.refilled_from for group in table.piles if not isinstance(group.takes, Column)):
        raise Undescribed("these refilled piles")
    if any(group.forced for group in table.piles if group.role is not Role.RESERVE):
        raise Undescribed("these forced piles")
    if table.overlaps:
        # First say what a free card is.
        return [*_tableau(game), *_clearing(game)]
    return [*_choosing_base(game), *_clearing(game), *_tableau(game)]


def other_rules(game: Game) -> list[Rule]:
    """Those of the piles around it."""
    groups = game.table.groups
    return [
        *(_cells(groups[Role.CELL]) if Role.CELL in groups else ()),
        *stock_rules(game),
        *_stock_and_waste(game),
        *(_reserve(groups[Role.RESERVE]) if Role.RESERVE in groups else ()),
        *(_foundations(game, groups[Role.FOUNDATION]) if Role.FOUNDATION in groups else ()),
    ]


def _choosing_base(game: Game) -> Iterator[Rule]:
    if BaseChosen() in game.table.deal:
        yield essential(
            _("Your first move sends a column’s card to a foundation, and sets the base rank.")
        )


def _clearing(game: Game) -> Iterator[Rule]:
    """The ways in which a waste or a discard takes cards off the tableau."""
    match game.targets.get(WASTE):
        case Neighbours() as waste:
            yield from _neighbours(game, waste)
        case other if other:
            raise Undescribed(other)
    match game.targets.get(DISCARD), game.sources.get(DISCARD):
        case Pairs(), None:
            yield essential(
                _(
                    "Any two free cards leave if they add up to 13. An Ace is 1, a Jack 11 and a "
                    "Queen 12. A King is 13, and leaves alone."
                )
            )
        case Outranked(columns), None if columns == game.table.tableau.names:
            yield essential(
                _(
                    "Discard a column’s top card when another top card of the same suit is higher. "
                    "Aces are high, so they never leave."
                )
            )
        case None, None:
            pass
        case other_rules:
            raise Undescribed(other_rules)


def _neighbours(game: Game, waste: Neighbours) -> Iterator[Rule]:
    if game.table.overlaps:
        yield essential(
            _("Play a free card onto the waste if it is one rank higher or lower, in any suit.")
        )
    else:
        yield essential(
            _(
                "Play a column’s top card onto the waste if it is one rank higher or lower, "
                "in any suit."
            )
        )
    if waste.wraps:
        yield Rule(_("Ace wraps to King: each goes on the other."), ACE_WRAPS)
    elif waste.queen_on_king:
        yield essential(_("Only a Queen goes on a King, and only a Two on an Ace."))
    else:
        yield essential(_("Nothing goes on a King, and only a Two on an Ace."))


def _tableau(game: Game) -> Iterator[Rule]:
    tableau, stock_plays = game.table.tableau, STOCK in game.sources
    match tableau.gives, tableau.takes:
        case _, Column() as column:
            yield from building_rules(game, column)
        case Uncovered(), None if hides_cards(game):
            yield essential(
                _("A card turns up, and is free, once both cards that overlap it are gone.")
            )
        case Uncovered(), None:
            yield essential(_("A card is free once both cards that overlap it are gone."))
        case sources.TOP_CARD, None:
            yield Rule(_("Cards never move between columns."))
        case None, Hand(size=size, only_from=None) if stock_plays:
            yield from _hands(size)
        case _, Hand():
            raise Undescribed(tableau)
        case sources.TOP_CARD, Space(size=1, only_from=None):
            yield essential(_("Any top card can move to an empty column."))
        case sources.TOP_CARD, Space(size=None, only_from=Role.STOCK) if stock_plays:
            yield essential(_("The stock’s top card goes to a foundation, or onto any column."))
            yield essential(_("A column’s top card goes only to a foundation."))
        case sources.TOP_CARD, Place():
            yield _places()
        case _:
            raise Undescribed(tableau)
    if hides_cards(game) and not game.table.overlaps:
        yield Rule(_("A face-down card turns up when it is uncovered."))


def _hands(size: int) -> Iterator[Rule]:
    placing = ngettext(
        "Place the stock’s top card in any row that has fewer than {count} card.",
        "Place the stock’s top card in any row that has fewer than {count} cards.",
        size,
    )
    yield essential(sentences(placing, _("A placed card stays.")))
    yield Rule(
        _("The game ends with the last card: won if you have the points, and otherwise lost.")
    )


def _places() -> Rule:
    taking = _(
        "An empty place takes the card that follows its left neighbour in suit, from anywhere. "
        "At the left end of a row it takes any Two."
    )
    dead = _("To the right of a King, or of another empty place, it takes nothing.")
    return Rule(sentences(taking, dead), taking)


def _cells(cells: Piles) -> Iterator[Rule]:
    match cells.gives, cells.takes:
        case sources.TOP_CARD, Space(size=1, only_from=None):
            yield Rule(
                _(
                    "A free cell holds any one card, which can later go to a column, a foundation "
                    "or another cell."
                ),
                ngettext(
                    "You have {count} free cell, which holds one card.",
                    "You have {count} free cells, which hold one card each.",
                    cells.count,
                ),
            )
        case _:
            raise Undescribed(cells)


def _stock_and_waste(game: Game) -> Iterator[Rule]:
    """Which of their cards can be played."""
    table = game.table
    if (stock := table.groups.get(Role.STOCK)) and stock.takes:
        raise Undescribed(stock)
    match game.sources.get(STOCK), game.sources.get(WASTE):
        case None, None:
            pass
        case None, sources.TOP_CARD if table.order and game.foundations:
            yield Rule(_("The waste’s top card plays to the tableau or a foundation."))
        case sources.TOP_CARD, sources.TOP_CARD if table.pairs:
            yield essential(_("The top cards of both the stock and the waste are free."))
        # Such a tableau's own rule says how the stock's card is played.
        case sources.TOP_CARD, None if _is_filled_from_stock(table.tableau):
            pass
        case others:
            raise Undescribed(others)


def _is_filled_from_stock(tableau: Piles) -> bool:
    takes = tableau.takes
    return isinstance(takes, Hand) or (isinstance(takes, Space) and takes.only_from is Role.STOCK)


def _reserve(reserve: Piles) -> Iterator[Rule]:
    closed = _("Nothing goes to the reserve.")
    match reserve.count, reserve.gives, reserve.takes:
        case 1, sources.TOP_CARD, None:
            top = _("The reserve’s top card plays to the tableau or a foundation.")
            yield Rule(sentences(top, closed))
        case _, sources.TOP_CARD, None if not reserve.forced:
            any_card = _("Any reserve card can go to a column or a foundation at any time.")
            yield essential(sentences(any_card, closed))
        case 1, sources.TOP_CARD, Space(size=1, only_from=Role.WASTE):
            filling = _("The reserve holds one card, and is refilled only from the waste.")
            playing = _("Its card plays to the tableau or a foundation.")
            yield Rule(sentences(filling, playing), filling)
        case _:
            raise Undescribed(reserve)
    if reserve.forced:
        yield Rule(
            _("While the reserve’s top card can be played, you may not turn the stock or redeal."),
            _("Play the reserve first whenever you can."),
        )


def _foundations(game: Game, foundations: Piles) -> Iterator[Rule]:
    match game.table.goal, foundations.gives:
        case Goal.RUNS_REMOVED, None if foundations.takes is None:
            return
        case Goal.FOUNDATIONS, None:
            yield Rule(_("Cards go to the foundations one at a time, and stay there."))
        case Goal.FOUNDATIONS, sources.TOP_CARD if game.order:
            yield Rule(
                _(
                    "Cards go to the foundations one at a time. The top card of a foundation may "
                    "come back to a column."
                )
            )
        case _:
            raise Undescribed(foundations)
    if is_clock(game):
        yield Rule(_("A foundation that has reached its number is turned over, and takes no more."))
    if game.table.names_foundations:
        yield Rule(
            _("When two foundations want the same rank, you choose. Nothing goes up by itself.")
        )
        for rule in game.foundations.values():
            ranks = (rank_index((rule.step * at - 1) % 13 + 1) for at in range(1, rule.size + 1))
            yield Rule(_("In steps of {step}: {ranks}.", step=rule.step, ranks=joined(", ", ranks)))
