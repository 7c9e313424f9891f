"""Specialises the loop's templates for a task, and compiles them.

Hooks passed as arguments or held in closures would defeat Numba's disk cache. So a template is
copied with `task` bound as a global, and the copy is named by a digest of all that it reaches.
"""

import logging
import time
from collections.abc import Callable
from functools import cache
from textwrap import shorten
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.errors import NumbaError

from soccer_envs.runner.disk_cache import load_or_compile
from soccer_envs.runner.fingerprint import names_in
from soccer_envs.runner.guards import guarded, needs_checks
from soccer_envs.runner.interrupts import keeping_interrupts
from soccer_envs.sim.jit import F, jit, renamed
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
        TIMEOUT_TRUNCATES=definition.timeout_truncates,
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


@cache
def _compile(function: Any, definition: Task, signature: tuple[Any, ...]) -> Callable[..., None]:
    checked = needs_checks(definition)
    copy = _specialise(function, guarded(definition) if checked else definition)
    started, what = time.perf_counter(), f"{function.__name__} of {definition.name}"
    try:
        with keeping_interrupts():
            entry_point = load_or_compile(copy, signature, checked, what)
    except NumbaError as error:
        cause = _innermost_cause(str(error))
        raise TypeError(f"Task {definition.name!r} does not compile:\n{cause}") from None
    logging.getLogger("soccer_envs").info("%s ready in %.1f s", what, time.perf_counter() - started)
    return entry_point


def _innermost_cause(report: str) -> str:
    """Numba reports a fault once for each caller, with every record's layout spelt out."""
    before, marker, after = report.partition('File "')
    cause = (
        before.rpartition("Failed in nopython mode pipeline")[2]
        + marker
        + after.partition("During: Pass")[0]
    )
    return "\n".join(shorten(line, 160) for line in cause.splitlines() if line.strip(" ^"))


def kernel(function: Any, definition: Task, *examples: Any) -> Callable[..., None]:
    """A template compiled for a task and for arguments like `examples`.

    The result skips Numba's dispatch on types, which would be half the cost of a single step.
    Callers must pass exactly the examples' dtypes, dimensions and layouts.
    """
    return _compile(function, definition, tuple(numba.typeof(example) for example in examples))
