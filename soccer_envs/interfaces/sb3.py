"""The Stable-Baselines3 VecEnv: one row for each agent of each game, for one shared policy."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from stable_baselines3.common.vec_env.base_vec_env import (
    VecEnv,
    VecEnvIndices,
    VecEnvStepReturn,
    tile_images,
)

from soccer_envs.arguments import whole_number
from soccer_envs.interfaces.base import METADATA, Frame, Interface
from soccer_envs.runner import Autoreset, LookAhead, Runner, Step
from soccer_envs.runner.options import TaskLike, as_given, option_fields, parse_options
from soccer_envs.runner.seeds import Seed


class SoccerVecEnv(Interface, VecEnv):
    """Row `game * len(runner.agents) + agent`. The task's options are the rows' attributes."""

    def __init__(
        self,
        task: TaskLike,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        runner = Runner(
            task, num_envs, autoreset=Autoreset.SAME_STEP, max_steps=max_episode_steps, **options
        )
        Interface.__init__(self, runner, render_mode)
        self._team = len(runner.agents)
        spaces = [self._action_space(agent) for agent in range(self._team)]
        if any(space != spaces[0] for space in spaces):
            raise ValueError(
                "Rows share one policy, so the agents need one action space; got "
                f"{dict(zip(runner.agents, spaces, strict=True))}"
            )
        VecEnv.__init__(self, runner.num_envs * self._team, self._observation_space(), spaces[0])
        self.metadata["render_fps"] = METADATA["render_fps"]
        self._masks = runner.new_step(np.zeros).masks

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        """Seed the next reset. As in Gymnasium, game i gets the seed plus i."""
        seeds = super().seed(None if seed is None else whole_number("seed", seed, 0))
        self._seeds = [seeds[row // self._team] for row in range(self.num_envs)]
        return self._seeds

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        """Change the task's options at the next reset, for all rows or with a dict for each."""
        wishes = options if isinstance(options, list) else [options or {}] * self.num_envs
        if len(wishes) != self.num_envs:
            raise ValueError(f"A list of options must have {self.num_envs} entries")
        self._by_game(dict(enumerate(wishes)))  # Refuse now what the reset would.
        super().set_options(wishes)

    def reset(self) -> NDArray[np.float32]:
        options = self._by_game(dict(enumerate(self._options)))
        out = self.runner.reset(self._seeds[:: self._team], None, options)
        self._reset_seeds()
        self._reset_options()
        return self._first(out)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        team = self._team
        out = self.runner.step(self._actions, (self.num_envs,))
        self._masks = out.masks
        infos = self._infos(self._step_counts(out.cycles))
        outcomes = out.outcomes.repeat(team)
        dones = outcomes.astype(np.bool_)
        rows = dones.nonzero()[0]
        if len(rows):
            finals = self._seen(self._rows(out.finals)[rows])
            endings = outcomes[rows].tolist(), out.terminated[rows // team].tolist(), finals
            for row, outcome, terminated, final in zip(rows.tolist(), *endings, strict=True):
                info = infos[row]
                info["outcome"] = self._words[row % team][outcome]
                info["TimeLimit.truncated"] = not terminated
                info["terminal_observation"] = final
        self._show()
        observations = self._seen(self._rows(out.observations))
        return observations, out.rewards.astype(np.float32).ravel(), dones, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """The actions that make sense in each row, as sb3-contrib's MaskablePPO asks for them."""
        return self._rows(self.runner.allowed(self._masks))

    def restore(self, snapshot: NDArray[Any], seed: Seed = None) -> NDArray[np.float32]:
        """Return to a snapshot. One of a single game fills every game; `seed` makes them branch."""
        return self._first(self.runner.restore(snapshot, seed))

    def look_ahead(self, actions: ArrayLike | None = None, agent: int = 0) -> LookAhead:
        """One noise-free cycle after each game's row of `actions`; by default, every action."""
        return self.runner.look_ahead(actions, agent)

    def state(self) -> NDArray[np.float32]:
        """The whole true world of each row's game, for a critic."""
        return self.runner.state().repeat(self._team, axis=0)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        rows = list(self._get_indices(indices))
        if attr_name not in option_fields(self.runner.task):
            return [getattr(self, attr_name)] * len(rows)
        values = self.runner.games[attr_name].repeat(self._team, axis=0)[rows]
        return list(as_given(self.runner.task, attr_name, values).tolist())

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """Change one of the task's options in the games of these rows."""
        wishes = dict.fromkeys(self._get_indices(indices), {attr_name: value})  # noqa: RUF024
        self.runner.set_options(**self._by_game(wishes))

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """The rows' `action_masks`, `state` or `render`. Rows have no other methods."""
        if method_name not in ("action_masks", "state", "render"):
            raise AttributeError(f"The rows of this VecEnv have no method {method_name!r}")
        method = self.get_images if method_name == "render" else getattr(self, method_name)
        results = method(*args, **kwargs)
        return [results[row] for row in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> list[Frame | None]:
        if self.render_mode != "rgb_array":
            return [self._draw()] * self.num_envs
        frames = [self._draw(game) for game in range(self.runner.num_envs)]
        return [frame for frame in frames for _ in range(self._team)]

    def render(self, mode: str | None = None) -> Frame | None:
        """One tile a game. SB3's own would repeat it for each of its agents."""
        if self.render_mode == "rgb_array" and mode in (None, "rgb_array"):
            return tile_images(self.get_images()[:: self._team])  # type: ignore[arg-type]
        return super().render(mode)

    def close(self) -> None:
        self._release()

    def _infos(self, counts: dict[str, NDArray[Any]]) -> list[dict[str, Any]]:
        """A dict of its own for each row. Making them is most of what this interface costs."""
        if not counts:
            return [{} for _ in range(self.num_envs)]
        (first, values), *others = counts.items()
        infos = [{first: value} for value in values.repeat(self._team).tolist()]
        for key, values in others:
            for info, value in zip(infos, values.repeat(self._team).tolist(), strict=True):
                info[key] = value
        return infos

    def _rows(self, by_agent: NDArray[Any]) -> NDArray[Any]:
        return by_agent.reshape(self.num_envs, by_agent.shape[-1])

    def _first(self, out: Step) -> NDArray[np.float32]:
        self._masks = out.masks
        self._show()
        observations: NDArray[Any] = self._seen(self._rows(out.observations))
        return observations

    def _by_game(self, wishes: dict[int, dict[str, Any]]) -> dict[str, NDArray[Any]]:
        """Options with a value for every game, from those wished for some rows."""
        task, games = self.runner.task, self.runner.games
        options: dict[str, NDArray[Any]] = {}
        for _, alike in groupby(wishes.items(), lambda item: id(item[1])):
            rows, (wish, *_) = zip(*alike, strict=True)
            for name, value in parse_options(task, games[:1], wish).items() if wish else ():
                if name not in options:
                    options[name] = games[name].copy()
                options[name][np.array(rows) // self._team] = value
        return {name: as_given(task, name, values) for name, values in options.items()}
