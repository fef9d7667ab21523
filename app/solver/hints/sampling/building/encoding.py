"""From a position to the engine's board, and from steps back to the moves of the rules."""

from functools import cache

import numpy as np

from app.rules.game import Game
from app.rules.moves import Move, Transfer, Turn
from app.rules.piles import ANY_FOUNDATION, STOCK, Role
from app.rules.position import Position
from app.rules.stocks import ToColumns
from app.solver.engine.board import decode, encode, move_of
from app.solver.engine.tables import DOWN, EMPTY, NONE, piles_in, tables_for
from app.solver.hints.plans import comes_round_again, turn_stock
from app.solver.hints.sampling.building.guide import (
    AND_UP,
    BLANK,
    GUIDE,
    MOVE_MASK,
    TURNS_SHIFT,
    Guide,
)
from app.solver.hints.sampling.building.trained.merits import read_merits
from app.solver.hints.sampling.steps import TURNS_STOCK
from app.solver.hints.sampling.styles import Style


class Building:
    def __init__(self, game: Game, position: Position, style: Style) -> None:
        self.game, self.position = game, position
        tables, guide = tables_for(game), _guide_for(game, style).copy()
        self.model, self.state = (tables, guide), encode(game, position)
        places = []
        for name, mask in position.unseen().items():
            pile = game.pile_names.index(name)
            bottom = int(tables["start"][pile]) + 1
            places += [bottom + index for index in range(mask.bit_length()) if mask >> index & 1]
            guide["shows_at"][pile] = mask.bit_length() - (name == STOCK)
        guide["stock_unseen"], guide["unseen"] = STOCK in position.unseen(), len(places)
        guide["leaves_waste"] = style.looks_first and comes_round_again(game, position)
        guide["places"][: len(places)], guide["faces"][: len(places)] = places, self.state[places]
        self.state[places] = BLANK | DOWN

    def moves_of(self, position: Position, step: int) -> list[Move]:
        moves: list[Move] = []
        while step == TURNS_STOCK and not self.game.stock_plays(position):
            moves.append(self._filler(position))
            position = self.game.play(position, moves[-1])
        for _ in range(step == TURNS_STOCK or step >> TURNS_SHIFT & 255):
            turn, position = turn_stock(self.game, position)
            moves.append(turn)
        if step & MOVE_MASK:
            moves.append(decode(self.game, position, step & MOVE_MASK))
        if step & AND_UP:
            source, _, count, _ = self.game.check(position, moves[-1]).shifts[0]
            moves.append(Transfer(position.piles[source].cards[-count - 1], ANY_FOUNDATION))
        return moves

    def _filler(self, position: Position) -> Move:
        """The move that `spider.fill_spaces` makes."""
        assert isinstance(self.game.stock, ToColumns)
        columns = self.game.stock.columns
        longest, space = max(columns, key=position.size), min(columns, key=position.size)
        return Transfer(position.piles[longest].cards[-1], space)

    def step_of(self, move: Move) -> int:
        source, target, count, _ = self.game.check(self.position, move).shifts[0]
        if isinstance(move, Turn):
            return TURNS_STOCK
        number = self.game.pile_names.index
        return int(move_of.py_func(number(source), number(target), count))  # type: ignore[attr-defined]


@cache
def _guide_for(game: Game, style: Style) -> Guide:
    tables, guide = tables_for(game), np.zeros(1, GUIDE)[0]
    takes = tables["takes"][piles_in(tables["columns"])[0]].tolist()
    guide["policy"], guide["thrifty"] = style.policy, style.thrifty
    if style.trained:
        guide["trained"], guide["merits"] = True, read_merits(tables["draws"])
    guide["has_twins"] = game.table.pack.has_twins
    guide["kings_only"] = not tables["spaces"]
    dealt, reserves = game.start("1"), game.table.names(Role.RESERVE)
    stacked = (name for name in reserves if dealt.size(name) > 1 or name in game.table.forced)
    guide["stacked"] = sum(1 << game.pile_names.index(name) for name in stacked)
    for name, weight in style.weights._asdict().items():
        guide[name] = weight
    for face in range(EMPTY):
        guide["hosts"][face] = sum(1 << host for host in range(EMPTY) if takes[host] >> face & 1)
    guide["shows_at"] = NONE
    return guide
