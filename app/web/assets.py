"""Static files, held compressed in memory under addresses that change when they do."""

import gzip
import hashlib
import mimetypes
import re
from functools import cache
from typing import NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response

from app.resources import resource_folder
from app.web.jinja import environment

router = APIRouter(include_in_schema=False)
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}
# The folder of the pictures for link previews, which no page shows.
PREVIEWS = "previews/"
FOR_GOOD = "public, max-age=31536000, immutable"
_COMMENT_LINES = re.compile(rb"^ *(?://.*|/\*(?:(?!\*/)(?s:.))*\*/)$", re.MULTILINE)


class Asset(NamedTuple):
    media_type: str
    body: bytes
    compressed: bytes


class Sprite(NamedTuple):
    name: str
    template: str


# For each choice of card faces. static/js/common/sprite.js knows these names.
SPRITES = {
    "modern": Sprite("cards.svg", "cards/deck.svg"),
    "traditional": Sprite("cards-traditional.svg", "cards/traditional/deck.svg"),
}


def drawn_sprite(template: str, letters: dict[str, str]) -> bytes:
    """`letters` has those of A, J, Q and K."""
    return environment().get_template(template).render(letters=letters).encode()


def asset_of(name: str, body: bytes) -> Asset:
    return Asset(type_of(name), body, gzip.compress(body))


def without_comments(source: bytes) -> bytes:
    r"""Comments on lines of their own are a third of a script's weight. Line numbers stay.

    >>> without_comments(b'/**\n * A\n */\n/** B */ (go("//c")); // D\n  // E\n')
    b'\n\n\n/** B */ (go("//c")); // D\n\n'
    """
    return _COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


@cache
def all_assets() -> dict[str, Asset]:
    folder = resource_folder("static")
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }
    for name in files:
        if name.startswith(("js/", "css/")):
            files[name] = without_comments(files[name])
    for name, template in SPRITES.values():
        files[name] = drawn_sprite(template, {rank: rank for rank in "AJQK"})
    return {name: asset_of(name, body) for name, body in files.items()}


def type_of(name: str) -> str:
    return _TYPES.get(name[name.rfind(".") :]) or mimetypes.guess_type(name)[0] or "text/plain"


@cache
def _fingerprint() -> str:
    """One for all the files, so that modules can import each other by relative paths."""
    digest = hashlib.sha256()
    for name, asset in all_assets().items():
        digest.update(name.encode() + asset.body)
    return digest.hexdigest()[:10]


def asset_url(name: str) -> str:
    if name not in all_assets():
        raise LookupError(f"static/{name} does not exist")
    return f"/static/{_fingerprint()}/{name}"


def asset_urls(folder: str) -> list[str]:
    """Every file in a folder and below it, for preloading."""
    return [asset_url(name) for name in all_assets() if name.startswith(f"{folder}/")]


def asset_response(request: Request, name: str, lasting: bool) -> Response:
    if name not in all_assets():
        raise HTTPException(404)
    return response_with(request, all_assets()[name], lasting)


def takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def response_with(request: Request, asset: Asset, lasting: bool = False) -> Response:
    headers = {"Cache-Control": FOR_GOOD if lasting else "no-cache", "Vary": "Accept-Encoding"}
    if takes_gzip(request):
        headers["Content-Encoding"] = "gzip"
        return Response(asset.compressed, headers=headers, media_type=asset.media_type)
    return Response(asset.body, headers=headers, media_type=asset.media_type)


@router.get("/static/{path:path}")
async def static_file(request: Request, path: str) -> Response:
    # A page from before an upgrade still gets a file, but must not keep it under the old address.
    fingerprint, _, name = path.partition("/")
    return asset_response(
        request, path if path in all_assets() else name, fingerprint == _fingerprint()
    )


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return asset_response(request, "icons/icon-192.png", lasting=False)
