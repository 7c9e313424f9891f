"""Keeps kernels on disk, under names that change with all that they are made of."""

import sys
from collections.abc import Callable
from importlib import import_module
from inspect import getsource
from pickle import UnpicklingError
from typing import Any
from warnings import warn

import numba
from numba.core import event
from numba.core.caching import FunctionCache

from soccer_envs.runner.fingerprint import fingerprint, reached_from
from soccer_envs.sim.jit import OPTIONS

_ALIVE: list[Any] = []  # An entry point does not keep its dispatcher's code alive.


def load_or_compile(
    copy: Any, signature: tuple[Any, ...], checked: bool, what: str
) -> Callable[..., None]:
    """The entry point of a function's machine code. `checked` turns bounds checks on."""
    copy = name_by_digest(copy, signature, checked)
    dispatcher = numba.njit(nogil=True, boundscheck=checked, **OPTIONS)(copy)
    try:
        is_ours = not checked and numba.config.BOUNDSCHECK is None
        dispatcher._cache = (_QuickCache if is_ours else FunctionCache)(copy)
    except RuntimeError:
        warn("No folder can keep the compiled kernel: set NUMBA_CACHE_DIR", stacklevel=1)
    with event.install_listener("numba:compile", _Notice(dispatcher, what)):
        try:
            entry_point: Callable[..., None] = dispatcher.compile(signature)
        except (ModuleNotFoundError, EOFError, UnpicklingError):
            dispatcher.recompile()  # Forgets a file that is cut short, or names a module now gone.
            entry_point = dispatcher.compile(signature)
    _ALIVE.append(dispatcher)
    return entry_point


def name_by_digest(copy: Any, signature: tuple[Any, ...], checked: bool = False) -> Any:
    sources = [
        getsource(import_module(f"soccer_envs.sim.{name}"))
        for name in ("bounds", "hints", "jit", "linking", "records")
    ]
    if checked:  # Its errors point at lines.
        lines = (list(each.__code__.co_lines()) for each in reached_from(copy))
        sources += sorted(map(str, lines))
    digest = fingerprint(copy, str(signature), checked, *sources)
    copy.__name__ = copy.__qualname__ = f"{copy.__name__}_{digest}"
    return copy


def announce(what: str) -> None:
    print(f"soccer_envs: compiling {what}; this happens once", file=sys.stderr)


class _Notice(event.Listener):
    """Explains the wait when a kernel compiles. Numba sends no event for one read from disk."""

    def __init__(self, dispatcher: Any, what: str) -> None:
        self.dispatcher, self.what = dispatcher, what

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] is self.dispatcher:
            announce(self.what)

    def on_end(self, compilation: Any) -> None:
        pass


class _QuickCache(FunctionCache):
    """Loads a kernel without first importing all that Numba can compile, which takes 0.5 s.

    A user's code might call into any of that. Ours does not.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)
