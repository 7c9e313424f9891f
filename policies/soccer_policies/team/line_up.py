"""Joins shipped policies into one team."""

from os import PathLike
from typing import Any

from soccer_envs.skills.team import Team
from soccer_policies.formation.policy import LearnedFormation
from soccer_policies.storage import load

# By their shipped names.
DELTA3D = ("pass_selection", "dribble")
NEMESIS = ("formation", "marking", "positioning", "hassle", "mental_simulation")


def team_with(*parts: str | PathLike[str]) -> Team:
    """The scripted team with these policies, each a shipped name or a run's folder."""
    team, policies = Team(), map(load_part, parts)
    # The formation joins first, as marking reads team-mates' homes from the team that it joins.
    for policy in sorted(policies, key=lambda policy: not isinstance(policy, LearnedFormation)):
        team = policy.joined(team)
    return team


def full_team() -> Team:
    return team_with(*DELTA3D, *NEMESIS)


def load_part(source: str | PathLike[str]) -> Any:
    if not hasattr(policy := load(source), "joined"):
        raise ValueError(f"{source} is a {type(policy).__name__}, which is no part of a team")
    return policy
