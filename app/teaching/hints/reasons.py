"""What a hinted move does, and where its line leads."""

from functools import partial

from app.messages import Message, _, ngettext
from app.rules.cards import Card, rank_name
from app.rules.consequences import foreseen_shifts
from app.rules.game import Game
from app.rules.goals import cards_done
from app.rules.moves import Pair, Turn
from app.rules.piles import STOCK, WASTE, Role
from app.rules.position import NO_BASE
from app.rules.stocks import Gathering, ShuffledRows, ToColumns, ToWaste
from app.rules.table import Goal
from app.rules.targets import Place
from app.teaching.hints.calculation import reason_for_column
from app.teaching.hints.poker import reason_for_hand
from app.teaching.steps import (
    Step,
    free_cards,
    has_fans,
    is_still_there,
    pile_of,
    steps_from,
    up_to_shuffle,
)
from app.teaching.words import card_words, marked

# How many moves ahead a player can still see the point of a move.
_SOON = 4
_FROM = {
    Role.WASTE: _("Brings a waste card into play."),
    Role.STOCK: _("Brings a stock card into play."),
    Role.RESERVE: _("Brings a reserve card into play."),
    Role.FOUNDATION: _("Takes a card back from its foundation."),
    Role.CELL: _("Takes a card out of its cell."),
}


def reason_for(
    game: Game, steps: list[Step], other: Step | None, wins: bool, sees_all: bool
) -> Message:
    """`other` is the move that the hint passes over."""
    first = steps[0]
    if game.table.hands:
        return reason_for_hand(game.table.hands, first.after.piles[first.target].cards)
    if wins and len(steps) == 1:
        return _("Wins the game.")
    if not first.cards:
        return _for_turn(game, steps, other, sees_all)
    if game.table.names_foundations and first.goes_to(Role.TABLEAU):
        return reason_for_column(game, first)
    return _plain_gain(game, steps) or _for_what_follows(game, steps) or _plain_effect(game, first)


def outlook(game: Game, steps: list[Step], wins: bool) -> Message | None:
    first, count = steps[0], len(steps)
    if wins:
        way = ngettext("This way wins in {count} move.", "This way wins in {count} moves.", count)
        return way if count > 1 else None
    for count, step in enumerate(steps[1:], start=2):
        if _completes_suit(game, step):
            return ngettext(
                "This way completes a suit in {count} move.",
                "This way completes a suit in {count} moves.",
                count,
            )
        if step.turned_up:
            return ngettext(
                "This way turns up a card in {count} move.",
                "This way turns up a card in {count} moves.",
                count,
            )
    ahead = list(enumerate(steps[1:], start=2))
    # A line that runs to a shuffle is long, and its last gain too far off to mean anything.
    for count, step in ahead if game.stock.shuffles else reversed(ahead):
        if step.clears or _puts_in_order(game, step):
            return _gain_ahead(game, step, card_words(game, first.before, step.card), count)
    return None


def _gain_ahead(game: Game, step: Step, card: Message, count: int) -> Message:
    if step.target in game.foundations:
        return ngettext(
            "This way sends up the {card} in {count} move.",
            "This way sends up the {card} in {count} moves.",
            count,
            card=card,
        )
    if step.clears:
        return ngettext(
            "This way clears the {card} in {count} move.",
            "This way clears the {card} in {count} moves.",
            count,
            card=card,
        )
    return ngettext(
        "This way puts the {card} in order in {count} move.",
        "This way puts the {card} in order in {count} moves.",
        count,
        card=card,
    )


def _plain_gain(game: Game, steps: list[Step]) -> Message | None:
    step = steps[0]
    if step.before.base == NO_BASE:
        return _("Makes {rank} the base rank.", rank=rank_name(step.after.base))
    if _completes_suit(game, step):
        return _("Completes a suit.")
    if turned := step.turned_up:
        if game.roles[turned[0]] is Role.RESERVE:
            return _("Turns up the next reserve card.")
        return _("Uncovers a face-down card.")
    if step.target in game.foundations:
        return _("Builds up a foundation.")
    if _puts_in_order(game, step):
        return _("Puts the {card} in order.", card=marked(step.card))
    if _allows_deal(game, step) and _is_for_the_deal(steps):
        return _("Fills a space, as the deal needs a card in every column.")
    return None


def _for_what_follows(game: Game, steps: list[Step]) -> Message | None:
    first, *rest = up_to_shuffle(steps)
    name = partial(card_words, game, first.before)
    later = [step for step in rest if step.goes_to(Role.TABLEAU)]
    soon = [card for step in rest[:_SOON] for card in step.cards]
    freed = free_cards(game, first.after) - free_cards(game, first.before)
    if wanted := next((card for card in soon if card in freed), None):
        return _("Frees the {card}.", card=name(wanted))
    if first.target == WASTE and rest and rest[0].cards:
        return _("Lets the {card} follow.", card=name(rest[0].card))
    if first.clears or _makes_a_space(game, first) or _joins_suit(game, first):
        return None
    for step in later:
        if _opens(game, first, step):
            return _("Makes a place for the {card}.", card=name(step.card))
    for card in soon:
        if first.comes_from(Role.TABLEAU) and pile_of(first.after, card) == first.source:
            return _("Digs towards the {card}.", card=name(card))
    if isinstance(game.stock, Gathering) and any(step.move is Turn.REDEAL for step in rest):
        return _("Moves a card before the next redeal.")
    return None


def _plain_effect(game: Game, step: Step) -> Message:
    name = partial(card_words, game, step.before)
    if game.table.overlaps and (freed := _uncovered(game, step)):
        return _("Uncovers the {card}.", card=name(freed))
    if isinstance(step.move, Pair):
        return _("Takes away a pair that makes 13.")
    if step.clears:
        return _("Clears the {card}.", card=name(step.card))
    if _makes_a_space(game, step):
        return _("Empties a fan.") if has_fans(game) else _("Empties a column.")
    if isinstance(rule := game.targets[step.target], Place):
        if left := step.before.top(rule.left_of(step.target) or step.target):
            return _("Puts the {card} next to the {host}.", card=name(step.card), host=name(left))
        return _("Moves the {card} to another row.", card=name(step.card))
    if step.host and _joins_suit(game, step):
        return _("Joins the {card} to its own suit.", card=name(step.card))
    if (role := game.roles[step.source]) in _FROM:
        return _FROM[role]
    if step.bared:
        return _("Uncovers the {card}.", card=name(step.bared))
    if has_fans(game):
        return _("Moves the {card} to another fan.", card=name(step.card))
    return _("Moves the {card} to another column.", card=name(step.card))


def _for_turn(game: Game, steps: list[Step], other: Step | None, sees_all: bool) -> Message:
    first = steps[0]
    is_draw = first.move is Turn.DRAW
    if isinstance(game.stock, ShuffledRows):
        return _("Redeal: the cards that are in order stay.")
    if game.stock.gathers_tableau:
        return _("Redeal, to lay the cards out anew.")
    is_deal = isinstance(game.stock, ToColumns)
    if wanted := _drawn_for(game, steps):
        if is_draw:
            return _("Draw to reach the {card}.", card=marked(wanted))
        return _("Turn the waste over to reach the {card}.", card=marked(wanted))
    if not is_draw:
        return _("Turn the waste over for another pass.")
    if not (others := steps_from(game, first.before)):
        return _("No card can move, so deal.") if is_deal else _("No card can move, so draw.")
    is_hidden = any(first.before.piles[name].down for name in game.table.tableau.names)
    if is_hidden and not any(step.gains for step in others):
        if is_deal:
            return _("No move turns up a card, so deal.")
        return _("No move turns up a card or sends one up, so draw.")
    if is_deal:
        return _("Deal new cards.")
    if other and is_still_there(game, first, other) and first.shows_a_card and not sees_all:
        return _("Draw first, to see more of the stock.")
    if other:
        return _(
            "Draw, and leave the {card} for now.", card=card_words(game, first.before, other.card)
        )
    if not any(step.clears for step in others):
        return _("No card can go up yet, so draw.")
    return _("Draw from the stock.")


def _drawn_for(game: Game, steps: list[Step]) -> Card | None:
    """The card of the stock or waste that the line turns to, and plays."""
    start = steps[0].before
    cards = next((step.cards for step in steps if step.cards), ())
    if not isinstance(game.stock, ToWaste):
        return None
    in_hand = (card for card in cards if pile_of(start, card) in (STOCK, WASTE))
    return next((card for card in in_hand if card not in free_cards(game, start)), None)


def _uncovered(game: Game, step: Step) -> Card | None:
    freed = free_cards(game, step.after) - free_cards(game, step.before)
    tops = map(step.before.top, game.table.tableau.names)
    return next((card for card in tops if card in freed), None)


def _completes_suit(game: Game, step: Step) -> bool:
    further = foreseen_shifts(game.table, step.before, step.play)[1:]
    return any(game.roles[shift.target] is Role.FOUNDATION for shift in further)


def _puts_in_order(game: Game, step: Step) -> bool:
    table = game.table
    if not (table.rows and step.cards):
        return False
    return cards_done(table, step.after) > cards_done(table, step.before)


def _makes_a_space(game: Game, step: Step) -> bool:
    """An empty column that no card can fill is no reason for a move."""
    rule = game.targets.get(step.source)
    return bool(step.empties_column and rule and rule.wants(step.after, step.source))


def _allows_deal(game: Game, step: Step) -> bool:
    """Whether it fills one of the spaces that hold up a deal, and leaves no other."""
    if not (isinstance(game.stock, ToColumns) and step.fills_space and step.bared):
        return False
    return bool(step.before.size(STOCK)) and not game.stock_plays(step.before)


def _is_for_the_deal(steps: list[Step]) -> bool:
    """Whether the first card stays in its space, in a line that deals or only fills spaces."""
    first, last = steps[0], steps[-1]
    stays = last.after.piles[first.target].cards[:1] == (first.card,)
    only_fills = all(step.fills_space and not step.gains for step in steps)
    return only_fills or (stays and last.move is Turn.DRAW)


def _joins_suit(game: Game, step: Step) -> bool:
    if game.table.goal not in (Goal.RUNS_REMOVED, Goal.SUITS_IN_PLACE) or not step.host:
        return False
    under = step.bared
    was_joined = under and (under.suit, under.rank) == (step.card.suit, step.card.rank + 1)
    return step.host.suit == step.card.suit and not was_joined


def _opens(game: Game, first: Step, later: Step) -> bool:
    """Whether the first step leaves the place that the later one goes to."""
    rule, name = game.targets[later.target], later.target
    is_new = later.card.face in rule.wants(first.after, name) - rule.wants(first.before, name)
    is_same = all(first.after.top(one) == later.before.top(one) for one in rule.judged_by(name))
    return is_new and is_same and later.card != first.card
