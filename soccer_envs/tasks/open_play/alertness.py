"""When to think again. The script does so by the clock, and is several strides late for a pass."""

from collections.abc import Callable
from typing import Annotated, Any

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import SEATS, Array, Record
from soccer_envs.skills.team import Play
from soccer_envs.skills.team.duties import Duty
from soccer_envs.skills.team.state import Job
from soccer_envs.tasks.open_play.game import is_scripted

Revise = Callable[[Any, Params, int, Duty], Duty]


class Alertness(Record):
    """Where play was heading when each player last chose its target."""

    alert_x: Annotated[Array[float], SEATS]
    alert_y: Annotated[Array[float], SEATS]


class AlertPlay(Alertness, Play):
    """For the type checker."""


@jit
def stay_alert(game: AlertPlay, seat: int, job: Job, shift: float) -> None:
    """Drop a target that is for `job` once the ball's next touch has moved by `shift`."""
    mind, x, y = game.minds[seat], game.survey.focus_x, game.survey.focus_y
    moved = (x - game.alert_x[seat]) ** 2 + (y - game.alert_y[seat]) ** 2 > shift * shift
    if mind.job == job and (moved or mind.patience == 0):
        mind.patience, game.alert_x[seat], game.alert_y[seat] = 0, x, y


def alerter(earlier: Revise, job: Job, shift_of: Callable[[Any], float]) -> Revise:
    """A team's `duty` part that keeps alert the seats which are not left to the script."""

    @jit
    def revise(game: Any, params: Params, seat: int, duty: Duty) -> Duty:
        if not is_scripted(game, seat, game.method):
            stay_alert(game, seat, job, shift_of(game))
        return earlier(game, params, seat, duty)

    return revise
