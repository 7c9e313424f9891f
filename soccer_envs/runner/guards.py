"""Kernels check nothing in the built-in tasks. In a task with any code of a user's, they do."""

import math
from dataclasses import replace
from functools import cache
from typing import Any

import numba
from numba import types
from numba.core.typing import signature
from numba.extending import intrinsic

from soccer_envs.runner.fingerprint import reached_from
from soccer_envs.sim.jit import is_jit, jit
from soccer_envs.tasks.definition import HOOKS, Outcome, Task, is_built_in, no_mask

LAST_OUTCOME = max(Outcome).value


@cache
def needs_checks(task: Task) -> bool:
    """Numba's own NUMBA_BOUNDSCHECK, as 1 or 0, decides for all tasks."""
    if numba.config.BOUNDSCHECK is not None:
        return bool(numba.config.BOUNDSCHECK)
    functions = reached_from(*(getattr(task, hook) for hook in HOOKS))
    return task.custom or any(is_jit(it) and not is_built_in(it.__globals__) for it in functions)


@cache
def guarded(task: Task) -> Task:
    """The task with hooks that raise if what they hand back is unsound."""
    command = (types.BaseNamedTuple, types.Record), "a command"
    return replace(
        task,
        commands=_returning(task, "commands", *command),
        script=_returning(task, "script", *command),
        decides=_returning(task, "decides", (types.Boolean, types.Integer), "True or False"),
        judge=_judge(task),
        observe=_observe(task),
        mask=no_mask if task.mask is no_mask else _mask(task),
    )


def _returning(task: Task, name: str, kinds: tuple[type, ...], noun: str) -> Any:
    hook, rule = getattr(task, name), f"The {name} hook of {task.name!r} must always return {noun}"

    @intrinsic
    def same(typing_context: Any, result: Any) -> Any:
        if not isinstance(result, kinds):
            found = "None on some path" if isinstance(result, types.Optional) else str(result)[:80]
            raise TypeError(f"{rule}; it returns {found}")
        return signature(result, result), lambda context, builder, _, arguments: arguments[0]

    @jit
    def typed(*arguments: Any) -> Any:
        return same(hook(*arguments))

    return typed


def _judge(task: Task) -> Any:
    hook = _returning(task, "judge", (types.IntEnumMember, types.Integer), "an Outcome")
    no_outcome = f"The judge hook of {task.name!r} returned a number that is no Outcome"
    no_reward = f"The judge hook of {task.name!r} gave a reward that is NaN or infinite"

    @jit
    def judge(game: Any, params: Any, rewards: Any) -> Any:
        outcome = hook(game, params, rewards)
        if not 0 <= outcome <= LAST_OUTCOME:
            raise ValueError(no_outcome)
        for seat in range(len(rewards)):
            if not math.isfinite(rewards[seat]):
                raise ValueError(no_reward)
        return outcome

    return judge


def _observe(task: Task) -> Any:
    hook = task.observe
    fault = (
        f"The observe hook of {task.name!r} left one of its {len(task.features)} features "
        "unwritten, or wrote NaN. Call it from Python to see which"
    )

    @jit
    def observe(game: Any, params: Any, seat: int, out: Any) -> None:
        for index in range(len(out)):
            out[index] = math.nan
        hook(game, params, seat, out)
        for index in range(len(out)):
            if math.isnan(out[index]):
                raise ValueError(fault)

    return observe


def _mask(task: Task) -> Any:
    hook = task.mask

    @jit
    def mask(game: Any, params: Any, seat: int, out: Any) -> None:
        for action in range(len(out)):
            out[action] = 0
        hook(game, params, seat, out)

    return mask
