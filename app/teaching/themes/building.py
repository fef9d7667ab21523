"""The tests of themes in games that build on columns. Each gives its sentence, if it is true."""

from app.rules.cards import Card
from app.rules.moves import Turn
from app.rules.piles import Role
from app.rules.stocks import ToColumns
from app.teaching.steps import Step, free_cards, pile_of, vacant
from app.teaching.themes.case import Block, Case
from app.teaching.words import Words, move_words


def sent_up_early(case: Case) -> Words | None:
    played, block = case.played, _homeless(case)
    if block and played.goes_to(Role.FOUNDATION) and block.step.host == played.card:
        return case.say(
            "{card} goes up too early: {guest} needs it to lie on.",
            card=played.card,
            guest=block.step.card,
        )
    return None


def only_place(case: Case) -> Words | None:
    played, block = case.played, _homeless(case)
    if not block or not played.host or block.step.host != played.host:
        return None
    return case.say(
        "{card} takes the only place for {guest}, on {host}.",
        card=played.card,
        guest=block.step.card,
        host=played.host,
    )


def buried_card(case: Case) -> Words | None:
    played, block = case.played, case.block
    if not block or not played.host or not block.step.cards:
        return None
    needed, column = block.step.card, block.position.piles[played.target].cards
    if {needed, played.card} <= {*column} and column.index(needed) < column.index(played.card):
        template = "{card} blocks {needed}, which has to move first."
        return case.say(template, card=played.card, needed=needed)
    return None


def last_cell(case: Case) -> Words | None:
    played = case.played
    if not played.goes_to(Role.CELL) or not (needy := _short_of_room(case)):
        return None
    if vacant(case.game, played.after, Role.CELL):
        template = "{card} ties up a free cell, and later there is no room to move {needy}."
    else:
        template = "{card} fills the last free cell, which is needed to move {needy}."
    return case.say(template, card=played.card, needy=needy)


def wasted_space(case: Case) -> Words | None:
    played = case.played
    if played.fills_space and case.game.order and (needy := _short_of_room(case)):
        template = "{card} fills an empty column that is needed to move {needy}."
        return case.say(template, card=played.card, needy=needy)
    return None


def broke_run(case: Case) -> Words | None:
    played = case.played
    if not played.bared or not _in_run(case, played.card, played.bared) or _joins(case, played):
        return None
    if any(step.cards == played.cards for step in case.better):
        return None
    template = "{card} leaves {under}, which breaks a run of one suit."
    return case.say(template, card=played.card, under=played.bared)


def out_of_suit(case: Case) -> Words | None:
    played = case.played
    if not case.game.table.run_order or not played.host or _joins(case, played):
        return None
    own = next((step for step in case.better if step.cards == played.cards), None)
    if own and own.host and _joins(case, own):
        template = "{card} goes on another suit, when it can join {host}."
        return case.say(template, card=played.card, host=own.host)
    return None


def dealt_too_soon(case: Case) -> Words | None:
    first = case.better[0]
    if case.played.move is Turn.DRAW and isinstance(case.game.stock, ToColumns) and first.cards:
        template = "The deal comes too soon: it covers a useful move, {move}."
        return case.say(template, move=move_words(case.game, case.position, first.move))
    return None


def left_face_down(case: Case) -> Words | None:
    first = case.better[0]
    if first.cards and first.turned_up and not case.played.turned_up:
        template = "This turns up no card, while moving {card} does."
        return case.say(template, card=first.card)
    return None


def _homeless(case: Case) -> Block | None:
    """The block, if its card can be picked up and lacks only somewhere to go."""
    block = case.block
    if block and block.step.cards and block.step.card in free_cards(case.game, block.position):
        return block
    return None


def _short_of_room(case: Case) -> Card | None:
    """The card that cannot move for want of the cell or column which the move has filled."""
    block, played = _homeless(case), case.played
    if not block or block.step.cards == played.cards:
        return None
    step, position = block
    if pile_of(position, played.card) != played.target:
        return None
    # Where a run has its host and still cannot go, it is too long for the room that is left.
    is_too_long = step.play.shifts[0].cards > 1 and position.top(step.target) == step.host
    wants_it = not step.host and step.goes_to(case.game.roles[played.target])
    return step.card if is_too_long or wants_it else None


def _in_run(case: Case, card: Card, under: Card) -> bool:
    order = case.game.table.run_order
    return bool(order and card.face in order.guests(under, case.position.base))


def _joins(case: Case, step: Step) -> bool:
    return bool(step.host and _in_run(case, step.card, step.host))
