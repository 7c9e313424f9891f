"""A player's stored experience, which joins a team."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from soccer_envs.runner import runner_of
from soccer_envs.sim.records import Record, fields_of
from soccer_envs.skills.team import Team
from soccer_envs.tasks.definition import Continuous
from soccer_policies.caching import cache_by_value
from soccer_policies.envs import laid_out
from soccer_policies.mental_simulation.advice import advised_actions
from soccer_policies.mental_simulation.deliberation import deliberating
from soccer_policies.mental_simulation.experience import INPUTS, Experience, weight_count
from soccer_policies.mental_simulation.records import Thinking
from soccer_policies.storage import Tensors

KIND = "mental_simulation"


class MentalSimulation:
    """`tensors` has the weights of `appraisal` and `recall`. `Thinking` lists the options."""

    def __init__(self, tensors: Tensors) -> None:
        self.tensors = {name: np.array(tensors[name], np.float32) for name in INPUTS}
        for name, weights in self.tensors.items():
            if weights.shape != (weight_count(name),) or not np.isfinite(weights).all():
                raise ValueError(f"The {name} network needs {weight_count(name)} finite weights")

    @classmethod
    def restore(cls, tensors: Tensors, settings: Mapping[str, Any]) -> "MentalSimulation":
        return cls(tensors)

    def joined(self, team: Team) -> Team:
        """`team`, whose player on the ball now thinks its ball handler's choice over."""
        records = Thinking, _experience(self.tensors)
        return team.with_parts(records=records, deliberating=deliberating)

    def act(self, env: Any, observation: Any) -> Any:
        """What the team's own player would do in each agent's place, in an env with `task_options`.

        Rollouts need a whole world, so it reads each agent's from `env`, not from `observation`.
        """
        runner = runner_of(env, "match")
        has_part = "mental_thought" in fields_of(runner.task.game)
        if not (has_part and isinstance(runner.action_space, Continuous)):
            raise ValueError("This policy needs a match made with its task_options")
        return laid_out(advised_actions(runner), env, runner, observation)

    @property
    def task_options(self) -> dict[str, Any]:
        return {"actions": "continuous", "left_team": self.joined(Team())}

    @property
    def opponent_options(self) -> dict[str, Any]:
        return {"right_team": self.joined(Team())}


@cache_by_value  # Sides that load the same weights then share their fields, and their kernel.
def _experience(tensors: Tensors) -> type[Record]:
    defaults = {f"mental_{name}": weights for name, weights in tensors.items()}
    return type("Experience", (Experience,), defaults)
