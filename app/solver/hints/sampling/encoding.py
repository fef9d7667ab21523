"""From a position to the compact table, and from its moves back to those of the rules."""

from typing import NamedTuple

import numpy as np

from app.rules.cards import KING, SUITS, Card
from app.rules.game import Game
from app.rules.moves import Move, Pair, Transfer
from app.rules.position import Position
from app.rules.sources import Uncovered
from app.rules.stocks import ToColumns, ToWaste
from app.rules.targets import Neighbours
from app.solver.hints.plans import turns_to_reach
from app.solver.hints.sampling import table as compact
from app.solver.hints.sampling.table import Deal, Table


class Encoded(NamedTuple):
    deal: Deal
    table: Table
    # The card for each number.
    cards: list[Card]


def encode(game: Game, position: Position, family: int) -> Encoded:
    piles = position.piles
    waste = piles["w"].cards if "w" in piles else ()
    hand = waste + (piles["s"].cards[::-1] if "s" in piles else ())
    cards = [*hand, *(c for name, pile in piles.items() if name not in "sw" for c in pile.cards)]
    number = {card: index for index, card in enumerate(cards)}

    deal = np.zeros(1, compact.DEAL)[0]
    deal["family"] = family
    deal["rank"] = [(card.rank - position.base) % 13 for card in cards]
    deal["suit"] = [SUITS.index(card.suit) for card in cards]
    deal["kings_only"] = game.id == "klondike"
    deal["stacked_reserve"] = game.id == "canfield"
    deal["reserve_first"] = game.options.get("reserve") == "first"
    deal["clears_hand"] = game.options.get("goal") == "all"
    if isinstance(streaks := game.targets.get("w"), Neighbours):
        deal["neighbours"] = [
            sum(1 << other - 1 for other in streaks.ranks_on(rank)) for rank in range(1, KING + 1)
        ]

    table = np.zeros(1, compact.TABLE)[0]
    table["hand"] = (1 << len(hand)) - 1
    table["drawn"] = len(waste)
    table["last"] = len(waste) - 1
    table["unseen"] = sum(
        1 << number[card]
        for name, mask in position.unseen().items()
        for index, card in enumerate(piles[name].cards)
        if mask >> index & 1
    )
    deal["draw"] = 1
    if isinstance(game.stock, ToWaste):
        passes = game.stock.passes
        deal["draw"] = game.stock.cards
        table["redeals_left"] = passes - 1 - position.redeals if passes else compact.UNLIMITED
    elif isinstance(game.stock, ToColumns):
        deal["draw"] = len(game.stock.columns)

    numbered = {name: [number[card] for card in pile.cards] for name, pile in piles.items()}
    if family in (compact.STREAKS, compact.PAIRS):
        _encode_overlaps(game, numbered, deal, table)
    else:
        _encode_columns(game, numbered, deal, table)
        table["left"] = (48 if family == compact.ACES_UP else 52) - (
            game.home_count(position) if game.foundations else game.score(position)
        )
    compact.index_faces(deal)
    return Encoded(deal, table, cards)


def _encode_columns(game: Game, piles: dict[str, list[int]], deal: Deal, table: Table) -> None:
    columns = [cards for name, cards in piles.items() if name[0] == "t"]
    deal["columns"] = len(columns)
    table["under"] = table["top"] = compact.NONE
    for index, cards in enumerate(columns):
        if cards:
            table["top"][index] = cards[-1]
            table["under"][cards[1:]] = cards[:-1]
    table["loose"] = sum(1 << card for name in piles if name[0] == "r" for card in piles[name])
    table["home"] = [len(piles[name]) for name in game.foundations] or 0


def _encode_overlaps(game: Game, piles: dict[str, list[int]], deal: Deal, table: Table) -> None:
    covers: dict[int, list[int]] = {}
    for name, source in game.sources.items():
        if name[0] == "t":
            over = source.covers.get(name, ()) if isinstance(source, Uncovered) else ()
            for index, card in enumerate(piles[name]):
                covers[card] = piles[name][index + 1 :][:1] + [c for o in over for c in piles[o]]
    # Piles are listed from the far side, so each card comes after those beneath it.
    for card, others in covers.items():
        for other in others:
            deal["covers"][card] |= 1 << other
            deal["beneath"][other] |= 1 << card
            deal["depth"][other] = max(deal["depth"][other], deal["depth"][card] + 1)
    table["loose"] = sum(1 << card for card in covers)
    table["left"] = len(covers) + (int(table["hand"]).bit_count() if deal["clears_hand"] else 0)


def decode(game: Game, position: Position, encoded: Encoded, moves: list[int]) -> list[Move]:
    line: list[Move] = []
    for packed in moves:
        for move in _spelled_out(game, position, encoded, packed):
            position = game.play(position, move)
            line.append(move)
    return line


def _spelled_out(game: Game, position: Position, encoded: Encoded, packed: int) -> list[Move]:
    number, source, target = compact.unpack(packed)
    card, family = encoded.cards[number], encoded.deal["family"]
    if target == compact.DRAW:
        return [game.stock_plays(position)[0].move]
    if family == compact.PAIRS and target != compact.HOME:
        return [Pair.of(card, encoded.cards[target])]
    home = "f" if game.foundations else "w" if family == compact.STREAKS else "x"
    pile = {compact.HOME: home, compact.CENTRE: "r1"}.get(target, f"t{target + 1}")
    moves = turns_to_reach(game, position, card) if source == compact.FROM_HAND else []
    moves.append(Transfer(card, pile))
    if packed & compact.AND_UP:
        column = position.piles[f"t{source + 1}"].cards
        moves.append(Transfer(column[column.index(card) - 1], "f"))
    return moves
