"""Records: a class of annotated fields is the single source of a NumPy dtype and of its checks."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from soccer_envs.arguments import require_known

T = TypeVar("T")


class Record:
    """Base of record declarations. The classes are never instantiated: they type NumPy records."""


class Array(Protocol[T]):
    """A fixed array in a record: `Annotated[Array[float], 8]`, or a named length such as SEATS."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...


@dataclass(frozen=True)
class Between:
    """The closed range of a field: `Annotated[float, Between(0, 1)]`."""

    low: float
    high: float


Floats = Array[float]
Bits = Annotated[int, np.uint64]
Share = Annotated[float, Between(0.0, 1.0)]
LARGEST = 1e9  # Of a number that a caller gives, so that products of a few stay finite.
Size = Annotated[float, Between(0.0, LARGEST)]
Count = Annotated[int, Between(0, 2**31 - 1)]
SEATS = "seats"

_KINDS = (int, float, np.number, Record, tuple)
# By the kind of a dtype: those that it takes, and their name.
_ACCEPTED = {"f": ("fiu", "a number"), "b": ("b", "True or False")}


@dataclass(frozen=True)
class Field:
    name: str
    kind: type
    length: int | str | None
    limits: Between | None
    default: Any

    @property
    def is_record(self) -> bool:
        return issubclass(self.kind, (Record, tuple))

    @property
    def scalar(self) -> np.dtype[Any]:
        is_whole = issubclass(self.kind, int) and self.kind is not bool
        return np.dtype(np.int32 if is_whole else self.kind)

    def parse(self, value: Any) -> NDArray[Any]:
        """`value` as this field stores it. Members of an enumeration go by lower-case words."""
        if issubclass(self.kind, IntEnum):
            return self._members(self.kind, value)
        kinds, noun = _ACCEPTED.get(self.scalar.kind, ("iu", "a whole number"))
        try:
            given = np.asarray(value)
        except ValueError:
            raise ValueError(f"{self.name} has rows of unequal length: {value!r}") from None
        is_switch = self.kind is bool and given.dtype.kind == "i" and np.isin(given, (0, 1)).all()
        if given.dtype.kind not in kinds and not is_switch:
            raise TypeError(f"{self.name} must be {noun}; got {value!r}")
        self.check(given, LARGEST)
        return given

    def check(self, values: NDArray[Any], largest: float = sys.float_info.max) -> None:
        """`largest` bounds a float that declares no range."""
        if issubclass(self.kind, IntEnum):
            valid, rule = np.isin(values, list(self.kind)), f"a member of {self.kind.__name__}"
        else:
            low, high = self._range(largest)
            numbers = values.astype(np.float64, copy=False)
            valid = (numbers >= low) & (numbers <= high)
            rule = "finite" if high == sys.float_info.max else f"between {low:g} and {high:g}"
        if not valid.all():
            raise ValueError(f"{self.name} must be {rule}; got {values[~valid].flat[0]}")

    def _range(self, largest: float) -> tuple[float, float]:
        if self.limits:
            return self.limits.low, self.limits.high
        if self.scalar.kind in "iu":
            return float(np.iinfo(self.scalar).min), float(np.iinfo(self.scalar).max)
        return -largest, largest

    def _members(self, kind: type[IntEnum], value: Any) -> NDArray[Any]:
        given, words = np.array(value, object), {member.name.lower(): member for member in kind}
        for each in given.flat:
            if isinstance(each, str):
                require_known(each, words, self.name)
            elif not isinstance(each, kind):
                raise TypeError(f"{self.name} must be one of {', '.join(words)}; got {each!r}")
        return np.array([words.get(each, each) for each in given.flat], int).reshape(given.shape)


@cache
def fields_of(record: type) -> dict[str, Field]:
    """The fields of a declaration. Those with a default come first, so the rest is one block."""
    fields = sorted(_declared(record), key=lambda field: field.default is None)
    return {field.name: field for field in fields}


def _declared(record: type) -> Iterator[Field]:
    for name, hint in get_type_hints(record, include_extras=True).items():
        kind, length, limits = _read_hint(hint)
        if not (isinstance(kind, type) and issubclass(kind, _KINDS)):
            raise TypeError(
                f"{record.__name__}.{name} must be a float, int, bool, IntEnum or Record, or an "
                f"array like Annotated[Array[float], 8]; got {hint}"
            )
        default = None if issubclass(record, tuple) else getattr(record, name, None)
        yield Field(name, kind, length, limits, default)


def _read_hint(hint: Any) -> tuple[type, int | str | None, Between | None]:
    if get_origin(hint) is not Annotated:
        return hint, None, None
    kind, *_, note = get_args(hint)
    if get_origin(kind) is Array:
        element, _, limits = _read_hint(get_args(kind)[0])
        return element, note, limits
    return (kind, None, note) if isinstance(note, Between) else (note, None, None)


def dtype_of(record: type, **lengths: int) -> np.dtype[Any]:
    """The dtype of a declaration, given its named array lengths, as in `seats=22`."""
    # np.record gives Python the attribute access that compiled code has, at every depth.
    return np.dtype((np.record, _dtype_of(record, tuple(sorted(lengths.items())))))


@cache
def _dtype_of(record: type, lengths: tuple[tuple[str, int], ...]) -> np.dtype[Any]:
    entries: list[tuple[Any, ...]] = []
    for field in fields_of(record).values():
        element = _dtype_of(field.kind, lengths) if field.is_record else field.scalar
        length = dict(lengths)[field.length] if isinstance(field.length, str) else field.length
        entries.append((field.name, element, () if length is None else (length,)))
    return np.dtype(entries, align=True)


def new_records(record: type, count: int, **lengths: int) -> NDArray[Any]:
    """An array of `count` records: zeros, but for the declared defaults."""
    records = np.zeros(count, dtype_of(record, **lengths))
    _fill_defaults(record, records)
    return records


def _fill_defaults(record: type, records: NDArray[Any]) -> None:
    for field in fields_of(record).values():
        if field.default is not None:
            records[field.name] = field.default
        elif field.is_record:
            _fill_defaults(field.kind, records[field.name])


def check_records(record: type, records: NDArray[Any], largest: float = sys.float_info.max) -> None:
    """Raise ValueError if any field of `records` breaks its declaration."""
    for field in fields_of(record).values():
        if field.is_record:
            check_records(field.kind, records[field.name], largest)
        else:
            field.check(records[field.name], largest)


def copy_record(target: T, source: T, offset: int = 0) -> None:
    """Copy a record from byte `offset` on. Numba's own assignment would move it byte by byte."""
    record: Any = target
    for name, (_, start) in record.dtype.fields.items():
        if start >= offset:
            record[name] = source[name]  # type: ignore[index]


@intrinsic
def _copy_bytes(typing_context: Any, target: Any, source: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        to, origin = (cgutils.pointer_add(builder, at, arguments[2]) for at in arguments[:2])
        size = builder.sub(context.get_constant(types.intp, target.size), arguments[2])
        cgutils.raw_memcpy(builder, to, origin, size, 1)
        return context.get_dummy_value()

    return (types.void(target, source, types.intp), generate) if target == source else None


@overload(copy_record, jit_options={"forceinline": True}, strict=False)
def _compile_copy_record(target: Any, source: Any, offset: Any = 0) -> Any:
    return lambda target, source, offset=0: _copy_bytes(target, source, offset)
