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
from numba.core.typing.templates import builtin_registry

from soccer_envs.runner.fingerprint import fingerprint, reached_from
from soccer_envs.sim.jit import OPTIONS, inline, is_jit, jit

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
    with event.install_listener("numba:compile", _OnMiss(dispatcher, what)):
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


def _register_copies(root: Any) -> None:
    """A worker process gets closures by value, so they are new to its Numba.

    One that extends Numba otherwise than by `@jit` has a `register` attribute, which does so again.
    """
    known = {id(function) for function, _ in builtin_registry.globals}
    for function in reached_from(root):
        if id(function) in known:
            continue
        if is_jit(function):
            (inline if vars(function)["is_inline"] else jit)(function)
        elif register := vars(function).get("register"):
            register(function)


class _OnMiss(event.Listener):
    """Acts just before a kernel compiles. Numba sends no event for one read from disk."""

    def __init__(self, dispatcher: Any, what: str) -> None:
        self.dispatcher, self.what = dispatcher, what

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] is self.dispatcher:
            announce(self.what)
            _register_copies(self.dispatcher.py_func)

    def on_end(self, compilation: Any) -> None:
        pass


class _QuickCache(FunctionCache):
    """Loads a kernel without first importing all that Numba can compile, which takes 0.5 s.

    A user's code might call into any of that. Ours does not.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)
