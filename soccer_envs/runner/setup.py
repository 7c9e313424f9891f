"""What all games of a batch share, as one record that kernels read."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner.networks import Brains
from soccer_envs.runner.results import Autoreset
from soccer_envs.sim.commands import View
from soccer_envs.sim.params import Params, silence
from soccer_envs.sim.physics.stamina import refresh
from soccer_envs.sim.pitch import BENCH_SPACING, HALF_WIDTH
from soccer_envs.sim.records import SEATS, Array, Record, fields_of, new_records
from soccer_envs.sim.world import put
from soccer_envs.tasks.definition import Game, Task

NO_LIMIT = 2**31 - 1
SCRIPTED, NETWORK = -1, -2


class Setup(Record):
    params: Params
    quiet: Params  # The same without noise, for looking ahead.
    blank: Game  # What each episode starts from.
    autoreset: Autoreset
    by_cycle: bool  # End every step after one cycle, for recording.
    by_episode: bool  # Run each step on to the episode's end.
    max_steps: int
    agent_count: int
    seat_of: Annotated[Array[int], SEATS]  # By agent.
    agent_of: Annotated[Array[int], SEATS]  # By seat; SCRIPTED or NETWORK where there is no agent.


@cache
def _setup_for(game: type, networks: bool) -> type[Setup]:
    fields = {"blank": game, "brains": Brains} if networks else {"blank": game}
    return type("Setup", (Setup,), {"__annotations__": fields})


def make_setup(
    task: Task, params: Params, agent_seats: list[int], network_seats: Sequence[int] = ()
) -> NDArray[Any]:
    """An array of one Setup, with no step limit and no autoreset."""
    setups = new_records(_setup_for(task.game, task.networks), 1, seats=len(task.seats))
    setups["max_steps"], setups["agent_count"] = NO_LIMIT, len(agent_seats)
    setup = setups[0]
    setup.seat_of[: len(agent_seats)] = agent_seats
    setup.agent_of[:] = SCRIPTED
    setup.agent_of[agent_seats] = np.arange(len(agent_seats))
    setup.agent_of[list(network_seats)] = NETWORK
    mark_agents(task, setups["blank"], setup)
    setup.blank.world.ball.confidence = 1.0
    for player, seat in zip(setup.blank.world.players, task.seats, strict=True):
        player.side, player.unum, player.goalie = seat.side, seat.unum, seat.goalie
        player.active, player.confidence, player.view_width = True, 1.0, View.NORMAL
        put(player, -seat.side * BENCH_SPACING * seat.unum, -HALF_WIDTH - BENCH_SPACING)
    set_params(setups, params)
    return setups


def mark_agents(task: Task, games: NDArray[Any], setup: Any) -> None:
    """Tell the games which seats take actions, from agents or networks, if their record asks."""
    if "agent_seats" in fields_of(task.game):
        games["agent_seats"] = sum(1 << np.flatnonzero(setup.agent_of != SCRIPTED))


def set_params(setups: NDArray[Any], params: Params) -> None:
    setups["params"] = setups["quiet"] = params
    silence(setups[0].quiet)
    for player in setups[0].blank.world.players:
        refresh(player, params)
