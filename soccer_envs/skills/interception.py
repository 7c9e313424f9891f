"""Running down a rolling ball."""

from typing import NamedTuple

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import Moving, heading, in_frame, unit
from soccer_envs.sim.hints import rarely
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.turning import inertia
from soccer_envs.sim.world import Player, type_of
from soccer_envs.skills.moving import acceleration, is_on_course, run_towards

HORIZON = 50


class Meeting(NamedTuple):
    """When and where a player can be at the ball, and the offset that it has to run."""

    cycles: int
    x: float
    y: float
    dx: float
    dy: float


@jit
def meet_ball(
    player: Player, ball: Moving, reach: float, earliest: int, latest: int, params: Params
) -> Meeting:
    """The first cycle by which turns and then full dashes bring the ball within `reach`.

    The ball and the player's own drift roll forward without noise. If no cycle from `earliest` to
    `latest` will do, `cycles` is `latest` + 1 and the place is the ball's at `latest`.
    """
    decay, push = type_of(player, params).player_decay, acceleration(player, params)
    frozen = max(player.tackle, player.charged)
    x, y, vx, vy = ball.x, ball.y, ball.vx, ball.vy
    dx, dy, drift_x, drift_y = x - player.x, y - player.y, player.vx, player.vy
    pace = straight = after_turn = 0.0
    for cycle in range(1, latest + 1):
        x, y, dx, dy = x + vx, y + vy, dx + vx - drift_x, dy + vy - drift_y
        vx, vy = vx * params.ball_decay, vy * params.ball_decay
        drift_x, drift_y = drift_x * decay, drift_y * decay
        pace = pace * decay + (push if cycle > frozen else 0.0)
        after_two_turns, after_turn, straight = after_turn, straight, straight + pace
        squared = dx * dx + dy * dy
        if not rarely(squared <= (reach + straight) ** 2) or cycle < earliest:
            continue
        axis_x, axis_y = unit(player.body)
        ahead, across = in_frame(dx, dy, axis_x, axis_y)
        if is_on_course(ahead, across, reach) or squared <= (reach + after_two_turns) ** 2:
            return Meeting(cycle, x, y, dx, dy)
        if squared <= (reach + after_turn) ** 2 and (
            abs(heading(ahead, across)) * inertia(player, params) <= params.maxmoment
        ):
            return Meeting(cycle, x, y, dx, dy)
    return Meeting(latest + 1, x, y, dx, dy)


@jit
def intercept(player: Player, ball: Moving, reach: float, params: Params) -> Command:
    """Get the ball within `reach` as soon as possible."""
    meeting = meet_ball(player, ball, reach, 1, HORIZON, params)
    return run_towards(player, meeting.dx, meeting.dy, reach, params)
