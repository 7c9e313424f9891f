"""A batch of games of one task. Every interface is a thin view of this."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_envs.runner import loop
from soccer_envs.runner.actions import checked_actions
from soccer_envs.runner.backend import open_backend, split_options
from soccer_envs.runner.options import (
    TaskLike,
    agent_seats,
    build_task,
    parse_options,
    whole_number,
)
from soccer_envs.runner.results import Autoreset, LookAhead, Step
from soccer_envs.runner.setup import NO_LIMIT, make_setup
from soccer_envs.runner.simulator import Simulator
from soccer_envs.runner.threads import available_threads
from soccer_envs.sim.params import make_params
from soccer_envs.sim.records import check_records, new_records, require_known
from soccer_envs.tasks.definition import Continuous, no_mask

Seed = int | Sequence[int | None] | None


class Runner:
    """Runs `num_envs` games of a task. Arrays have a game axis and then an agent axis.

    `agents` names the seats that the caller controls; scripts drive the others. `params` overrides
    server parameters. Other keywords are the task's options.
    """

    def __init__(
        self,
        task: TaskLike,
        num_envs: int = 1,
        *,
        agents: str | Sequence[str] | None = None,
        params: Mapping[str, Any] | None = None,
        noise: bool = True,
        autoreset: Autoreset = Autoreset.DISABLED,
        max_steps: int | None = None,
        threads: int | None = None,
        backend: str = "sim",
        device: str = "cpu",
        **options: Any,
    ) -> None:
        backend_options, options = split_options(backend, options)
        require_known(device, ["cpu"], "device")
        if not isinstance(noise, (bool, np.bool_)):
            raise TypeError(f"noise must be True or False; got {noise!r}")
        self.task, game_options = build_task(task, options)
        self.num_envs = whole_number("num_envs", num_envs, 1)
        self.threads = whole_number(
            "threads", available_threads() if threads is None else threads, 1
        )
        self.agent_seats = agent_seats(self.task, agents)
        self.agents = [self.task.seats[seat].name for seat in self.agent_seats]

        self.setups = make_setup(self.task, make_params(params, noise=noise), self.agent_seats)
        self.setups["autoreset"] = self.autoreset = Autoreset(autoreset)
        self.max_steps = max_steps
        self.games = new_records(self.task.game, self.num_envs, seats=len(self.task.seats))
        self.games["episodes"]["state"] = _states(secrets.randbits(64), self.num_envs)
        self.set_options(**game_options)

        space = self.task.actions
        self.action_space: NDArray[np.uint64] | Continuous = (
            space
            if isinstance(space, Continuous)
            else np.array(
                [self.task.seats[s].actions or space for s in self.agent_seats], np.uint64
            )
        )
        masked = self.task.mask is not no_mask and isinstance(space, int)
        self.mask_size = int(np.asarray(self.action_space).max(initial=0)) if masked else 0
        self._started = False
        self._simulator = Simulator(self.task, self.games, self.setups, self.threads)
        self.backend = open_backend(backend, self._simulator, backend_options)

    @property
    def max_steps(self) -> int | None:
        """The caller's own limit on an episode's steps, which truncates."""
        limit = int(self.setups["max_steps"][0])
        return None if limit == NO_LIMIT else limit

    @max_steps.setter
    def max_steps(self, limit: int | None) -> None:
        limit = NO_LIMIT if limit is None else whole_number("The step limit", limit, 1)
        self.setups["max_steps"] = min(limit, NO_LIMIT)

    def set_options(self, **options: Any) -> None:
        """Change the task's options: one value for all games, or one for each."""
        for name, values in parse_options(self.task, self.games, options).items():
            self.games[name] = values

    def reset(self, seed: Seed = None, mask: ArrayLike | None = None) -> Step:
        """Begin an episode in every game, or in those of `mask`.

        A whole-number seed gives game i the seed plus i. Without one, games go on to their next
        episodes.
        """
        chosen = np.ones(self.num_envs, np.bool_) if mask is None else np.array(mask)
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"The reset mask must be {self.num_envs} booleans; got {mask!r}")
        if not (self._started or chosen.all()):
            raise RuntimeError("The first reset must include every game")
        if seed is not None:
            states = self.games["episodes"]["state"]
            states[chosen] = _seeded(seed, states)[chosen]
        out = self.new_step(np.zeros)
        self.backend.reset(chosen, out)
        self._started = True
        return out

    def step(self, actions: ArrayLike) -> Step:
        """Play every game up to its next decision. The arrays returned are the caller's to keep."""
        actions = checked_actions(actions, (self.num_envs, len(self.agents)), self.action_space)
        self._require_started()
        if self.autoreset == Autoreset.DISABLED and self.games["outcome"].any():
            ended = np.flatnonzero(self.games["outcome"])[0]
            raise RuntimeError(f"The episode of game {ended} has ended: reset it before stepping")
        out = self.new_step()
        self.backend.step(actions, out)
        return out

    def new_step(self, allocate: Any = np.empty) -> Step:
        games, agents, features = self.num_envs, len(self.agents), len(self.task.features)
        finals = games if self.autoreset == Autoreset.SAME_STEP else 0
        return Step(
            allocate((games, agents, features), np.float32),
            allocate((games, agents, self.mask_size), np.int8),
            allocate((games, agents), np.float64),
            allocate(games, np.bool_),
            allocate(games, np.bool_),
            allocate(games, np.int8),
            allocate(games, np.int32),
            allocate((finals, agents, features), np.float32),
        )

    def look_ahead(self, actions: ArrayLike | None = None, agent: int = 0) -> LookAhead:
        """What follows each action after one noise-free cycle in which all others send nothing.

        `actions` has a row of candidates for each game; by default, every discrete action. The
        games and their random streams are left as they are.
        """
        self._require_started()
        if not 0 <= whole_number("agent", agent, 0) < len(self.agents):
            raise ValueError(f"agent must index one of {self.agents}; got {agent}")
        space = self.action_space
        if not isinstance(space, Continuous):
            space = space[agent : agent + 1]
            if actions is None:
                actions = np.tile(np.arange(int(space[0])), (self.num_envs, 1))
        given = np.asarray(actions)
        if given.ndim < 2:
            raise ValueError("look_ahead needs a row of candidate actions for each game")
        shape = (self.num_envs, given.shape[1])
        candidates = checked_actions(given, shape, space)
        out = LookAhead(
            np.empty((*shape, len(self.task.features)), np.float32),
            np.empty(shape, np.float32),
            np.empty(shape, np.int8),
            np.empty(shape, np.float32),
        )
        seat, copies = self.agent_seats[agent], np.empty_like(self.games)
        self._simulator.run(loop.look_ahead, seat, candidates, copies, out, cycles=shape[1])
        return out

    def snapshot(self) -> NDArray[Any]:
        """A copy of all games, random streams and options included."""
        self._require_started()
        return self.games.copy()

    def restore(self, snapshot: NDArray[Any], seed: Seed = None) -> Step:
        """Return to a snapshot and observe it. A snapshot of one game fills every game.

        The games replay the snapshot's future exactly, unless `seed` gives each its own.
        """
        if not self.backend.holds_all_state:
            raise RuntimeError("Only the simulator can return to a snapshot")
        if not isinstance(snapshot, np.ndarray) or snapshot.dtype != self.games.dtype:
            raise TypeError(f"That is not a snapshot of task {self.task.name!r} with these options")
        if snapshot.shape not in ((1,), self.games.shape):
            raise ValueError(
                f"A snapshot must hold 1 or {self.num_envs} games; got {snapshot.shape}"
            )
        check_records(self.task.game, snapshot)
        games = np.broadcast_to(snapshot, self.games.shape).copy()
        if seed is not None:
            states = games["episodes"]["state"] = _seeded(seed, games["episodes"]["state"])
            games["dice"]["state"] = states ^ np.uint64(0x5851F42D4C957F2D)
            games["world"]["noise"]["state"] = states ^ np.uint64(0x14057B7EF767814F)
        self.games[:] = games
        self._started = True
        return self.reset(mask=np.zeros(self.num_envs, np.bool_))

    def close(self) -> None:
        self.backend.close()

    def _require_started(self) -> None:
        if not self._started:
            raise RuntimeError("Call reset() first")


def _states(first: int, count: int) -> NDArray[np.uint64]:
    return np.uint64(first % 2**64) + np.arange(count, dtype=np.uint64)


def _seeded(seed: Seed, states: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The streams' states after seeding. None in a list leaves that game's as it is."""
    if not isinstance(seed, (Sequence, np.ndarray)):
        return _states(whole_number("seed", seed, 0), len(states))
    if len(seed) != len(states):
        raise ValueError(f"A list of seeds must have {len(states)} entries; got {len(seed)}")
    seeds = [
        state if each is None else whole_number("seed", each, 0) % 2**64
        for each, state in zip(seed, states, strict=True)
    ]
    return np.array(seeds, np.uint64)
