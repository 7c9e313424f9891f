"""Whole matches against the plain scripted team."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs import Runner
from soccer_envs.skills.team import Team

FIRST_SEED = 10**9  # The search never plays on these.


def goals_against_plain(
    team: Team, matches: int, seed: int = FIRST_SEED, **options: Any
) -> NDArray[np.int32]:
    """Each match's goals for and against `team`, which plays on the left."""
    runner = Runner("match", matches, agents=(), left_team=team, **options)
    runner.play(1, seed)
    world = runner.games["world"]
    return np.stack([world["left_score"], world["right_score"]], axis=1)
