"""Experience: two small networks, whose weights are options so that learning compiles nothing."""

import math
from itertools import pairwise
from typing import Annotated

from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Array, Floats, Record
from soccer_envs.skills.network import Single, dense
from soccer_envs.skills.team import Play
from soccer_policies.mental_simulation.records import (
    COURSE_CUES,
    HIDDEN,
    OUTPUTS,
    SITUATION_CUES,
    Activations,
    Thinking,
)

INPUTS = {"appraisal": SITUATION_CUES, "recall": COURSE_CUES}
GOALS_PER_OUTPUT = 0.1
FIRST, SECOND = HIDDEN


def layer_sizes(network: str) -> list[tuple[int, int]]:
    return list(pairwise((INPUTS[network], *HIDDEN, OUTPUTS)))


def weight_count(network: str) -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in layer_sizes(network))


class Experience(Record):
    """A policy gives these their defaults. Each holds its layers one after another."""

    mental_appraisal: Annotated[Array[Single], weight_count("appraisal")]
    mental_recall: Annotated[Array[Single], weight_count("recall")]


class Thinker(Thinking, Experience, Play):
    """What the compiled functions expect of a game."""


@jit
def consult(weights: Floats, cues: Floats, room: Activations) -> None:
    """Run a network, and leave its answer in `room.out`."""
    second = (len(cues) + 1) * FIRST
    third = second + (FIRST + 1) * SECOND
    dense(weights[0:], cues, -math.inf, room.first)  # type: ignore[index]
    dense(weights[second:], room.first, 0.0, room.second)  # type: ignore[index]
    dense(weights[third:], room.second, 0.0, room.out)  # type: ignore[index]
