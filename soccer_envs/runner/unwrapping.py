"""Finds the runner behind any interface."""

from typing import Any

from soccer_envs.runner.runner import Runner


def runner_of(env: Any, task: str | None = None) -> Runner:
    """The Runner of `env`, which is any interface, wrapped or not, or a Runner, of `task`."""
    runner = getattr(getattr(env, "unwrapped", env), "runner", env)
    if not isinstance(runner, Runner):
        raise TypeError(
            "This needs a Runner, or an environment straight from gymnasium.make, make_vec or "
            f"soccer_envs, wrapped or not; got {type(env).__name__}"
        )
    if task not in (None, runner.task.name):
        raise ValueError(f"This needs a {task} env; got one of {runner.task.name}")
    return runner
