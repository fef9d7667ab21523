"""What a hinted move does, and where its line leads."""

from functools import partial

from app.rules.cards import Card, rank_name
from app.rules.consequences import foreseen_shifts
from app.rules.game import Game
from app.rules.games.poker import Poker
from app.rules.moves import Pair, Turn
from app.rules.piles import STOCK, WASTE, Role
from app.rules.position import NO_BASE
from app.rules.stocks import ToColumns, ToWaste
from app.rules.table import Goal
from app.teaching.hints.poker import reason_for_hand
from app.teaching.steps import Step, free_cards, is_still_there, pile_of, steps_from
from app.teaching.words import Words, say, say_of

# How many moves ahead a player can still see the point of a move.
_SOON = 4
_FROM = {
    Role.WASTE: "Brings a waste card into play.",
    Role.STOCK: "Brings a stock card into play.",
    Role.RESERVE: "Brings a reserve card into play.",
    Role.FOUNDATION: "Takes a card back from its foundation.",
    Role.CELL: "Takes a card out of its cell.",
}


def reason_for(
    game: Game, steps: list[Step], other: Step | None, wins: bool, sees_all: bool
) -> Words:
    """`other` is the move that the hint passes over."""
    first = steps[0]
    if isinstance(game, Poker):
        return reason_for_hand(first.after.piles[first.target].cards)
    if wins and len(steps) == 1:
        return say("Wins the game.")
    if not first.cards:
        return _for_turn(game, steps, other, sees_all)
    return _plain_gain(game, steps) or _for_what_follows(game, steps) or _plain_effect(game, first)


def outlook(game: Game, steps: list[Step], wins: bool) -> Words | None:
    first, count = steps[0], len(steps)
    if wins:
        return say("This way wins in {count} moves.", count=count) if count > 1 else None
    for count, step in enumerate(steps[1:], start=2):
        if _completes_suit(game, step):
            return say("This way completes a suit in {count} moves.", count=count)
        if step.turned_up:
            return say("This way turns up a card in {count} moves.", count=count)
    for count, step in reversed(list(enumerate(steps[1:], start=2))):
        if step.clears:
            template = "This way clears {card} in {count} moves."
            if step.target in game.foundations:
                template = "This way sends up {card} in {count} moves."
            return say_of(game, first.before, template, card=step.card, count=count)
    return None


def _plain_gain(game: Game, steps: list[Step]) -> Words | None:
    step = steps[0]
    if step.before.base == NO_BASE:
        return say("Makes {rank} the base rank.", rank=rank_name(step.after.base))
    if _completes_suit(game, step):
        return say("Completes a suit.")
    if turned := step.turned_up:
        if game.roles[turned[0]] is Role.RESERVE:
            return say("Turns up the next reserve card.")
        return say("Uncovers a face-down card.")
    if step.target in game.foundations:
        return say("Builds up a foundation.")
    if _allows_deal(game, step) and _is_for_the_deal(steps):
        return say("Fills a space, as the deal needs a card in every column.")
    return None


def _for_what_follows(game: Game, steps: list[Step]) -> Words | None:
    first, *rest = steps
    tell = partial(say_of, game, first.before)
    later = [step for step in rest if step.goes_to(Role.TABLEAU)]
    soon = [card for step in rest[:_SOON] for card in step.cards]
    freed = free_cards(game, first.after) - free_cards(game, first.before)
    if wanted := next((card for card in soon if card in freed), None):
        return tell("Frees {card}.", card=wanted)
    if first.target == WASTE and rest and rest[0].cards:
        return tell("Lets {card} follow.", card=rest[0].card)
    if first.clears or first.empties_column or _joins_suit(game, first):
        return None
    for step in later:
        if step.target in (first.source, first.target) and _opens(game, first, step):
            return tell("Makes a place for {card}.", card=step.card)
    for card in soon:
        if first.comes_from(Role.TABLEAU) and pile_of(first.after, card) == first.source:
            return tell("Digs towards {card}.", card=card)
    if game.stock.gathers_tableau and any(step.move is Turn.REDEAL for step in rest):
        return say("Moves a card before the next redeal.")
    return None


def _plain_effect(game: Game, step: Step) -> Words:
    tell = partial(say_of, game, step.before)
    if game.table.overlaps and (freed := _uncovered(game, step)):
        return tell("Uncovers {card}.", card=freed)
    if isinstance(step.move, Pair):
        return say("Takes away a pair that makes 13.")
    if step.clears:
        return tell("Clears {card}.", card=step.card)
    if step.empties_column:
        return say("Empties a column.")
    if step.host and _joins_suit(game, step):
        return tell("Joins {card} to its own suit.", card=step.card)
    if (role := game.roles[step.source]) in _FROM:
        return say(_FROM[role])
    if step.bared:
        return tell("Uncovers {card}.", card=step.bared)
    return tell("Moves {card} to another column.", card=step.card)


def _for_turn(game: Game, steps: list[Step], other: Step | None, sees_all: bool) -> Words:
    first = steps[0]
    tell, is_draw = partial(say_of, game, first.before), first.move is Turn.DRAW
    if game.stock.gathers_tableau:
        return say("Redeal, to lay the cards out anew.")
    is_deal = isinstance(game.stock, ToColumns)
    if wanted := _drawn_for(game, steps):
        template = "Draw to reach {card}." if is_draw else "Turn the waste over to reach {card}."
        return say(template, card=Words(f"the {wanted.name}", (wanted,)))
    if not is_draw:
        return say("Turn the waste over for another pass.")
    if not (others := steps_from(game, first.before)):
        return say("No card can move, so deal." if is_deal else "No card can move, so draw.")
    is_hidden = any(first.before.piles[name].down for name in game.table.tableau.names)
    if is_hidden and not any(step.gains for step in others):
        if is_deal:
            return say("No move turns up a card, so deal.")
        return say("No move turns up a card or sends one up, so draw.")
    if is_deal:
        return say("Deal new cards.")
    if other and is_still_there(game, first, other) and first.shows_a_card and not sees_all:
        return say("Draw first, to see more of the stock.")
    if other:
        return tell("Draw, and leave {card} for now.", card=other.card)
    if not any(step.clears for step in others):
        return say("No card can go up yet, so draw.")
    return say("Draw from the stock.")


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
    wants, name = game.targets[later.target].wants, later.target
    is_new = later.card.face in wants(first.after, name) - wants(first.before, name)
    is_same = first.after.top(name) == later.before.top(name)
    return is_new and is_same and later.card != first.card
