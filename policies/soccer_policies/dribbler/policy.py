"""A trained dribbler."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike

from soccer_envs.skills.team import Team
from soccer_envs.tasks.dribble import FEATURES
from soccer_envs.tasks.hassle import Attacker
from soccer_policies.dribbler import compiled
from soccer_policies.dribbler.network import Network
from soccer_policies.storage import Tensors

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
        return cls(tensors)

    def act(self, env: Any, observation: Mapping[str, ArrayLike] | ArrayLike) -> Any:
        """The action for an observation of `dribble`, or for each of a batch or of a dict."""
        if isinstance(observation, Mapping):
            return {agent: self.act(env, each) for agent, each in observation.items()}
        given = torch.tensor(np.asarray(observation, np.float32))
        if given.shape[-1:] != (len(FEATURES),):
            raise ValueError(
                f"An observation of dribble has {len(FEATURES)} features; "
                f"got shape {tuple(given.shape)}"
            )
        with torch.no_grad():
            return self.network(given).numpy().argmax(axis=-1)

    @cached_property
    def attacker(self) -> Attacker:
        """For the option `attacker` of `hassle` or `dribble`."""
        return compiled.attacker_of(self._choose)

    @property
    def opponent_options(self) -> dict[str, Any]:
        return {"attacker": self.attacker}

    def joined(self, team: Team) -> Team:
        """`team` with this dribble skill."""
        return compiled.with_dribbler(team, self._choose)

    @cached_property
    def _choose(self) -> compiled.Choose:
        return compiled.chooser(self.tensors)

    def __reduce__(self) -> tuple[Any, ...]:
        return LearnedDribbler, (self.tensors,)  # Compiled functions cannot be pickled.
