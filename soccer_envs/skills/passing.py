"""Passes to a team-mate's feet, and into space for it to run on to."""

from soccer_envs.sim.geometry import length
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.world import Player, World
from soccer_envs.skills.kicking import top_speed
from soccer_envs.skills.prospects import (
    expected_worth,
    inside_pitch,
    lane,
    roll_time,
    run_time,
    worth,
)
from soccer_envs.skills.striking import Kick, aim, hits_kicker, no_kick, speed_to_arrive

ARRIVAL_SPEED = 1.6  # The fastest ball that a receiver controls well.
SLOWEST = 0.35
SHORTEST = 4.0
LINE_MARGIN = 2.0
RECEIVER_REACH = 0.7
SURE = 0.985  # Even an open pass may be fumbled.
# Where a leading pass may go, as metres towards the goal line and across from the receiver.
LEADS = (
    (14.0, 0.0), (11.0, 7.0), (11.0, -7.0), (8.0, 0.0), (5.0, 4.0), (5.0, -4.0),
    (3.0, 0.0), (0.0, 3.0), (0.0, -3.0),
)  # fmt: skip


@jit
def plan_pass_to(
    world: World,
    player: Player,
    mate: Player,
    x: float,
    y: float,
    kick: float,
    floor: float,
    params: Params,
) -> Kick:
    """The fastest pass to a point that `mate` is in time for, with a kick of strength `kick`.

    A pass that cannot be made, or cannot be worth more than `floor`, has the value NEVER.
    """
    ball, side = world.ball, player.side + 0
    gain = worth(side, x, y)
    if gain <= floor or abs(x) > HALF_LENGTH - LINE_MARGIN or abs(y) > HALF_WIDTH - LINE_MARGIN:
        return no_kick()
    axis_x, axis_y, distance = aim(ball.x, ball.y, x, y)
    speed = min(
        speed_to_arrive(distance, ARRIVAL_SPEED, params),
        top_speed(ball, axis_x, axis_y, kick, params),
    )
    slowest = speed_to_arrive(distance, SLOWEST, params)
    if speed < slowest or distance < SHORTEST:
        return no_kick()
    needed = run_time(mate, length(x - mate.x, y - mate.y) - RECEIVER_REACH, params)
    if roll_time(speed, distance, params) < needed:
        speed = distance * (1.0 - params.ball_decay) / (1.0 - params.ball_decay**needed)
    if hits_kicker(player, ball, speed * axis_x, speed * axis_y, params):
        return no_kick()
    loss = worth(-side, 0.5 * (x + ball.x), 0.5 * (y + ball.y))
    least = (floor + loss) / (gain + loss)
    odds, room = lane(world, side, axis_x, axis_y, speed, distance, least, params)
    odds *= SURE * (0.7 + 0.3 * mate.confidence)
    return Kick(x, y, speed, odds, expected_worth(gain, loss, odds, room))


@jit
def plan_direct_pass(
    world: World, player: Player, mate: Player, kick: float, floor: float, params: Params
) -> Kick:
    """A pass to the feet of `mate`."""
    x, y = inside_pitch(mate.x + mate.vx, mate.y + mate.vy, LINE_MARGIN)
    return plan_pass_to(world, player, mate, x, y, kick, floor, params)


@jit
def plan_leading_pass(
    world: World, player: Player, mate: Player, kick: float, floor: float, params: Params
) -> Kick:
    """The best pass into the space ahead of `mate` or beside it."""
    best = no_kick()
    for ahead, across in LEADS:
        x, y = mate.x + player.side * ahead, mate.y + player.side * across
        option = plan_pass_to(world, player, mate, x, y, kick, max(floor, best.value), params)
        if option.value > best.value:
            best = option
    return best
