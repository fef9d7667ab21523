"""Changes to a game that are not moves."""

from sqlalchemy import Connection

from app.play.access import own_game
from app.play.state import StoredGame
from app.play.stored import save
from app.rules.autoplay import Autoplay


def change_settings(
    connection: Connection,
    game_id: str,
    player_id: int | None,
    autoplay: Autoplay | None,
    shared: bool | None,
) -> StoredGame:
    game = own_game(connection, game_id, player_id, lock=True)
    if autoplay is not None:
        game.autoplay = autoplay.value
    if shared is not None:
        game.shared = shared
    save(connection, [game], "autoplay", "shared")
    return game
