"""The Gymnasium VectorEnv for `device="cuda"`, and the choice between it and the CPU's."""

from typing import Any

from soccer_envs.interfaces.vector import Info, SoccerVectorEnv
from soccer_envs.runner import Step
from soccer_envs.runner.options import TaskLike
from soccer_envs.sim.world import LEFT
from soccer_envs.tasks.definition import Outcome


class CudaVectorEnv(SoccerVectorEnv):
    """Takes and returns torch tensors on the GPU, in `info` too.

    Asking which games have ended would stall the GPU. So `outcome`, which holds the numbers of
    `Outcome`, and under SAME_STEP `final_obs` come with every step, each with its mask.
    """

    takes_tensors = True

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        out = self.runner.step(actions, self._shape)
        ended = out.outcomes != 0
        always, ending = self._masks(out), {"outcome": self._own(out.outcomes), "_outcome": ended}
        for key, values in self._step_counts(out.cycles).items():
            always[key], always[f"_{key}"] = values, ended | True
        if len(out.finals):
            # The other rows were never written, and a NaN there would survive a product with 0.
            finals: Any = out.finals
            finals = finals.where(ended[:, None, None], out.observations)
            ending |= {"final_obs": self._seen(finals[self._agents]), "_final_obs": ended}
        self._show()
        observations, rewards = (
            self._seen(out.observations[self._agents]),
            out.rewards[self._agents],
        )
        return observations, rewards, out.terminated, out.truncated, always | ending

    def _own(self, outcomes: Any) -> Any:
        """As on the CPU, a win is one of the first agent's side."""
        if self.runner.task.seats[self.runner.agent_seats[0]].side == LEFT:
            return outcomes
        decided = (outcomes == Outcome.WIN) | (outcomes == Outcome.LOSS)
        return outcomes.where(~decided, Outcome.WIN + Outcome.LOSS - outcomes)

    def _seen(self, observations: Any) -> Any:
        return observations[..., 0].long() if self._has_states else observations

    def _masks(self, out: Step) -> Info:
        if not self.runner.mask_size:
            return {}
        return {"action_mask": out.masks[self._agents], "_action_mask": out.terminated | True}


def vector_env(task: TaskLike, num_envs: int = 1, **options: Any) -> SoccerVectorEnv:
    on_cpu = str(options.get("device", "cpu")) == "cpu"
    return (SoccerVectorEnv if on_cpu else CudaVectorEnv)(task, num_envs, **options)
