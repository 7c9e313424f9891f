"""The weighing of points as an agent of `positioning`, and as a part of a team."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Runner
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.state import Job
from soccer_envs.tasks.positioning.factors import (
    COUNT,
    SupportSpace,
    SupportStyle,
    appraise,
    best_point,
    lay_out,
)
from soccer_envs.tasks.positioning.features import OWN
from soccer_envs.tasks.positioning.points import HOME, POINTS
from soccer_policies.swarm.part import TunedPart, alerted


class PointWeigher(TunedPart):
    """Goes to the point with the greatest weight."""

    TASK, METHOD, STYLE = "positioning", "weighted", SupportStyle

    def choose(self, runner: Runner, rows: NDArray[np.float64]) -> NDArray[np.int64]:
        """Equation 2 with table 2's factors. Its 1/m cannot change the choice, and is left out."""
        factors = rows[:, OWN:].reshape(len(rows), POINTS, COUNT)
        # Summed alike for every point, so that where all are the home, the tie goes to it.
        weights = (factors * self.style["support_coefficients"][0]).sum(axis=2)
        return np.array(weights.argmax(axis=1))

    @staticmethod
    def join(team: Team, styles: NDArray[Any]) -> Team:
        @jit
        def support(
            game: Any, params: Params, seat: int, x: float, y: float
        ) -> tuple[float, float]:
            outlook, point = game.support_outlook, HOME
            if lay_out(game, seat, x, y, styles[0]):
                appraise(game, params, seat)
                point = best_point(outlook, styles[0])
            return outlook.x[point], outlook.y[point]

        supports = team.with_parts(records=(SupportSpace,), positioning=support)
        return alerted(supports, Job.SUPPORT, float(styles["support_alert"][0]))
