"""The positioning task's record, and what an attack earns."""

from enum import IntEnum

from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Record, Size
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.open_play.alertness import AlertPlay
from soccer_envs.tasks.open_play.game import Ending, OpenPlay
from soccer_envs.tasks.positioning.factors import SupportPlay, SupportStyle


class Method(IntEnum):
    SCRIPTED = 0  # The team's own positioning part.
    HOME = 1
    RANDOM = 2
    WEIGHTED = 3


class PositioningOptions(Record):
    method: Method = Method.SCRIPTED  # How the left side's players choose, unless they are agents.
    pass_reward: Size = 0.01  # For each pass, once its receiver plays the ball.


class Positioning(PositioningOptions, SupportStyle, OpenPlay, SupportPlay, AlertPlay):
    """The whole record, for the type checker."""


@jit
def rules(game: Positioning, passes: int) -> tuple[Outcome, float]:
    reward = game.pass_reward * passes
    if game.ending == Ending.NONE:
        return Outcome.RUNNING, reward
    if game.ending == Ending.CHANCE:
        return Outcome.SUCCESS, reward + 1.0
    if game.ending == Ending.TURNOVER or game.ending == Ending.CLEARED:
        return Outcome.FAILURE, reward
    return Outcome.TIMEOUT if game.ending == Ending.TIMEOUT else Outcome.ERRONEOUS, reward
