"""Who may see a game, and who may change it."""

from sqlalchemy import Connection, exists, select

from app import clock
from app.db.tables import challenges, games, high_scores
from app.errors import Conflict, Forbidden, NotFound
from app.ids import checked_id
from app.play.state import StoredGame
from app.play.stored import games_by_id


def find_game(connection: Connection, game_id: str, lock: bool = False) -> StoredGame:
    game = games_by_id(connection, [checked_id(game_id, "game")], lock).get(game_id)
    if game is None or is_counting_down(game):
        raise NotFound("game")
    return game


def is_counting_down(game: StoredGame) -> bool:
    return game.race_starts_at is not None and game.race_starts_at > clock.now()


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
        return Forbidden("not_your_game", "Only its player can do that to a game.")
    return NotFound("game")


def may_read(connection: Connection, game: StoredGame, viewer: int | None) -> bool:
    if game.player_id == viewer:
        return True
    if not game.seed_is_public:
        return False
    if game.shared or game.race_id:
        return True
    on_a_board = exists().where(high_scores.c.game_number == game.number)
    # The two sides of a challenge see each other's games once both have finished.
    both_sides = select(games.c.number).where(games.c.player_id == viewer)
    answered_by_viewer = both_sides.join(challenges, challenges.c.id == games.c.challenge_id).where(
        challenges.c.game_number == game.number, games.c.finished_at.is_not(None)
    )
    sent_by_viewer = both_sides.join(challenges).where(challenges.c.id == game.challenge_id)
    reasons = on_a_board | answered_by_viewer.exists() | sent_by_viewer.exists()
    return bool(connection.scalar(select(reasons)))


def require_public_seed(game: StoredGame) -> None:
    if game.seed_is_public:
        return
    if game.secret_until is not None and game.secret_until > clock.now():
        midnight = f"the day is over (midnight {clock.zone_name()})"
        until = "the race is over" if game.race_id else midnight
    else:
        until = "the game is finished"
    raise Conflict("seed_secret", f"This deal stays secret until {until}.")
