"""Imports what only an optional extra installs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, metadata
from typing import Any


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around imports: the error for a missing one gives the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error}. It comes with the {extra} extra: {_advice(extra)}", name=error.name
        ) from None


def import_extra(module: str, extra: str) -> Any:
    with needs_extra(extra):
        return import_module(module)


def _advice(extra: str) -> str:
    """Never by our own name, which on PyPI would be someone else's package."""
    packages = [
        f'"{found[1]}"'
        for ours in metadata.distributions(name="soccer-envs")
        for requirement in ours.requires or ()
        if (found := re.fullmatch(rf"(.+); extra == .{extra}.", requirement))
    ]
    anywhere = f", or anywhere pip install {' '.join(dict.fromkeys(packages))}" if packages else ""
    return f'in a clone of soccer-envs run pip install ".[{extra}]"{anywhere}'
