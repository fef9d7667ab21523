"""Klondike and Canfield: between the rules and the kernel in `runs`."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from app.rules.building import ALTERNATE
from app.rules.cards import DECK, Card
from app.rules.game import Game
from app.rules.moves import Move, Transfer
from app.rules.piles import ANY_FOUNDATION, STOCK, WASTE, Role
from app.rules.position import Position
from app.rules.stocks import ToWaste
from app.rules.targets import Column
from app.solver.bitboards import ALL_CARDS, NONE, Numbering, talon
from app.solver.budget import Budget
from app.solver.complete import CompleteSearch, Path, Step
from app.solver.engine.tables import face_of, tables_for
from app.solver.jit import Words, words
from app.solver.kernels.runs import (
    PASS,
    UNLIMITED,
    UP,
    RunsProblem,
    State,
    expand,
    first_state,
    without_waste,
)
from app.solver.outcome import Solution, Verdict
from app.solver.recorder import Recorder

# States allowed for a first look, for an easier game, and for a shorter line.
_FIRST_STATES, _EASIER_STATES, _HURRIED_STATES = 30_000, 700_000, 120_000
_HURRIED_PASSES = 12
_BURIED_COST = 8


def search(game: Game, start: Position, budget: Budget) -> Solution:
    problem, state = _encode(game, start)
    path = _decide(problem, state, budget)
    if path.verdict is not Verdict.WINNABLE:
        return Solution(path.verdict)
    if problem.passes == UNLIMITED and not budget.quick:
        path = _hurry(problem, state, path, budget)
    return _Player(game, start).follow(path.steps)


def _decide(problem: RunsProblem, state: list[int], budget: Budget) -> Path:
    # Few wins need a card to come down from the foundations, and they read better without.
    with budget.at_most(_FIRST_STATES):
        path = CompleteSearch(expand, problem._replace(may_come_down=0), state).run(budget)
    if path.verdict is Verdict.WINNABLE:
        return path
    if path.verdict is Verdict.UNWINNABLE and not problem.may_come_down:
        return path
    if problem.draws > 1 or problem.passes != UNLIMITED or problem.reserve_first:
        # With every stock card always at hand there are far fewer states, and no fewer wins.
        easier = problem._replace(draws=1, passes=UNLIMITED, reserve_first=False)
        with budget.at_most(_EASIER_STATES):
            path = CompleteSearch(expand, easier, without_waste(state)).run(budget)
        if path.verdict is Verdict.UNWINNABLE:
            return path
    return CompleteSearch(expand, problem, state).run(budget)


def _hurry(problem: RunsProblem, state: list[int], win: Path, budget: Budget) -> Path:
    """Look for a win that builds with the same cards in fewer trips through the stock."""
    placed = sum({1 << code for code, _ in win.steps if code < UP})
    hurried = problem._replace(
        passes=_HURRIED_PASSES,
        may_be_placed=placed,
        may_come_down=problem.may_come_down & placed,
    )
    with budget.at_most(_HURRIED_STATES):
        path = CompleteSearch(expand, hurried, state, beam=32).run(budget)
    return path if path.verdict is Verdict.WINNABLE else win


@cache
def _numbering(base: int) -> Numbering:
    """The colours change places at each height, so a card's hosts are four bits above it."""
    heights = {card: (card.rank - base) % 13 for card in DECK}
    return Numbering(sorted(DECK, key=lambda c: (heights[c], (heights[c] + c.red) % 2, c.suit)))


@cache
def _needed_home(game: Game, base: int) -> Words:
    """For each card, the cards that must be home before safe autoplay lets it go."""
    needs = tables_for(game)["needs"].tolist()
    return _numbering(base).table(
        lambda card: (c for c in DECK if needs[face_of(card, base)] >> face_of(c, base) & 1)
    )


def _encode(game: Game, start: Position) -> tuple[RunsProblem, list[int]]:
    numbering, table = _numbering(start.base), game.table
    columns, rule, stock = table.tableau.names, table.tableau.takes, game.stock
    assert isinstance(rule, Column)
    assert isinstance(stock, ToWaste)
    fillers, hand, waste = rule.fillers(start.base), talon(start), start.size(WASTE)
    reserve = [card for name in table.names(Role.RESERVE) for card in start.piles[name].cards]
    under, burden = np.full(52, NONE, np.int64), np.zeros(52, np.int64)
    born_loose = loose = roots = 0
    for name in columns:
        pile = start.piles[name]
        numbers = numbering.numbers(pile.cards)
        for index, (card, number) in enumerate(zip(pile.cards, numbers, strict=True)):
            if index:
                under[number] = numbers[index - 1]
                burden[number] = burden[numbers[index - 1]] + _BURIED_COST
                fits = card in ALTERNATE.guests(pile.cards[index - 1], start.base)
                born_loose |= (fits and not pile.is_down(index - 1)) << number
            else:
                burden[number] = 0 if reserve else _BURIED_COST // 2
                born_loose |= (card in fillers and not reserve) << number
        while numbers and born_loose >> numbers[-1] & 1:
            loose |= 1 << numbers.pop()
        roots |= 1 << numbers[-1] if numbers else 0
    reserve_first = bool(table.forced)
    problem = RunsProblem(
        columns=len(columns),
        fillers=numbering.mask(fillers),
        under=under,
        born_loose=born_loose,
        burden=burden,
        reserve=words(numbering.numbers(reserve)),
        reserve_first=reserve_first,
        talon=words(numbering.numbers(hand)),
        talon_mask=numbering.mask(hand),
        draws=stock.cards,
        passes=stock.passes - start.redeals if stock.passes else UNLIMITED,
        may_come_down=ALL_CARDS if table.groups[Role.FOUNDATION].gives else 0,
        may_be_placed=ALL_CARDS,
        needed_home=_needed_home(game, start.base),
        listed=np.zeros(2 * PASS, np.int64),
    )
    held = reserve_first and bool(game.card_plays(start, table.forced))
    home = numbering.mask_of_piles(start, game.foundations)
    return problem, first_state(State(loose, roots, home, len(reserve), waste, held))


class _Player(Recorder):
    """Makes a kernel's steps, with the draws and the hops between twins that they leave out."""

    def __init__(self, game: Game, start: Position) -> None:
        super().__init__(game, start)
        self.columns = game.table.tableau.names
        self.numbering = _numbering(start.base)

    def follow(self, steps: Sequence[Step]) -> Solution:
        home = self.numbering.mask_of_piles(self.position, self.game.foundations)
        for code, state in steps:
            card = self.numbering.cards[code % UP]
            self.draw_to(card)
            if code < UP:
                self.place(card)
                home &= ~(1 << code)
            else:
                self.bare_and_send_up(card)
                home |= 1 << code - UP
            self.send_up_safe(self.numbering.cards_in(state[2] & ~home))
            home = state[2]
        return self.as_win()

    def send_up_safe(self, cards: list[Card]) -> None:
        while cards:
            ready = [card for card in cards if self.is_wanted_home(card)]
            card = min(ready, key=self.effort_to_bare)
            self.draw_to(card)
            self.bare_and_send_up(card)
            cards.remove(card)

    def effort_to_bare(self, card: Card) -> int:
        """Roughly the moves needed; most of all where only a later step will uncover the card."""
        position = self.position
        name = next(name for name, pile in position.piles.items() if card in pile.cards)
        cards = position.piles[name].cards
        covering = len(cards) - 1 - cards.index(card)
        if name in (STOCK, WASTE) and self.game.may_send_up(position):
            return covering + (name == STOCK) * 2 + (name == WASTE and covering > 0) * len(DECK)
        if not covering:
            return 0
        in_run = covering < self.game.sources[name].reach(position, name)
        return 1 if in_run and any(self.seats_for(cards[-covering])) else 3 * len(DECK)

    def draw_to(self, card: Card) -> None:
        if card not in talon(self.position):
            return
        # Draws that Canfield's reserve forbids now are made when it last allowed them.
        postponed: list[Move] = []
        while self.position.top(WASTE) != card and not self.game.stock_plays(self.position):
            postponed.insert(0, self.take_back())
        # The rest of this pass and one more show all that the stock can offer.
        for _ in range(2 * self.position.size(STOCK, WASTE) + 2):
            if self.position.top(WASTE) != card:
                self.turn_stock()
        self.play(*postponed)

    def bare_and_send_up(self, card: Card) -> None:
        for name in self.columns:
            cards = self.position.piles[name].cards
            if card in cards[:-1]:
                self.place(cards[cards.index(card) + 1])
                break
        self.play(Transfer(card, ANY_FOUNDATION))

    def seats_for(self, card: Card) -> Iterator[str]:
        position = self.position
        for name in self.columns:
            if position.piles[name].cards and card in self.game.targets[name].wants(position, name):
                yield name

    def place(self, card: Card) -> None:
        self.play(Transfer(card, next(self.seats_for(card), None) or self.empty_column()))

    def empty_column(self) -> str:
        """If there is none, a run that fills one moves to a seat."""
        for name in self.columns:
            if not self.position.size(name):
                return name
        for name in self.columns:
            cards = self.position.piles[name].cards
            is_one_run = self.game.sources[name].reach(self.position, name) == len(cards)
            if is_one_run and (seat := next(self.seats_for(cards[0]), None)):
                self.play(Transfer(cards[0], seat))
                return name
        raise AssertionError("No column can be cleared.")
