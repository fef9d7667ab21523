"""Compiling with numba, and the processor's own instructions."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from app.solver.compiling import keep_on_disk

Words = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])

_jit: Any = numba.njit
_intrinsic: Any = intrinsic
_WORD: Any = numba.int64
_FALSE: Any = cgutils.false_bit
_BYTES: Any = cgutils.voidptr_t
_memcpy: Any = cgutils.raw_memcpy


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It may not allocate: arrays are not counted."""
    dispatcher = _jit(function, _nrt=False, no_cfunc_wrapper=True)
    keep_on_disk(dispatcher)
    return cast(Function, dispatcher)


def subroutine(function: Function) -> Function:
    """Compile a long function that only kernels call. They share one copy of it."""
    flags = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, _jit(function, _nrt=False, **flags))


def inner(function: Function) -> Function:
    """Compile a short function that only kernels call, into each of them."""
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

BLOCK = 16


def _copy_block(context: Any, source: Any, at: Any, target: Any, to: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def address(index: int) -> Any:
            array = context.make_array(signature.args[index])(context, builder, args[index])
            return builder.gep(builder.bitcast(array.data, _BYTES), [args[index + 1]])

        _memcpy(builder, address(2), address(0), args[1].type(BLOCK), 1)

    return numba.void(source, _WORD, target, _WORD), emit


# Copies BLOCK bytes from one array to another. Both places are counted in bytes, and not checked.
copy_block = cast(Callable[[NDArray[Any], int, NDArray[Any], int], None], _intrinsic(_copy_block))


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
