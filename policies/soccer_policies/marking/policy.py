"""The matching as an agent of `marking`, and as a part of a team."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from soccer_envs.runner import Runner
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.state import Job, side_of
from soccer_envs.tasks.marking.factors import (
    FACTORS,
    RISKS,
    RUN_SCALE,
    MarkingSpace,
    MarkingStyle,
    board_drawer,
    nearness,
    range_of,
)
from soccer_envs.tasks.marking.features import OWN, PER_ATTACKER, PER_MATE
from soccer_envs.tasks.marking.markers import index_of, matched, target_for
from soccer_policies.swarm.part import TunedPart, alerted


class MatchingMarker(TunedPart):
    """Every player solves the whole side's matching, and takes the attacker that falls to it."""

    TASK, METHOD, STYLE = "marking", "matching", MarkingStyle

    def choose(self, runner: Runner, rows: NDArray[np.float64]) -> NDArray[np.int64]:
        weights = self._weights(rows, len(runner.task.seats) // 2 - 1)
        actions = np.zeros(len(rows), np.int64)
        for row in np.flatnonzero(weights[:, 0].any(axis=1)):
            chosen = linear_sum_assignment(weights[row], maximize=True)[1][0]
            actions[row] = chosen + 1 if weights[row, 0, chosen] > 0.0 else 0
        return actions

    def _weights(self, rows: NDArray[np.float64], count: int) -> NDArray[np.float64]:
        """Equation 2 from observations, by row, marker and attacker. The observer is marker 0."""
        mates = OWN + count * PER_ATTACKER
        attackers = rows[:, OWN:mates].reshape(len(rows), 1, count, PER_ATTACKER)
        # Each marker has its (x, y), its home's (x, y) and its range, all seen from the observer.
        markers = np.hstack([np.zeros((len(rows), 2)), rows[:, OWN - 3 : OWN], rows[:, mates:]])
        markers = markers.reshape(len(rows), count, 1, PER_MATE)
        from_marker, from_home = (
            ((attackers[..., :2] - markers[..., at : at + 2]) ** 2).sum(axis=-1) for at in (0, 2)
        )
        coefficients = self.style["mark_coefficients"][0]
        total = coefficients[0] * nearness(from_home, RUN_SCALE)
        total += coefficients[1] * nearness(from_marker, RUN_SCALE)
        total += attackers[..., 4 : 4 + RISKS] @ coefficients[2:]
        return np.where(from_home < markers[..., 4] ** 2, total / len(FACTORS), 0.0)

    @staticmethod
    def join(team: Team, styles: NDArray[Any]) -> Team:
        draw_up = board_drawer(team.formation)

        @jit
        def marking(
            game: Any, params: Params, seat: int, x: float, y: float
        ) -> tuple[float, float]:
            style = styles[0]
            if range_of(game, seat, style) == 0.0:
                return x, y
            draw_up(game, params, side_of(game, seat), style)
            chosen = matched(game.marking_board, index_of(game, seat), style, False)
            return target_for(game, seat, chosen, x, y, style)

        marks = team.with_parts(records=(MarkingSpace,), marking=marking)
        return alerted(marks, Job.MARK, float(styles["mark_alert"][0]))
