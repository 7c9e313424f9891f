"""Whole matches against the plain scripted team."""

from typing import Any

from soccer_envs import Runner
from soccer_envs.skills.team import Team
from soccer_policies.experiments.contests import Contest, contest_of
from soccer_policies.seeds import EVALUATION_SEED


def against_plain(team: Team, matches: int, seed: int = EVALUATION_SEED, **options: Any) -> Contest:
    """`team` plays on the left."""
    runner = Runner("match", matches, agents=(), left_team=team, **options)
    runner.play(1, seed)
    return contest_of(runner.games)
