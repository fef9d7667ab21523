"""Which cards go to the foundations by themselves."""

from enum import StrEnum

from app.rules.building import ALTERNATE
from app.rules.cards import ACE, Card
from app.rules.game import Game
from app.rules.moves import Move, Play, Transfer
from app.rules.position import NO_BASE, Position
from app.rules.stocks import ToWaste
from app.rules.targets import SUIT_FOUNDATIONS


class Autoplay(StrEnum):
    SAFE = "safe"
    ACES = "aces"
    OFF = "off"


def run_autoplay(game: Game, position: Position, setting: Autoplay) -> tuple[Position, list[Move]]:
    moves: list[Move] = []
    while play := _next_automatic(game, position, setting):
        position = game.carry_out(position, play)
        moves.append(play.move)
    return position, moves


def _next_automatic(game: Game, position: Position, setting: Autoplay) -> Play | None:
    if setting is Autoplay.OFF or not game.foundations:
        return None
    for play in game.home_plays(position):
        assert isinstance(play.move, Transfer)
        card = play.move.card
        if card in position.taken_down:
            continue
        if setting is Autoplay.ACES and game.aces_go_up and card.rank == ACE:
            return play
        if setting is Autoplay.SAFE and is_safe(game, position, card, play.shifts[0].source):
            return play
    return None


def is_safe(game: Game, position: Position, card: Card, source: str) -> bool:
    """Whether sending this card up can never turn a winnable game into a lost one."""
    if game.order is None or position.base == NO_BASE or not game.may_send_up(position):
        return False
    # Taking one card out of a waste drawn in threes regroups all the later draws.
    if source == "w" and isinstance(game.stock, ToWaste) and game.stock.cards > 1:
        return False
    if game.foundations != SUIT_FOUNDATIONS:
        home = {c for name in game.foundations for c in position.piles[name].cards}
        return game.order.guests(card, position.base) <= home
    # A card that could lie on this one must be able to go up instead, and so on down.
    height = (card.rank - position.base) % 13 + 1
    for name, foundation in game.foundations.items():
        same_colour = (foundation.suit in "DH") == card.red
        lead = 3 if same_colour and game.order is ALTERNATE else 2
        if height > position.size(name) + lead:
            return False
    return True
