"""Marks functions that kernels may call, and holds the options that kernels are compiled with."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar
from uuid import uuid4

from numba import types
from numba.core.typing.templates import infer_global, make_overload_template

from soccer_envs.sim.bounds import CalleeCompiler
from soccer_envs.sim.linking import INLINE_MARK, KernelCompiler

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime nothing can allocate, and no reference is counted.
OPTIONS = {"error_model": "numpy", "_nrt": False, "pipeline_class": KernelCompiler}
_UNWRAPPED = {"nopython": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_PART_OPTIONS = {**OPTIONS, **_UNWRAPPED, "pipeline_class": CalleeCompiler}


def jit(function: F) -> F:
    """Let compiled code call `function`, which stays plain Python when Python calls it.

    It takes records and scalars, uses `math`, allocates nothing and raises nothing, so that it
    compiles for CPUs and for CUDA.
    """
    return _register(function, "_")


def inline(function: F) -> F:
    """As `jit`, for a hot function that LLVM would otherwise leave as a call."""
    return _register(function, INLINE_MARK)


def _register(function: F, mark: str) -> F:
    # Cached kernels from different processes are linked by symbol name. Were two functions of one
    # name to meet there, either could run in place of the other.
    twin = renamed(function, f"{function.__name__}{mark}{uuid4().hex}", function.__globals__)
    overload = make_overload_template(
        function, lambda *args, **kwargs: twin, _PART_OPTIONS, strict=False, inline="never"
    )

    def generic(self: Any, args: Any, keywords: Any) -> Any:
        # A record's whole numbers are int32, and all others int64: one compilation serves both.
        widened = tuple(types.int64 if each == types.int32 else each for each in args)
        return overload.generic(self, widened, keywords)

    infer_global(function, types.Function(type("Overload", (overload,), {"generic": generic})))
    function.__dict__.update(is_jit=True, is_inline=mark == INLINE_MARK)
    return function


def is_jit(function: object) -> bool:
    return getattr(function, "is_jit", False) is True


def renamed(function: Any, name: str, namespace: dict[str, Any]) -> FunctionType:
    """A copy of `function` that goes by `name` and looks its globals up in `namespace`."""
    copy = FunctionType(
        function.__code__, namespace, name, function.__defaults__, function.__closure__
    )
    copy.__qualname__ = name
    return copy
