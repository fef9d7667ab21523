"""What a move did that a better line does not, in a sentence or two about the cards.

Every sentence is read off the two, by playing them.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from app.rules.cards import Card
from app.rules.game import Game
from app.rules.moves import Move, Pair, Transfer, Turn
from app.rules.piles import STOCK, Role
from app.rules.position import Position
from app.rules.stocks import ToColumns
from app.rules.targets import Neighbours, Space

# A longer line is not spelt out.
_FEW_MOVES = 4


class _Case(NamedTuple):
    game: Game
    position: Position
    better: Sequence[Move]
    # What the better line is called, at the start of a sentence.
    called: str

    def steps(self) -> Iterator[tuple[Position, Move]]:
        position = self.position
        for move in self.better:
            yield position, move
            position = self.game.play(position, move)

    def before_moving(self, card: Card) -> Iterator[tuple[Position, Transfer]]:
        """The line's moves of other cards, for as long as this one stays where it is."""
        home = _pile_of(self.position, card)
        for position, move in self.steps():
            if card in _cards(move) or _pile_of(position, card) != home:
                return
            if isinstance(move, Transfer):
                yield position, move

    def named(self, card: Card) -> str:
        """At the end of a sentence."""
        if self.position.find_face_up(card):
            return f"the {card.name}"
        place = "in the stock" if _pile_of(self.position, card) == STOCK else "face down"
        return f"the {card.name}, which was then {place}"

    def instead(self) -> str:
        return f"{self.called} starts with {move_words(self.game, self.position, self.better[0])}."


def explain_move(game: Game, position: Position, move: Move, better: Sequence[Move]) -> str:
    *_, (before, last) = _Case(game, position, better, "").steps()
    wins = game.is_won(game.play(before, last))
    case = _Case(game, position, better, "A winning line" if wins else "The better line")
    if isinstance(move, Turn):
        return _of_turn(case, move, wins)
    if isinstance(move, Pair):
        return _of_pair(case, move) or _played_later(case, move.high) or case.instead()
    return _of_transfer(case, move) or _played_later(case, move.card) or case.instead()


def way_to_win(game: Game, position: Position, win: Sequence[Move]) -> str:
    """How a winning line begins, as far as its first move of a card."""
    case = _Case(game, position, win, "A winning line")
    if isinstance(win[0], Turn):
        for before, move in case.steps():
            if not isinstance(move, Turn):
                words = move_words(game, before, move)
                return f"{case.called} turns the stock until it can play {words}."
    return case.instead()


def move_words(game: Game, position: Position, move: Move) -> str:
    if isinstance(move, Turn):
        return "a deal" if isinstance(game.stock, ToColumns) else f"a {move}"
    if isinstance(move, Pair):
        return f"the {move.high.name} and the {move.low.name}"
    target = game.check(position, move).shifts[0].target
    role, host = game.roles[target], position.top(target)
    if role is Role.TABLEAU and _is_row(game, target):
        place = f"to row {game.table.tableau.names.index(target) + 1}"
    elif role is Role.TABLEAU:
        place = f"onto the {host.name}" if host else "to an empty column"
    else:
        words = {Role.FOUNDATION: "a foundation", Role.CELL: "a free cell"}
        place = "to " + words.get(role, "the discards" if role is Role.DISCARD else f"the {role}")
    return f"the {move.card.name} {place}"


def _of_turn(case: _Case, turn: Turn, wins: bool) -> str:
    run = list(takewhile(lambda move: not isinstance(move, Turn), case.better))
    if not run:
        return case.instead()
    noun = move_words(case.game, case.position, turn).removeprefix("a ")
    first = move_words(case.game, case.position, run[0])
    opening = f"The {noun} passed up a move: {first}."
    if wins and len(run) == len(case.better) == 1:
        return f"{opening} That would have won the game."
    if wins and len(run) == len(case.better):
        return f"{opening} That starts a win in {len(run)} moves."
    onward = [move for move in run[1:] if isinstance(move, Transfer)]
    if 0 < len(onward) == len(run) - 1 < _FEW_MOVES:
        names = _listed([f"the {move.card.name}" for move in onward])
        return f"{opening} {case.called} goes on with {names}."
    if len(run) > 1:
        return f"{opening} {case.called} makes {len(run)} moves from there without the stock."
    return opening


def _of_pair(case: _Case, pair: Pair) -> str:
    for move in case.better:
        if isinstance(move, Pair) and len(shared := {*move} & {*pair}) == 1:
            (card,), (taken,), (partner,) = shared, {*pair} - shared, {*move} - shared
            return (
                f"The {card.name} was spent on the {taken.name}. "
                f"{case.called} pairs it with {case.named(partner)}."
            )
    return ""


def _of_transfer(case: _Case, move: Transfer) -> str:
    game, card = case.game, move.card
    target = game.check(case.position, move).shifts[0].target
    role = game.roles[target]
    if isinstance(game.targets[target], Neighbours):
        return _played_too_soon(case, card, target)
    if role in (Role.FOUNDATION, Role.DISCARD):
        return _still_needed(case, card)
    if _is_row(game, target):
        return _wrong_row(case, card, target)
    if host := case.position.top(target):
        return _place_taken(case, card, host, target)
    return _space_taken(case, card, target) if role in (Role.TABLEAU, Role.CELL) else ""


def _played_too_soon(case: _Case, card: Card, target: str) -> str:
    """Onto a pile that takes any neighbour, so that every card is a link between two others."""
    for index, (position, move) in enumerate(case.steps()):
        under = position.top(target)
        if index and under and isinstance(move, Transfer) and move.card == card:
            return (
                f"The {card.name} was played too soon. "
                f"{case.called} keeps it to follow {case.named(under)}."
            )
    first = case.better[0]
    run = len(list(takewhile(lambda move: isinstance(move, Transfer), case.better)))
    if isinstance(first, Transfer) and run > 1:
        return f"The {first.card.name} could be played instead, and starts a run of {run} cards."
    return ""


def _still_needed(case: _Case, card: Card) -> str:
    for position, move in case.before_moving(card):
        if _host_of(case.game, position, move) == card:
            return (
                f"The {card.name} left the table too soon. "
                f"{case.called} first builds on it with {case.named(move.card)}."
            )
    return ""


def _place_taken(case: _Case, card: Card, host: Card, target: str) -> str:
    for position, move in case.before_moving(card):
        if _host_of(case.game, position, move) == host and move.card.face != card.face:
            return (
                f"The {card.name} took the place on the {host.name}. "
                f"{case.called} keeps that for {case.named(move.card)}."
            )
        if move.card == host and position.top(target) == host:
            return f"The {card.name} covered the {host.name}. {case.called} moves that card first."
    return ""


def _space_taken(case: _Case, card: Card, target: str) -> str:
    game, start = case.game, case.position
    kind = game.table.names(game.roles[target])
    after = game.play(start, Transfer(card, target))
    if any(not after.size(name) for name in kind):
        return ""
    noun = "free cell" if game.roles[target] is Role.CELL else "empty column"
    for position, move in case.before_moving(card):
        if move.target == target and not position.size(target) and move.card.face != card.face:
            return (
                f"The {card.name} took the last {noun}. "
                f"{case.called} keeps that for {case.named(move.card)}."
            )
    return f"The {card.name} took the last {noun}. {case.instead()}"


def _played_later(case: _Case, card: Card) -> str:
    opening = case.instead().removesuffix(".")
    for index, (position, move) in enumerate(case.steps()):
        if card in _cards(move):
            words = move_words(case.game, position, move)
            return f"{opening}, and only later plays {words}." if index else ""
    return f"{opening}, and does without that move of the {card.name}."


def _wrong_row(case: _Case, card: Card, target: str) -> str:
    first = case.better[0]
    if not isinstance(first, Transfer) or first.card != card:
        return ""
    row, number = case.position.piles[first.target].cards, case.game.table.tableau.names.index
    opening = f"The {card.name} went to row {number(target) + 1}."
    there = f"Row {number(first.target) + 1}"
    if alike := [f"the {other.name}" for other in row if other.rank == card.rank]:
        return f"{opening} {there} held {_listed(alike)}."
    if row and all(other.suit == card.suit for other in row):
        return f"{opening} {there} held only cards of its suit."
    return f"{opening} {there} was the better place."


def _is_row(game: Game, name: str) -> bool:
    rule = game.targets[name]
    return isinstance(rule, Space) and rule.size > 1


def _host_of(game: Game, position: Position, move: Transfer) -> Card | None:
    return position.top(move.target) if game.roles.get(move.target) is Role.TABLEAU else None


def _pile_of(position: Position, card: Card) -> str | None:
    return next((name for name, pile in position.piles.items() if card in pile.cards), None)


def _cards(move: Move) -> tuple[Card, ...]:
    return () if isinstance(move, Turn) else tuple(move) if isinstance(move, Pair) else (move.card,)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
