"""A digest of everything that a function reaches.

Numba's disk cache notices only edits to a kernel's own file. Naming the kernel by this digest makes
it notice an edit to any function or constant that is compiled in.
"""

import dis
import hashlib
from collections.abc import Iterator
from enum import Enum
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from soccer_envs.sim.jit import is_jit

Piece = bytes | FunctionType

_FIRST_SEEN: WeakKeyDictionary[FunctionType, list[Piece]] = WeakKeyDictionary()


def fingerprint(*roots: Any) -> str:
    digest, numbers = hashlib.sha256(), dict[FunctionType, int]()
    for piece in _walk(roots):
        if isinstance(piece, FunctionType):
            piece = b"function %d" % numbers.setdefault(piece, len(numbers))
        digest.update(piece + b"\0")
    return digest.hexdigest()[:24]


def reached_from(*roots: Any) -> set[FunctionType]:
    return {piece for piece in _walk(roots) if isinstance(piece, FunctionType)}


def _walk(roots: tuple[Any, ...]) -> list[Piece]:
    pieces, seen = list(_pieces(roots, ())), set()
    for piece in pieces:
        if isinstance(piece, FunctionType) and piece not in seen:
            seen.add(piece)
            pieces += _function_pieces(piece)
    return pieces


def names_in(code: CodeType) -> tuple[str, ...]:
    """The globals and attributes that a function's code mentions, inner functions included."""
    inner = (names_in(const) for const in code.co_consts if isinstance(const, CodeType))
    return sum(inner, code.co_names)


@cache
def _globals_in(code: CodeType) -> tuple[str, ...]:
    """The same without attributes: a notebook's variable `x` is no part of `ball.x`."""
    own = tuple(it.argval for it in dis.get_instructions(code) if it.opname == "LOAD_GLOBAL")
    return sum((_globals_in(each) for each in code.co_consts if isinstance(each, CodeType)), own)


def _function_pieces(function: FunctionType) -> list[Piece]:
    code, namespace = function.__code__, function.__globals__
    reached = [namespace[name] for name in dict.fromkeys(_globals_in(code)) if name in namespace]
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    pieces = list(_pieces((code, function.__defaults__, *reached, *cells), names_in(code)))
    # Numba compiles a function once a process: its old code would be stored under the new digest.
    if is_jit(function) and _FIRST_SEEN.setdefault(function, pieces) != pieces:
        raise RuntimeError(
            f"A constant or function that {function.__name__} uses has changed since it was "
            f"compiled. Define {function.__name__} and all that calls it again, or restart Python"
        )
    return pieces


def _pieces(value: Any, names: tuple[str, ...]) -> Iterator[Piece]:
    """`names` are those that the referring code mentions: the only attributes it can read."""
    if not isinstance(value, (FunctionType, ModuleType)):
        value = getattr(value, "__wrapped__", value)  # One of Numba's own decorators.
    if isinstance(value, FunctionType):
        yield value
    elif isinstance(value, CodeType):
        yield from (value.co_code, _text(value.co_names, value.co_varnames))
        yield from _pieces(value.co_consts, names)
    elif isinstance(value, ModuleType):
        yield _text(value.__name__)
        for name in names:
            if name in vars(value):
                others = tuple(other for other in names if other != name)
                yield from _pieces(vars(value)[name], others)
    elif isinstance(value, (np.ndarray, np.generic)):
        yield from (_text(value.dtype.descr, value.shape), value.tobytes())
    elif isinstance(value, tuple):
        yield _text(len(value), getattr(value, "_fields", None))
        for item in value:
            yield from _pieces(item, names)
    elif isinstance(value, type):
        members = list(value) if issubclass(value, Enum) else getattr(value, "_fields", None)
        yield _text(value.__module__, value.__qualname__, members)
        yield from _pieces(tuple(getattr(value, "_field_defaults", {}).items()), names)
    elif isinstance(value, (int, float, complex, str, bytes, Enum)) or value is None:
        yield _text(value)
    else:
        yield _text(getattr(value, "__name__", type(value).__name__))


def _text(*values: Any) -> bytes:
    return repr(values).encode()
