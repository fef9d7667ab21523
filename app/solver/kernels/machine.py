"""Compiling with numba, and the processor's bit instructions.

numba renews a cached kernel only when the kernel's own file changes. After editing a function
that kernels in other files call, delete `__pycache__` in this folder.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Words = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])

_jit: Any = numba.njit
_intrinsic: Any = intrinsic
_WORD: Any = numba.int64
_FALSE: Any = cgutils.false_bit


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It may not allocate: arrays are not counted."""
    try:
        return cast(Function, _jit(function, cache=True, _nrt=False, no_cfunc_wrapper=True))
    except RuntimeError:
        # Neither the install folder nor the user's cache folder is writable.
        return cast(Function, _jit(function, _nrt=False, no_cfunc_wrapper=True))


def inner(function: Function) -> Function:
    """Compile a function that only kernels call."""
    flags = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, _jit(function, _nrt=False, **flags))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, word: Any) -> Any:
        return _WORD(_WORD), lambda context, builder, signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], _intrinsic(typed))


count_bits = _instruction(lambda builder, word: builder.ctpop(word))
# 64 when no bit is set.
lowest_bit = _instruction(lambda builder, word: builder.cttz(word, _FALSE))
# -1 when no bit is set.
highest_bit = _instruction(
    lambda builder, word: builder.sub(word.type(63), builder.ctlz(word, _FALSE))
)


@inner
def get_byte(words: Words, index: int) -> int:
    return int(words[index >> 3] >> 8 * (index & 7) & 255)


@inner
def set_byte(words: Words, index: int, value: int) -> None:
    shift = 8 * (index & 7)
    words[index >> 3] = words[index >> 3] & ~(255 << shift) | value << shift


def words(values: Iterable[int]) -> Words:
    return np.fromiter(values, np.int64)


def packed_bytes(values: Iterable[int]) -> list[int]:
    """The words that `get_byte` reads these values from."""
    data = bytes(values)
    return [int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)]
