"""One release of the kit in one language, and the list of its files."""

import asyncio
import json
from typing import NamedTuple

from fastapi import FastAPI

from app.languages.language import Language
from app.offline import runtime
from app.web.assets import PREVIEWS, Asset, all_assets, asset_of, asset_url
from app.web.language_assets import MANIFEST, assets_in
from app.web.offline.cached_pages import copies_of_pages
from app.web.offline.files import (
    FOLDER,
    RUNTIME_URL,
    engine,
    fingerprint,
    integrity,
    runtime_file,
)


class Kit(NamedTuple):
    # The `Kit` of static/js/offline/kit.js.
    listing: Asset
    # Besides the static files and Pyodide.
    files: dict[str, Asset]
    download_bytes: int
    site_name: str


async def kit_of(app: FastAPI, spoken: Language) -> Kit | None:
    """Made when it is first asked for. None while the host has not installed Pyodide."""
    if not runtime.is_installed():
        return None
    kits: dict[Language, Kit] = app.state.kits
    async with app.state.kit_lock:
        site_name = app.state.services.site_settings.name
        if spoken not in kits or kits[spoken].site_name != site_name:
            await asyncio.to_thread(engine, spoken)
            pages = await copies_of_pages(app, spoken)
            kits[spoken] = await asyncio.to_thread(_assemble, pages, spoken, site_name)
    return kits[spoken]


def _assemble(copies: dict[str, str], spoken: Language, site_name: str) -> Kit:
    pages = asset_of(".json", json.dumps(copies, ensure_ascii=False).encode())
    # The pages name the static files' and the engine's addresses, so this changes when they do.
    release = fingerprint(pages.body)
    pages_url = f"{FOLDER}/{release}.{spoken.code}/pages.json"
    names = [name for name in all_assets() if not name.startswith((PREVIEWS, MANIFEST))]
    statics = {asset_url(name): all_assets()[name] for name in names}
    assets = engine(spoken).files | statics | assets_in(spoken, site_name)
    cache, runtime_cache = f"patience-kit-{release}", f"patience-pyodide-{runtime.VERSION}"
    files = [_entry(url, cache, asset.body) for url, asset in assets.items()]
    files += (
        _entry(RUNTIME_URL + name, runtime_cache, runtime_file(name)) for name in runtime.FILES
    )
    size = sum(len(asset.compressed) for asset in (pages, *assets.values()))
    size += sum(runtime.compressed_file(name).stat().st_size for name in runtime.FILES)
    listing = {
        "engine": engine(spoken).url,
        "files": files,
        "pages": _entry(pages_url, cache, pages.body),
        "paths": list(copies),
    }
    own = engine(spoken).files | {pages_url: pages}
    return Kit(asset_of(".json", json.dumps(listing).encode()), own, size, site_name)


def _entry(url: str, cache: str, body: bytes) -> dict[str, object]:
    return {"url": url, "cache": cache, "size": len(body), "sha256": integrity(body)}
