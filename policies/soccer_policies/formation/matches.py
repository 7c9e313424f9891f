"""Whole matches against the plain scripted team."""

from typing import Any

from soccer_envs import Runner
from soccer_envs.skills.team import Team
from soccer_policies.experiments.contests import Contest, contest_of

FIRST_SEED = 10**9  # The search never plays on these.


def against_plain(team: Team, matches: int, seed: int = FIRST_SEED, **options: Any) -> Contest:
    """`team` plays on the left."""
    runner = Runner("match", matches, agents=(), left_team=team, **options)
    runner.play(1, seed)
    return contest_of(runner.games)
