"""The files that run Python in a browser. An address never stands for two different files."""

import asyncio
import base64
import gzip
import hashlib
import json
from functools import cache
from typing import NamedTuple

from app.languages.language import Language
from app.offline import runtime
from app.offline.bundle import python_bundle
from app.web.assets import Asset, all_assets, asset_of

FOLDER = "/offline/files"
RUNTIME_URL = f"{FOLDER}/pyodide-{runtime.VERSION}/"
_SCRIPTS = "js/offline/"
_WORKER = "workers/python.js"
_DATABASE = "database.js"


class Engine(NamedTuple):
    url: str
    files: dict[str, Asset]


def fingerprint(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def integrity(body: bytes) -> str:
    return base64.b64encode(hashlib.sha256(body).digest()).decode()


@cache
def engine(spoken: Language) -> Engine:
    """Apart from the static files, so that it outlasts a release that leaves it as it was."""
    bundle = python_bundle(spoken)
    worker, database = (all_assets()[_SCRIPTS + name] for name in (_WORKER, _DATABASE))
    name = fingerprint(bundle, worker.body, database.body, runtime.INTEGRITY.encode())
    folder = f"{FOLDER}/engine-{name}.{spoken.code}"
    setup = {
        "runtime": RUNTIME_URL,
        "bundle": f"{folder}/patience.zip",
        "snapshot": f"{folder}/snapshot",
    }
    script = worker.body.replace(b'"__SETUP__"', json.dumps(json.dumps(setup)).encode())
    url = f"{folder}/{_WORKER}"
    files = {
        url: asset_of(_WORKER, script),
        f"{folder}/{_DATABASE}": database,
        setup["bundle"]: asset_of(".zip", bundle),
    }
    return Engine(url, files)


async def engine_url(spoken: Language) -> str | None:
    """Asked anew each time, so that installing Pyodide takes no restart."""
    return (await asyncio.to_thread(engine, spoken)).url if runtime.is_installed() else None


def runtime_file(name: str) -> bytes:
    return gzip.decompress(runtime.compressed_file(name).read_bytes())
