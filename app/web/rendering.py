"""Templates to HTML answers, with what every page needs."""

import re
from collections.abc import Mapping
from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse

from app import values
from app.formats.standard import has_standard_notation
from app.languages.language import own_names
from app.play.kinds import words_for
from app.play.outcome import Outcome
from app.players.identity import Player
from app.players.preferences import Preferences
from app.rules.games import GAMES
from app.web import formatting
from app.web.addresses import site_of
from app.web.assets import asset_url, asset_urls
from app.web.jinja import environment
from app.web.landing import LANDING_PAGES, preview_picture
from app.web.language import chosen_code, page_language
from app.web.language_assets import catalogue_url, manifest_url
from app.web.sprites import letters_folder, sprite_url

environment().globals.update(
    asset=asset_url,
    assets=asset_urls,
    sprite=sprite_url,
    letters_folder=letters_folder,
    catalogue_url=catalogue_url,
    manifest_url=manifest_url,
    language_names=own_names,
    preview_picture=preview_picture,
    GAMES=GAMES,
    Outcome=Outcome,
    words_for=words_for,
    has_standard_notation=has_standard_notation,
    address=formatting.address,
    profile_address=formatting.profile_address,
    variant=formatting.variant,
)
environment().filters.update(
    duration=formatting.duration,
    signed=formatting.signed,
    bdi=formatting.bdi,
    names=formatting.names,
    percent=values.percent,
    decimal=partial(values.decimal, places=1),
    date=values.day,
    ordinal=values.ordinal,
)

_FIRST_VISIT = ("lobby.html", "table/dealing.html", "table/table.html")
_LOCAL = re.compile(r"/(?!/)[\w./?=&:%+-]*", re.ASCII)


def local_address(text: str) -> str:
    """The address if it is plainly one of our own; otherwise the lobby's."""
    return text if _LOCAL.fullmatch(text) else "/"


def render(
    request: Request,
    template: str,
    context: Mapping[str, object],
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    player: Player | None = None,
) -> HTMLResponse:
    query = request.scope["query_string"].decode(errors="replace")
    preferences = player.preferences if player else Preferences()
    site_settings = request.app.state.services.site_settings
    spoken = page_language(request, player)
    common = {
        "request": request,
        "player": player,
        "preferences": preferences,
        "site_name": site_settings.name,
        "site_settings": site_settings,
        "signed_out": False,
        "is_of_first_visit": template in _FIRST_VISIT,
        "chosen_language": chosen_code(request, player),
        # Set in the copy of a page that a browser keeps, to show while it is offline.
        "offline_engine": request.scope.get("offline_engine"),
        "this_page": local_address(f"{request.scope['path']}?{query}".rstrip("?")),
    }
    # A page with more than one path names the one to list.
    path = context.get("canonical", request.scope["path"])
    if path in LANDING_PAGES and status == 200 and not common["offline_engine"]:
        common["landing"] = {
            "site": site_of(request, request.app.state.settings),
            "path": path,
            "query": f"?lang={spoken.code}" if "lang" in request.query_params else "",
        }
    html = environment(spoken).get_template(template).render(common, **context)
    return HTMLResponse(html, status, {**(headers or {}), "Content-Language": spoken.code})
