"""A game's line of play, as the solver wants it: without the branches that were undone."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from app.errors import Conflict, Forbidden
from app.messages import _
from app.play.access import own_game
from app.play.log import log_of
from app.play.state import StoredGame
from app.play.turns import Stale
from app.rules.cards import Card
from app.rules.game import Game
from app.rules.history import Entry, History
from app.rules.moves import Command, Move
from app.rules.position import Position


class Station(NamedTuple):
    position: Position
    # The version that made the move which leads here.
    version: int
    entry: Entry


class Line(NamedTuple):
    stations: list[Station]
    # For each version, the index of its station; None if that was later undone for good.
    station_of_version: list[int | None]
    # For each version, the count of moves that the table showed. It is a move's number to players.
    move_counts: list[int]
    # The stations that were left knowing an unseen card, from a branch that had been undone.
    forewarned: frozenset[int] = frozenset()

    def move_from(self, place: int) -> Move:
        move = self.stations[place + 1].entry.action
        assert move is not None
        assert not isinstance(move, Command)
        return move

    def place_before(self, version: int) -> int:
        """The station in which this version's move was made. It must be a move of the line."""
        place = self.station_of_version[version]
        assert place
        return place - 1


def line_of(connection: Connection, game: StoredGame) -> Line:
    return line_from(game.rules, game.seed, (logged.entry for logged in log_of(connection, game)))


def line_from(rules: Game, seed: str, log: Iterable[Entry]) -> Line:
    history = History.deal(rules, seed)
    stations: list[Station] = []
    visits: list[tuple[int, Station]] = []
    counts: list[int] = []
    glimpsed: set[Card | int] = set()
    forewarned: dict[int, bool] = {}
    for entry in log:
        before = history.position
        history.repeat(entry)
        if entry.action is Command.UNDO and history.position.unseen_count() > before.unseen_count():
            glimpsed |= _unseen(history.position) - _unseen(before)
        if not isinstance(entry.action, Command):
            stations[history.depth :] = [Station(history.position, history.version, entry)]
            forewarned[history.depth - 1] = bool(glimpsed and glimpsed & _unseen(before))
        visits.append((history.depth, stations[history.depth]))
        counts.append(history.moves)
    del stations[history.depth + 1 :]
    kept = [d if d < len(stations) and stations[d] is station else None for d, station in visits]
    warned = frozenset(place for place, knew in forewarned.items() if knew)
    return Line(stations, kept, counts, warned)


def _unseen(position: Position) -> set[Card | int]:
    """The cards, and a number for each coming shuffle."""
    cards = (
        card
        for name, mask in position.unseen().items()
        for index, card in enumerate(position.piles[name].cards)
        if mask >> index & 1
    )
    return {*cards, *range(len(position.shuffles))}


def game_open_to_help(
    connection: Connection, game_id: str, player_id: int | None, lock: bool = False
) -> StoredGame:
    game = own_game(connection, game_id, player_id, lock)
    if not game.allows_hints:
        raise Forbidden("no_help", _("This game is played against others, so it has no help."))
    if not game.playing:
        raise Conflict("game_over", _("The game is over. Its review shows how it went."))
    return game


def same_game_locked(connection: Connection, asked: StoredGame) -> StoredGame:
    """The game again, once the solver has answered, if it has not moved on meanwhile."""
    game = game_open_to_help(connection, asked.id, asked.player_id, lock=True)
    if (game.version, game.position) != (asked.version, asked.position):
        raise Stale(game)
    return game
