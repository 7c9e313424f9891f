"""A trained dribbler."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike

from soccer_envs.runner import runner_of
from soccer_envs.skills.team import Team
from soccer_envs.tasks.dribble import FEATURES
from soccer_envs.tasks.hassle import Attacker
from soccer_envs.tasks.hassle.game import ATTACKER
from soccer_policies.dribbler import compiled
from soccer_policies.dribbler.network import Network
from soccer_policies.tensor_files import Tensors, require_shapes

KIND = "dribbler"


class LearnedDribbler:
    """Always takes the action that its network scores highest."""

    def __init__(self, tensors: Tensors) -> None:
        if not all(np.isfinite(values).all() for values in tensors.values()):
            raise ValueError("A dribbler's weights must be finite")
        self.task_options: dict[str, Any] = {}
        self.tensors, self.network = tensors, Network()
        self.network.load_state_dict({name: torch.tensor(it) for name, it in tensors.items()})

    @classmethod
    def restore(cls, tensors: Tensors, settings: Mapping[str, Any]) -> "LearnedDribbler":
        require_shapes(tensors, {name: (*it.shape,) for name, it in Network().named_parameters()})
        return cls({name: values.astype(np.float32) for name, values in tensors.items()})

    def act(self, env: Any, observation: Mapping[str, ArrayLike] | ArrayLike) -> Any:
        """The attacker's action: a number for one observation, an array for a batch.

        For PettingZoo's dict of observations, the result is a dict with the attacker alone.
        """
        runner = runner_of(env, "dribble")
        if ATTACKER not in runner.agent_seats:
            raise ValueError("The dribbler needs a dribble env in which the attacker is an agent")
        if isinstance(observation, Mapping):
            name = runner.task.seats[ATTACKER].name
            return {name: self.act(runner, observation[name])}
        given = torch.tensor(np.asarray(runner.driver.to_host(observation), np.float32))
        if given.shape[-1:] != (len(FEATURES),):
            raise ValueError(
                f"An observation of dribble has {len(FEATURES)} features; "
                f"got shape {tuple(given.shape)}"
            )
        with torch.no_grad():
            best = self.network(given).numpy().argmax(axis=-1)
        return best if best.ndim else int(best)

    @property
    def attacker(self) -> Attacker:
        """For the option `attacker` of `hassle` or `dribble`."""
        return compiled.attacker_of(compiled.chooser(self.tensors))

    @property
    def opponent_options(self) -> dict[str, Any]:
        return {"attacker": self.attacker}

    def joined(self, team: Team) -> Team:
        """`team` with this dribble skill."""
        return compiled.with_dribbler(team, compiled.chooser(self.tensors))
