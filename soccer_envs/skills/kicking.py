"""Single kicks that give the ball a chosen velocity."""

import math

from soccer_envs.sim.commands import Command, kick_command
from soccer_envs.sim.geometry import Moving, heading, in_frame, length, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.kicking import kick_rate
from soccer_envs.sim.world import Player


@jit
def strongest_kick(player: Player, ball: Moving, params: Params) -> float:
    """The most that one kick can change the ball's velocity by."""
    return min(params.maxpower * kick_rate(player, ball, params), params.ball_accel_max)


@jit
def top_speed(ball: Moving, axis_x: float, axis_y: float, kick: float, params: Params) -> float:
    """The highest speed along a unit axis that a kick of strength `kick` gives; 0 if none."""
    along, across = in_frame(ball.vx, ball.vy, axis_x, axis_y)
    if abs(across) >= kick:
        return 0.0
    return min(max(0.0, along + math.sqrt(kick * kick - across * across)), params.ball_speed_max)


@jit
def kick_to_velocity(player: Player, ball: Moving, vx: float, vy: float, params: Params) -> Command:
    """Send the ball off at (vx, vy), or as near to that as one kick can."""
    ax, ay = vx - ball.vx, vy - ball.vy
    power = min(length(ax, ay) / kick_rate(player, ball, params), params.maxpower)
    return kick_command(power, wrap(heading(ax, ay) - player.body))


@jit
def velocity_to_keep(player: Player, ball: Moving, dx: float, dy: float) -> tuple[float, float]:
    """The velocity that has the ball at the offset (dx, dy) from the player next cycle."""
    return player.x + player.vx + dx - ball.x, player.y + player.vy + dy - ball.y
