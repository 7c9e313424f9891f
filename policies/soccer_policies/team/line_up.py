"""Joins shipped policies into one team."""

from functools import cache

from soccer_envs.skills.team import Team
from soccer_policies.storage import load

# By their shipped names. A part may build on those before it, so mental simulation comes last.
DELTA3D = ("pass_selection", "dribble")
NEMESIS = ("formation", "marking", "positioning", "hassle", "mental_simulation")


@cache  # Kernels are looked up by the team's identity.
def team_with(*parts: str) -> Team:
    """The scripted team with these policies, each a shipped name or a run's folder."""
    team = Team()
    for part in parts:
        if not hasattr(policy := load(part), "joined"):
            raise ValueError(f"{part} is a {type(policy).__name__}, which is no part of a team")
        team = policy.joined(team)
    return team


def full_team() -> Team:
    return team_with(*DELTA3D, *NEMESIS)
