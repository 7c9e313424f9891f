"""The Gymnasium Env: one game, one decision maker."""

from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import ArrayLike, NDArray

from soccer_envs.interfaces.base import METADATA, Interface
from soccer_envs.runner import Autoreset, LookAhead, Runner, Step
from soccer_envs.runner.one_game import OneGame
from soccer_envs.runner.options import TaskLike, option_dict

Observation = NDArray[np.float32]
Info = dict[str, Any]


class SoccerEnv(Interface, gymnasium.Env[Observation, Any]):
    """Controls the seat that `agents` names, or else the last of the task's default agents."""

    metadata = METADATA
    _spec: EnvSpec | None = None

    def __init__(self, task: TaskLike, *, render_mode: str | None = None, **options: Any) -> None:
        runner = Runner(task, 1, solo=True, autoreset=Autoreset.DISABLED, **options)
        if len(runner.agents) > 1:
            raise ValueError(
                f"A Gymnasium Env controls one seat, but agents names {len(runner.agents)}. "
                "Use gymnasium.make_vec, soccer_envs.parallel_env or soccer_envs.sb3_vec_env"
            )
        super().__init__(runner, render_mode)
        self.metadata = dict(METADATA)
        self.observation_space = self._observation_space()
        self.action_space = self._action_space(0)
        self._game = OneGame(runner)

    @property
    def spec(self) -> EnvSpec | None:
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        # One id serves every backend, and no seed governs the server's noise.
        if spec is not None and not self.runner.backend.holds_all_state:
            spec = replace(spec, nondeterministic=True)
        self._spec = spec

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Begin an episode. `options` changes the task's options, from now on."""
        if options:  # Minari's DataCollector passes on a key that is meant for itself.
            options = option_dict(options)
            options.pop("minari_autoseed", None)
        self._game.reset(seed, options)
        if seed is not None:
            gymnasium.Env.reset(self, seed=int(seed))
        return self._first(self._game.out)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        game = self._game
        game.choose(0, action)
        game.step()
        info: Info = {}
        if self._reports_cycles or self.runner.backend.extra_info:
            info = {key: each.item(0) for key, each in self._step_counts(game.out.cycles).items()}
        if self.runner.mask_size:
            info["action_mask"] = game.first_mask.copy()
        if self.render_mode:
            self._show()
        observation, outcome = game.first_observation.copy(), game.outcome[0]
        if self._has_states:
            observation = self._seen(observation)
        if not outcome:
            return observation, game.rewards[0], False, False, info
        info["outcome"] = self._words[0][outcome]
        terminated, truncated = game.out.terminated.item(), game.out.truncated.item()
        return observation, game.rewards[0], terminated, truncated, info

    def restore(self, snapshot: NDArray[Any], seed: int | None = None) -> tuple[Observation, Info]:
        """Return to a snapshot, whose future repeats unless `seed` gives it another."""
        self._game.restore(snapshot, seed)
        return self._first(self._game.out)

    def look_ahead(self, actions: ArrayLike | None = None) -> LookAhead:
        """One noise-free cycle after each of `actions`; by default, every discrete action."""
        return self._game.look_ahead(0, actions)

    def state(self) -> NDArray[np.float32]:
        """The whole true world, for a critic."""
        return self._game.state()

    def action_masks(self) -> NDArray[np.bool_]:
        """The actions that make sense now, as sb3-contrib's MaskablePPO asks for them."""
        masks: NDArray[np.bool_] = self.runner.allowed(self._game.out.masks)[0, 0]
        return masks

    def render(self) -> Any:
        return self._draw()

    def close(self) -> None:
        self._release()

    def _first(self, out: Step) -> tuple[Observation, Info]:
        self._show()
        info = {"action_mask": out.masks[0, 0].copy()} if self.runner.mask_size else {}
        return self._seen(out.observations[0, 0].copy()), info
