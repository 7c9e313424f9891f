"""One automaton of eight actions, and how it picks one."""

from typing import Annotated

from soccer_envs.sim.jit import jit
from soccer_envs.sim.random import Stream, uniform
from soccer_envs.sim.records import Array, Count, Record
from soccer_envs.tasks.best_corner import CORNERS

ACTIONS = CORNERS


class Automaton(Record):
    """Every scheme acts by `probabilities`. The linear one uses nothing else."""

    probabilities: Annotated[Array[float], ACTIONS]
    estimates: Annotated[Array[float], ACTIONS]
    trials: Annotated[Array[Count], ACTIONS]
    depth: Count  # How far a fixed structure is from changing its action; 0 until it has one.


UNTAUGHT = (1.0 / ACTIONS, 0.0, 0, 0)  # A value for each field.


@jit
def sample(automaton: Automaton, dice: Stream) -> int:
    left, last = uniform(dice, 0.0, 1.0), 0
    for action in range(ACTIONS):
        if automaton.probabilities[action] > 0.0:
            left, last = left - automaton.probabilities[action], action
            if left < 0.0:
                break
    return last
