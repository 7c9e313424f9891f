"""Carrying the ball past opponents: a touch, then turns and dashes to meet it again."""

from typing import NamedTuple

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import in_frame, length, polar, squared_distance, unit, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.running import inertia
from soccer_envs.sim.world import Player, World, kick_reach, type_of
from soccer_envs.skills.interception import HORIZON, meet_ball
from soccer_envs.skills.kicking import kick_to_velocity, velocity_to_keep
from soccer_envs.skills.moving import acceleration, run_towards

SAFE = 2.0  # No clearance is reported as larger.
IMPOSSIBLE = -100.0
TACKLE_SHARE = 0.8  # Within this share of tackle_dist and tackle_width, three tackles in four hit.
LEAD = 0.75  # How far ahead of the player a touch ends.
CONTROL = 0.85  # The share of the kicking range at which a dribbler meets and holds the ball.
LINE_MARGIN = 1.5
TURN_SLACK = 15.0
SHIELD_ANGLES = (0.0, 35.0, -35.0, 75.0, -75.0)


class Touch(NamedTuple):
    """A kick, the cycles until the player has the ball again, and its clearance meanwhile."""

    vx: float
    vy: float
    cycles: int
    clearance: float


@jit
def clearance(
    world: World, side: int, vx: float, vy: float, cycles: int, floor: float, params: Params
) -> float:
    """The least distance by which the other side misses a ball sent off at (vx, vy).

    Opponents may kick or tackle, after dashes straight on or after a turn. The search stops as soon
    as the answer is known to be below `floor`.
    """
    least = SAFE
    far = SAFE + params.tackle_dist + cycles * (abs(vx) + abs(vy) + params.player_speed_max)
    for seat in range(len(world.players)):
        rival = world.players[seat]
        if rival.side != side and rival.active and squared_distance(rival, world.ball) < far * far:
            least = min(least, _clearance_from(rival, world, vx, vy, cycles, floor, params))
            if least < floor:
                break
    return least


@jit
def _clearance_from(
    rival: Player, world: World, vx: float, vy: float, cycles: int, floor: float, params: Params
) -> float:
    axis_x, axis_y = unit(rival.body)
    ahead, across = in_frame(world.ball.x - rival.x, world.ball.y - rival.y, axis_x, axis_y)
    roll_ahead, roll_across = in_frame(vx, vy, axis_x, axis_y)
    drift_ahead, drift_across = in_frame(rival.vx, rival.vy, axis_x, axis_y)
    decay, push = type_of(rival, params).player_decay, acceleration(rival, params)
    foot = kick_reach(rival, params)
    lunge = max(foot, TACKLE_SHARE * params.tackle_dist)
    frozen = max(rival.tackle, rival.charged)
    # A running opponent needs two turns for a ball behind it, which is why cutting back works.
    one_turn, _ = unit(min(180.0, params.maxmoment / inertia(rival, params) + TURN_SLACK))
    least, pace, run, turned = SAFE, 0.0, 0.0, 0.0
    for cycle in range(1, cycles + 1):
        ahead, across = ahead + roll_ahead - drift_ahead, across + roll_across - drift_across
        roll_ahead, roll_across = roll_ahead * params.ball_decay, roll_across * params.ball_decay
        drift_ahead, drift_across = drift_ahead * decay, drift_across * decay
        if cycle > frozen:
            gap = length(ahead, across)
            twice_turned, turned, pace = turned, run, pace * decay + push
            run += pace
            if ahead >= one_turn * gap:
                after_turn = gap - turned - lunge
            else:
                after_turn = gap - twice_turned - (lunge if run > push else foot)
            straight = max(abs(across) - foot, ahead - run - lunge, -ahead - foot)
            least = min(least, after_turn, straight)
            if least < floor:
                break
    return least


@jit
def plan_touch(
    world: World,
    player: Player,
    direction: float,
    dashes: int,
    kick: float,
    floor: float,
    params: Params,
) -> Touch:
    """The touch that the player meets after turning to `direction` and dashing `dashes` times.

    `kick` is its strongest kick now. A touch that it cannot make, that runs into its own legs or
    that ends near a line has the clearance IMPOSSIBLE.
    """
    ball, kind = world.ball, type_of(player, params)
    decay, push = kind.player_decay, acceleration(player, params)
    angle = abs(wrap(direction - player.body))
    turns = 0 if angle == 0.0 else 1
    if angle * (1.0 + decay * (inertia(player, params) - 1.0)) > params.maxmoment:
        turns = 2
    cycles = 1 + turns + dashes
    pace = run = drift = roll = 0.0
    for cycle in range(cycles):
        pace = pace * decay + (push if cycle > turns else 0.0)
        run, drift, roll = run + pace, 1.0 + drift * decay, 1.0 + roll * params.ball_decay
    dx, dy = polar(run + LEAD, direction)
    x, y = player.x + drift * player.vx + dx, player.y + drift * player.vy + dy
    vx, vy = (x - ball.x) / roll, (y - ball.y) / roll

    gap_x, gap_y = ball.x + vx - player.x - player.vx, ball.y + vy - player.y - player.vy
    if (
        (vx - ball.vx) ** 2 + (vy - ball.vy) ** 2 > kick * kick
        or gap_x * gap_x + gap_y * gap_y < (kind.player_size + 2.0 * params.ball_size) ** 2
        or (abs(x) > HALF_LENGTH - LINE_MARGIN and abs(x) > abs(ball.x))
        or (abs(y) > HALF_WIDTH - LINE_MARGIN and abs(y) > abs(ball.y))
    ):
        return Touch(vx, vy, cycles, IMPOSSIBLE)
    return Touch(vx, vy, cycles, clearance(world, player.side, vx, vy, cycles, floor, params))


@jit
def plan_hold(world: World, player: Player, away: float, kick: float, params: Params) -> Touch:
    """The safest place at the player's feet for the next cycle, about the direction `away`."""
    ball, radius = world.ball, CONTROL * kick_reach(player, params)
    best = Touch(0.0, 0.0, 1, IMPOSSIBLE)
    for offset in SHIELD_ANGLES:
        dx, dy = polar(radius, away + offset)
        vx, vy = velocity_to_keep(player, ball, dx, dy)
        if (vx - ball.vx) ** 2 + (vy - ball.vy) ** 2 <= kick * kick:
            room = clearance(world, player.side, vx, vy, 1, best.clearance, params)
            if room > best.clearance:
                best = Touch(vx, vy, 1, room)
    return best


@jit
def make_touch(world: World, player: Player, touch: Touch, params: Params) -> Command:
    return kick_to_velocity(player, world.ball, touch.vx, touch.vy, params)


@jit
def follow_touch(world: World, player: Player, cycles_left: int, params: Params) -> Command:
    """Run to meet the ball when the touch was meant to end, or as soon after that as may be."""
    reach = CONTROL * kick_reach(player, params)
    meeting = meet_ball(player, world.ball, reach, cycles_left, HORIZON, params)
    return run_towards(player, meeting.dx, meeting.dy, reach, params)
