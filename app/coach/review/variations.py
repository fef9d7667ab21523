"""Moves that are tried out in a finished game. Nothing of them is stored."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.coach.review.findings import continuation_of
from app.coach.review.reviewer import restart_autoplay, reviewable_game
from app.play.dealing import check_version
from app.play.replay import Film, Frame, rebuilt
from app.players.identity import Player
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.history import History, Step
from app.rules.moves import parse_move
from app.rules.position import Position
from app.solver.outcome import Solution, Verdict


class Judged(BaseModel):
    verdict: Verdict
    frames: list[Frame] = Field(description="Of a win from there, as in a `continuation`.")


class Variation(NamedTuple):
    game: Game
    position: Position
    autoplay: Autoplay
    # Of its last move.
    frame: Frame


def variation_of(
    connection: Connection,
    game_id: str,
    viewer: Player | None,
    version: int,
    moves: Sequence[str],
) -> Variation:
    game = reviewable_game(connection, game_id, viewer.id if viewer else None)
    autoplay = restart_autoplay(game, viewer)
    check_version(game, version)
    past = rebuilt(connection, game, version)[1]
    # A history of its own, since the game's may have been given up by now.
    history, last = History(game.rules, {0: Step(past.position, 0)}, moves=past.moves), ""
    for number, move in enumerate(moves, start=1):
        setting = autoplay if number == len(moves) else Autoplay.OFF
        last = str(history.request(parse_move(move), setting))
    film = Film(game.rules)
    film.add(history.position, last, history.moves)
    return Variation(game.rules, history.position, autoplay, film.frames[0])


def judged(variation: Variation, found: Solution) -> Judged:
    game, position, autoplay, _ = variation
    if found.verdict is not Verdict.WINNABLE or not found.moves:
        return Judged(verdict=found.verdict, frames=[])
    win = continuation_of(game, 0, position, found.moves, autoplay)
    return Judged(verdict=found.verdict, frames=win.frames)
