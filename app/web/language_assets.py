"""The static files that differ by language. A browser downloads only those of its own."""

import hashlib
import json
from functools import cache, lru_cache

from fastapi import APIRouter, HTTPException, Request, Response

from app.languages.exports import for_scripts
from app.languages.language import Language, codes, language
from app.messages import _
from app.web.assets import Asset, all_assets, asset_of, asset_url, response_with
from app.web.sprites import sprites_in

router = APIRouter(include_in_schema=False)
MANIFEST = "manifest.webmanifest"
_DESCRIPTION = _("Solitaire games, saved move by move.")


@cache
def _catalogue(spoken: Language) -> tuple[str, Asset]:
    entries = json.dumps(for_scripts(spoken), ensure_ascii=False, separators=(",", ":"))
    body = f"globalThis.catalogue={entries}".encode()
    url = f"/static/{hashlib.sha256(body).hexdigest()[:10]}/messages/{spoken.code}.js"
    return url, asset_of(url, body)


def catalogue_url(spoken: Language) -> str | None:
    """English needs none."""
    return _catalogue(spoken)[0] if spoken.catalogue else None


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
    return manifest | sprites_in(spoken) | dict([_catalogue(spoken)] if spoken.catalogue else [])


def _known(code: str) -> Language:
    if code not in codes():
        raise HTTPException(404)
    return language(code)


@router.get("/static/{fingerprint}/messages/{code}.js")
async def catalogue_file(request: Request, code: str) -> Response:
    url, asset = _catalogue(_known(code))
    return response_with(request, asset, lasting=request.url.path == url)


@router.get(f"/static/{MANIFEST}")
@router.get(f"/static/{{fingerprint}}/{MANIFEST}")
async def manifest_file(request: Request, lang: str = "en") -> Response:
    """Never kept for good: the site's name may change while no file does."""
    site_name = request.app.state.services.site_settings.name
    return response_with(request, _manifest(_known(lang), site_name))
