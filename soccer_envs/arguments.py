"""Checks of what callers pass. Each names the argument that it refuses."""

from collections.abc import Collection
from difflib import get_close_matches
from operator import index
from typing import Any


def require_known(word: Any, known: Collection[str], what: str) -> None:
    """Refuse a name that is not in `known`, suggesting the nearest."""
    if not isinstance(word, str) or word not in known:
        close = get_close_matches(str(word), list(known), n=1)
        hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(known)}."
        raise ValueError(f"Unknown {what} {word!r}. {hint}")


def whole_number(name: str, value: Any, least: int, most: int | None = None) -> int:
    """`value` as an int. True and 2.0 are refused."""
    try:
        number = index(None if isinstance(value, bool) else value)  # type: ignore[arg-type]
    except TypeError:
        raise TypeError(f"{name} must be a whole number; got {value!r}") from None
    if number < least or (most is not None and number > most):
        rule = f"at least {least}" if most is None else f"from {least} to {most}"
        raise ValueError(f"{name} must be {rule}; got {number}")
    return number
