"""Acts by looking one cycle ahead and valuing what it sees."""

from collections.abc import Mapping
from dataclasses import fields
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import nn

from soccer_envs.runner import Runner
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.features import FEATURES, MIRROR, PAPER_FEATURES
from soccer_envs.tasks.hassle.game import DEFENDER
from soccer_policies.neuro_hassle.settings import Design
from soccer_policies.storage import Tensors

COLUMN = {feature.name: column for column, feature in enumerate(FEATURES)}
SIDES = np.array([np.ones(len(FEATURES)), MIRROR], np.float32)
CACHED_ROWS = 4096  # As many as keep the layers' outputs in a core's cache.


class Appraisal(NamedTuple):
    """By game and candidate action."""

    inputs: NDArray[np.float32]
    values: NDArray[np.float32]
    stamina_spent: NDArray[np.float32]


class NeuroHassle:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.input_size = len(PAPER_FEATURES) if design.inputs == "paper" else len(FEATURES) + 3
        sizes = (self.input_size, *design.hidden)
        self.network = nn.Sequential()
        for before, after in pairwise(sizes):
            squash = nn.ReLU(inplace=True) if design.activation == "relu" else nn.Sigmoid()
            self.network.extend([nn.Linear(before, after), squash])
        self.network.append(nn.Linear(sizes[-1], 1))

    @property
    def task_options(self) -> dict[str, Any]:
        """The options of the `hassle` task that it was trained with."""
        return self.design.task_options

    def act(self, env: Any, observation: ArrayLike) -> Any:
        """The defender's best action: a number for one observation, an array for a batch.

        `env` is any interface of the `hassle` task, or its Runner.
        """
        runner = (
            env
            if isinstance(env, Runner)
            else getattr(getattr(env, "unwrapped", env), "runner", None)
        )
        if runner is None or runner.task.name != "hassle" or DEFENDER not in runner.agent_seats:
            raise ValueError("neuroHassle needs a hassle env in which the defender is an agent")
        given = np.asarray(observation, np.float32)
        if given.shape[-1:] != (len(FEATURES),) or given.size != runner.num_envs * len(FEATURES):
            raise ValueError(
                f"Expected the defender's {len(FEATURES)} features for each of {runner.num_envs} "
                f"games; got shape {given.shape}"
            )
        best = self.appraise(runner, given.reshape(runner.num_envs, -1)).values.argmax(axis=1)
        return int(best[0]) if given.ndim == 1 else best.reshape(given.shape[:-1])

    def appraise(
        self, runner: Runner, now: NDArray[np.float32], actions: NDArray[np.int64] | None = None
    ) -> Appraisal:
        """The value of the state after each action. `now` holds each game's observation."""
        ahead = runner.look_ahead(actions, runner.agent_seats.index(DEFENDER))
        won = ahead.outcomes == Outcome.SUCCESS
        if self.design.inputs == "paper":
            inputs = np.ascontiguousarray(ahead.observations[..., : self.input_size])
            values = np.where(won, ahead.rewards, self._values(inputs))
            return Appraisal(inputs, values, ahead.stamina_spent)

        inputs = np.empty((*won.shape, self.input_size), np.float32)
        # Duels to the left and to the right of the attacker's line are learned as one.
        signs = SIDES[(now[:, COLUMN["strategic_angle"], None] < 0.0).astype(np.intp)]
        np.multiply(ahead.observations, signs, out=inputs[..., :-3])
        # A foreseen ending is not certain while the attacker is near enough to kick first.
        inputs[..., -3] = won
        inputs[..., -2] = ahead.outcomes == Outcome.FAILURE
        inputs[..., -1] = now[:, COLUMN["rival_on_ball"], None]
        return Appraisal(inputs, self._values(inputs), ahead.stamina_spent)

    def _values(self, inputs: NDArray[np.float32]) -> NDArray[np.float32]:
        rows = torch.from_numpy(inputs).view(-1, self.input_size)
        with torch.inference_mode():
            values = torch.cat([self.network(part) for part in rows.split(CACHED_ROWS)])
        return values.numpy().reshape(inputs.shape[:-1])

    def tensors(self) -> Tensors:
        return {name: value.numpy().copy() for name, value in self.network.state_dict().items()}

    def load_tensors(self, tensors: Tensors) -> None:
        self.network.load_state_dict({name: torch.tensor(each) for name, each in tensors.items()})

    @classmethod
    def restore(cls, tensors: Tensors, settings: Mapping[str, Any]) -> Self:
        policy = cls(Design(**{field.name: settings[field.name] for field in fields(Design)}))
        policy.load_tensors(tensors)
        return policy
