"""The page that switches offline play on, and the files that a browser then downloads."""

import gzip
from collections.abc import Iterator
from functools import partial

from fastapi import HTTPException, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse, StreamingResponse

from app.ids import checked_id
from app.languages.language import Language, codes, language
from app.offline import runtime
from app.web.assets import FOR_GOOD, Asset, all_assets, response_with, takes_gzip, type_of
from app.web.caller import Asking, Caller
from app.web.jinja import environment
from app.web.language import preferred_language
from app.web.limits import Rate, address_of
from app.web.middleware.response_headers import POLICY
from app.web.offline.files import FOLDER, RUNTIME_URL, engine, fingerprint
from app.web.offline.kit import Kit, kit_of
from app.web.pages.page import game_in_path, page, page_router

router = page_router()
environment().globals.update(pyodide=runtime.VERSION)
_SERVICE_WORKER = "js/offline/workers/service-worker.js"
# A worker is held to the policy that its own script came with, and not to its page's.
_WORKER_POLICY = f"{POLICY}; script-src 'self' 'wasm-unsafe-eval'"
# Unpacking this much counts as a request for a file. Browsers unpack for themselves.
_UNPACKED_FOR_ONE = 16 * 1024


@router.get("/offline")
async def offline_page(caller: Asking) -> HTMLResponse:
    kit = await kit_of(
        caller.request.app, preferred_language(caller.request, await caller.player())
    )
    return await page(caller, "offline/page.html", megabytes=kit and kit.download_bytes / 1e6)


@router.get("/service-worker.js")
async def service_worker(request: Request) -> Response:
    """At the root, since a service worker serves only the addresses below its own."""
    if not runtime.is_installed():
        raise HTTPException(404)
    return _revalidated(request, all_assets()[_SERVICE_WORKER])


@router.get("/offline/kit.json")
async def kit_listing(request: Request) -> Response:
    """In the player's language, whichever the page that asks is in."""
    player = await (await Caller.of(request)).player()
    kit = await _kit(request, preferred_language(request, player))
    response = _revalidated(request, kit.listing)
    response.headers["Vary"] = "Accept-Encoding, Accept-Language, Cookie"
    return response


def _revalidated(request: Request, asset: Asset) -> Response:
    """For what a browser asks for again at each page."""
    tag = f'W/"{fingerprint(asset.body)}"'
    is_known = request.headers.get("if-none-match") == tag
    response = Response(status_code=304) if is_known else response_with(request, asset)
    response.headers.update({"ETag": tag, "Cache-Control": "no-cache"})
    return response


@router.get(RUNTIME_URL + "{name}")
async def pyodide_file(request: Request, name: str) -> Response:
    if name not in runtime.FILES or not runtime.is_installed():
        raise HTTPException(404)
    headers = {"Cache-Control": FOR_GOOD, "Vary": "Accept-Encoding"}
    if not takes_gzip(request):
        cost = runtime.compressed_file(name).stat().st_size // _UNPACKED_FOR_ONE
        request.app.state.limiter.spend(Rate.FILES, address_of(request.scope), cost)
        return StreamingResponse(_unpacked(name), 200, headers, type_of(name))
    headers["Content-Encoding"] = "gzip"
    return FileResponse(runtime.compressed_file(name), 200, headers, type_of(name))


def _unpacked(name: str) -> Iterator[bytes]:
    """Piece by piece, or each slow reader would hold ten megabytes."""
    with gzip.open(runtime.compressed_file(name)) as file:
        yield from iter(partial(file.read, 2**18), b"")


@router.get(FOLDER + "/{folder}/{name:path}")
async def kit_file(request: Request, folder: str, name: str) -> Response:
    url = f"{FOLDER}/{folder}/{name}"
    # A folder's name ends with its language.
    if (code := folder.rpartition(".")[2]) not in codes():
        raise HTTPException(404)
    asset = (await _kit(request, language(code))).files.get(url)
    if asset is None:
        raise HTTPException(404)
    response = response_with(request, asset, lasting=True)
    if url == engine(language(code)).url:
        response.headers["Content-Security-Policy"] = _WORKER_POLICY
    return response


# These two are the service worker's. They get here after a forced reload, or by a shared link.
@router.get("/offline/games/{game_id}/{variant}")
async def offline_table(game_id: str) -> Response:
    return RedirectResponse(f"/games/{checked_id(game_id, 'game')}", 303)


@router.get("/offline/play/{game}")
async def offline_deal(request: Request, game: str) -> Response:
    return RedirectResponse(f"/play/{game_in_path(game).id}?{request.url.query}", 303)


async def _kit(request: Request, spoken: Language) -> Kit:
    if kit := await kit_of(request.app, spoken):
        return kit
    raise HTTPException(404)
