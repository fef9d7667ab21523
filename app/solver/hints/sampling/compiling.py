"""How the sampling code is compiled. None of it allocates, so none needs reference counts."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from numba.extending import register_jitable

from app.solver.kernels.machine import kernel

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_VERSION = zlib.crc32(b"".join(path.read_bytes() for path in _SOURCES))


def compiled(function: _Function) -> _Function:
    """For functions that compiled code calls. Python can still call them, uncompiled."""
    return register_jitable(_nrt=False)(function)


def entry_point(function: _Function) -> _Function:
    """For functions that Python calls. The machine code is cached on disk."""
    # numba watches only the function's own file, so the cache's name must cover those it calls.
    function.__qualname__ += f"_{_VERSION:08x}"
    return kernel(function)
