"""A result to paste into a chat, with a link to play the same deal. It names no card."""

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.contests.challenges.challenges import challenge_id_for, send_challenge
from app.contests.daily.progress import deal_path, figures_line, result_line
from app.errors import Conflict
from app.message_field import MessageText
from app.messages import _, joined
from app.results.earned import finished_game


class Shared(BaseModel):
    text: MessageText = Field(description="It ends with `url`.")
    url: str
    is_challenge: bool = Field(description="Then `url` opens only once the result was shared.")


def text_to_share(connection: Connection, game_id: str, player_id: int | None, site: str) -> Shared:
    """Any deal but a daily one is offered as a challenge to beat this very game."""
    game = finished_game(connection, game_id, player_id)
    if day := game.deal_day:
        game.check_rules()
        daily = result_line(game)
        if daily is None:
            raise Conflict(
                "not_played", _("This deal was not played, so it has no result to share.")
            )
        url = site + deal_path(game.rules, day)
        return Shared(text=joined("\n", [daily, url]), url=url, is_challenge=False)
    url = f"{site}/challenges/{challenge_id_for(connection, game)}"
    # Translators: The first line of a result that is pasted into a chat. Patience is our name.
    heading = _("Patience {game}", game=game.rules.name)
    if game.contest and game.contest.live:
        heading = _("Patience {game} race", game=game.rules.name)
    # Translators: {url} must come last.
    text = joined("\n", [heading, figures_line(game), _("Play the same deal: {url}", url=url)])
    return Shared(text=text, url=url, is_challenge=True)


def share(connection: Connection, game_id: str, player_id: int | None, site: str) -> Shared:
    shared = text_to_share(connection, game_id, player_id, site)
    if shared.is_challenge:
        send_challenge(connection, game_id, player_id)
    return shared
