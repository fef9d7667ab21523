"""Who may see a game, and who may change it."""

from sqlalchemy import Connection, exists, select

from app.db.tables import games, high_scores
from app.errors import Conflict, Forbidden, NotFound
from app.ids import checked_id
from app.messages import _
from app.play.audiences import is_admitted, members_of
from app.play.contest import FINISHERS, Contest
from app.play.kinds import why_secret
from app.play.state import StoredGame
from app.play.stored import CONTEST_COLUMNS, games_by_id
from app.players.identity import name_of


def find_game(connection: Connection, game_id: str, lock: bool = False) -> StoredGame:
    game = games_by_id(connection, [checked_id(game_id, "game")], lock).get(game_id)
    if game is None or game.is_counting_down:
        raise NotFound("game")
    return game


def readable_game(
    connection: Connection, game_id: str, viewer: int | None, lock: bool = False
) -> StoredGame:
    game = find_game(connection, game_id, lock)
    if not may_read(connection, game, viewer):
        raise NotFound("game")
    game.check_rules()
    return game


def own_game(
    connection: Connection, game_id: str, player_id: int | None, lock: bool = False
) -> StoredGame:
    game = find_game(connection, game_id, lock)
    if game.player_id != player_id:
        raise not_yours(connection, game, player_id)
    game.check_rules()
    return game


def not_yours(connection: Connection, game: StoredGame, viewer: int | None) -> Exception:
    if may_read(connection, game, viewer):
        return Forbidden("not_your_game", _("Only its player can do that to a game."))
    return NotFound("game")


def may_read(connection: Connection, game: StoredGame, viewer: int | None) -> bool:
    if game.player_id == viewer:
        return True
    if not game.seed_is_public:
        return False
    contest = game.contest
    if game.shared or (contest and contest.is_public):
        return True
    if connection.scalar(select(exists().where(high_scores.c.game_number == game.number))):
        return True
    # A game can be played in one contest and then start another.
    started = connection.execute(select(*CONTEST_COLUMNS).filter_by(source_game=game.number)).all()
    both = (contest, *(Contest(*row) for row in started))
    return any(_is_in_audience(connection, one, viewer) for one in both if one)


def _is_in_audience(connection: Connection, contest: Contest, viewer: int | None) -> bool:
    if contest.audience != FINISHERS:
        return contest.audience is not None and is_admitted(connection, contest.audience, viewer)
    finished = exists().where(games.c.player_id == viewer, games.c.finished_at.is_not(None))
    a_try, the_source = games.c.contest_id == contest.id, games.c.number == contest.source_game
    return bool(connection.scalar(select(finished.where(a_try) | finished.where(the_source))))


def shown_name(connection: Connection, game: StoredGame, viewer: int | None) -> str:
    """Of its player. A nickname in a closed audience is for that audience alone."""
    audience = game.contest and game.contest.audience
    members = members_of(connection, audience) if audience else {}
    among_members = members.get(game.player_id) if viewer in members else None
    return among_members or game.nickname or name_of(connection, game.player_id)


def require_public_seed(game: StoredGame) -> None:
    if not game.seed_is_public:
        raise Conflict("seed_secret", why_secret(game.contest))
