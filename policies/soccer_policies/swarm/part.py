"""What the tuned parts have in common: their numbers are options of their task."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_envs.arguments import require_known
from soccer_envs.runner import Runner, runner_of
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import fields_of, new_records
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.duties import Duty
from soccer_envs.skills.team.state import Job
from soccer_envs.tasks.open_play.alertness import Alertness, stay_alert
from soccer_envs.tasks.open_play.features import SCENE
from soccer_policies.caching import cache_by_value
from soccer_policies.tensor_files import Tensors, require_shapes


class TunedPart:
    """Made from options of its task's style. Those that are left out keep their defaults."""

    TASK: ClassVar[str]
    METHOD: ClassVar[str]  # The task's `method` that plays as this part does.
    STYLE: ClassVar[type]

    def __init__(self, **numbers: ArrayLike) -> None:
        fields, self.style = fields_of(self.STYLE), new_records(self.STYLE, 1)
        for name, value in numbers.items():
            require_known(name, fields, "option")
            given, shape = fields[name].parse(value), self.style[name].shape[1:]
            if given.shape != shape:
                raise ValueError(f"{name} must have shape {shape}; got {given.shape}")
            self.style[name] = given

    @classmethod
    def restore(cls, tensors: Tensors, settings: Mapping[str, Any]) -> Self:
        require_shapes(tensors, {name: values.shape for name, values in cls().tensors.items()})
        return cls(**{name: values[0] for name, values in tensors.items()})

    @property
    def tensors(self) -> Tensors:
        return {name: self.style[name].copy() for name in fields_of(self.STYLE)}

    @property
    def numbers(self) -> dict[str, Any]:
        return {name: values[0].tolist() for name, values in self.tensors.items()}

    @property
    def task_options(self) -> dict[str, Any]:
        """With these, the team-mates that are not agents play as this part does too."""
        return {"method": self.METHOD, **self.numbers}

    @property
    def opponent_options(self) -> dict[str, Any]:
        return {"right_team": self.joined(Team())}

    def joined(self, team: Team) -> Team:
        """`team` with this part. Give a team its formation first."""
        return _joined(self.join, team, self.style)

    def act(self, env: Any, observation: Any) -> Any:
        """The action for an observation, for each of a batch, or for PettingZoo's dict of them."""
        runner = runner_of(env, self.TASK)
        if isinstance(observation, Mapping):
            return {agent: self.act(runner, each) for agent, each in observation.items()}
        given = np.asarray(runner.driver.to_host(observation), np.float64)
        features = runner.task.features
        if features[: len(SCENE)] != SCENE:
            raise ValueError(f'The {self.TASK} policy needs observation="features"')
        if given.shape[-1:] != (len(features),):
            raise ValueError(
                f"An observation of this env has {len(features)} features; got shape {given.shape}"
            )
        rows = given.reshape(-1, len(features)) * [feature.scale for feature in features]
        actions = self.choose(runner, rows).reshape(given.shape[:-1])
        return int(actions) if given.ndim == 1 else actions

    def choose(self, runner: Runner, rows: NDArray[np.float64]) -> NDArray[np.int64]:
        """An action for each row of features, which are in their own units."""
        raise NotImplementedError

    @staticmethod
    def join(team: Team, styles: NDArray[Any]) -> Team:
        """`styles` holds one record, which is compiled in as a constant."""
        raise NotImplementedError


def alerted(team: Team, job: Job, shift: float) -> Team:
    """`team`, whose players think `job` over once the ball's next touch has moved by `shift`."""
    earlier = team.duty

    @jit
    def revise(game: Any, params: Params, seat: int, duty: Duty) -> Duty:
        stay_alert(game, seat, job, shift)
        return earlier(game, params, seat, duty)

    return team.with_parts(records=(Alertness,), duty=revise)


@cache_by_value
def _joined(join: Callable[[Team, NDArray[Any]], Team], team: Team, styles: NDArray[Any]) -> Team:
    return join(team, styles)
