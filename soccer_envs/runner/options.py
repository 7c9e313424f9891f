"""From a caller's keywords to a task and its games' options."""

from collections.abc import Callable, Hashable, Mapping
from enum import IntEnum
from functools import lru_cache
from inspect import signature
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.arguments import require_known
from soccer_envs.catalogue import CATALOGUE, USER_TASKS
from soccer_envs.runner.limited_vision import with_limited_vision
from soccer_envs.runner.observations import OBSERVATIONS, observed_as
from soccer_envs.sim.records import Field, fields_of
from soccer_envs.tasks.definition import Game, Task

TaskLike = str | Task | Callable[..., Task]
COMMON_OPTIONS = [
    "agents", "params", "noise", "vision", "observation", "threads", "backend", "device",
    "render_mode", "networks",
]  # fmt: skip


def build_task(task: TaskLike, options: Mapping[str, Any]) -> tuple[Task, dict[str, Any]]:
    """The task, shaped by its factory's options and the common ones, and those left for games."""
    if isinstance(task, str):
        require_known(task, [*CATALOGUE, *USER_TASKS], "or unregistered task")
        task = USER_TASKS.get(task) or resolve_name(CATALOGUE[task].factory)
    shaping: dict[str, Any] = {}
    if callable(task):
        shaping = {
            name: options.get(name, each.default)
            for name, each in signature(task).parameters.items()
            if name in options or each.default is not each.empty
        }
        for name, value in shaping.items():
            if not isinstance(value, Hashable):
                raise TypeError(f"{name} shapes the task, so all games share one; got {value!r}")
        task = _built(task, **shaping)
    if not isinstance(task, Task):
        raise TypeError(f"task must be a name, a Task or a function that makes one; got {task!r}")
    if taken := sorted({*option_fields(task), *shaping} & {*COMMON_OPTIONS}):
        raise ValueError(f"Every task has the option {taken[0]!r}: give yours another name")
    rest = {name: value for name, value in options.items() if name not in shaping}
    observation = rest.pop("observation", "features")
    require_known(observation, OBSERVATIONS, "observation")
    task = observed_as(task, observation)
    vision = rest.pop("vision", "full")
    require_known(vision, ["full", "limited"], "vision")
    if vision == "limited":
        task = with_limited_vision(task)
    for name in rest:
        require_known(name, [*option_fields(task), *shaping, *COMMON_OPTIONS], "option")
    return task, rest


# Kernels are looked up by the task's identity. Untyped, a task built for 1 would answer for True.
@lru_cache(None, typed=True)
def _built(factory: Callable[..., Task], **options: Any) -> Task:
    return factory(**options)


def option_fields(task: Task) -> dict[str, Field]:
    return {
        name: field
        for name, field in fields_of(task.game).items()
        if field.default is not None and name not in fields_of(Game)
    }


def option_dict(options: Mapping[str, Any] | None) -> dict[str, Any]:
    if not isinstance(options, Mapping | None):
        raise TypeError(f"options must be a dict by name; got {options!r}")
    return dict(options or {})


def parse_options(
    task: Task, games: NDArray[Any], options: Mapping[str, Any]
) -> dict[str, NDArray[Any]]:
    """Checked values for the games' option fields: one for all games, or one for each."""
    fields, parsed = option_fields(task), {}
    for name, value in option_dict(options).items():
        require_known(name, fields, "option")
        given, shape = fields[name].parse(value), games[name].shape
        if given.shape not in (shape, shape[1:]):
            raise ValueError(
                f"{name} must have shape {shape[1:]}, or {shape} for one value a game; "
                f"got {given.shape}"
            )
        parsed[name] = np.broadcast_to(given, shape)
    return parsed


def as_given(task: Task, option: str, values: NDArray[Any]) -> NDArray[Any]:
    """An option's stored values as a caller gives them: an enumeration's are words."""
    kind = fields_of(task.game)[option].kind
    if not issubclass(kind, IntEnum):
        return values
    words = [kind(value).name.lower() for value in values.ravel().tolist()]
    return np.array(words, object).reshape(values.shape)
