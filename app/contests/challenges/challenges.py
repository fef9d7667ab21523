"""Sending, reading and accepting a challenge."""

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from app.contests.challenges.comparing import Comparison, compare, is_second_try, progress_of
from app.db.tables import challenges, games, installation
from app.db.upsert import insert_if_new
from app.errors import Conflict, NotFound
from app.ids import checked_id, derived_id
from app.play.access import own_game, require_public_seed
from app.play.dealing import deal, draft
from app.play.log import log_of
from app.play.outcome import Outcome, outcome_of
from app.play.presenting import seconds
from app.play.replay import retrace
from app.play.state import Ending, StoredGame
from app.play.stored import games_where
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
    ending: Ending | None = None
    game_outcome: Outcome = Field(description="The `outcome` of its game.")
    progress: float | None = Field(
        default=None, description="From 0 to 1. Given where it, and not the score, decides."
    )
    second_try: bool = Field(
        default=False,
        description="Its player had played the deal before, or it began from another game or "
        "a record. A challenge from such a game is not compared by time.",
    )
    outcome: Comparison | None = Field(
        default=None, description="For a finished try: how it compares with the sender's game."
    )


class Challenge(BaseModel):
    id: str
    url: str
    game: str
    options: dict[str, str]
    sent_by_you: bool
    sender: Side
    pace: list[tuple[float, int]] = Field(
        description="The sender's score, with the seconds on the clock at which it changed. "
        "For a second try, only its last score."
    )
    yours: Side | None
    answers: list[Side] = Field(description="For the sender: the latest finished tries.")
    tries: int = Field(default=0, description="For the sender: how many are finished in all.")
    beaten_by: int = Field(default=0, description="For the sender: how many of those did better.")


def send_challenge(connection: Connection, game_id: str, player_id: int | None) -> str:
    """A game has one challenge, however often it is sent."""
    game = own_game(connection, game_id, player_id, lock=True)
    challenge_id = challenge_id_for(connection, game)
    insert_if_new(connection, challenges, {"id": challenge_id, "game_number": game.number})
    return challenge_id


def challenge_id_for(connection: Connection, game: StoredGame) -> str:
    """Known before the challenge is sent, so that a text with its link can be ready."""
    require_public_seed(game)
    if game.playing:
        raise Conflict("not_finished", "Finish the game first, then challenge a friend to it.")
    secret = connection.scalars(select(installation.c.secret)).one()
    return challenge_from(connection, game) or derived_id(f"challenge {secret} {game.id}")


def challenge_from(connection: Connection, game: StoredGame) -> str | None:
    query = select(challenges.c.id).filter_by(game_number=game.number)
    challenge_id: str | None = connection.scalar(query)
    return challenge_id


def finished_tries(connection: Connection, challenge_id: str) -> list[StoredGame]:
    finished = (games.c.challenge_id == challenge_id, games.c.finished_at.is_not(None))
    return games_where(connection, *finished)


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
    answers = finished_tries(connection, challenge_id) if is_sender else []
    sender = _side(connection, original, watchable=is_sender or bool(mine and not mine.playing))

    def outcome(answer: StoredGame) -> Comparison | None:
        return compare(answer, original, timed=not sender.second_try)

    return Challenge(
        id=challenge_id,
        url=f"{site}/challenges/{challenge_id}",
        game=original.game,
        options=dict(original.rules.options),
        sent_by_you=is_sender,
        sender=sender,
        pace=[(0, original.score)] if sender.second_try else _pace(connection, original),
        yours=_side(connection, mine, outcome(mine)) if mine else None,
        answers=[_side(connection, answer, outcome(answer)) for answer in answers[:_ANSWERS_SHOWN]],
        tries=len(answers),
        beaten_by=sum(outcome(answer) is Comparison.BETTER for answer in answers),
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


def _side(
    connection: Connection,
    game: StoredGame,
    outcome: Comparison | None = None,
    watchable: bool = True,
) -> Side:
    return Side(
        name=name_of(connection, game.player_id),
        status=Status(game.status),
        score=game.score,
        moves=game.moves,
        seconds=seconds(game.millis),
        undos=game.undos,
        hints=game.hints,
        game_id=game.id if watchable else None,
        ending=Ending(game.ending) if game.ending else None,
        game_outcome=outcome_of(game),
        progress=progress_of(game),
        second_try=is_second_try(connection, game),
        outcome=outcome,
    )


def _pace(connection: Connection, game: StoredGame) -> list[tuple[float, int]]:
    pace: list[tuple[float, int]] = []
    for past, history, _ in retrace(game, log_of(connection, game)):
        if not pace or pace[-1][1] != history.score:
            pace.append((seconds(past.millis), history.score))
    return pace
