"""Acts by looking one cycle ahead and valuing what it sees."""

from collections.abc import Mapping
from dataclasses import fields
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import safetensors.numpy
import torch
from numpy.typing import ArrayLike, NDArray
from torch import nn

from soccer_envs.runner import Runner
from soccer_envs.skills.team import Team
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.features import mirror
from soccer_envs.tasks.hassle.game import DEFENDER
from soccer_policies.envs import runner_of
from soccer_policies.neuro_hassle import compiled
from soccer_policies.neuro_hassle.in_team import hassling_team
from soccer_policies.neuro_hassle.settings import COLUMN, FLAGS, Design
from soccer_policies.storage import Tensors

CACHED_ROWS = 4096  # As many as keep the layers' outputs in a core's cache.


class Appraisal(NamedTuple):
    """By game and candidate action."""

    inputs: NDArray[np.float32]
    values: NDArray[np.float32]
    stamina_spent: NDArray[np.float32]


class NeuroHassle:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.input_size = design.input_size
        self._signs = np.array([np.ones(len(design.features)), mirror(design.features)], np.float32)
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

    @property
    def opponent_options(self) -> dict[str, Any]:
        """Options of `hassle` or `dribble` with which it defends while the seat is no agent's."""
        return {"hassler": compiled.hassler_of(self._chooser()), **self.design.sides}

    def joined(self, team: Team) -> Team:
        """`team` with one defender hassling, as this policy does, while the others mark."""
        return hassling_team(team, self._chooser())

    def _chooser(self) -> compiled.Choose:
        """Compiled code for the weights as they are now."""
        return compiled.chooser(self.design, safetensors.numpy.save(self.tensors()))

    def act(self, env: Any, observation: ArrayLike) -> Any:
        """The defender's best action: a number for one observation, an array for a batch.

        `env` is any interface of the `hassle` task, or its Runner.
        """
        runner = runner_of(env, "hassle")
        if DEFENDER not in runner.agent_seats:
            raise ValueError("neuroHassle needs a hassle env in which the defender is an agent")
        given, count = np.asarray(observation, np.float32), len(runner.task.features)
        if runner.task.features[: len(self.design.features)] != self.design.features:
            raise ValueError(
                f"This policy reads other features; make the env with {self.task_options}"
            )
        if given.shape[-1:] != (count,) or given.size != runner.num_envs * count:
            raise ValueError(
                f"Expected the defender's {count} features for each of {runner.num_envs} "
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
        signs = self._signs[(now[:, COLUMN["strategic_angle"], None] < 0.0).astype(np.intp)]
        np.multiply(ahead.observations[..., : signs.shape[-1]], signs, out=inputs[..., :-FLAGS])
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
        design = {field.name: settings[field.name] for field in fields(Design)}
        policy = cls(Design(**design | {"hidden": tuple(design["hidden"])}))
        policy.load_tensors(tensors)
        return policy
