"""Why not the move that a player would reach for first."""

import math
from enum import Enum, auto

from app.rules.game import Game
from app.rules.moves import Move, Play, Transfer, Turn
from app.rules.piles import ANY_FOUNDATION, STOCK, WASTE, Role
from app.rules.position import NO_BASE, Position
from app.solver import search
from app.solver.hints.plans import Plan, comes_round_again
from app.solver.hints.reasons import CLEARED_TO, cards_of, turned_up
from app.solver.hints.sampling.styles import style_for
from app.solver.outcome import Verdict

_SOLVER_STATES = 2000
# Each line gets this share of a style's samples.
_SAMPLE_SHARE = 0.2
# A line is called better only if it leads by so many standard errors, and by this factor.
_STANDARD_ERRORS, _CLEARLY = 2, 1.1


class _Outlook(Enum):
    """Of the other move, beside the hinted one."""

    LOSES = auto()
    WORSE = auto()
    UNTIDIER = auto()
    ALIKE = auto()


def why_not_other(game: Game, position: Position, plan: Plan) -> str:
    """A sentence about the obvious other move. Empty if there is none, or nothing true to say."""
    other = obvious_other(game, position, plan)
    if other is None:
        return ""
    if said := _from_the_plan(game, position, plan, other):
        return said
    if other.shifts[0].source == WASTE and _only_looks(game, position, plan):
        return f"The {cards_of(other.move)[0].name} can wait, as it comes round again."
    outlook = _look_ahead(game, position, plan, other.move)
    playing = f"Playing {_named(other.move)} now"
    if outlook is _Outlook.LOSES:
        return f"{playing} would lose the game."
    if outlook is _Outlook.WORSE:
        return f"{playing} did worse in trial games."
    if outlook is _Outlook.UNTIDIER:
        return f"{playing} would leave a less tidy table."
    if said := _from_the_table(game, position, plan, other):
        return said
    if plan.wins:
        return f"This way is sure to win, so there is no need to play {_named(other.move)} now."
    return f"{playing} did about as well in trial games." if outlook is _Outlook.ALIKE else ""


def obvious_other(game: Game, position: Position, plan: Plan) -> Play | None:
    """The most tempting move, if it is no less so than the hinted one and is not the next."""
    if position.base == NO_BASE:
        return None
    planned = {card.face for move in plan.moves[:2] for card in cards_of(move)}
    # On the way to a card of the stock, a move passed over is not named at every draw.
    on_the_way = isinstance(plan.moves[0], Turn) and len(plan.moves) > 1 and WASTE in game.sources
    others = [
        play
        for play in game.card_plays(position, [WASTE] if on_the_way else game.sources)
        if play.move not in plan.moves[:2]
        and not planned.issuperset(card.face for card in cards_of(play.move))
    ]
    if not others:
        return None
    pull, other = max(((_pull(game, position, p), p) for p in others), key=lambda pair: pair[0])
    hinted = game.check(position, plan.moves[0])
    if not pull or pull < (hinted_pull := _pull(game, position, hinted)):
        return None
    # Two moves that are as tempting as each other need no word, unless one rules the other out.
    if pull == hinted_pull and _is_still_there(game, position, hinted, other):
        return None
    return other


def _pull(game: Game, position: Position, play: Play) -> int:
    """2 for a move that clears a card or turns one up; 1 for one from the waste to a column."""
    if isinstance(play.move, Turn):
        return 0
    source, target, *_ = play.shifts[0]
    if game.roles[target] in CLEARED_TO:
        return 2
    if source == WASTE:
        return int(game.roles[target] is Role.TABLEAU)
    is_covered = source != STOCK and position.piles[source].down
    return 2 if is_covered and turned_up(game, position, play) else 0


def _is_still_there(game: Game, position: Position, hinted: Play, other: Play) -> bool:
    """Whether the other move is legal after the hinted one, whichever cards that shows."""
    after = game.carry_out(position, hinted)
    # A stand-in must not vouch for it, so the piles that it uses must not have changed.
    used = (name for shift in other.shifts for name in (shift.source, shift.target))
    if after.unseen_count() < position.unseen_count() and any(
        after.piles[name] != position.piles[name] for name in used if name not in game.foundations
    ):
        return False
    return other.move in game.legal_moves(after)


def _from_the_plan(game: Game, position: Position, plan: Plan, other: Play) -> str:
    """What the plan does with the other move's card, or with its place, while that card stays."""
    if not isinstance(other.move, Transfer) or not game.order:
        return ""
    card, target = other.move
    host = position.top(other.shifts[0].target)
    for move in plan.moves:
        if card in cards_of(move):
            break
        if isinstance(move, Transfer) and game.roles.get(move.target) is Role.TABLEAU:
            under = position.top(move.target)
            if target == ANY_FOUNDATION and under == card and _has_one_place(game, position, move):
                return f"The {card.name} could go up, but the {move.card.name} needs it."
            if move.target == target and under == host and move.card.face != card.face:
                if _has_one_place(game, position, move):
                    return f"The {card.name} would take the place that the {move.card.name} needs."
                break
        position = game.play(position, move)
    return ""


def _only_looks(game: Game, position: Position, plan: Plan) -> bool:
    """Whether the plan is one draw, and all that it passes will be offered again."""
    is_free = comes_round_again(game, position) and not game.table.forced
    return is_free and plan.moves == (Turn.DRAW,)


def _has_one_place(game: Game, position: Position, move: Transfer) -> bool:
    """Whether no other column or foundation takes the card."""
    places = [*game.foundations, *game.table.tableau.names]
    plays = game.card_plays(position, [game.pick_up(position, move.card)[0]], places)
    return sum(move.card in cards_of(play.move) for play in plays) == 1


def _named(move: Move) -> str:
    return " and ".join(f"the {card.name}" for card in cards_of(move))


def _look_ahead(game: Game, position: Position, plan: Plan, other: Move) -> _Outlook | None:
    if not search.is_compiled(game):
        return None
    if not position.unseen():
        if plan.wins and _verdict(game, game.play(position, other)) is Verdict.UNWINNABLE:
            return _Outlook.LOSES
    elif (style := style_for(game)) and style.goes_by_tidiness:
        from app.solver.hints.sampling.estimates import disorder_after

        hinted, passed = (disorder_after(game, position, x, style) for x in (plan.moves, [other]))
        if hinted is not None and passed is not None and hinted < passed:
            return _Outlook.UNTIDIER
    elif style:
        from app.solver.hints.sampling.estimates import sampled_wins

        samples = math.ceil(_SAMPLE_SHARE * style.samples)
        ours, theirs = sampled_wins(game, position, [plan.moves, [other]], samples)
        lead, error = ours.lead_over(theirs)
        low, high = sorted((ours.worth, theirs.worth))
        if abs(lead) <= _STANDARD_ERRORS * error or high <= _CLEARLY * low:
            return _Outlook.ALIKE
        if lead > 0 and ours.wins >= theirs.wins:
            return _Outlook.WORSE
    return None


def _verdict(game: Game, position: Position) -> Verdict:
    return search.solve(game, position, math.inf, _SOLVER_STATES, quick=True).verdict


def _from_the_table(game: Game, position: Position, plan: Plan, other: Play) -> str:
    hinted = game.check(position, plan.moves[0])
    if isinstance(other.move, Transfer):
        card, source = other.move.card, other.shifts[0].source
        if isinstance(hinted.move, Transfer) and game.order and turned_up(game, position, hinted):
            ours, theirs = (
                position.piles[n].down.bit_count() for n in (hinted.shifts[0].source, source)
            )
            if ours > theirs > 0:
                return f"Fewer cards are hidden under the {card.name}."
    if _is_still_there(game, position, hinted, other):
        return f"You can still play {_named(other.move)} afterwards."
    return ""
