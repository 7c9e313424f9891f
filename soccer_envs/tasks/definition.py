"""What a task is made of. A task knows nothing of batches, threads, sockets or Gymnasium."""

import dataclasses
import math
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from soccer_envs.arguments import require_known, whole_number
from soccer_envs.sim.commands import Command, no_command
from soccer_envs.sim.jit import is_jit, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.cycle import play_cycle
from soccer_envs.sim.random import Stream
from soccer_envs.sim.records import SEATS, Array, Count, Floats, Record, fields_of
from soccer_envs.sim.world import LEFT, RIGHT, TEAM_SIZE, World

Lines = Sequence[Sequence[tuple[float, float]]]
"""Each line is its points' x and y, in metres."""


class Outcome(IntEnum):
    """How an episode ended. `info["outcome"]` is the lower-case name."""

    RUNNING = 0
    TRUNCATED = 1  # By a step limit, which is no part of the task.
    SUCCESS = 2
    FAILURE = 3
    PANIC = 4
    TIMEOUT = 5
    ERRONEOUS = 6
    WIN = 7  # For the left side. Interfaces swap these two for an agent on the right.
    LOSS = 8
    DRAW = 9


class Game(Record):
    """A world plus one task's options and memory.

    In a subclass, a field with a default is an option and lasts from episode to episode. A field
    without one is memory and starts each episode at zero.
    """

    episodes: Stream = (0,)  # type: ignore[assignment]  # Seeds each episode's other streams.
    dice: Stream  # For starts and scripts. Physics draws from `world.noise`.
    cycle: Count
    steps: Count
    outcome: Outcome
    seal: Annotated[int, np.uint32]  # In a snapshot, a checksum of the task's own memory.
    world: World
    commands: Annotated[Array[Command], SEATS]  # Those of the latest cycle.
    rewards: Annotated[Array[float], SEATS]


@dataclass(frozen=True)
class Feature:
    """One number of an observation. Agents get it clipped to its bounds and divided by `scale`."""

    name: str
    low: float
    high: float
    unit: str
    scale: float = 1.0

    def __post_init__(self) -> None:
        if not (-math.inf < self.low < self.high < math.inf and 0.0 < self.scale < math.inf):
            raise ValueError(f"Feature {self.name!r} needs finite low < high, and a positive scale")


@dataclass(frozen=True)
class Continuous:
    """An action of `size` numbers, each in [-1, 1]."""

    size: int


@dataclass(frozen=True)
class Seat:
    """A player's place in a task. `actions` is its number of actions, if not the task's."""

    name: str
    side: int
    unum: int
    goalie: bool = False
    actions: int | None = None


def teams(left: int, right: int, *, goalies: bool = False) -> tuple[Seat, ...]:
    """Seats `left_1`, `left_2`, ... and then `right_1`, ...; number 1 may keep goal."""
    return tuple(
        Seat(f"{name}_{unum}", side, unum, goalie=goalies and unum == 1)
        for name, side, size in (("left", LEFT, left), ("right", RIGHT, right))
        for unum in range(1, size + 1)
    )


@jit
def is_agent(game: Any, seat: int) -> bool:
    """For a game that declares `agent_seats`."""
    return bool((game.agent_seats >> seat) & 1)


@jit
def stand_still(game: Game, params: Params, seat: int) -> Command:
    return no_command()


@jit
def no_survey(game: Game, params: Params) -> None:
    pass


@jit
def every_cycle(game: Game, params: Params) -> bool:
    return True


@jit
def no_mask(game: Game, params: Params, seat: int, out: Array[int]) -> None:
    pass


def no_lines(game: Game) -> Lines:
    return ()


HOOKS = ("place", "commands", "judge", "observe", "script", "survey", "decides", "mask", "physics")


@dataclass(frozen=True, eq=False)
class Task:
    """A task: its record, its spaces and its hooks, each of them a `@jit` function."""

    name: str
    version: int
    game: type  # A subclass of Game.
    seats: tuple[Seat, ...]
    actions: int | Continuous
    features: tuple[Feature, ...]

    place: Callable[[Any, Params], None]
    """Set up an episode, drawing from `game.dice`. Players come fresh and off the pitch."""
    commands: Callable[[Any, Params, int, Any], Command]
    """Turn an agent's action into this cycle's command."""
    judge: Callable[[Any, Params, Floats], Outcome]
    """After each cycle, add to the seats' rewards and say whether the episode has ended."""
    observe: Callable[[Any, Params, int, Floats], None]
    """Write one seat's features, in their own units."""
    script: Callable[[Any, Params, int], Command] = stand_still
    """This cycle's command for a seat that is not an agent."""
    survey: Callable[[Any, Params], None] = no_survey
    """Work out from the world, once, what several seats' hooks need. It may run repeatedly.

    Under limited vision it runs on each belief too, so it must carry nothing from run to run.
    """
    decides: Callable[[Any, Params], bool] = every_cycle
    """Whether agents act now. Until they do, their actions are held and rewards add up."""
    mask: Callable[[Any, Params, int, Array[int]], None] = no_mask
    """Write 1 for each discrete action that makes sense now, and 0 for the others."""
    physics: Callable[[World, Array[Command], Params], None] = play_cycle
    """The rules by which the simulator advances the world."""

    agents: tuple[str, ...] | None = None
    """The seats that are agents unless the caller chooses others; None for the first seat."""
    max_cycles: int | None = None
    """Episodes are truncated here."""
    timeout_truncates: bool = False
    """Set it if no feature shows the time left: a learner cannot foresee such an ending."""
    states: int | None = None
    """If the only feature is a whole number below this, the observation space is discrete."""
    params: Mapping[str, Any] = field(default_factory=dict)
    """Server parameters that differ from the defaults, unless the caller sets them."""
    lines: Callable[[Any], Lines] = no_lines
    """Plain Python, from a game to the lines that pictures add to the pitch and keep in view."""
    steady: tuple[str, ...] = ()
    """Patterns of the features that random play is known to leave still, or beyond their bounds."""
    limited_vision: bool = False
    """Set by the option `vision="limited"`, which also adds the seats' beliefs to `game`."""
    networks: bool = False
    """Set by the option `networks`, which also adds their working memory to `game`."""
    custom: bool = False
    """Set for a task that was put together or altered outside this package. Its kernels check."""

    def __post_init__(self) -> None:
        for hook in HOOKS:
            if not is_jit(getattr(self, hook)):
                raise TypeError(f"The {hook} hook of task {self.name!r} must be marked with @jit")
        if not (isinstance(self.game, type) and issubclass(self.game, Game)):
            raise TypeError(f"game must be a subclass of Game; got {self.game!r}")
        record: type = self.game
        for name, own in fields_of(Game).items():
            if fields_of(record)[name] != own:
                raise ValueError(f"Every game has a field {name!r}: give yours another name")
        whole_number("version", self.version, 0)
        if self.max_cycles is not None:
            whole_number("max_cycles", self.max_cycles, 1, 2**31 - 1)
        self._check_seats()
        self._check_actions()
        self._check_features()
        maker: Any = sys._getframe(2)
        while maker.f_globals is vars(dataclasses):
            maker = maker.f_back
        object.__setattr__(self, "custom", self.custom or not is_built_in(maker.f_globals))

    def _check_seats(self) -> None:
        _require_tuple("seats", self.seats, Seat)
        numbers = {(seat.side, seat.unum) for seat in self.seats}
        legal = {(side, unum) for side in (LEFT, RIGHT) for unum in range(1, TEAM_SIZE + 1)}
        names = [seat.name for seat in self.seats]
        if not len(self.seats) == len(numbers & legal) == len(set(names)):
            raise ValueError(
                f"Each seat of task {self.name!r} needs a name of its own, and a number from 1 to "
                f"{TEAM_SIZE} that is unique on its side"
            )
        if self.agents:
            _require_tuple("agents", self.agents, str)
            for name in self.agents:
                require_known(name, [*names, "all", "left", "right"], "seat")

    def _check_actions(self) -> None:
        own = [seat.actions for seat in self.seats if seat.actions is not None]
        if not isinstance(self.actions, Continuous):
            object.__setattr__(self, "actions", whole_number("actions", self.actions, 1))
            for count in own:
                whole_number("A seat's actions", count, 1)
        elif own or self.mask is not no_mask:
            raise ValueError("Continuous actions have no mask, and are the same for every seat")
        else:
            whole_number("The size of continuous actions", self.actions.size, 1)

    def _check_features(self) -> None:
        _require_tuple("features", self.features, Feature)
        if self.states is not None:
            last, first = whole_number("states", self.states, 1) - 1, self.features[0]
            if (len(self.features), first.low, first.high, first.scale) != (1, 0, last, 1):
                raise ValueError(f"With states, the only feature runs from 0 to {last}, unscaled")


def is_built_in(namespace: Mapping[str, Any]) -> bool:
    """Whether these are the globals of one of the project's own modules."""
    return str(namespace.get("__name__")).partition(".")[0] in ("soccer_envs", "soccer_policies")


def _require_tuple(name: str, given: Any, kind: type) -> None:
    listed = isinstance(given, (tuple, list)) and len(given) > 0
    if not (listed and all(isinstance(each, kind) for each in given)):
        raise TypeError(f"{name} must be a tuple of at least one {kind.__name__}; got {given!r}")
