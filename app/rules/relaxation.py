"""A quick proof that a game can neither turn up another card nor be won.

It plays a more generous game, in which a place that is once free stays free and a card can be in
several places at once. There the order of moves does not matter, so nothing has to be searched.
What even that game cannot do, the real one cannot.
"""

from collections import Counter

from app.rules.cards import ANY_CARD, KING, Card, Cards, card_of, rank_above
from app.rules.game import Game
from app.rules.piles import STOCK, WASTE, Role
from app.rules.position import NO_BASE, Position
from app.rules.sources import AnyFaceUp, Runs
from app.rules.stocks import ToWaste
from app.rules.table import Goal
from app.rules.targets import Column


def is_hopeless(game: Game, position: Position) -> bool:
    """False in doubt. It looks at seen cards alone."""
    if STOCK in position.unseen() or position.base == NO_BASE or not can_judge(game):
        return False
    generous = _Generous(game, position)
    return not (generous.turns_a_card() or generous.may_win())


def can_judge(game: Game) -> bool:
    """Whether this is a game in which cards go only to columns and foundations."""
    columns = game.table.tableau
    return (
        game.is_declared
        and isinstance(columns.takes, Column)
        and not game.stock.gathers_tableau
        and (game.builds_whole_suits or game.table.goal is Goal.RUNS_REMOVED)
        and game.targets.keys() == {*columns.names, *game.foundations}
    )


class _Generous:
    def __init__(self, game: Game, position: Position) -> None:
        assert isinstance(game.table.tableau.takes, Column)
        self.game, self.position, self.column = game, position, game.table.tableau.takes
        # The faces that a column, and a foundation, can come to take.
        self.built: set[Card] = set()
        self.sent_up: set[Card] = set()
        for name, target in game.targets.items():
            wanted = self.sent_up if name in game.foundations else self.built
            wanted |= target.wants(position, name)
        # The cards that can be picked up, can leave their place, and can be on a foundation.
        self.lifted: set[Card] = set()
        self.moved: set[Card] = set()
        self.home = {card for name in game.foundations for card in position.piles[name].cards}

    def turns_a_card(self) -> bool:
        """Plays on until nothing more changes."""
        sets, sizes = (self.built, self.sent_up, self.moved), None
        while sizes != (sizes := list(map(len, sets))):
            for name in self.game.sources:
                if name in (STOCK, WASTE):
                    for card in self._drawable():
                        self._try(card, alone=True)
                elif self._dig(name):
                    return True
        return False

    def may_win(self) -> bool:
        if self.game.table.goal is Goal.RUNS_REMOVED:
            # A run that left would uncover cards, and this does not follow that.
            faces = {card.face for card in self.lifted}
            return KING in Counter(face.suit for face in faces).values()
        return len(self.home) == self.position.size(*self.position.piles)

    def _dig(self, name: str) -> bool:
        """Take off a pile whatever can go. True if that reaches a face-down card."""
        cards, down = self.position.piles[name]
        is_column, lifts = self.game.roles[name] is Role.TABLEAU, self.game.sources[name]
        face_up, base = cards[down.bit_length() :], self.position.base
        cover = None
        for card in reversed(face_up):
            alone = cover is None or cover in self.moved
            run = lifts.order.guests(card, base) if isinstance(lifts, Runs) else ()
            carries = cover and cover in self.lifted and cover.face in run
            if alone and is_column:
                self.built |= self.column.order.guests(card, base)
            if alone or carries or isinstance(lifts, AnyFaceUp):
                self._try(card, alone)
            cover = card
        if not face_up or face_up[0] not in self.moved:
            return False
        if is_column and not down:
            is_refilled = self.game.table.tableau.refilled_from
            self.built |= ANY_CARD if is_refilled else self.column.fillers(base)
        return bool(down)

    def _try(self, card: Card, alone: bool) -> None:
        self.lifted.add(card)
        if card.face in self.built:
            self.moved.add(card)
            if alone:
                self.built |= self.column.order.guests(card, self.position.base)
        if card in self.home:
            # Once it is down, its twin can take its place.
            self.sent_up |= {card.face} if card in self.moved else set()
        elif alone and card.face in self.sent_up:
            self.home.add(card)
            self.moved.add(card)
            self.sent_up.add(card_of(rank_above(card.rank), card.suit))

    def _drawable(self) -> Cards:
        """The cards of the stock and waste that can come to the top, once the moved ones go."""
        stock, piles = self.game.stock, self.position.piles
        waste = piles[WASTE].cards
        cards = waste + piles[STOCK].cards[::-1]
        step = stock.cards if isinstance(stock, ToWaste) else 1
        again = isinstance(stock, ToWaste) and stock.has_pass_left(self.position)
        found = []
        gone = 0
        for index, card in enumerate(cards):
            this_pass = index + 1 - len(waste)
            # Each card that has gone before it may shift it by one place, or not.
            if (
                this_pass == 0
                or (this_pass > 0 and (this_pass % step <= gone or index == len(cards) - 1))
                or (again and ((index + 1) % step <= gone or index == len(cards) - 1))
                or (index + 1 < len(cards) and cards[index + 1] in self.moved)
            ):
                found.append(card)
            gone += card in self.moved
        return tuple(found)
