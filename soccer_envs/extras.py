"""Imports what only an optional extra installs."""

from importlib import import_module
from typing import Any


def import_extra(module: str, extra: str) -> Any:
    """The module, or an error with the command that installs it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error}. It comes with the {extra} extra: in a clone of soccer-envs, run "
            f'pip install ".[{extra}]"',
            name=error.name,
        ) from None
