"""The marking task's record, and the rule base that scores an attack's end."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Record, Size
from soccer_envs.sim.world import RIGHT
from soccer_envs.skills.team import squad_of
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.marking.factors import MarkingPlay, MarkingStyle
from soccer_envs.tasks.marking.markers import Method
from soccer_envs.tasks.open_play.alertness import AlertPlay
from soccer_envs.tasks.open_play.game import Ending, OpenPlay, distance_to_goal

RESPITE = 0.5  # The reward when the danger is over but the ball is still the attackers'.


class MarkingOptions(Record):
    method: Method = Method.SCRIPTED  # How the left side's players mark, unless they are agents.
    retreat: Size = 10.0  # An attack is driven back once it is this much farther from the goal.


class Marking(MarkingOptions, MarkingStyle, OpenPlay, MarkingPlay, AlertPlay):
    """The whole record, for the type checker."""


@jit
def rules(game: Marking, passes: int) -> tuple[Outcome, float]:
    if game.ending == Ending.NONE:
        lost_ground = distance_to_goal(game, RIGHT) - game.start_distance
        if lost_ground < game.retreat or squad_of(game, RIGHT).cycles > 0:
            return Outcome.RUNNING, 0.0
        game.ending = Ending.DRIVEN_BACK
    if game.ending == Ending.CHANCE:
        return Outcome.FAILURE, -1.0
    if game.ending == Ending.TURNOVER:
        return Outcome.SUCCESS, 1.0
    if game.ending == Ending.CLEARED or game.ending == Ending.DRIVEN_BACK:
        return Outcome.SUCCESS, RESPITE
    return Outcome.TIMEOUT if game.ending == Ending.TIMEOUT else Outcome.ERRONEOUS, 0.0
