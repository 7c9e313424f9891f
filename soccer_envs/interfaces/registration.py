"""The ways in: registry ids and constructors. Each loads its interface only when it is used."""

import re
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import gymnasium
import pettingzoo

from soccer_envs.catalogue import CATALOGUE, USER_TASKS

if TYPE_CHECKING:
    from soccer_envs.interfaces.aec import SoccerAECEnv
    from soccer_envs.interfaces.parallel import SoccerParallelEnv
    from soccer_envs.interfaces.sb3 import SoccerVecEnv
    from soccer_envs.runner.options import TaskLike

# What `from soccer_envs import hassle_v0` gives, in PettingZoo's manner.
ZOO_MODULES: dict[str, SimpleNamespace] = {}


def parallel_env(task: "TaskLike", **options: Any) -> "SoccerParallelEnv":
    """A PettingZoo parallel environment."""
    from soccer_envs.interfaces.parallel import SoccerParallelEnv

    return SoccerParallelEnv(task, **options)


def env(task: "TaskLike", **options: Any) -> "SoccerAECEnv":
    """A PettingZoo environment in which agents take turns to choose their actions."""
    from soccer_envs.interfaces.aec import SoccerAECEnv

    return SoccerAECEnv(task, **options)


def sb3_vec_env(task: "TaskLike", num_envs: int = 1, **options: Any) -> "SoccerVecEnv":
    """A Stable-Baselines3 VecEnv of `num_envs` games, with one row for each agent of each."""
    from soccer_envs.interfaces.sb3 import SoccerVecEnv

    return SoccerVecEnv(task, num_envs, **options)


def register(task: "TaskLike") -> str:
    """Make a Task, or a function that builds one, known by its name. Returns its registry id.

    Registering a name again replaces its task and its id, as when a notebook cell is run again.
    """
    from soccer_envs.runner.options import build_task

    built, _ = build_task(task, {})
    if built.name in CATALOGUE:
        raise ValueError(f"The name {built.name!r} belongs to a built-in task; choose another")
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", built.name):
        raise ValueError(f"A task's name must be like 'corner_kick'; got {built.name!r}")
    _forget(built.name)
    USER_TASKS[built.name] = task
    return _register(built.name, built.version)


def register_catalogue() -> None:
    for name, entry in CATALOGUE.items():
        _register(name, entry.version)


def registry_id(name: str, version: int) -> str:
    return f"Soccer/{name.title().replace('_', '')}-v{version}"


def _forget(name: str) -> None:
    """An earlier version's id must not lead to the task that replaces it."""
    for module in [each for each in ZOO_MODULES if each.rpartition("_v")[0] == name]:
        identifier = registry_id(name, int(module.rpartition("_v")[2]))
        for registry in (gymnasium.registry, pettingzoo.aec_registry, pettingzoo.parallel_registry):
            registry.pop(identifier, None)
        del ZOO_MODULES[module]


def _register(name: str, version: int) -> str:
    identifier, module = registry_id(name, version), f"{name}_v{version}"
    gymnasium.register(
        identifier,
        entry_point=f"{__package__}.single:SoccerEnv",
        vector_entry_point=f"{__package__}.cuda:vector_env",
        kwargs={"task": name},
        # The environment checks its calls itself; these two wrappers would only slow each step.
        order_enforce=False,
        disable_env_checker=True,
    )
    for kind, constructor in (("parallel", "parallel_env"), ("aec", "env")):
        pettingzoo.register(kind, identifier, f"{__name__}:{constructor}", kwargs={"task": name})
    ZOO_MODULES[module] = SimpleNamespace(
        parallel_env=partial(parallel_env, name), env=partial(env, name), raw_env=partial(env, name)
    )
    return identifier
