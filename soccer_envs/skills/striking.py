"""Sending the ball somewhere at a chosen speed, over several cycles when one kick cannot."""

from typing import NamedTuple

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import aim, heading, length, polar, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import Ball, Player, type_of
from soccer_envs.skills.kicking import kick_to_velocity, strongest_kick, top_speed, velocity_to_keep

NEVER = -1.0  # The value of a kick that cannot be made.
NEAR_ENOUGH = 0.95  # Shares of the speed that was asked for.
TOO_SLOW = 0.85
WORTH_A_CYCLE = 0.065  # The gain in speed for which a player sets the ball up first.
# Places to set the ball up at: degrees from the kick's direction, and shares of kickable_margin.
TEES = (
    (0.0, 0.3), (50.0, 0.3), (-50.0, 0.3), (100.0, 0.3), (-100.0, 0.3), (180.0, 0.3),
    (15.0, 0.7), (-15.0, 0.7),
)  # fmt: skip
BACKSWING = 0.65


class Kick(NamedTuple):
    """A planned kick: where to, how fast at first, its chance of coming off, and its value."""

    x: float
    y: float
    speed: float
    odds: float
    value: float


class Rolling(NamedTuple):
    """A ball as it will be."""

    x: float
    y: float
    vx: float
    vy: float


@jit
def no_kick() -> Kick:
    return Kick(0.0, 0.0, 0.0, 0.0, NEVER)


@jit
def speed_to_arrive(distance: float, end_speed: float, params: Params) -> float:
    """The first speed of a ball that still has `end_speed` after `distance`."""
    return end_speed + (1.0 - params.ball_decay) * distance


@jit
def hits_kicker(player: Player, ball: Ball, vx: float, vy: float, params: Params) -> bool:
    """Whether a ball sent off at (vx, vy) ends the cycle against the player's own legs."""
    dx, dy = ball.x + vx - player.x - player.vx, ball.y + vy - player.y - player.vy
    return dx * dx + dy * dy < (type_of(player, params).player_size + 2.0 * params.ball_size) ** 2


@jit
def _best_tee(
    player: Player, ball: Ball, axis_x: float, axis_y: float, kick: float, params: Params
) -> tuple[float, float, float]:
    """The touch after which the ball can be sent fastest along an axis, and that speed."""
    kind, direction = type_of(player, params), heading(axis_x, axis_y)
    best_x = best_y = best = 0.0
    for offset, gap in TEES:
        radius = kind.player_size + params.ball_size + gap * kind.kickable_margin
        dx, dy = polar(radius, direction + offset)
        vx, vy = velocity_to_keep(player, ball, dx, dy)
        if (vx - ball.vx) ** 2 + (vy - ball.vy) ** 2 <= kick * kick:
            awkward = 0.25 * (abs(wrap(direction + offset - player.body)) / 180.0 + gap)
            force = params.maxpower * kind.kick_power_rate * (1.0 - awkward)
            teed = Rolling(0.0, 0.0, vx * params.ball_decay, vy * params.ball_decay)
            then = top_speed(teed, axis_x, axis_y, force, params)  # type: ignore[arg-type]
            if then > best:
                best_x, best_y, best = vx, vy, then
    return best_x, best_y, best


@jit
def kick_at(
    player: Player, ball: Ball, x: float, y: float, speed: float, params: Params
) -> Command:
    """Send the ball towards a point at `speed`. Call it each cycle while the ball is in reach.

    Where one kick falls short, the first sets the ball up for a harder one. Where two do, the ball
    is first drawn back.
    """
    axis_x, axis_y, _ = aim(ball.x, ball.y, x, y)
    kick = strongest_kick(player, ball, params)
    now = min(speed, top_speed(ball, axis_x, axis_y, kick, params))
    vx, vy = now * axis_x, now * axis_y
    if hits_kicker(player, ball, vx, vy, params):
        now = 0.0
    if now < NEAR_ENOUGH * speed:
        tee_x, tee_y, then = _best_tee(player, ball, axis_x, axis_y, kick, params)
        ahead = (ball.x - player.x) * axis_x + (ball.y - player.y) * axis_y
        back_x, back_y = velocity_to_keep(player, ball, -BACKSWING * axis_x, -BACKSWING * axis_y)
        swings = ahead > 0.0 and length(back_x - ball.vx, back_y - ball.vy) <= kick
        if swings and max(now, then) < TOO_SLOW * speed:
            vx, vy = back_x, back_y
        elif then > now + WORTH_A_CYCLE or now == 0.0:
            vx, vy = tee_x, tee_y
    return kick_to_velocity(player, ball, vx, vy, params)


@jit
def kick_to(
    player: Player, ball: Ball, x: float, y: float, end_speed: float, params: Params
) -> Command:
    """Have the ball reach a point with `end_speed` left; 0 to stop there."""
    speed = speed_to_arrive(length(x - ball.x, y - ball.y), end_speed, params)
    return kick_at(player, ball, x, y, min(speed, params.ball_speed_max), params)
