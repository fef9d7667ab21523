"""Compiling with numba, and the processor's own instructions."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from app.solver.compiling import keep_on_disk
from app.solver.pipeline import Compiler

Words = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit
_intrinsic: Any = intrinsic
_unliteral: Any = numba.types.unliteral
_WORD: Any = numba.int64
_FALSE: Any = cgutils.false_bit
_BYTES: Any = cgutils.voidptr_t
_memcpy: Any = cgutils.raw_memcpy
_unpack: Any = cgutils.unpack_tuple


def _jit(function: Callable[..., Any], **flags: Any) -> Any:
    """numba would compile a function again for each constant that a caller gives it."""
    dispatcher: Any = _njit(
        function, pipeline_class=Compiler, _nrt=False, no_cfunc_wrapper=True, **flags
    )
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: template(tuple(map(_unliteral, args)), kws)
    return dispatcher


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It may not allocate: arrays are not counted."""
    dispatcher = _jit(function)
    keep_on_disk(dispatcher)
    return cast(Function, dispatcher)


def subroutine(function: Function) -> Function:
    """Compile a long function that only kernels call. Each has one copy of it."""
    # Unless told, it would take after whichever caller came first.
    return cast(Function, _jit(function, no_cpython_wrapper=True, forceinline=False))


def inner(function: Function) -> Function:
    """Compile a short function that only kernels call, into each of them."""
    return cast(Function, _jit(function, no_cpython_wrapper=True, forceinline=True))


def in_python(function: Function) -> Function:
    """The function that was compiled, for Python to call."""
    return cast(Function, cast(Any, function).py_func)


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


LANES = 32


def _add_row(context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        row = ir.VectorType(context.get_data_type(target.dtype), LANES).as_pointer()
        arrays = (context.make_array(target)(context, builder, array) for array in args)
        places = [builder.bitcast(array.data, row) for array in arrays]
        add = builder.fadd if isinstance(target.dtype, numba.types.Float) else builder.add
        builder.store(add(*(builder.load(place, align=1) for place in places)), places[0], align=1)

    return numba.void(target, source), emit


# Adds LANES numbers to as many of the same type, all at once.
add_row = cast(Callable[[NDArray[Any], NDArray[Any]], None], _intrinsic(_add_row))


def _dot(context: Any, weights: Any, at: Any, values: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = builder.gep(context.make_array(weights)(context, builder, args[0]).data, [args[1]])
        total = args[1].type(0)
        for index, value in enumerate(_unpack(builder, args[2])):
            weight = builder.load(builder.gep(row, [total.type(index)]))
            total = builder.add(total, builder.mul(weight, value))
        return total

    return _WORD(weights, _WORD, values), emit


# The sum of a tuple's words, each times the next of an array's from an index on. A loop over a
# tuple is twice as slow whenever the compiler chooses not to unroll it.
dot = cast(Callable[[Words, int, tuple[int, ...]], int], _intrinsic(_dot))


@inner
def next_random(state: int) -> int:
    """A linear congruential step (Knuth's constants); `below` reads its high bits."""
    return state * 6364136223846793005 + 1442695040888963407


@inner
def below(limit: int, state: int) -> int:
    return (state >> 33 & 0x7FFFFFFF) * limit >> 31


def words(values: Iterable[int]) -> Words:
    return np.fromiter(values, np.int64)
