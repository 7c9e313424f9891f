"""Sending the ball somewhere at a chosen speed, over several cycles when one kick cannot."""

from typing import NamedTuple

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import heading, length, unit, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import Ball, Player, type_of
from soccer_envs.skills.kicking import kick_to_velocity, strongest_kick, top_speed, velocity_to_keep

NEVER = -1.0  # The value of a kick that cannot be made.
NEAR_ENOUGH = 0.95
WORTH_A_CYCLE = 0.15  # The gain in speed for which a player sets the ball up first.
TEE_GAP = 0.22  # Between the body and a ball that is set up.
TEE_ANGLES = (0.0, 50.0, -50.0, 100.0, -100.0, 180.0)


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
def aim(from_x: float, from_y: float, x: float, y: float) -> tuple[float, float, float]:
    """The unit vector from one point to another, and the distance."""
    dx, dy = x - from_x, y - from_y
    gap = length(dx, dy)
    return (dx / gap, dy / gap, gap) if gap > 0.0 else (1.0, 0.0, 0.0)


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
def kick_at(
    player: Player, ball: Ball, x: float, y: float, speed: float, params: Params
) -> Command:
    """Send the ball towards a point at `speed`. Call it each cycle while the ball is in reach.

    Where one kick falls short, the first sets the ball up for a harder one.
    """
    axis_x, axis_y, _ = aim(ball.x, ball.y, x, y)
    kick = strongest_kick(player, ball, params)
    now = min(speed, top_speed(ball, axis_x, axis_y, kick, params))
    vx, vy = now * axis_x, now * axis_y
    if hits_kicker(player, ball, vx, vy, params):
        now = 0.0
    if now < NEAR_ENOUGH * speed:
        kind, direction = type_of(player, params), heading(axis_x, axis_y)
        radius = kind.player_size + params.ball_size + TEE_GAP
        to_beat = now + WORTH_A_CYCLE if now > 0.0 else 0.0
        if now == 0.0:
            vx = vy = 0.0  # If nothing better turns up, take the pace off the ball.
        for offset in TEE_ANGLES:
            dx, dy = unit(direction + offset)
            tee_x, tee_y = velocity_to_keep(player, ball, radius * dx, radius * dy)
            if (tee_x - ball.vx) ** 2 + (tee_y - ball.vy) ** 2 > kick * kick:
                continue
            angle = abs(wrap(direction + offset - player.body))
            awkward = 0.25 * (angle / 180.0 + TEE_GAP / kind.kickable_margin)
            force = params.maxpower * kind.kick_power_rate * (1.0 - awkward)
            teed = Rolling(0.0, 0.0, tee_x * params.ball_decay, tee_y * params.ball_decay)
            then = top_speed(teed, axis_x, axis_y, force, params)  # type: ignore[arg-type]
            if then > to_beat:
                to_beat, vx, vy = then, tee_x, tee_y
    return kick_to_velocity(player, ball, vx, vy, params)


@jit
def kick_to(
    player: Player, ball: Ball, x: float, y: float, end_speed: float, params: Params
) -> Command:
    """Have the ball reach a point with `end_speed` left; 0 to stop there."""
    speed = speed_to_arrive(length(x - ball.x, y - ball.y), end_speed, params)
    return kick_at(player, ball, x, y, min(speed, params.ball_speed_max), params)
