"""The tests of themes about columns and cells. Each gives its sentence, if that is true."""

from app.messages import Message, _
from app.rules.cards import Card
from app.rules.piles import Role
from app.teaching.counting import wait_of
from app.teaching.steps import Step, free_cards, has_fans, pile_of, steps_from, vacant
from app.teaching.themes.case import Block, Case


def sent_up_early(case: Case) -> Message | None:
    played, block = case.played, case.block
    if not block or not played.goes_to(Role.FOUNDATION):
        return None
    if _lost_host(case) == played.card:
        return _(
            "The {card} goes up too early: the {guest} needs it to lie on.",
            card=case.name(played.card),
            guest=case.name(block.step.card),
        )
    if block.step.source == played.target:
        return _(
            "The {card} goes up too early: it covers the {needed}, which has to come back down.",
            card=case.name(played.card),
            needed=case.name(block.step.card),
        )
    return None


def only_place(case: Case) -> Message | None:
    played, block, host = case.played, case.block, _lost_host(case)
    if not block or not host or pile_of(block.position, played.card) != played.target:
        return None
    if host == played.host:
        return _(
            "The {card} takes the place on the {host} that the {guest} needs.",
            card=case.name(played.card),
            host=case.name(host),
            guest=case.name(block.step.card),
        )
    if host == played.card and played.goes_to(Role.CELL):
        return _(
            "The {card} leaves for a cell, when the {guest} needs it to lie on.",
            card=case.name(played.card),
            guest=case.name(block.step.card),
        )
    return None


def buried_card(case: Case) -> Message | None:
    if case.game.table.names_foundations:
        return _covers_a_sooner_card(case)
    played, block = case.played, case.block
    if not block or not played.host:
        return None
    step, position = block
    column = position.piles[played.target].cards
    if played.card not in column or step.card not in column[: column.index(played.card)]:
        return None
    has_place = not step.goes_to(Role.TABLEAU) or position.top(step.target) == step.host
    if has_place or step.card not in free_cards(case.game, position):
        return _(
            "The {card} blocks the {needed}, which should move first.",
            card=case.name(played.card),
            needed=case.name(step.card),
        )
    return None


def last_cell(case: Case) -> Message | None:
    played = case.played
    if not played.goes_to(Role.CELL) or not (needy := _short_of_room(case)):
        return None
    if vacant(case.game, played.after, Role.CELL):
        return _(
            "The {card} ties up a free cell that is needed to move the {needy}.",
            card=case.name(played.card),
            needy=case.name(needy),
        )
    return _(
        "The {card} fills the last free cell, which is needed to move the {needy}.",
        card=case.name(played.card),
        needy=case.name(needy),
    )


def wasted_space(case: Case) -> Message | None:
    played = case.played
    if not played.fills_space or not case.game.order:
        return None
    if needy := _short_of_room(case):
        if has_fans(case.game):
            return _(
                "The {card} fills an empty fan that is needed to move the {needy}.",
                card=case.name(played.card),
                needy=case.name(needy),
            )
        return _(
            "The {card} fills an empty column that is needed to move the {needy}.",
            card=case.name(played.card),
            needy=case.name(needy),
        )
    # What else goes wrong in the line says more than that the move is idle.
    if case.block or any(step.fills_space for step in case.better):
        return None
    is_hidden = any(case.position.piles[name].down for name in case.game.table.tableau.names)
    if is_hidden and played.after.size(played.source) and leads_to_nothing(case):
        return _(
            "The {card} uses up an empty column, and turns up no card.", card=case.name(played.card)
        )
    return None


def broke_run(case: Case) -> Message | None:
    played = case.played
    if not played.bared or not _in_run(case, played.card, played.bared) or _joins(case, played):
        return None
    if any(step.cards == played.cards for step in case.better):
        return None
    return _(
        "The {card} leaves the {under}, which breaks a run of one suit.",
        card=case.name(played.card),
        under=case.name(played.bared),
    )


def out_of_suit(case: Case) -> Message | None:
    played = case.played
    if not case.game.table.run_order or not played.host or _joins(case, played):
        return None
    own = next((step for step in case.better if step.cards == played.cards), None)
    if own and own.host and _joins(case, own):
        return _(
            "The {card} goes on another suit, when it can join the {host}.",
            card=case.name(played.card),
            host=case.name(own.host),
        )
    return None


def left_face_down(case: Case) -> Message | None:
    played, first = case.played, case.better[0]
    if not (played.cards and first.cards and first.turned_up) or played.turned_up:
        return None
    if any(step.cards == first.cards for step in steps_from(case.game, played.after)):
        return None
    return _(
        "Playing the {other} turns up a card, and playing the {card} does not.",
        other=case.name(first.card),
        card=case.name(played.card),
    )


def leads_to_nothing(case: Case) -> bool:
    """Whether the move neither gains, nor allows a gain that was not there before."""
    game, played = case.game, case.played
    before = {step.move for step in steps_from(game, played.before)}
    return not played.gains and not any(
        step.gains and step.move not in before and step.card != played.card
        for step in steps_from(game, played.after)
        if case.knows(step.card)
    )


def _covers_a_sooner_card(case: Case) -> Message | None:
    """Where columns only hold cards for the foundations, and the better move does less of that."""

    def soonest_under(step: Step) -> tuple[int, Card]:
        under = case.position.piles[step.target].cards if step.host else ()
        return min((wait_of(case.game, case.position, card), card) for card in (*under, step.card))

    played, first = case.played, case.better[0]
    if not played.host or first.cards != played.cards:
        return None
    wait, needed = soonest_under(played)
    if wait >= soonest_under(first)[0]:
        return None
    return _(
        "The {card} blocks the {needed}, which a foundation needs sooner.",
        card=case.name(played.card),
        needed=case.name(needed),
    )


def _stranded(case: Case) -> Block | None:
    """The block, if its card can be picked up and lacks only somewhere to go."""
    block = case.block
    return block if block and block.step.card in free_cards(case.game, block.position) else None


def _lost_host(case: Case) -> Card | None:
    """The one card that the blocked step could build on."""
    if not (block := _stranded(case)) or block.step.cards == case.played.cards:
        return None
    step = block.step
    hosts = {s.host for s in steps_from(case.game, step.before) if s.cards == step.cards}
    return step.host if hosts <= {step.host, None} else None


def _short_of_room(case: Case) -> Card | None:
    """The card that cannot move for want of the cell or column which the move has filled."""
    block, played = _stranded(case), case.played
    if not block or block.step.cards == played.cards:
        return None
    step, position = block
    if pile_of(position, played.card) != played.target:
        return None
    # Where a run has its place and still cannot go, it is too long for the room that is left.
    is_too_long = step.play.shifts[0].cards > 1 and position.top(step.target) == step.host
    role = case.game.roles[played.target]
    wants_it = not step.host and step.goes_to(role) and not vacant(case.game, position, role)
    return step.card if is_too_long or wants_it else None


def _in_run(case: Case, card: Card, under: Card) -> bool:
    order = case.game.table.run_order
    return bool(order and card.face in order.guests(under, case.position.base))


def _joins(case: Case, step: Step) -> bool:
    return bool(step.host and _in_run(case, step.card, step.host))
