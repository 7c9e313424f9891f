"""The scripted team with the two papers' parts in it."""

from soccer_policies.team.line_up import DELTA3D, NEMESIS, full_team, team_with

__all__ = ["DELTA3D", "NEMESIS", "full_team", "team_with"]
