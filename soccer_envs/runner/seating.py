"""Who plays each seat: the caller's agents, networks, or the task's scripts."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from soccer_envs.arguments import require_known
from soccer_envs.runner.networks import Network
from soccer_envs.tasks.definition import Continuous, Task

Seats = str | Sequence[str] | None


def seats_named(task: Task, agents: Seats) -> list[int]:
    """The seats that `agents` names: seat names, or "all", "left", "right" or "default"."""
    names = [seat.name for seat in task.seats]
    agents = "default" if agents is None else agents
    if not isinstance(agents, Iterable):
        raise TypeError(f"agents must name seats, as in {names[:2]}, or a side; got {agents!r}")
    groups = {name: [seat] for seat, name in enumerate(names)}
    for word, sides in (("all", (1, -1)), ("left", (1,)), ("right", (-1,))):
        groups.setdefault(word, [i for i, seat in enumerate(task.seats) if seat.side in sides])
    default = names[:1] if task.agents is None else task.agents
    groups.setdefault("default", [seat for name in default for seat in groups[name]])
    seats: list[int] = []
    for name in [agents] if isinstance(agents, str) else agents:
        require_known(name, groups, "seat")
        seats += groups[name]
    if len(set(seats)) < len(seats):
        raise ValueError(f"agents names a seat twice: {agents!r}")
    return seats


def network_seats(task: Task, networks: Mapping[str, Network]) -> dict[int, Network]:
    """The networks by seat. They are given by seat or by side, like `agents`."""
    if not isinstance(networks, Mapping):
        raise TypeError(f"networks must map seats or sides to networks; got {networks!r}")
    seats_named(task, list(networks))
    return {seat: each for name, each in networks.items() for seat in seats_named(task, name)}


def agent_seats(task: Task, agents: Seats, taken: Iterable[int], solo: bool) -> list[int]:
    """Default agents give way to the seats that are `taken`, and if `solo` only the last stays."""
    wanted = seats_named(task, agents)
    free = [seat for seat in wanted if seat not in taken]
    if agents is not None and free != wanted:
        raise ValueError("A seat cannot be both an agent's and a network's")
    return free[-1:] if solo and agents is None else free


def action_space(task: Task, seats: list[int]) -> NDArray[np.uint64] | Continuous:
    """The task's box, or each seat's number of actions."""
    if isinstance(task.actions, Continuous):
        return task.actions
    return np.array([task.seats[seat].actions or task.actions for seat in seats], np.uint64)
