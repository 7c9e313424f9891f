"""The Gymnasium VectorEnv for `device="cuda"`, and the choice between it and the CPU's."""

from typing import Any

from soccer_envs.interfaces.vector import Info, SoccerVectorEnv
from soccer_envs.runner import Step
from soccer_envs.runner.options import TaskLike


class CudaVectorEnv(SoccerVectorEnv):
    """Takes and returns torch tensors on the GPU, in `info` too.

    Asking which games have ended would stall the GPU. So `outcome`, which holds the numbers of
    `Outcome`, and under SAME_STEP `final_obs` come with every step, each with its mask.
    """

    takes_tensors = True

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        out = self.runner.step(actions, self._shape)
        ended = out.outcomes != 0
        always, ending = self._masks(out), {"outcome": out.outcomes, "_outcome": ended}
        for key, values in self._step_counts(out.cycles).items():
            always[key], always[f"_{key}"] = values, ended | True
        if len(out.finals):
            finals = self._seen(out.finals[self._agents])
            ending |= {"final_obs": finals, "_final_obs": ended}
        self._show()
        observations, rewards = (
            self._seen(out.observations[self._agents]),
            out.rewards[self._agents],
        )
        return observations, rewards, out.terminated, out.truncated, always | ending

    def _seen(self, observations: Any) -> Any:
        return observations[..., 0].long() if self._has_states else observations

    def _masks(self, out: Step) -> Info:
        if not self.runner.mask_size:
            return {}
        return {"action_mask": out.masks[self._agents], "_action_mask": out.terminated | True}


def vector_env(task: TaskLike, num_envs: int = 1, **options: Any) -> SoccerVectorEnv:
    on_cpu = str(options.get("device", "cpu")) == "cpu"
    return (SoccerVectorEnv if on_cpu else CudaVectorEnv)(task, num_envs, **options)
