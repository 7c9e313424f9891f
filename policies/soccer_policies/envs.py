"""How a policy finds the games behind any interface."""

from typing import Any

from soccer_envs.runner import Runner


def runner_of(env: Any, task: str) -> Runner:
    """The Runner of `env`, which is any interface of `task`, wrapped or not, or a Runner."""
    runner = getattr(getattr(env, "unwrapped", env), "runner", env)
    if not isinstance(runner, Runner) or runner.task.name != task:
        raise ValueError(f"This policy needs a {task} env")
    return runner
