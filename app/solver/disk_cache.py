"""numba's cache of machine code, made safe against power cuts and other processes.

A function has an index, which names a numbered file for each signature. numba locks nothing, so two
processes can take one number for different code; and it never gets past a file that it cannot read.
"""

import glob
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from filelock import FileLock
from numba.core import caching

_LOCK_SECONDS = 30


class _Files(caching.IndexDataCacheFile):
    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[IO[bytes]]:
        with super()._open_for_write(filepath) as file:
            yield file
            # Before it gets its name. Code with a hole in it might load, and then crash.
            file.flush()
            os.fsync(file.fileno())


class DiskCache(caching.FunctionCache):
    """`may_save` is asked before each save, and `saved` is told after it."""

    def __init__(
        self, function: Any, may_save: Callable[[], bool], saved: Callable[[], None]
    ) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._may_save, self._saved = may_save, saved
        self._name_base = self._impl.filename_base
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file: Any = _Files(self._cache_path, self._name_base, stamp)  # type: ignore[no-untyped-call]
        self._index = Path(self._cache_file._index_path)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with suppress(OSError):
            if not self._index.exists():
                return None
            with self._lock():
                try:
                    # numba would first load all of its compiler, which no kernel needs to run.
                    return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
                except Exception:
                    self._clear()
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            if self._may_save():
                with self._lock():
                    # The index is written first, and must never name a file of an earlier index.
                    if not self._has_entries():
                        self._clear()
                    super().save_overload(sig, data)  # type: ignore[no-untyped-call]
                self._saved()

    def _lock(self) -> FileLock:
        return FileLock(self._index.with_suffix(".lock"), timeout=_LOCK_SECONDS)

    def _has_entries(self) -> bool:
        try:
            return bool(self._cache_file._load_index())
        except Exception:
            return False

    def _clear(self) -> None:
        for file in self._index.parent.glob(f"{glob.escape(self._name_base)}.*nb[ic]*"):
            file.unlink()
