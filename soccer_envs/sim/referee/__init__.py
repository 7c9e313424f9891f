"""The referee, one family of rules a file. A task gets it with `physics=play_refereed_cycle`."""

from soccer_envs.sim.referee.calls import Notice, announcements, was_called
from soccer_envs.sim.referee.cycle import play_refereed_cycle
from soccer_envs.sim.referee.kick_off import await_kick_off, kick_off_side, start_half, start_match
from soccer_envs.sim.referee.offside import is_marked_offside, offside_line
from soccer_envs.sim.referee.restarts import award

__all__ = [
    "Notice",
    "announcements",
    "await_kick_off",
    "award",
    "is_marked_offside",
    "kick_off_side",
    "offside_line",
    "play_refereed_cycle",
    "start_half",
    "start_match",
    "was_called",
]
