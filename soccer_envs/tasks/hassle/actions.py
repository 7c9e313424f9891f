"""The discrete actions."""

from collections.abc import Callable

import numpy as np

from soccer_envs.sim.commands import Command, Kind, dash_command, kick_command, turn_command
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.tasks.hassle.game import Hassle

Action = tuple[Kind, float, float]


def _moves(powers: list[int], moments: list[int]) -> tuple[Action, ...]:
    # Since server 17 a negative power does nothing: a backward dash takes the direction 180.
    dashes = [(Kind.DASH, abs(power), 180.0 * (power < 0)) for power in powers]
    return (*dashes, *((Kind.TURN, moment, 0.0) for moment in moments))


# The paper gives only the count of 76. The split into 40 dashes and 36 turns is ours.
PAPER_MOVES = _moves([*range(-100, 0, 5), *range(5, 101, 5)], [*range(-170, 181, 10)])
BRAINSTORMERS_MOVES = _moves([-100, -50, 0, 25, 50, 100], [-179, *range(-150, 151, 30), 179])
KICKS: tuple[Action, ...] = tuple(
    (Kind.KICK, power, direction) for power in (15, 40, 100) for direction in range(-150, 181, 30)
)


def moves(count: int) -> tuple[Action, ...]:
    """The defender's actions. An attacker that is an agent has these, and then the KICKS."""
    for each in (PAPER_MOVES, BRAINSTORMERS_MOVES):
        if count == len(each):
            return each
    raise ValueError(f"actions must be 76 or 19; got {count!r}")


def commands_for(actions: tuple[Action, ...]) -> Callable[[Hassle, Params, int, int], Command]:
    table = np.array(actions, np.float64)

    @jit
    def commands(game: Hassle, params: Params, seat: int, action: int) -> Command:
        kind, first, second = int(table[action, 0]), table[action, 1], table[action, 2]
        if kind == Kind.DASH:
            return dash_command(first, second)
        return turn_command(first) if kind == Kind.TURN else kick_command(first, second)

    return commands
