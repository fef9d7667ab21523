"""The moves on a tableau that builds down."""

from collections.abc import Iterator

from app.messages import _, sentences
from app.rules import building, cards, sources, targets
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.sources import AnyFaceUp, Runs
from app.rules.targets import Column
from app.teaching.rulebook.rule import Rule, Undescribed, essential, has_columns

_IN_COLUMNS = {
    building.ALTERNATE: _("Build the columns down in alternating colours."),
    building.IN_SUIT: _("Build the columns down in suit."),
    building.ANY_SUIT: _("Build the columns down in any suit."),
}
_IN_PILES = {
    building.ALTERNATE: _("Build the piles down in alternating colours."),
    building.IN_SUIT: _("Build the piles down in suit."),
    building.ANY_SUIT: _("Build the piles down in any suit."),
}
_EXAMPLES = {
    building.ALTERNATE: _("So a red 7 goes on a black 8."),
    building.IN_SUIT: _("So the 7 of hearts goes only on the 8 of hearts."),
    building.ANY_SUIT: _("So any 7 goes on any 8."),
}
_ANY_RUN = _("Any run moves, whole or in part.")
_ANY_FILLS = _("Any card fills an empty column.")


def building_rules(game: Game, column: Column) -> Iterator[Rule]:
    yield _order(game, column)
    yield _lifting(game, column)
    yield _space(game, column)


def _order(game: Game, column: Column) -> Rule:
    if column.order not in _EXAMPLES:
        raise Undescribed(column.order)
    order = (_IN_COLUMNS if has_columns(game) else _IN_PILES)[column.order]
    end = _("Nothing goes on an Ace.")
    if game.table.base_varies:
        end = _("A King goes on an Ace, but nothing goes on a card of the base rank.")
    in_short = _("Put a card on the next higher card.") if _has_one_suit(game) else order
    return Rule(sentences(order, _EXAMPLES[column.order], end), in_short)


def _has_one_suit(game: Game) -> bool:
    """A newcomer is then spared all talk of suits."""
    return len(game.table.pack.suits) == 1


def _lifting(game: Game, column: Column) -> Rule:
    match game.table.tableau.gives, column.by_free_space:
        case sources.TOP_CARD, False:
            return essential(_("Cards move one at a time."))
        case AnyFaceUp(), False:
            text = _(
                "Any face-up card can move. Everything that lies on it comes along, "
                "in whatever order."
            )
            return Rule(text, _("Move any face-up card, with everything on it."))
        case Runs(column.order), False:
            return Rule(_ANY_RUN, _("Any run moves."))
        case Runs(column.order), True:
            return _by_free_space(game, column)
        case Runs(building.IN_SUIT), False if column.order is building.ANY_SUIT:
            suited = _("Cards move together only as a run in one suit.")
            text = sentences(suited, _("Those that cannot move yet are dimmed."))
            return Rule(text, _("Any run moves.") if _has_one_suit(game) else suited)
    raise Undescribed(game.table.tableau)


def _by_free_space(game: Game, column: Column) -> Rule:
    in_short = _("The more room there is, the longer the run you can move.")
    match bool(game.table.names(Role.CELL)), column.when_empty:
        case True, cards.ANY_CARD:
            text = _(
                "A run moves if there is room to move it card by card: one card more than there "
                "are empty cells, doubled for each empty column. The column that it goes to does "
                "not count."
            )
        case True, _:
            text = _(
                "A run moves if there is room to move it card by card: one card more than there "
                "are empty cells. Empty columns do not help."
            )
        case False, cards.ANY_CARD:
            text = _(
                "A run moves if there is room to move it card by card: one card, doubled for "
                "each empty column. The column that it goes to does not count."
            )
            in_short = _("Cards move one at a time, but empty columns let a run move at once.")
        case _:
            raise Undescribed(column)
    return Rule(text, in_short)


def _space(game: Game, column: Column) -> Rule:
    tableau = game.table.tableau
    moves_runs = isinstance(tableau.gives, Runs)
    if not has_columns(game):
        return essential(_empty_pile(game, column))
    match tableau.refilled_from, column.when_empty:
        case None, cards.ANY_CARD if moves_runs:
            return Rule(_("An empty column takes any card or run."), _ANY_FILLS)
        case None, cards.ANY_CARD:
            return essential(_ANY_FILLS)
        case None, _ if rank := _only_rank(column):
            fills = _("Only {rank:a} fills an empty column.", rank=rank)
            leads = _("An empty column takes only {rank:a}, or a run led by one.", rank=rank)
            return Rule(leads if moves_runs else fills, fills)
        case None, cards.NO_CARD:
            return essential(_("An empty column stays empty."))
        case None, targets.BELOW_BASE if moves_runs:
            return essential(
                _(
                    "An empty column takes only a card of the rank below the base, "
                    "or a run led by one."
                )
            )
        case Role.RESERVE, cards.ANY_CARD if moves_runs:
            refill = _("The reserve fills an empty column at once.")
            later = _("When the reserve is gone, an empty column takes any card or run.")
            return Rule(sentences(refill, later), refill)
    raise Undescribed(tableau)


def _only_rank(column: Column) -> str | None:
    ranks = (rank for rank, faces in cards.OF_RANK.items() if faces == column.when_empty)
    return next(map(cards.rank_name, ranks), None)


def _empty_pile(game: Game, column: Column) -> str:
    match game.table.tableau.refilled_from, column.when_empty:
        case None, cards.ANY_CARD:
            return _("Any card fills an empty pile.")
        case None, _ if rank := _only_rank(column):
            return _("Only {rank:a} fills an empty pile.", rank=rank)
        case None, cards.NO_CARD:
            return _("An empty pile stays empty.")
    raise Undescribed(game.table.tableau)
