"""Sending, reading and accepting a challenge."""

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from app.db.tables import challenges, games
from app.db.upsert import insert_if_new
from app.errors import Conflict, NotFound
from app.ids import checked_id, new_id
from app.play.access import own_game, require_public_seed
from app.play.dealing import deal, draft
from app.play.log import log_of
from app.play.presenting import seconds
from app.play.replay import retrace
from app.play.stored import StoredGame, games_where
from app.players.identity import Player, lock_player, name_of
from app.rules.history import Status

_ANSWERS_SHOWN = 50


class Side(BaseModel):
    name: str
    status: Status
    score: int
    moves: int
    seconds: float
    undos: int
    hints: int
    game_id: str | None = Field(description="Null while the caller may not watch it.")


class Challenge(BaseModel):
    id: str
    url: str
    game: str
    options: dict[str, str]
    sent_by_you: bool
    sender: Side
    pace: list[tuple[float, int]] = Field(
        description="The sender's score, with the seconds on the clock at which it changed."
    )
    yours: Side | None
    answers: list[Side] = Field(description="For the sender: the latest finished tries.")


def send_challenge(connection: Connection, game_id: str, player_id: int | None) -> str:
    """A game has one challenge, however often it is sent."""
    game = own_game(connection, game_id, player_id)
    require_public_seed(game)
    if game.playing:
        raise Conflict("not_finished", "Finish the game first, then challenge a friend to it.")
    insert_if_new(connection, challenges, {"id": new_id(), "game_number": game.number})
    query = select(challenges.c.id).filter_by(game_number=game.number)
    challenge_id: str = connection.scalars(query).one()
    return challenge_id


def accept_challenge(
    connection: Connection, player: Player, challenge_id: str
) -> tuple[StoredGame, bool]:
    """The player's one try, and whether it is new. It is unranked: the sender knows the deal."""
    original = original_of(connection, challenge_id)
    if original.player_id == player.id:
        raise Conflict("own_challenge", "This is your own challenge. Send its link to a friend.")
    lock_player(connection, player.id)
    if tried := _try_of(connection, challenge_id, player.id):
        return tried, False
    game = draft(player.id, original.rules, original.seed, player.preferences.autoplay)
    game.challenge_id = challenge_id
    return deal(connection, game), True


def challenge_of(
    connection: Connection, challenge_id: str, viewer: int | None, site: str
) -> Challenge:
    original = original_of(connection, challenge_id)
    mine = _try_of(connection, challenge_id, viewer)
    is_sender = original.player_id == viewer
    finished = (games.c.challenge_id == challenge_id, games.c.finished_at.is_not(None))
    answers = games_where(connection, *finished, limit=_ANSWERS_SHOWN) if is_sender else []
    return Challenge(
        id=challenge_id,
        url=f"{site}/challenges/{challenge_id}",
        game=original.game,
        options=dict(original.rules.options),
        sent_by_you=is_sender,
        sender=_side(connection, original, watchable=is_sender or bool(mine and not mine.playing)),
        pace=_pace(connection, original),
        yours=_side(connection, mine) if mine else None,
        answers=[_side(connection, answer) for answer in answers],
    )


def original_of(connection: Connection, challenge_id: str) -> StoredGame:
    number = select(challenges.c.game_number).filter_by(id=checked_id(challenge_id, "challenge"))
    for game in games_where(connection, games.c.number == number.scalar_subquery()):
        return game
    raise NotFound("challenge")


def _try_of(connection: Connection, challenge_id: str, player_id: int | None) -> StoredGame | None:
    mine = (games.c.challenge_id == challenge_id, games.c.player_id == player_id)
    tries = games_where(connection, *mine)
    return tries[-1] if tries else None


def _side(connection: Connection, game: StoredGame, watchable: bool = True) -> Side:
    return Side(
        name=name_of(connection, game.player_id),
        status=Status(game.status),
        score=game.score,
        moves=game.moves,
        seconds=seconds(game.millis),
        undos=game.undos,
        hints=game.hints,
        game_id=game.id if watchable else None,
    )


def _pace(connection: Connection, game: StoredGame) -> list[tuple[float, int]]:
    pace: list[tuple[float, int]] = []
    for past, history, _ in retrace(game, log_of(connection, game)):
        if not pace or pace[-1][1] != history.score:
            pace.append((seconds(past.millis), history.score))
    return pace
