"""Holds a snapshot's numbers to their declared ranges, quickly enough for a tree search."""

import math
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from inspect import get_annotations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.records import Field, fields_of
from soccer_envs.tasks.definition import is_built_in

LARGEST = 1e15  # Beyond any play, and still a number that becomes an integer without overflow.
BLOCK = 256  # Games that are compared at a time.


def check_ranges(game: type, snapshot: NDArray[Any]) -> None:
    """All numbers are compared at once. Going field by field is slow, but names the culprit."""
    floats, low, high = _bounds(game, snapshot.dtype)
    for start in range(0, len(snapshot), BLOCK):
        block = snapshot[start : start + BLOCK]
        numbers = block.astype(floats).view(np.float64).reshape(len(block), -1)
        if not ((low <= numbers) & (numbers <= high)).all():
            for field, values in _checked_fields(game, snapshot):
                field.check(values, LARGEST)
            return


def _checked_fields(record: type, records: NDArray[Any]) -> Iterator[tuple[Field, NDArray[Any]]]:
    """A user's own memory is free unless it declares a range: it may well hold an infinity."""
    for field in fields_of(record).values():
        if field.is_record:
            yield from _checked_fields(field.kind, records[field.name])
        elif field.limits or field.default is not None or _is_ours(record, field.name):
            yield field, records[field.name]


def _is_ours(record: type, name: str) -> bool:
    owners = (each for each in record.__mro__ if name in get_annotations(each))
    return any(is_built_in({"__name__": each.__module__}) for each in owners)


@cache
def _bounds(game: type, dtype: np.dtype[Any]) -> tuple[Any, NDArray[Any], NDArray[Any]]:
    """The record with a float for each number, and each number's least and greatest."""
    ends = np.zeros(2, _as_floats(dtype))
    low, high = ends.view(np.float64).reshape(2, -1)
    low[:], high[:] = -math.inf, math.inf
    for field, values in _checked_fields(game, ends):
        values[0], values[1] = _surely_within(field)
    return ends.dtype, low, high


def _surely_within(field: Field) -> tuple[float, float]:
    if issubclass(field.kind, IntEnum):
        least, most = min(field.kind), max(field.kind)
        return least, most if most - least < len(field.kind) else least  # It may have gaps.
    if field.limits:
        return field.limits.low, field.limits.high
    return (-LARGEST, LARGEST) if field.scalar.kind == "f" else (-math.inf, math.inf)


def _as_floats(dtype: np.dtype[Any]) -> np.dtype[Any]:
    names = dtype.base.names
    element = [(name, _as_floats(dtype.base[name])) for name in names] if names else np.float64
    return np.dtype((element, dtype.shape))
