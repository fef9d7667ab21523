"""Whether numba is there, and where its machine code is kept. Importing this does not load numba.

numba renews a cached function only when that function's own file changes, not when something that
it calls does. So each version of the solver's and the rules' source gets a folder of its own.
"""

import hashlib
import os
import re
import shutil
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

_APP = Path(__file__).resolve().parents[1]
_FOLDER_NAME = re.compile(r"patience-[0-9a-f]{16}")
# Holds the path of the install that last used the folder, and was written at that time.
_STAMP = "last-used-by"
_UNUSED_SECONDS = 30 * 24 * 3600
_saved: set[object] = set()


@cache
def can_compile() -> bool:
    """False where numba is missing or cannot load, as on Intel Macs and Alpine."""
    try:
        import_module("numba")
    except (ImportError, OSError):
        return False
    return True


def has_saved_code() -> bool:
    """Whether this process has compiled something that the next one can simply load."""
    return bool(_saved)


def keep_on_disk(dispatcher: Any) -> None:
    """Have a function of `numba.njit` save its machine code. If it cannot, it still runs."""
    from numba import config

    from app.solver.disk_cache import DiskCache

    if (folder := cache_folder()) is None:
        return

    def is_current() -> bool:
        """After an upgrade under a running process, its code may be a mixture of both."""
        return folder.name == _folder_name()

    settings = vars(config)
    # With its other locators, numba would fall back on a folder that outlives an upgrade.
    ours = {"CACHE_DIR": str(folder), "CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    theirs = {name: settings[name] for name in ours}
    settings.update(ours)
    with suppress(RuntimeError):
        dispatcher._cache = DiskCache(
            dispatcher.py_func, may_save=is_current, saved=lambda: _saved.add(dispatcher)
        )
    settings.update(theirs)


@cache
def cache_folder() -> Path | None:
    """The folder for this version of the source, or None if it cannot be made."""
    # Imported here, so that the plain solver and hints need only the standard library.
    from platformdirs import user_cache_path

    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("patience", appauthor=False))
    folder = root.absolute() / _folder_name()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _STAMP).write_bytes(bytes(_APP))
    except OSError:
        return None
    for other in root.glob("patience-*"):
        with suppress(OSError):
            if other.name != folder.name and _is_outdated(other):
                shutil.rmtree(other)
    return folder


def _folder_name() -> str:
    digest = hashlib.sha256()
    for path in sorted([*_APP.glob("solver/**/*.py"), *_APP.glob("rules/**/*.py")]):
        if path.is_file():
            digest.update(path.relative_to(_APP).as_posix().encode() + b"\0" + path.read_bytes())
    return f"patience-{digest.hexdigest()[:16]}"


def _is_outdated(folder: Path) -> bool:
    """Whether this install has moved on from the folder, or another has long left it unused.

    A process that still runs from it has its code in memory, and compiles whatever else it needs.
    """
    if not _FOLDER_NAME.fullmatch(folder.name) or folder.is_symlink():
        return False
    stamp = folder / _STAMP
    unused = time.time() - stamp.stat().st_mtime
    return stamp.read_bytes() == bytes(_APP) or unused > _UNUSED_SECONDS
