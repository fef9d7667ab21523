"""What a request does to a game, apart from storing it. The server and the browser share this."""

from dataclasses import replace
from typing import TypeGuard

from app.errors import Conflict
from app.messages import _
from app.play.kinds import words_for
from app.play.presenting import is_stuck_now
from app.play.state import Ending, StoredGame
from app.rules.autoplay import Autoplay
from app.rules.cards import Card
from app.rules.errors import IllegalMove
from app.rules.explain import why_no_move
from app.rules.game import Game
from app.rules.history import Entry, History, Status
from app.rules.moves import Action, Command, Move, Transfer, parse_action
from app.rules.piles import STOCK
from app.rules.position import Position


class Stale(Conflict):
    def __init__(self, game: StoredGame) -> None:
        super().__init__("stale_version", _("The game has moved on since then."))
        self.game = game


def is_late(game: StoredGame, now: int) -> bool:
    return game.contest is not None and game.playing and game.contest.has_stopped_play(now)


def is_new(game: StoredGame, action: Action, version: int, now: int) -> bool:
    """False for the latest request, sent again."""
    if version == game.version - 1 and str(action) == game.last_request:
        return False
    if version != game.version:
        raise Stale(replace(game))
    if is_late(game, now) and action is not Command.RESIGN:
        raise IllegalMove(words_for(game.contest).over)
    return True


def take_turn(
    game: StoredGame, history: History, action: Action, now: int, hold: bool = False
) -> Entry:
    """Gives the entry to log. Changes nothing if the rules refuse."""
    entry = history.request(action, _autoplay(game, hold))
    game.take_state(history)
    game.run_clock(now)
    game.last_request = str(action)
    return entry


def objection(game: StoredGame, about: Card | Move) -> str | None:
    """Why a card has no move, or why a move is not legal."""
    position = game.history().position
    if isinstance(about, Card):
        return why_no_move(game.rules, position, about) or None
    try:
        game.rules.check(position, about)
    except IllegalMove as refusal:
        return str(refusal)
    return None


def is_amendment(
    action: Action, game: StoredGame, version: int, hold: bool, replaces: str | None
) -> TypeGuard[Move]:
    """Whether a request changes the latest move: takes back its autoplay, or takes its place."""
    if version != game.version - 1 or not game.playing or isinstance(action, Command):
        return False
    return hold if str(action) == game.last_request else replaces == game.last_request


def amend_turn(game: StoredGame, history: History, move: Move, hold: bool) -> Entry:
    """Gives the entry to log in place of the last. `history` needs the last two steps."""
    if str(move) != game.last_request:
        before = history.line[history.depth - 1].position
        _check_replacement(game.rules, before, parse_action(game.last_request), move)
    entry = history.amend(move, _autoplay(game, hold))
    game.take_state(history)
    game.last_request = str(move)
    return entry


def _check_replacement(rules: Game, before: Position, old: Action, new: Move) -> None:
    """It must be no free undo, nor a free look at a hidden card."""
    if not rules.allows_undo:
        raise IllegalMove(_("A placed card stays: {game} has no undo.", game=rules.name))
    if not (isinstance(old, Transfer) and isinstance(new, Transfer) and old.card == new.card):
        raise IllegalMove(_("A move can be replaced only by another move of the same card."))
    made = rules.check(before, old)
    unseen = rules.carry_out(before, made).unseen_count()
    # Where to put the stock's card is a choice to make before the next one is seen.
    saw_next = made.shifts[0].source == STOCK and unseen < before.unseen_count()
    if saw_next or rules.play(before, new).unseen_count() > unseen:
        raise IllegalMove(_("That move has turned up a card, so only an undo takes it back."))


def _autoplay(game: StoredGame, hold: bool) -> Autoplay:
    return Autoplay.OFF if hold else Autoplay(game.autoplay)


def ending_of(game: StoredGame) -> Ending:
    """Why a game that has just finished did so, unless a rival's win ended it."""
    if game.status == Status.WON:
        return Ending.WON
    if game.contest and game.contest.has_stopped_play(game.moved_at or 0):
        return Ending.TIME_OUT
    gave_up = game.last_request == Command.RESIGN and (game.untouched or not is_stuck_now(game))
    return Ending.GIVEN_UP if gave_up else Ending.NO_MOVES
