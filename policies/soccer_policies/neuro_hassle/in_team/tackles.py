"""Tackles in a match: getting in range of a rolling ball, and playing it to a team-mate.

The duel ends with a likely tackle, but a match goes on with the tackler on the ground. Unless a
team-mate is first to the ball, the other side has it back.
"""

from typing import NamedTuple

from soccer_envs.sim.commands import Command, dash_command, no_command, tackle_command
from soccer_envs.sim.geometry import clamp, heading, in_frame, polar, shorten, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_X, inside_pitch
from soccer_envs.sim.world import Ball, Player, bearing, type_of
from soccer_envs.skills.chasing import NOBODY, fastest
from soccer_envs.skills.dribbling import TACKLE_SHARE
from soccer_envs.skills.moving import acceleration, turn_to
from soccer_envs.skills.prospects import odds_of, worth
from soccer_envs.skills.tackling import heads_into_goal
from soccer_envs.skills.team.state import Play, side_of, squad_of

WIDEST, STEP = 150, 10  # Degrees from the body. Wider than this, a tackle hardly moves the ball.
WIDTH_SHARE = 0.75  # Of tackle_width, as TACKLE_SHARE is of tackle_dist.
HEAD_START = 0.5  # Cycles by which a team-mate must be first, for the race to be even.
SHOT_VALUE = 0.3


class Lunge(NamedTuple):
    """The cycles until a player has the ball in range of a tackle, and its first command."""

    cycles: int
    command: Command


@jit
def plan_lunge(player: Player, ball: Ball, latest: int, params: Params) -> Lunge:
    """A tackle reaches farther than a kick, but only forwards. Past `latest`, there is none."""
    decay, push = type_of(player, params).player_decay, acceleration(player, params)
    reach, width = TACKLE_SHARE * params.tackle_dist, WIDTH_SHARE * params.tackle_width
    axis_x, axis_y = unit(player.body)
    dx, dy, vx, vy = ball.x - player.x, ball.y - player.y, ball.vx, ball.vy
    drift_x, drift_y, pace, run = player.vx, player.vy, 0.0, 0.0
    for cycle in range(1, latest + 1):
        dx, dy, pace = dx + vx - drift_x, dy + vy - drift_y, pace * decay + push
        vx, vy = vx * params.ball_decay, vy * params.ball_decay
        drift_x, drift_y, after_turn, run = drift_x * decay, drift_y * decay, run, run + pace
        ahead, across = in_frame(dx, dy, axis_x, axis_y)
        if abs(across) < width and 0.0 < ahead < run + reach:
            share = clamp((ahead - 0.5 * reach) / run, 0.0, 1.0)
            return Lunge(cycle, dash_command(share * params.max_dash_power, 0.0))
        if dx * dx + dy * dy < (after_turn + reach) ** 2:
            return Lunge(cycle, turn_to(player, heading(dx, dy), params))
    return Lunge(latest + 1, no_command())


@jit
def _prospects(game: Play, params: Params, seat: int) -> float:
    """What the rolling ball is worth, by the race between the seat's team-mates and the others."""
    world, side, ball = game.world, side_of(game, seat), game.world.ball
    own, rivals = squad_of(game, side), squad_of(game, -side)
    _, mate = fastest(world, own.first, own.stop, seat, params)
    _, rival = fastest(world, rivals.first, rivals.stop, NOBODY, params)
    odds = odds_of(rival.cycles - mate.cycles - HEAD_START, 1.0 + 0.05 * mate.cycles)
    if abs(mate.x) > HALF_LENGTH - 1.0 or abs(mate.y) > HALF_WIDTH - 1.0:
        odds = 0.0
    x, y = inside_pitch(rival.x, rival.y, 0.0)
    value = odds * worth(side, mate.x, mate.y) - (1.0 - odds) * worth(-side, x, y)
    is_open = side * ball.x > PENALTY_AREA_X and side * rival.x > HALF_LENGTH - 3.0
    is_shot = is_open and heads_into_goal(ball, ball.vx, ball.vy, side, -1.0, params)
    return value + SHOT_VALUE * is_shot


@jit
def tackle_to_mate(game: Play, params: Params, seat: int) -> Command:
    """Tackle so as to leave the ball best placed, and never into one's own goal."""
    player, ball, side = game.world.players[seat], game.world.ball, side_of(game, seat)
    rate = params.tackle_power_rate * (1.0 - abs(bearing(player, ball)) / 360.0)
    best, highest, vx, vy = 0.0, -2.0, ball.vx, ball.vy
    for angle in range(-WIDEST, WIDEST + 1, STEP):
        force = rate * params.max_tackle_power * (1.0 - abs(angle) / 180.0)
        ax, ay = polar(force, player.body + angle)
        # Each is tried on the world's own ball, which is put back afterwards.
        ball.vx, ball.vy = shorten(vx + ax, vy + ay, params.ball_speed_max)
        if not heads_into_goal(ball, ball.vx, ball.vy, -side, 3.0, params):
            value = _prospects(game, params, seat)
            if value > highest:
                best, highest = float(angle), value
    ball.vx, ball.vy = vx, vy
    return tackle_command(best, False)
