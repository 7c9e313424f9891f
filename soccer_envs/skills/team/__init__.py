"""The decision layer: a scripted team whose parts can be replaced one at a time."""

from soccer_envs.skills.team.parts import Team
from soccer_envs.skills.team.player import scripted_player
from soccer_envs.skills.team.state import Play, Strength, squad_of
from soccer_envs.skills.team.survey import survey

__all__ = ["Play", "Strength", "Team", "scripted_player", "squad_of", "survey"]
