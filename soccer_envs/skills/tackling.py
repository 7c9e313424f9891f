"""Tackles, aimed to send the ball somewhere useful."""

from soccer_envs.sim.commands import Command, tackle_command
from soccer_envs.sim.geometry import length, polar
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, inside_pitch
from soccer_envs.sim.world import Ball, Player, World, bearing
from soccer_envs.skills.prospects import lane, worth

ANGLES = (0.0, 25.0, -25.0, 50.0, -50.0, 80.0, -80.0, 110.0, -110.0, 145.0, -145.0)
ROLL = 8.0  # A tackled ball is judged where it is after this many times its first speed.


@jit
def heads_into_goal(
    ball: Ball, vx: float, vy: float, end: int, margin: float, params: Params
) -> bool:
    """Whether a ball at (vx, vy) rolls into the goal at `end`, widened by `margin`."""
    to_go, pace = HALF_LENGTH - end * ball.x, end * vx
    return (
        pace > max(0.0, (1.0 - params.ball_decay) * to_go)
        and abs(ball.y + vy * to_go / pace) < 0.5 * params.goal_width + margin
    )


@jit
def aimed_tackle(world: World, player: Player, params: Params) -> Command:
    """Tackle in the direction that leaves the ball best placed, and never into one's own goal."""
    ball, side = world.ball, player.side
    rate = params.tackle_power_rate * (1.0 - abs(bearing(player, ball)) / 360.0)
    best, best_value = 0.0, -2.0
    for angle in ANGLES:
        force = rate * params.max_tackle_power * (1.0 - abs(angle) / 180.0)
        ax, ay = polar(force, player.body + angle)
        vx, vy = ball.vx + ax, ball.vy + ay
        speed = length(vx, vy) + 1e-9
        x, y = inside_pitch(ball.x + ROLL * vx, ball.y + ROLL * vy, 0.0)
        odds, _ = lane(world, side, vx / speed, vy / speed, speed, ROLL * speed, 0.0, params)
        value = odds * worth(side, x, y) - (2.0 - odds) * worth(-side, x, y)
        if heads_into_goal(ball, vx, vy, side, -1.0, params):
            value += odds
        if value > best_value and not heads_into_goal(ball, vx, vy, -side, 3.0, params):
            best, best_value = angle, value
    return tackle_command(best, False)
