"""Acts by looking one cycle ahead and valuing what it sees."""

import math
from collections.abc import Mapping
from dataclasses import fields
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from torch import nn

from soccer_envs.runner import Runner, runner_of
from soccer_envs.skills.team import Team
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.features import FEATURES, mirror
from soccer_envs.tasks.hassle.game import DEFENDER
from soccer_policies.documents import require_fields
from soccer_policies.neuro_hassle import compiled
from soccer_policies.neuro_hassle.arrays import Array, beside, library_of
from soccer_policies.neuro_hassle.in_team.parts import hassling_team
from soccer_policies.neuro_hassle.settings import COLUMN, FLAGS, Design
from soccer_policies.tensor_files import Tensors, require_shapes

MOST_HIDDEN = 16  # Layers, in a stored policy. Each is compiled as a function of its own.
CACHED_ROWS = 4096  # As many as keep the layers' outputs in a core's cache.
CLOCK = COLUMN["time_left"]
MOST_TIME = float(np.float32(compiled.HORIZON - 1) * np.float32(1.0 / FEATURES[CLOCK].scale))


class Appraisal(NamedTuple):
    """By game and candidate action."""

    inputs: Array
    values: Array
    stamina_spent: Array


class NeuroHassle:
    """A perceptron that values states. With the settings `PAPER`, it is the paper's 11-20-1."""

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
        return compiled.chooser(self.design, self.tensors())

    def act(self, env: Any, observation: Any) -> Any:
        """The defender's best action: a number for one observation, an array for a batch.

        `env` is any interface of the `hassle` task, or its Runner. For PettingZoo's dict of
        observations, the result is a dict with the defender alone.
        """
        runner = runner_of(env, "hassle")
        if DEFENDER not in runner.agent_seats:
            raise ValueError("neuroHassle needs a hassle env in which the defender is an agent")
        if isinstance(observation, Mapping):
            name = runner.task.seats[DEFENDER].name
            return {name: self.act(runner, observation[name])}
        nothing, count = runner.driver.empty(0, np.float32), len(runner.task.features)
        xp = library_of(nothing)
        given = xp.asarray(observation, dtype=xp.float32, device=nothing.device)
        if runner.task.features[: len(self.design.features)] != self.design.features:
            raise ValueError(
                f"This policy reads other features; make the env with {self.task_options}"
            )
        if given.shape[-1:] != (count,) or math.prod(given.shape) != runner.num_envs * count:
            raise ValueError(
                f"Expected the defender's {count} features for each of {runner.num_envs} "
                f"games; got shape {given.shape}"
            )
        best = self.appraise(runner, given.reshape(runner.num_envs, -1)).values.argmax(axis=1)
        return int(best[0]) if given.ndim == 1 else best.reshape(given.shape[:-1])

    def appraise(self, runner: Runner, now: Array, actions: Array | None = None) -> Appraisal:
        """The value of the state after each action. `now` holds each game's observation."""
        ahead, xp = runner.look_ahead(actions, runner.agent_seats.index(DEFENDER)), library_of(now)
        won = ahead.outcomes == Outcome.SUCCESS
        inputs = xp.empty((*won.shape, self.input_size), dtype=xp.float32, device=now.device)
        if self.design.inputs == "paper":
            inputs[:] = ahead.observations[..., : self.input_size]
            values = xp.where(won, ahead.rewards, self._values(inputs))
            return Appraisal(inputs, values, ahead.stamina_spent)

        # Duels to the left and to the right of the attacker's line are learned as one.
        factors = beside(now, self._signs)[1 * (now[:, COLUMN["strategic_angle"], None] < 0.0)]
        # More time than training ever left counts as the most that it did.
        factors[..., CLOCK] = MOST_TIME / ahead.observations[:, :1, CLOCK].clip(min=MOST_TIME)
        xp.multiply(ahead.observations[..., : factors.shape[-1]], factors, out=inputs[..., :-FLAGS])
        # A foreseen ending is not certain while the attacker is near enough to kick first.
        inputs[..., -3] = won
        inputs[..., -2] = ahead.outcomes == Outcome.FAILURE
        inputs[..., -1] = now[:, COLUMN["rival_on_ball"], None]
        return Appraisal(inputs, self._values(inputs), ahead.stamina_spent)

    def _values(self, inputs: Array) -> Array:
        rows = torch.as_tensor(inputs).view(-1, self.input_size)
        if self.network[0].weight.device != rows.device:
            self.network.to(rows.device)
        with torch.no_grad():
            parts = rows.split(len(rows) if rows.is_cuda else CACHED_ROWS)
            values = torch.cat([self.network(part) for part in parts])
        return beside(inputs, values).reshape(inputs.shape[:-1])

    def tensors(self) -> Tensors:
        weights = self.network.state_dict()
        return {name: value.numpy(force=True).copy() for name, value in weights.items()}

    def load_tensors(self, tensors: Tensors) -> None:
        self.network.load_state_dict({name: torch.tensor(each) for name, each in tensors.items()})

    @classmethod
    def restore(cls, tensors: Tensors, settings: Mapping[str, Any]) -> Self:
        given: dict[str, Any] = {field.name: settings[field.name] for field in fields(Design)}
        require_fields(given, {"hidden": list, "actions": int, "tackle_counts": bool})
        if len(given["hidden"]) > MOST_HIDDEN or any(type(it) is not int for it in given["hidden"]):
            raise ValueError(f"'hidden' must hold up to {MOST_HIDDEN} whole numbers")
        design = Design(**{**given, "hidden": tuple(given["hidden"])})
        shapes: dict[str, tuple[int, ...]] = {}
        for layer, (before, after) in enumerate(pairwise((design.input_size, *design.hidden, 1))):
            shapes |= {f"{2 * layer}.weight": (after, before), f"{2 * layer}.bias": (after,)}
        require_shapes(tensors, shapes)  # Before any memory is taken on the description's word.
        policy = cls(design)
        policy.load_tensors(tensors)
        return policy
