"""What crawlers are told."""

from fastapi import Response
from fastapi.responses import PlainTextResponse

from app.web.caller import Anybody
from app.web.jinja import environment
from app.web.landing import LANDING_PAGES
from app.web.pages.page import page_router

router = page_router()
# Private to a player, or endless.
_NOT_FOR_CRAWLERS = (
    "/api/",
    "/play/",
    "/games/",
    "/races/",
    "/challenges/",
    "/clubs/",
    "/card",
    "/puzzles",
    "/pair",
    "/*?",
)
# These fetch one link that somebody has posted, to draw its preview.
_PREVIEWERS = ("Twitterbot", "facebookexternalhit", "LinkedInBot", "Slackbot", "Discordbot")


@router.get("/robots.txt")
async def robots(caller: Anybody) -> PlainTextResponse:
    if caller.services.site_settings.invite_only:
        return PlainTextResponse("User-agent: *\nDisallow: /\n")
    rules = "".join(f"Disallow: {path}\n" for path in _NOT_FOR_CRAWLERS)
    previewers = "".join(f"User-agent: {name}\n" for name in _PREVIEWERS)
    rules += "".join(f"Allow: {path}?lang=\n" for path in ("/", "/daily", "/lessons", "/rules*"))
    return PlainTextResponse(
        f"User-agent: *\n{rules}\n{previewers}Disallow: /api/\n\n"
        f"Sitemap: {caller.site.url}/sitemap.xml\n"
    )


@router.get("/sitemap.xml")
async def sitemap(caller: Anybody) -> Response:
    template = environment().get_template("sitemap.xml")
    paths = () if caller.services.site_settings.invite_only else LANDING_PAGES
    listing = template.render(site=caller.site, paths=paths)
    return Response(listing, media_type="application/xml")
