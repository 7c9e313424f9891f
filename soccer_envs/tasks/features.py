"""Shorthands that declare several like features at once, from names separated by spaces."""

from soccer_envs.tasks.definition import Feature


def signed(names: str, bound: float, unit: str, scale: float | None = None) -> tuple[Feature, ...]:
    """From -`bound` to `bound`, which is also the default scale."""
    return tuple(Feature(name, -bound, bound, unit, scale or bound) for name in names.split())


def shares(names: str, unit: str = "share") -> tuple[Feature, ...]:
    """From 0 to 1."""
    return tuple(Feature(name, 0.0, 1.0, unit) for name in names.split())
