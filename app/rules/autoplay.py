"""Which cards go to the foundations by themselves."""

from enum import StrEnum
from functools import cache

from app.rules.building import ALTERNATE
from app.rules.cards import ACE, KING, SUITS, Card, card_of
from app.rules.game import Game
from app.rules.moves import Move, Play, Transfer
from app.rules.piles import WASTE, Role
from app.rules.position import NO_BASE, Position
from app.rules.sources import AnyFaceUp
from app.rules.stocks import ToColumns, ToWaste


class Autoplay(StrEnum):
    SAFE = "safe"
    ACES = "aces"
    OFF = "off"
    CLASSIC = "classic"


def run_autoplay(game: Game, position: Position, setting: Autoplay) -> tuple[Position, list[Move]]:
    moves: list[Move] = []
    while play := _next_automatic(game, position, setting):
        position = game.carry_out(position, play)
        moves.append(play.move)
    return position, moves


def _next_automatic(game: Game, position: Position, setting: Autoplay) -> Play | None:
    # Where a move names its foundation, the choice is the player's.
    if setting is Autoplay.OFF or not game.foundations or game.table.names_foundations:
        return None
    for play in game.home_plays(position):
        assert isinstance(play.move, Transfer)
        card, source = play.move.card, play.shifts[0].source
        if card in position.taken_down:
            continue
        if setting is Autoplay.ACES and game.aces_go_up and card.rank == ACE:
            return play
        if setting is Autoplay.SAFE and is_safe(game, position, card, source):
            return play
        if setting is Autoplay.CLASSIC and _is_classic(game, position, card, source):
            return play
    return None


def _is_classic(game: Game, position: Position, card: Card, source: str) -> bool:
    """Microsoft's rule: Aces, twos, and a card once the other colour is home up to the rank below.

    It was made for games with cells. In any other it could lose the game, so it must be safe too.
    """
    if not (game.table.names(Role.CELL) or is_safe(game, position, card, source)):
        return False
    below = (card.rank - position.base) % 13
    others = (n for n, suit in _suits(game).items() if card_of(ACE, suit).red != card.red)
    return (
        below < 2 or not game.builds_whole_suits or all(position.size(n) >= below for n in others)
    )


def is_safe(game: Game, position: Position, card: Card, source: str) -> bool:
    """Whether sending this card up can never turn a winnable game into a lost one."""
    if game.order is None or position.base == NO_BASE or not game.may_send_up(position):
        return False
    # Another foundation may need the card more.
    if game.table.names_foundations:
        return False
    # Taking one card out of a waste drawn in threes regroups all the later draws.
    if source == WASTE and isinstance(game.stock, ToWaste) and game.stock.cards > 1:
        return False
    if not game.builds_whole_suits:
        home = {c for name in game.foundations for c in position.piles[name].cards}
        return game.order.guests(card, position.base) <= home
    height, leads = (card.rank - position.base) % 13 + 1, safety_leads(game)
    return all(
        height <= position.size(name) + leads[card.suit, suit]
        for name, suit in _suits(game).items()
    )


@cache
def _suits(game: Game) -> dict[str, str]:
    return {name: rule.suit for name, rule in game.foundations.items() if rule.suit}


@cache
def safety_leads(game: Game) -> dict[tuple[str, str], int]:
    """How many ranks a card of one suit may go up ahead of each foundation of another.

    With a lead of 1, every card that could lie on it is up already. With 2, such a card could go
    up instead of lying on it. That is enough only if it always comes with a run on it, no twin
    wants its place, and nothing is dealt on top of it.
    """
    table, order = game.table, game.order
    assert order
    strict = (
        table.pack.has_twins
        or isinstance(table.tableau.gives, AnyFaceUp)
        or isinstance(game.stock, ToColumns)
    )
    comes_back = any(name in game.sources for name in game.foundations)

    def lead(suit: str, other: str) -> int:
        if card_of(ACE, other) in order.guests(card_of(2, suit), ACE):
            return 1 if strict else 2
        if other == suit:
            return 1
        if order is not ALTERNATE or (strict and not comes_back):
            return KING
        # The other suit of its colour builds on the cards that could lie on it.
        return 2 if strict else 3

    return {(suit, other): lead(suit, other) for suit in SUITS for other in SUITS}
