"""From a position to the compact table, and from its steps back to the moves of the rules."""

import numpy as np

from app.rules.cards import KING, SUITS
from app.rules.game import Game
from app.rules.moves import Move, Pair, Transfer, Turn
from app.rules.piles import DISCARD, STOCK, WASTE
from app.rules.position import Pile, Position
from app.rules.stocks import ToWaste
from app.rules.table import Goal
from app.rules.targets import Neighbours
from app.solver.hints.plans import turn_stock
from app.solver.hints.sampling.clearing.table import ACES_UP, AWAY, DEAL, NONE, PAIRS, TABLE
from app.solver.hints.sampling.steps import TURNS_STOCK
from app.solver.hints.sampling.styles import Style


class Clearing:
    def __init__(self, game: Game, position: Position, style: Style) -> None:
        self.game, self.position = game, position
        waste, stock = (position.piles.get(name, Pile()).cards for name in (WASTE, STOCK))
        others = (pile for name, pile in position.piles.items() if name not in (WASTE, STOCK))
        self.cards = [*waste, *stock[::-1], *(card for pile in others for card in pile.cards)]
        self.number = {card: index for index, card in enumerate(self.cards)}
        self.model, self.state = np.zeros(1, DEAL)[0], np.zeros(1, TABLE)[0]
        deal, table = self.model, self.state
        deal["policy"] = style.policy
        self._encode_faces()
        deal["unseen"] = table["unseen"] = sum(
            1 << self.number[card]
            for name, mask in position.unseen().items()
            for index, card in enumerate(position.piles[name].cards)
            if mask >> index & 1
        )
        table["hand"], table["drawn"] = (1 << len(waste + stock)) - 1, len(waste)
        table["last"] = max(len(waste) - 1, 0)
        if isinstance(game.stock, ToWaste) and game.stock.passes:
            table["redeals_left"] = game.stock.passes - 1 - position.redeals
        if style.policy == ACES_UP:
            self._encode_columns()
        else:
            self._encode_covers()
            deal["clears_hand"] = game.table.goal is Goal.DISCARDED
            table["left"] += len(waste + stock) * deal["clears_hand"]

    def _encode_faces(self) -> None:
        deal, streaks = self.model, self.game.targets.get(WASTE)
        deal["rank"] = [card.rank - 1 for card in self.cards]
        deal["suit"] = [SUITS.index(card.suit) for card in self.cards]
        of_rank = [0] * KING
        for index, card in enumerate(self.cards):
            of_rank[card.rank - 1] |= 1 << index
        deal["of_rank"] = of_rank
        for rank in range(1, KING + 1):
            partners = [KING - rank] if rank < KING else []
            ranks = streaks.ranks_on(rank) if isinstance(streaks, Neighbours) else partners
            deal["neighbours"][rank - 1] = sum(1 << other - 1 for other in ranks)
            deal["beside_rank"][rank - 1] = sum(of_rank[other - 1] for other in ranks)

    def _numbers(self, name: str) -> list[int]:
        return [self.number[card] for card in self.position.piles[name].cards]

    def _encode_columns(self) -> None:
        table = self.state
        table["under"] = table["top"] = NONE
        for index, cards in enumerate(map(self._numbers, self.game.table.tableau.names)):
            if cards:
                table["top"][index] = cards[-1]
                table["under"][cards[1:]] = cards[:-1]
        table["left"] = len(self.cards) - len(SUITS) - self.position.size(DISCARD)

    def _encode_covers(self) -> None:
        overlaps = self.game.table.overlaps
        covers, beneath, depth = [0] * 52, [0] * 52, [0] * 52
        loose = 0
        # Piles are listed from the far side, so each card comes after those beneath it.
        for name in self.game.table.tableau.names:
            cards = self._numbers(name)
            over = overlaps.covers.get(name, ()) if overlaps else ()
            for index, card in enumerate(cards):
                loose |= 1 << card
                for other in cards[index + 1 :][:1] + [c for o in over for c in self._numbers(o)]:
                    covers[card] |= 1 << other
                    beneath[other] |= 1 << card
                    depth[other] = max(depth[other], depth[card] + 1)
        self.model["covers"], self.model["beneath"], self.model["depth"] = covers, beneath, depth
        self.state["loose"], self.state["left"] = loose, loose.bit_count()

    def moves_of(self, position: Position, step: int) -> list[Move]:
        if step == TURNS_STOCK:
            return [turn_stock(self.game, position)[0]]
        card, target = self.cards[step & 63], step >> 6 & 63
        if target == AWAY:
            return [Transfer(card, WASTE if WASTE in self.game.targets else DISCARD)]
        if self.model["policy"] == PAIRS:
            return [Pair.of(card, self.cards[target])]
        return [Transfer(card, self.game.table.tableau.names[target])]

    def step_of(self, move: Move) -> int:
        source, target, *_ = self.game.check(self.position, move).shifts[0]
        if isinstance(move, Turn):
            return TURNS_STOCK
        if isinstance(move, Pair):
            return self.number[move.low] << 6 | self.number[move.high]
        columns = self.game.table.tableau.names if self.model["policy"] == ACES_UP else ()
        number = {name: index for index, name in enumerate(columns)}
        return number.get(source, 0) << 12 | number.get(target, AWAY) << 6 | self.number[move.card]
