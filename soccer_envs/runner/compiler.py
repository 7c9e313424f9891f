"""Specialises the loop's templates for a task, and keeps the machine code on disk.

Hooks passed as arguments or held in closures would defeat Numba's disk cache. So a template is
copied with `task` bound as a global, and the copy is named by a digest of all that it reaches.
"""

import logging
import sys
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module
from inspect import getsource
from pickle import UnpicklingError
from textwrap import shorten
from types import ModuleType
from typing import Any
from warnings import warn

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.errors import NumbaError

from soccer_envs.runner.fingerprint import fingerprint, names_in
from soccer_envs.runner.guards import guarded, needs_checks
from soccer_envs.sim.jit import OPTIONS, F, jit, renamed
from soccer_envs.sim.records import dtype_of, fields_of
from soccer_envs.tasks.definition import HOOKS, Task, no_mask

Procedure = Callable[..., None]
MOST_ABREAST = 64  # Features. With more, sorting them by game costs what is gained.

task: Any = None  # What templates import; every copy has its own.


def template(function: F) -> F:
    """Mark a function that uses `task`, or calls one that does."""
    function.__dict__["is_template"] = True
    return function


def template_if(applies: Callable[[Task], bool]) -> Callable[[Procedure], Procedure]:
    """Mark a template without a result that does nothing in tasks to which it does not apply."""

    def mark(function: Procedure) -> Procedure:
        function.__dict__["applies"] = applies
        return template(function)

    return mark


vision_template = template_if(lambda task: task.limited_vision)


@jit
def _skip(*arguments: Any) -> None:
    pass


def feature_bounds(definition: Task) -> tuple[np.ndarray, np.ndarray]:
    """The lowest and highest values of an observation, as agents get it."""
    bounds = [(f.low / f.scale, f.high / f.scale) for f in definition.features]
    low, high = np.array(bounds, np.float32).reshape(-1, 2).T.copy()
    return low, high


def observes_abreast(definition: Task) -> bool:
    """An `@inline` hook without loops or branches compiles to one that takes 4 games at a time."""
    is_plain = definition.mask is no_mask and not definition.limited_vision
    is_inline = getattr(definition.observe, "is_inline", False)
    return is_inline and is_plain and len(definition.features) <= MOST_ABREAST


@cache
def _bindings(definition: Task) -> ModuleType:
    """A module, because Numba reads a module's attributes as constants."""
    bound = ModuleType("task")
    dtype: Any = dtype_of(definition.game, seats=len(definition.seats))
    low, high = feature_bounds(definition)
    fields = fields_of(definition.game)
    size = definition.actions if isinstance(definition.actions, int) else 0
    vars(bound).update(
        {hook: getattr(definition, hook) for hook in HOOKS},
        MAX_CYCLES=definition.max_cycles or 2**31 - 1,
        MEMORY_OFFSET=min(
            dtype.fields[name][1] for name, each in fields.items() if each.default is None
        ),
        FEATURES=len(definition.features),
        ABREAST=observes_abreast(definition),
        MASK_SIZE=max(seat.actions or size for seat in definition.seats),
        GAIN=np.array([1.0 / feature.scale for feature in definition.features], np.float32),
        LOW=low,
        HIGH=high,
    )
    return bound


def _specialise(function: Any, definition: Task) -> Any:
    namespace = dict(function.__globals__, task=_bindings(definition))
    for name in names_in(function.__code__):
        if name != function.__name__ and getattr(namespace.get(name), "is_template", False):
            namespace[name] = callee(namespace[name], definition)
    return renamed(function, function.__name__, namespace)


@cache
def callee(function: Any, definition: Task) -> Any:
    """A template's copy for a task, which compiled code may call."""
    if hasattr(function, "applies") and not function.applies(definition):
        return _skip
    return jit(_specialise(function, definition))


def name_by_digest(copy: Any, signature: tuple[Any, ...], checked: bool = False) -> Any:
    machinery = [
        getsource(import_module(f"soccer_envs.sim.{name}"))
        for name in ("bounds", "hints", "jit", "linking", "records")
    ]
    digest = fingerprint(copy, str(signature), checked, *machinery)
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


@cache
def _compile(function: Any, definition: Task, signature: tuple[Any, ...]) -> Callable[..., None]:
    checked = needs_checks(definition)
    copy = _specialise(function, guarded(definition) if checked else definition)
    copy = name_by_digest(copy, signature, checked)
    dispatcher = numba.njit(nogil=True, boundscheck=checked, **OPTIONS)(copy)
    try:
        is_ours = not checked and numba.config.BOUNDSCHECK is None
        dispatcher._cache = (_QuickCache if is_ours else FunctionCache)(copy)
    except RuntimeError:
        warn("No folder can keep the compiled kernel: set NUMBA_CACHE_DIR", stacklevel=1)
    started = time.perf_counter()
    what = f"{function.__name__} of {definition.name}"
    try:
        with event.install_listener("numba:compile", _Notice(dispatcher, what)):
            entry_point: Callable[..., None] = _load_or_compile(dispatcher, signature)
    except NumbaError as error:
        cause = _innermost_cause(str(error))
        raise TypeError(f"Task {definition.name!r} does not compile:\n{cause}") from None
    logging.getLogger("soccer_envs").info("%s ready in %.1f s", what, time.perf_counter() - started)
    _ALIVE.append(dispatcher)
    return entry_point


def _load_or_compile(dispatcher: Any, signature: tuple[Any, ...]) -> Any:
    try:
        return dispatcher.compile(signature)
    except (ModuleNotFoundError, EOFError, UnpicklingError):
        dispatcher.recompile()  # Forgets a file that is cut short, or names a module now gone.
        return dispatcher.compile(signature)


def _innermost_cause(report: str) -> str:
    """Numba reports a fault once for each caller, with every record's layout spelt out."""
    before, marker, after = report.partition('File "')
    cause = (
        before.rpartition("Failed in nopython mode pipeline")[2]
        + marker
        + after.partition("During: Pass")[0]
    )
    return "\n".join(shorten(line, 160) for line in cause.splitlines() if line.strip(" ^"))


_ALIVE: list[Any] = []  # An entry point does not keep its dispatcher's code alive.


def kernel(function: Any, definition: Task, *examples: Any) -> Callable[..., None]:
    """A template compiled for a task and for arguments like `examples`.

    The result skips Numba's dispatch on types, which would be half the cost of a single step.
    Callers must pass exactly the examples' dtypes, dimensions and layouts.
    """
    return _compile(function, definition, tuple(numba.typeof(example) for example in examples))
