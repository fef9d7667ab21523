"""The static files that differ by language. A browser downloads only those of its own."""

import hashlib
import json
import posixpath
import re
from functools import cache, lru_cache
from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response

from app.languages.exports import for_scripts
from app.languages.language import Language, codes, language
from app.messages import _
from app.web.assets import Asset, all_assets, asset_of, asset_url, response_with
from app.web.sprites import sprites_in

router = APIRouter(include_in_schema=False)
MANIFEST = "manifest.webmanifest"
_FIRST_VISIT = ("js/common/", "js/site/", "js/lobby/", "js/table/")
_IMPORT = re.compile(r'(?:from |import |import\()"(\.[^"]+)"')
_DESCRIPTION = _("Solitaire games, saved move by move.")


@cache
def scripts_of_first_visit() -> set[str]:
    """All that the lobby and a table can import."""
    found: set[str] = set()
    waiting = [name for name in all_assets() if name.startswith(_FIRST_VISIT)]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            imports = _IMPORT.findall(all_assets()[name].body.decode())
            waiting += (posixpath.normpath(f"{name}/../{path}") for path in imports)
    return found


@cache
def _catalogue(spoken: Language, short: bool) -> tuple[str, Asset]:
    files = {f"static/{name}" for name in (scripts_of_first_visit() if short else all_assets())}
    entries = json.dumps(for_scripts(spoken, files), ensure_ascii=False, separators=(",", ":"))
    body = f"globalThis.catalogue={entries}".encode()
    name = f"{'short' if short else 'whole'}/{spoken.code}.js"
    return f"/static/{hashlib.sha256(body).hexdigest()[:10]}/messages/{name}", asset_of(name, body)


def catalogue_url(spoken: Language, short: bool) -> str:
    """The scripts' messages. The `short` catalogue has only what a first visit needs."""
    return _catalogue(spoken, short)[0]


@lru_cache(maxsize=32)
def _manifest(spoken: Language, site_name: str) -> Asset:
    plain = json.loads(all_assets()[MANIFEST].body)
    words = {"name": site_name, "short_name": site_name, "description": spoken.text(_DESCRIPTION)}
    return asset_of(MANIFEST, json.dumps(plain | words | {"lang": spoken.code}).encode())


def manifest_url(spoken: Language) -> str:
    return asset_url(MANIFEST) + (f"?lang={spoken.code}" if spoken.catalogue else "")


def assets_in(spoken: Language, site_name: str) -> dict[str, Asset]:
    """By their addresses."""
    manifest = {manifest_url(spoken): _manifest(spoken, site_name)}
    catalogue = dict([_catalogue(spoken, False)] if spoken.catalogue else [])
    return manifest | sprites_in(spoken) | catalogue


def _known(code: str) -> Language:
    if code not in codes():
        raise HTTPException(404)
    return language(code)


@router.get("/static/{fingerprint}/messages/{part}/{code}.js")
async def catalogue_file(request: Request, part: Literal["short", "whole"], code: str) -> Response:
    url, asset = _catalogue(_known(code), part == "short")
    return response_with(request, asset, lasting=request.url.path == url)


@router.get(f"/static/{MANIFEST}")
@router.get(f"/static/{{fingerprint}}/{MANIFEST}")
async def manifest_file(request: Request, lang: str = "en") -> Response:
    """Never kept for good: the site's name may change while no file does."""
    site_name = request.app.state.services.site_settings.name
    return response_with(request, _manifest(_known(lang), site_name))
