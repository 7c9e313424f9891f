"""A digest of everything that a function reaches.

Numba's disk cache notices only edits to a kernel's own file. Naming the kernel by this digest makes
it notice an edit to any function or constant that is compiled in.
"""

import hashlib
from collections.abc import Iterator
from enum import Enum
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np


def fingerprint(*roots: Any) -> str:
    digest, seen = hashlib.sha256(), dict[int, int]()
    for root in roots:
        for piece in _pieces(root, (), seen):
            digest.update(piece if isinstance(piece, bytes) else repr(piece).encode())
            digest.update(b"\0")
    return digest.hexdigest()[:24]


def names_in(code: CodeType) -> tuple[str, ...]:
    """The globals and attributes that a function's code mentions, inner functions included."""
    inner = (names_in(const) for const in code.co_consts if isinstance(const, CodeType))
    return sum(inner, code.co_names)


def _pieces(value: Any, names: tuple[str, ...], seen: dict[int, int]) -> Iterator[Any]:
    """`names` are those that the referring code mentions: the only attributes it can read."""
    if not isinstance(value, (FunctionType, ModuleType)):
        value = getattr(value, "__wrapped__", value)  # One of Numba's own decorators.
    if isinstance(value, FunctionType):
        if id(value) not in seen:
            seen[id(value)] = len(seen)
            yield from _function_pieces(value, seen)
        yield seen[id(value)]
    elif isinstance(value, CodeType):
        yield from (value.co_code, value.co_names, value.co_varnames)
        yield from _pieces(value.co_consts, names, seen)
    elif isinstance(value, ModuleType):
        for name in names:
            if name in vars(value):
                others = tuple(other for other in names if other != name)
                yield from _pieces(vars(value)[name], others, seen)
    elif isinstance(value, (np.ndarray, np.generic)):
        yield from (value.dtype.descr, value.shape, value.tobytes())
    elif isinstance(value, tuple):
        yield len(value), getattr(value, "_fields", None)
        for item in value:
            yield from _pieces(item, names, seen)
    elif isinstance(value, type):
        members = list(value) if issubclass(value, Enum) else getattr(value, "_fields", None)
        yield value.__module__, value.__qualname__, members
        yield from _pieces(tuple(getattr(value, "_field_defaults", {}).items()), names, seen)
    elif isinstance(value, (int, float, complex, str, bytes, Enum)) or value is None:
        yield value
    else:
        yield getattr(value, "__name__", type(value).__name__)


def _function_pieces(function: FunctionType, seen: dict[int, int]) -> Iterator[Any]:
    names = names_in(function.__code__)
    reached = [function.__globals__[name] for name in names if name in function.__globals__]
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    yield from _pieces((function.__code__, function.__defaults__, *reached, *cells), names, seen)
