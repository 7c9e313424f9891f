"""Hints for the compiler. None changes a result, and in plain Python they do next to nothing."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from soccer_envs.sim.records import Floats

CACHE_LINE = 64
SMALL = 2048  # Bytes. A processor notices by itself that anything larger is being gone through.


def rarely(condition: bool) -> bool:
    """`condition`, which is seldom true. What it guards is then not worked out ahead of time."""
    return condition


def scratch(size: int) -> Floats:
    """Room for `size` numbers, which must be a constant, until the caller returns."""
    return [0.0] * size


def scratch32(size: int) -> Any:
    """The same for float32, of which a processor takes twice as many at a time."""
    return np.zeros(size, np.float32)


def prefetch(data: object) -> None:
    """Have a CPU start to load a small record or contiguous array that is needed next."""


# These are built in, not compiled: LLVM reads a hint, and frees the stack, function by function.
type_callable(rarely)(lambda context: lambda condition: types.boolean)
type_callable(prefetch)(lambda context: lambda data: types.void)


def _typer_of_scratch(element: Any) -> Any:
    def type_of_result(size: Any) -> Any:
        is_constant = isinstance(size, types.IntegerLiteral)
        return types.NestedArray(element, (size.literal_value,)) if is_constant else None

    return lambda context: type_of_result


type_callable(scratch)(_typer_of_scratch(types.float64))
type_callable(scratch32)(_typer_of_scratch(types.float32))


@lower_builtin(rarely, types.Boolean)
def _expect_false(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    flag = ir.IntType(1)
    kind = ir.FunctionType(flag, [flag, flag])
    expect = cgutils.get_or_insert_function(builder.module, kind, "llvm.expect.i1")
    return builder.call(expect, [arguments[0], flag(0)])


@lower_builtin(scratch, types.IntegerLiteral)
@lower_builtin(scratch32, types.IntegerLiteral)
def _on_stack(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.return_type
    size = cgutils.intp_t(kind.dtype.bitwidth // 8)
    data = cgutils.alloca_once(builder, context.get_data_type(kind.dtype), kind.nitems)
    array = context.make_array(kind)(context, builder)
    shape = [cgutils.intp_t(kind.nitems)]
    context.populate_array(
        array, data=data, shape=shape, strides=[size], itemsize=size, meminfo=None
    )
    return array._getvalue()


@lower_builtin(prefetch, types.Record)
@lower_builtin(prefetch, types.Array)
def _load_early(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if builder.module.triple.startswith("nvptx"):
        return context.get_dummy_value()
    [kind], word = signature.args, ir.IntType(32)
    if isinstance(kind, types.Record):
        start, size = arguments[0], cgutils.intp_t(kind.size)
    else:
        array = context.make_array(kind)(context, builder, arguments[0])
        start, size = array.data, builder.mul(array.nitems, array.itemsize)
    declared = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
    fetch = cgutils.get_or_insert_function(builder.module, declared, "llvm.prefetch.p0")
    zero, line = cgutils.intp_t(0), cgutils.intp_t(CACHE_LINE)
    size = builder.select(builder.icmp_signed("<=", size, cgutils.intp_t(SMALL)), size, zero)
    with cgutils.for_range_slice(builder, zero, size, line) as (offset, _):
        at = cgutils.pointer_add(builder, start, offset, cgutils.voidptr_t)
        builder.call(fetch, [at, word(0), word(3), word(1)])  # Read, keep close, data.
    return context.get_dummy_value()
