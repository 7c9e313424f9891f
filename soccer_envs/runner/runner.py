"""A batch of games of one task. Every interface is a thin view of this."""

import secrets
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_envs.arguments import whole_number
from soccer_envs.catalogue import USER_TASKS
from soccer_envs.runner import loop
from soccer_envs.runner.backend import open_backend, open_driver, split_options
from soccer_envs.runner.looking_ahead import look_ahead
from soccer_envs.runner.memory import require_memory
from soccer_envs.runner.networks import Network, load_networks, with_networks
from soccer_envs.runner.options import TaskLike, build_task, parse_options
from soccer_envs.runner.pickling import packed, unpack
from soccer_envs.runner.results import Autoreset, Episodes, LookAhead, Step, step_maker
from soccer_envs.runner.seating import Seats, action_space, agent_seats, network_seats
from soccer_envs.runner.seeds import Seed, seeded
from soccer_envs.runner.setup import NO_LIMIT, make_setup, mark_agents
from soccer_envs.runner.snapshots import restore_games, snapshot_of
from soccer_envs.runner.state import state_gains, write_state
from soccer_envs.runner.threads import available_threads
from soccer_envs.sim.params import make_params
from soccer_envs.sim.records import dtype_of, new_records
from soccer_envs.tasks.definition import Continuous, no_mask


class ResetNeeded(gymnasium.error.ResetNeeded, RuntimeError):
    """A call needs a running episode."""


class Runner:
    """Runs `num_envs` games of a task. Arrays have a game axis and then an agent axis.

    `agents` names the seats that the caller controls, `networks` those that networks play, and
    scripts drive the others. `params` overrides server parameters. With `solo`, only the last of
    the task's default agents is one by default. Other keywords are the task's options.
    """

    def __init__(
        self,
        task: TaskLike,
        num_envs: int = 1,
        *,
        agents: Seats = None,
        networks: Mapping[str, Network] | None = None,
        params: Mapping[str, Any] | None = None,
        noise: bool = True,
        autoreset: Autoreset = Autoreset.DISABLED,
        max_steps: int | None = None,
        threads: int | None = None,
        backend: str = "sim",
        device: str = "cpu",
        solo: bool = False,
        **options: Any,
    ) -> None:
        backend_options, options = split_options(backend, options)
        if not isinstance(noise, (bool, np.bool_)):
            raise TypeError(f"noise must be True or False; got {noise!r}")
        task = USER_TASKS.get(task, task) if isinstance(task, str) else task  # For pickles.
        self.task, game_options = build_task(task, options)
        self.num_envs = whole_number("num_envs", num_envs, 1)
        self.threads = whole_number(
            "threads", available_threads() if threads is None else threads, 1
        )
        self._networks = network_seats(self.task, {} if networks is None else networks)
        self.task = with_networks(self.task) if self._networks else self.task
        self.agent_seats = agent_seats(self.task, agents, self._networks, solo)
        self.agents = [self.task.seats[seat].name for seat in self.agent_seats]
        self.action_space = action_space(self.task, self.agent_seats)
        masked = self.task.mask is not no_mask
        self.mask_size = int(np.asarray(self.action_space).max(initial=0)) if masked else 0
        require_memory(self.num_envs * self._bytes_per_game(), f"{self.num_envs:,} games")

        rules = make_params(params, noise=noise, defaults=self.task.params)
        setups = make_setup(self.task, rules, self.agent_seats, list(self._networks))
        games = new_records(self.task.game, self.num_envs, seats=len(self.task.seats))
        self.device = str(device)
        self.driver = driver = open_driver(device, backend, self.task, games, setups, self.threads)
        if networks:
            self.set_networks(networks)
        self.setups["autoreset"] = self.autoreset = Autoreset(autoreset)
        self.max_steps = max_steps
        states = self.games["episodes"]["state"]
        states[:] = seeded(secrets.randbits(64), states)
        self.set_options(**game_options)

        self._shape = self.num_envs, len(self.agents)
        self._make_step = step_maker(
            *self._shape, len(self.task.features), self.mask_size, self.autoreset, driver.empty
        )
        self._limits = self.action_space
        if not isinstance(self._limits, Continuous):  # Comparing like shapes is the faster.
            self._limits = np.tile(self._limits, (self.num_envs, 1))
        shaping = {name: value for name, value in options.items() if name not in game_options}
        self._recipe = task, {"threads": threads, "device": self.device, **shaping}
        self.started = False
        self.backend = open_backend(backend, self.driver, backend_options)

    @property
    def games(self) -> NDArray[Any]:
        """The live records: nothing checks a write to them. With a GPU, ask after each step."""
        return self.driver.games

    @property
    def setups(self) -> NDArray[Any]:
        return self.driver.setups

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

    def set_networks(self, networks: Mapping[str, Network]) -> None:
        """Give other weights to seats that networks already play. Nothing is compiled."""
        merged = self._networks | network_seats(self.task, networks)
        if not merged or len(merged) > len(self._networks):
            raise ValueError("Only seats that began with a network can be given another")
        load_networks(self.task, self.setups[0].brains, merged)
        self._networks = merged

    def reset(
        self,
        seed: Seed = None,
        mask: ArrayLike | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> Step:
        """Begin an episode in every game, or in those of `mask`, which also take on `options`.

        A whole-number seed gives game i the seed plus i. Without one, games go on to their next
        episodes.
        """
        mask = np.ones(self.num_envs, np.bool_) if mask is None else self.driver.to_host(mask)
        chosen = np.array(mask)
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"The reset mask must be {self.num_envs} booleans; got {mask!r}")
        if not (self.started or chosen.all()):
            raise ResetNeeded("The first reset must include every game")
        changes = parse_options(self.task, self.games, options) if options else {}
        if seed is not None:
            states = self.games["episodes"]["state"]
            states[chosen] = seeded(seed, states)[chosen]
        for name, values in changes.items():
            self.games[name][chosen] = values[chosen]
        out = self.new_step(self.driver.zeros)
        self.backend.reset(chosen, out)
        self.started = True
        return out

    def step(self, actions: ArrayLike, shape: tuple[int, ...] | None = None) -> Step:
        """Play every game up to its next decision. The arrays returned are the caller's to keep.

        `shape` is how the caller lays out the game and agent axes of `actions`, if not as two.
        """
        driver = self.driver
        actions = driver.checked_actions(actions, shape or self._shape, self._limits, self.num_envs)
        if actions.shape[1] != self._shape[1]:
            raise ValueError(f"shape must cover {self._shape} games and agents; got {shape}")
        if not (self.started and self.autoreset):
            self.require_running()
        out = self._make_step(driver.empty)
        self.backend.step(actions, out)
        return out

    def play(self, episodes: int = 1, seed: Seed = None) -> Episodes:
        """Have scripts and networks play whole episodes, each in one kernel call for the batch.

        The games are left at the ends of their last episodes.
        """
        if self.agents:
            raise ValueError(f"play needs agents=(), but {', '.join(self.agents)} await actions")
        nothing, played = np.zeros(self._shape), []
        self.setups["by_episode"], self.setups["autoreset"] = True, Autoreset.DISABLED
        try:
            for episode in range(whole_number("episodes", episodes, 1)):
                self.reset(None if episode else seed)
                self.step(nothing)
                fields = ("outcome", "rewards", "cycle", "steps")
                played.append([self.games[name].copy() for name in fields])
        finally:
            self.setups["by_episode"], self.setups["autoreset"] = False, self.autoreset
        outcomes, *others = map(np.stack, zip(*played, strict=True))
        return Episodes(outcomes.astype(np.int8), *others)

    def current_masks(self) -> NDArray[np.int8]:
        """The masks that came with the latest observations."""
        self.require_started()
        out = self.new_step(self.driver.zeros)
        self.driver.reset(np.zeros(self.num_envs, np.bool_), out)
        return out.masks

    def bind(self, method: str, argument: NDArray[Any], out: Step) -> Callable[[], None]:
        """The backend's `step` or `reset`, unchecked, for repeated calls on the same buffers."""
        if self.backend is self.driver:
            return self.driver.bind(getattr(loop, method), argument, out)
        return partial(getattr(self.backend, method), argument, out)

    def new_step(self, allocate: Any = np.empty) -> Step:
        return self._make_step(allocate)

    def look_ahead(self, actions: ArrayLike | None = None, agent: int = 0) -> LookAhead:
        """What follows each action after one noise-free cycle in which all others send nothing.

        `actions` has a row of candidates for each game; by default, every discrete action. The
        games and their random streams are left as they are.
        """
        self.require_started()
        if not self.agents:
            raise ValueError("look_ahead tries an agent's actions, but no seat is an agent's")
        seat = self.agent_seats[whole_number("agent", agent, 0, len(self.agents) - 1)]
        return look_ahead(self.driver, self.num_envs, seat, actions)

    def state(self) -> NDArray[np.float32]:
        """Each game's whole true world, as `state_features` describes it."""
        self.require_started()
        gains = state_gains(self.task)
        states: NDArray[np.float32] = self.driver.empty((self.num_envs, len(gains)), np.float32)
        self.driver.run(write_state, gains, states)
        return states

    def allowed(self, masks: NDArray[np.int8]) -> NDArray[np.bool_]:
        """A step's masks as booleans. In a task without masks, every action is allowed."""
        if isinstance(self.action_space, Continuous):
            raise TypeError("Continuous actions have no masks")
        if self.mask_size:
            return np.asarray(self.driver.to_host(masks) != 0)
        exists = np.arange(self.action_space.max(initial=0)) < self.action_space[:, None]
        return np.tile(exists, (self.num_envs, 1, 1))

    def snapshot(self) -> NDArray[Any]:
        """A copy of all games, random streams and options included."""
        self.require_started()
        return snapshot_of(self.task, self.games)

    def restore(self, snapshot: NDArray[Any], seed: Seed = None) -> Step:
        """Return to a snapshot and observe it. A snapshot of one game fills every game.

        The games replay the snapshot's future exactly, unless `seed` gives each its own.
        """
        if not self.backend.holds_all_state:
            raise RuntimeError("Only the simulator can return to a snapshot")
        restore_games(self.task, self.games, snapshot, seed)
        mark_agents(self.task, self.games, self.setups[0])
        self.started = True
        return self.reset(mask=np.zeros(self.num_envs, np.bool_))

    def close(self) -> None:
        self.backend.close()

    def require_started(self) -> None:
        if not self.started:
            raise ResetNeeded("Call reset() first")

    def require_running(self) -> None:
        self.require_started()
        if ended := self.driver.ended_games():
            which = f" of game {ended[0]}" if self.num_envs > 1 else ""
            raise ResetNeeded(f"The episode{which} has ended: reset it before stepping")

    def __getstate__(self) -> dict[str, Any]:
        if not self.backend.holds_all_state:
            raise TypeError("Only games on the simulator can be pickled or copied")
        task, options = self._recipe
        options = {**options, "agents": self.agents, "autoreset": self.autoreset}
        options["networks"] = {self.task.seats[s].name: each for s, each in self._networks.items()}
        records = packed(self.task, (self.games, self.setups))
        return {"recipe": (task, self.num_envs, options), "started": self.started, **records}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Built anew, so that kernels only ever see arrays of this process's own making.
        task, num_envs, options = state["recipe"]
        Runner.__init__(self, task, num_envs, **options)
        unpack(self.task, state, (self.games, self.setups))
        self.started = state["started"]

    def __deepcopy__(self, memo: dict[int, Any]) -> "Runner":
        twin = Runner.__new__(Runner)
        twin.__setstate__(self.__getstate__())  # The task is shared, and with it the kernels.
        return twin

    def _bytes_per_game(self) -> int:
        """Its record, and a step's results: the new, the last, the finals and a space's bounds."""
        record = dtype_of(self.task.game, seats=len(self.task.seats)).itemsize
        return record + 6 * len(self.agents) * (4 * len(self.task.features) + self.mask_size + 8)
