"""Records: a class of annotated fields is the single source of a NumPy dtype and of its checks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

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
Size = Annotated[float, Between(0.0, 1e9)]
Count = Annotated[int, Between(0, 2**31 - 1)]
SEATS = "seats"

_SCALARS: dict[type, type] = {float: np.float64, int: np.int32, bool: np.bool_}
_ACCEPTED: dict[type, tuple[str, str]] = {float: ("fiu", "a number"), bool: ("b", "True or False")}


@dataclass(frozen=True)
class Field:
    name: str
    kind: type
    length: int | str | None
    limits: Between | None
    default: Any

    @property
    def is_record(self) -> bool:
        return not issubclass(self.kind, (int, float, np.generic))

    def parse(self, value: Any) -> NDArray[Any]:
        """`value` as this field stores it. Members of an enumeration go by lower-case words."""
        given = np.asarray(value)
        if issubclass(self.kind, IntEnum) and given.dtype.kind == "U":
            words = {member.name.lower(): member for member in self.kind}
            for word in given.flat:
                require_known(str(word), words, self.name)
            given = np.array([words[word] for word in given.flat]).reshape(given.shape)
        elif issubclass(self.kind, IntEnum) and not isinstance(value, self.kind):
            choices = ", ".join(member.name.lower() for member in self.kind)
            raise TypeError(f"{self.name} must be one of {choices}; got {value!r}")
        kinds, noun = _ACCEPTED.get(self.kind, ("iu", "a whole number"))
        is_switch = self.kind is bool and given.dtype.kind == "i" and np.isin(given, (0, 1)).all()
        if given.dtype.kind not in kinds and not is_switch:
            raise TypeError(f"{self.name} must be {noun}; got {value!r}")
        self.check(given)
        return given

    def check(self, values: NDArray[Any]) -> None:
        if issubclass(self.kind, IntEnum):
            valid, rule = np.isin(values, list(self.kind)), f"a member of {self.kind.__name__}"
        elif limits := self.limits or (Between(-(2**31), 2**31 - 1) if self.kind is int else None):
            valid = (values >= limits.low) & (values <= limits.high)
            rule = f"between {limits.low:g} and {limits.high:g}"
        else:
            valid, rule = np.isfinite(values), "finite"
        if not valid.all():
            raise ValueError(f"{self.name} must be {rule}; got {values[~valid].flat[0]}")


def require_known(word: str, known: Mapping[str, Any] | list[str], what: str) -> None:
    """Refuse a name that is not in `known`, suggesting the nearest."""
    if word not in known:
        close = get_close_matches(str(word), list(known), n=1)
        hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(known)}."
        raise ValueError(f"Unknown {what} {word!r}. {hint}")


@cache
def fields_of(record: type) -> dict[str, Field]:
    """The fields of a declaration. Those with a default come first, so the rest is one block."""
    fields = sorted(_declared(record), key=lambda field: field.default is None)
    return {field.name: field for field in fields}


def _declared(record: type) -> Iterator[Field]:
    for name, hint in get_type_hints(record, include_extras=True).items():
        kind, length, limits = _read_hint(hint)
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
        if field.is_record:
            element: Any = _dtype_of(field.kind, lengths)
        else:
            element = _SCALARS.get(
                int if issubclass(field.kind, IntEnum) else field.kind, field.kind
            )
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


def check_records(record: type, records: NDArray[Any]) -> None:
    """Raise ValueError if any field of `records` breaks its declaration."""
    for field in fields_of(record).values():
        if field.is_record:
            check_records(field.kind, records[field.name])
        else:
            field.check(records[field.name])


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
