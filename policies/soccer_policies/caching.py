"""Builds a policy's compiled functions once for each set of weights.

Tasks and kernels are looked up by the identity of those functions. So equal weights must give the
very same function, however often they are loaded, and changed weights must give a new one.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])


def cache_by_value(build: F) -> F:
    """`functools.cache` for positional arguments that may be arrays, or dicts of arrays."""
    built: dict[Hashable, Any] = {}

    @wraps(build)
    def look_up(*arguments: Any) -> Any:
        key = tuple(map(_key, arguments))
        if key not in built:  # It gets copies, as the caller may go on to change its arrays.
            built[key] = build(*map(_copy, arguments))
        return built[key]

    return cast(F, look_up)


def _key(value: Any) -> Any:
    if isinstance(value, dict):
        return tuple((name, _key(value[name])) for name in sorted(value))
    return (value.dtype, value.shape, value.tobytes()) if isinstance(value, np.ndarray) else value


def _copy(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _copy(each) for name, each in value.items()}
    return value.copy() if isinstance(value, np.ndarray) else value
