"""Daily deals that are known to be won, and winning them without a request for each move."""

from app import clock
from app.contests.daily.deals import play_daily, propose_seed
from app.play.moving import play_at_times
from app.players.identity import player_with_token
from app.rules.games import game_for
from app.rules.moves import parse_action
from app.web.cookies import COOKIE
from tests.support.site import winning_deck
from tests.support.wins import known_win

GOLF = game_for("golf")


def fix_golf_deal(database, day):
    with database.writing() as connection:
        return propose_seed(connection, GOLF, day, winning_deck("golf"))


def win_golf_deals(database, client, *days):
    """The client must be a player already. Gives the id of the last game."""
    for day in days:
        seed = fix_golf_deal(database, day)
        with database.writing() as connection:
            player = player_with_token(connection, token_of(client))
            game, _ = play_daily(connection, player, GOLF, day, seed)
            moves = [(parse_action(move), clock.now()) for move in known_win("golf")[1]]
            play_at_times(connection, game, moves)
    return game.id


def token_of(client):
    return next(value for name, value in client.cookies.items() if name.startswith(COOKIE))
