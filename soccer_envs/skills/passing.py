"""Passes to a team-mate's feet, and into space for it to run on to."""

import math

from soccer_envs.sim.geometry import aim, length
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH, inside_pitch
from soccer_envs.sim.world import Player, World
from soccer_envs.skills.kicking import top_speed
from soccer_envs.skills.prospects import (
    Situation,
    expected_worth,
    lane,
    loss_at,
    roll_time,
    run_time,
    worth,
)
from soccer_envs.skills.striking import Kick, hits_kicker, no_kick, speed_to_arrive

ARRIVAL_SPEED = 2.4  # The fastest ball that a receiver controls well.
SLOWEST = 0.17
SHORTEST = 3.5
LINE_MARGIN = 3.7
RECEIVER_REACH = 0.95
SURE = 0.949  # Even an open pass may be fumbled.
# Where a leading pass may go, as metres towards the goal line and across from the receiver.
LEADS = (
    (20.0, 0.0), (15.0, 7.0), (15.0, -7.0), (12.0, 0.0), (8.0, 5.0), (8.0, -5.0), (6.0, 0.0),
    (3.0, 2.0), (3.0, -2.0), (0.0, 4.0), (0.0, -4.0),
)  # fmt: skip
FINAL_THIRD = 20.0  # Short leads are worth the search only beyond this x.
HEAD_START = 0.22  # How much nearer than its marker a receiver must be to the space.


@jit
def plan_pass_to(
    world: World,
    player: Player,
    mate: Player,
    x: float,
    y: float,
    situation: Situation,
    floor: float,
    params: Params,
) -> Kick:
    """The fastest pass to a point that `mate` is in time for.

    A pass that cannot be made, or cannot be worth more than `floor`, has the value NEVER.
    """
    ball, side = world.ball, player.side
    gain = worth(side, x, y)
    if gain <= floor or abs(x) > HALF_LENGTH - LINE_MARGIN or abs(y) > HALF_WIDTH - LINE_MARGIN:
        return no_kick()
    axis_x, axis_y, distance = aim(ball.x, ball.y, x, y)
    speed = min(
        speed_to_arrive(distance, ARRIVAL_SPEED, params),
        top_speed(ball, axis_x, axis_y, situation.strike, params),
    )
    slowest = speed_to_arrive(distance, SLOWEST, params)
    if speed < slowest or distance < SHORTEST:
        return no_kick()
    needed = run_time(mate, length(x - mate.x, y - mate.y) - RECEIVER_REACH, params)
    if roll_time(speed, distance, params) < needed:
        speed = distance * (1.0 - params.ball_decay) / (1.0 - params.ball_decay**needed)
    if hits_kicker(player, ball, speed * axis_x, speed * axis_y, params):
        return no_kick()
    loss = loss_at(side, 0.5 * (x + ball.x), 0.5 * (y + ball.y))
    least = (floor + loss) / (gain + loss)
    odds, room = lane(world, side, axis_x, axis_y, speed, distance, least, params)
    odds *= SURE * (0.7 + 0.3 * mate.confidence)
    return Kick(x, y, speed, odds, expected_worth(gain, loss, odds, room))


@jit
def plan_direct_pass(
    world: World, player: Player, mate: Player, situation: Situation, floor: float, params: Params
) -> Kick:
    """A pass to the feet of `mate`."""
    x, y = inside_pitch(mate.x + mate.vx, mate.y + mate.vy, LINE_MARGIN)
    return plan_pass_to(world, player, mate, x, y, situation, floor, params)


@jit
def plan_leading_pass(
    world: World, player: Player, mate: Player, situation: Situation, floor: float, params: Params
) -> Kick:
    """The best pass into the space ahead of `mate` or beside it."""
    best, marker = no_kick(), _marker_of(world, mate)
    for ahead, across in LEADS:
        x, y = mate.x + player.side * ahead, mate.y + player.side * across
        if ahead < 5.0 and player.side * x < FINAL_THIRD:
            break
        run = length(ahead, across) + HEAD_START
        if (marker.x - x) ** 2 + (marker.y - y) ** 2 < run * run and marker.side != mate.side:
            continue
        option = plan_pass_to(world, player, mate, x, y, situation, max(floor, best.value), params)
        if option.value > best.value:
            best = option
    return best


@jit
def _marker_of(world: World, mate: Player) -> Player:
    """The opponent nearest the space ahead of `mate`; any player if there is none."""
    nearest, least, x = 0, math.inf, mate.x + mate.side * 8.0
    for seat in range(len(world.players)):
        rival = world.players[seat]
        if rival.side != mate.side and rival.active:
            squared = (rival.x - x) ** 2 + (rival.y - mate.y) ** 2
            nearest, least = seat if squared < least else nearest, min(least, squared)
    return world.players[nearest]
