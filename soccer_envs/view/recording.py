"""Episodes of any interface, or of a Runner, as replays."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils.conversions import aec_to_parallel

from soccer_envs.arguments import whole_number
from soccer_envs.runner import Autoreset, Runner, runner_of
from soccer_envs.runner.actions import checked_actions
from soccer_envs.runner.snapshots import snapshot_of
from soccer_envs.tasks.definition import Continuous, Outcome, Task
from soccer_envs.view.replay import Replay
from soccer_envs.view.worlds import replay_of

MAX_FRAMES = 50_000


def innermost(env: Any) -> Any:
    return getattr(env, "unwrapped", env)


class Recorder:
    """Records one episode of one game. Make it after `reset`, and call `add` after each `step`."""

    def __init__(self, env: Any, game: int = 0) -> None:
        self._runner = runner = runner_of(env)
        runner.require_started()
        if whole_number("game", game, 0) >= runner.num_envs:
            raise ValueError(f"game must be below {runner.num_envs}; got {game}")
        self._row, self._params = game, runner.setups.copy()[0].params
        self._worlds: list[bytes] = []
        self.is_over = False
        self._keep([runner.games[game : game + 1].copy()])
        self._double: Runner | None = None

    def __len__(self) -> int:
        return len(self._worlds)

    def add(self, actions: Any = None) -> None:
        """Note a step. `actions`, as `step` got them, recover the cycles that a step hides.

        A step hides cycles if it lasts several, or if it ends the episode and starts the next.
        """
        if self.is_over:
            return
        now = self._runner.games[self._row : self._row + 1].copy()
        cycles = int(now["cycle"][0] - self._game["cycle"][0])
        if cycles < 0 or now["episodes"] != self._game["episodes"]:
            restarted_itself = self._runner.autoreset == Autoreset.SAME_STEP
            games = self._play_again(actions) if restarted_itself else []
            self._keep(games if games and games[-1]["outcome"] else [])
            self.is_over = True
        elif cycles > 1:
            games = self._play_again(actions)
            # Should a wrapper have changed the actions, the second playing shows another game.
            is_same = games and games[-1]["world"] == now["world"]
            self._keep([*games[:-1], now] if is_same else [now])
        elif cycles == 1:  # In PettingZoo's AEC form, only the last agent's turn moves the game.
            self._keep([now])

    def replay(self) -> Replay:
        worlds = np.frombuffer(b"".join(self._worlds), self._game.dtype["world"])
        task, game = self._runner.task, self._game[0]
        return replay_of(task, worlds, self._params, game.outcome, task.lines(game))

    def _keep(self, games: list[NDArray[Any]]) -> None:
        for game in games:
            self._game, self.is_over = game, bool(game["outcome"][0])
            self._worlds.append(game["world"].tobytes())

    def _play_again(self, actions: Any) -> list[NDArray[Any]]:
        """The latest step again, cycle by cycle on a copy. The simulator repeats itself exactly."""
        runner = self._runner
        if not runner.backend.holds_all_state or (actions is None and runner.agents):
            return []
        try:
            row = _rows(runner, actions)[self._row : self._row + 1]
            checked_actions(row, row.shape[:2], runner.action_space)
        except (ValueError, TypeError):  # They were meant for a wrapper.
            return []
        if self._double is None:
            self._double = Runner(runner.task, agents=runner.agents, threads=1)
            self._double.setups[:] = runner.setups
            self._double.setups["autoreset"], self._double.max_steps = Autoreset.DISABLED, None
            self._double.setups["by_cycle"] = True
            self._double.restore(snapshot_of(runner.task, self._game))
        double, games = self._double, list[NDArray[Any]]()
        double.games[:] = self._game
        game, params = double.games[0], double.setups[0].params
        while not games or not (game.outcome or runner.task.decides(game, params)):
            game.steps = self._game["steps"][0]
            double.step(row)
            games.append(double.games.copy())
        if not game.outcome and game.steps >= runner.setups["max_steps"][0]:
            games[-1]["outcome"] = Outcome.TRUNCATED
        return games


def record(
    env: Any,
    policy: Any = None,
    *,
    seed: int | None = None,
    game: int = 0,
    max_frames: int = MAX_FRAMES,
) -> Replay:
    """Reset `env`, play one episode with `action = policy(observation)` and return its replay.

    `policy` may also be a loaded one, with `act(env, observation)`. `env` may also be a task or
    its name; without a policy, scripts then play in every seat.
    """
    if isinstance(env, (str, Task)):
        options = {"agents": ()} if policy is None else getattr(policy, "task_options", {})
        env = Runner(env, **options)
    env = aec_to_parallel(env) if isinstance(env, AECEnv) else env
    runner = runner_of(env)
    if policy is None and runner.agents:
        raise TypeError(f"A policy must choose the actions of {', '.join(runner.agents)}")
    policy = partial(policy.act, env) if hasattr(policy, "act") else policy
    if not (policy is None or callable(policy)):
        raise TypeError(f"policy must be a function or a loaded policy; got {policy!r}")
    whole_number("max_frames", max_frames, 1)
    observation = _reset(env, seed)
    recorder = Recorder(env, game)
    while not recorder.is_over and len(recorder) < max_frames:
        actions = _rows(runner, None) if policy is None else policy(observation)
        observation, _, terminated, truncated, *_ = env.step(actions)
        recorder.add(actions)
        if isinstance(env, gymnasium.Env) and (terminated or truncated):
            break  # A wrapper may end an episode that the game would go on with.
        if runner.autoreset == Autoreset.DISABLED and not recorder.is_over:
            observation = _restart_others(env, observation)
    return recorder.replay()[:max_frames]


def _reset(env: Any, seed: int | None) -> Any:
    if isinstance(env, (Runner, gymnasium.Env, gymnasium.vector.VectorEnv, ParallelEnv)):
        return env.reset(seed=seed)[0]
    if seed is not None:  # Stable-Baselines3's VecEnv, which is not imported as it loads torch.
        env.seed(seed)
    return env.reset()


def _restart_others(env: Any, observation: Any) -> Any:
    ended = runner_of(env).games["outcome"] != Outcome.RUNNING
    if not ended.any():
        return observation
    if isinstance(env, Runner):
        return env.reset(mask=ended).observations
    return env.reset(options={"reset_mask": ended})[0]


def _rows(runner: Runner, actions: Any) -> NDArray[Any]:
    """Any interface's actions in the runner's shape."""
    if isinstance(actions, Mapping):
        actions = [actions[agent] for agent in runner.agents]
    space = runner.action_space
    tail = (space.size,) if isinstance(space, Continuous) else ()
    shape = (runner.num_envs, len(runner.agents), *tail)
    return np.reshape(actions, shape) if runner.agents else np.zeros(shape, np.int64)
