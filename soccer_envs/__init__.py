"""Soccer environments for reinforcement learning, on a simulator that matches rcssserver.

Importing this registers every task with Gymnasium and PettingZoo. The compiler, and torch for
Stable-Baselines3, load only when an environment is made.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from soccer_envs.interfaces.registration import (
    ZOO_MODULES,
    env,
    parallel_env,
    register,
    register_catalogue,
    sb3_vec_env,
)

if TYPE_CHECKING:
    from soccer_envs.runner import Runner

__all__ = ["Runner", "env", "parallel_env", "register", "sb3_vec_env"]

register_catalogue()


def __getattr__(name: str) -> Any:
    if name == "Runner":
        return resolve_name("soccer_envs.runner:Runner")
    if name in ZOO_MODULES:
        return ZOO_MODULES[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
