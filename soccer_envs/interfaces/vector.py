"""The Gymnasium VectorEnv: a whole batch in one kernel call."""

from typing import Any

import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from soccer_envs.arguments import require_known
from soccer_envs.interfaces.base import METADATA, Interface
from soccer_envs.runner import Autoreset, LookAhead, Runner, Step
from soccer_envs.runner.options import TaskLike, option_dict
from soccer_envs.runner.seeds import Seed
from soccer_envs.tasks.definition import Outcome

Rows = NDArray[Any]
Info = dict[str, Any]


class SoccerVectorEnv(Interface, VectorEnv[Rows, Any, Rows]):
    """`num_envs` games. If `agents` names several seats, an agent axis follows the game axis."""

    closed = True  # Until it is built: Gymnasium 1.2 closes even one whose options were refused.

    def __init__(
        self,
        task: TaskLike,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(autoreset_mode, AutoresetMode):
            require_known(autoreset_mode, [mode.value for mode in AutoresetMode], "autoreset_mode")
        mode = AutoresetMode(autoreset_mode)
        limit = None if max_episode_steps == -1 else max_episode_steps  # As in gymnasium.make.
        runner = Runner(
            task, num_envs, solo=True, autoreset=Autoreset[mode.name], max_steps=limit, **options
        )
        super().__init__(runner, render_mode)
        self.num_envs, self.closed = runner.num_envs, False
        self.metadata = {**METADATA, "autoreset_mode": mode}

        agents, action = len(runner.agents), self._action_space(0)
        self.single_observation_space = self._observation_space()
        self.single_action_space = action
        if agents > 1:
            self.single_observation_space = batch_space(self.single_observation_space, agents)
            self.single_action_space = (
                MultiDiscrete(np.asarray(runner.action_space, np.int64))
                if isinstance(action, Discrete)
                else batch_space(action, agents)
            )
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._shape = (self.num_envs, agents) if agents > 1 else (self.num_envs,)
        self._agents = np.s_[:, :] if agents > 1 else np.s_[:, 0]
        self._everywhere = np.ones(self.num_envs, np.bool_)
        self._word_of = np.array([self._words[0].get(outcome) for outcome in Outcome], object)

    def reset(
        self, *, seed: Seed = None, options: dict[str, Any] | None = None
    ) -> tuple[Rows, Info]:
        """Begin an episode in every game, or in those of `options["reset_mask"]`.

        Other options are the task's, with one value or one for each game. They change from now
        on, in the games that are reset.
        """
        options = option_dict(options)
        out = self.runner.reset(seed, options.pop("reset_mask", None), options)
        if isinstance(seed, (int, np.integer)):
            VectorEnv.reset(self, seed=int(seed))
        return self._first(out)

    def step(self, actions: ArrayLike) -> tuple[Rows, Rows, Rows, Rows, Info]:
        out = self.runner.step(actions, self._shape)
        info = self._masks(out)
        for key, values in self._step_counts(out.cycles).items():
            info[key], info[f"_{key}"] = values.copy(), self._everywhere.copy()
        if np.count_nonzero(out.outcomes):
            self._add_endings(info, out)
        if self.render_mode:
            self._show()
        observations, rewards = out.observations[self._agents], out.rewards[self._agents]
        return self._seen(observations), rewards, out.terminated, out.truncated, info

    def restore(self, snapshot: NDArray[Any], seed: Seed = None) -> tuple[Rows, Info]:
        """Return to a snapshot. One of a single game fills every game; `seed` makes them branch."""
        return self._first(self.runner.restore(snapshot, seed))

    def look_ahead(self, actions: ArrayLike | None = None, agent: int = 0) -> LookAhead:
        """One noise-free cycle after each game's row of `actions`; by default, every action."""
        return self.runner.look_ahead(actions, agent)

    def state(self) -> NDArray[np.float32]:
        """Each game's whole true world, for a critic."""
        return self.runner.state()

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return tuple(self._draw(game) for game in range(self.num_envs))
        return self._draw()

    def close_extras(self, **kwargs: Any) -> None:
        self._release()

    def _first(self, out: Step) -> tuple[Rows, Info]:
        self._show()
        return self._seen(out.observations[self._agents]), self._masks(out)

    def _masks(self, out: Step) -> Info:
        if not self.runner.mask_size:
            return {}
        return {"action_mask": out.masks[self._agents], "_action_mask": self._everywhere.copy()}

    def _add_endings(self, info: Info, out: Step) -> None:
        ended = out.outcomes.astype(np.bool_)
        games = ended.nonzero()[0]
        words = self._word_of[out.outcomes[games]]
        info["outcome"], info["_outcome"] = self._scattered(games, words), ended
        if len(out.finals):
            last = {"outcome": self._scattered(games, words), "_outcome": ended.copy()}
            for key, values in self._step_counts(out.cycles).items():
                last[key], last[f"_{key}"] = values.copy(), ended.copy()
            seen = self._seen(out.finals[self._agents].take(games, 0))
            finals = np.fromiter(seen, object, len(games))
            info["final_obs"], info["_final_obs"] = self._scattered(games, finals), ended.copy()
            info["final_info"], info["_final_info"] = last, ended.copy()

    def _scattered(self, games: Rows, objects: Rows) -> Rows:
        """As in Gymnasium's own vector environments, other games get None."""
        everything = np.empty(self.num_envs, object)
        everything[games] = objects
        return everything
