"""What all page routes share."""

from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from app.accounts.shared_devices import players_of_device
from app.contests.races.presenting import latest_open_race
from app.errors import Refusal, Unavailable
from app.play.game_menu import GameMenu, game_menu, menu_with
from app.players.identity import Player, SignedOutElsewhere
from app.players.preferences import Preferences, change_preferences
from app.rules.errors import UnknownGame
from app.rules.game import Game
from app.rules.games import game_for
from app.teaching.rulebook.book import rulebook
from app.web.caller import Caller
from app.web.cookies import LANGUAGE_COOKIE, renew_cookie, set_language_cookie
from app.web.jinja import environment
from app.web.language import chosen_code, page_language
from app.web.pages.options import option_form
from app.web.pages.pictures import sample_picture, stored_picture
from app.web.rendering import render

environment().globals.update(
    option_form=option_form,
    rulebook=rulebook,
    sample_picture=sample_picture,
    stored_picture=stored_picture,
)


class NoSuchGame(Refusal):
    status = 404


def game_in_path(name: str) -> Game:
    try:
        return game_for(name)
    except UnknownGame as error:
        raise NoSuchGame(error.code, str(error)) from None


def page_router() -> APIRouter:
    return APIRouter(include_in_schema=False)


async def page(caller: Caller, template: str, **context: object) -> HTMLResponse:
    """Render a page for this caller. It also gets `player` (or None), `preferences` and `menu`."""
    player, signed_out = await caller.player(), await caller.was_signed_out()
    is_table = template.startswith("table/")
    # The site's frame says so on every other page.
    if signed_out and is_table:
        raise SignedOutElsewhere
    if player and caller.cookie:
        # So that a guest who keeps coming back never loses their games to the cookie's age.
        renew_cookie(caller.request, caller.cookie)
    if player and LANGUAGE_COOKIE in caller.request.cookies:
        await _adopt_language(caller, player)
    my_race = await caller.database.read(latest_open_race, player.id) if player else None
    frame = {"signed_out": signed_out, "my_race": my_race}
    if player and not is_table:
        context["device_players"] = await caller.database.read(players_of_device, player.device_id)
    if not is_table:
        if not isinstance(menu := context.get("menu"), GameMenu):
            menu = await caller.database.read(game_menu, player.id) if player else menu_with()
        context["menu"] = menu.sorted_in(page_language(caller.request, player))
    return render(caller.request, template, frame | context, player=player)


async def _adopt_language(caller: Caller, player: Player) -> None:
    """A choice that was made before they were a player follows them from now on."""
    choice = Preferences(language=chosen_code(caller.request, player))
    # A page can be read while the disk is full.
    with suppress(Unavailable):
        await caller.database.write(change_preferences, player.id, choice)
        set_language_cookie(caller.request, None)
