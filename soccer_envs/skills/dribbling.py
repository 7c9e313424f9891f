"""Carrying the ball past opponents: a touch, then turns and dashes to meet it again."""

from typing import NamedTuple

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import (
    Moving,
    Point,
    in_frame,
    length,
    polar,
    squared_distance,
    unit,
    wrap,
)
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.turning import inertia
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.world import Player, World, kick_reach, type_of
from soccer_envs.skills.interception import HORIZON, meet_ball
from soccer_envs.skills.kicking import kick_to_velocity, velocity_to_keep
from soccer_envs.skills.moving import acceleration, coasting, run_towards

SAFE = 2.0  # No clearance is reported as larger.
IMPOSSIBLE = -100.0
TACKLE_SHARE = 0.8  # Within this share of tackle_dist and tackle_width, three tackles in four hit.
LEAD = 0.75  # How far ahead of the player a touch ends.
CONTROL = 0.85  # The share of the kicking range at which a dribbler meets and holds the ball.
LINE_MARGIN = 1.5
TURN_SLACK = 15.0
CLOSING_CYCLES = 2
SHIELD_ANGLES = (0.0, 35.0, -35.0, 75.0, -75.0)


class Touch(NamedTuple):
    """A kick, the cycles until the player has the ball again, and its clearance meanwhile."""

    vx: float
    vy: float
    cycles: int
    clearance: float


class Threat(NamedTuple):
    """An opponent as a danger to the ball. Vectors are in its body's frame."""

    axis_x: float
    axis_y: float
    ball_ahead: float
    ball_across: float
    drift_ahead: float
    drift_across: float
    one_turn: float  # The cosine of the widest angle that a single turn covers.
    decay: float
    push: float
    foot: float
    lunge: float
    frozen: int


class Stride(NamedTuple):
    """A kick and some dashes: the metres run, and how many velocities player and ball coast."""

    dashes: int
    run: float
    drift: float
    roll: float


@inline
def threat_of(rival: Player, ball: Point, params: Params) -> Threat:
    axis_x, axis_y = unit(rival.body)
    ahead, across = in_frame(ball.x - rival.x, ball.y - rival.y, axis_x, axis_y)
    drift_ahead, drift_across = in_frame(rival.vx, rival.vy, axis_x, axis_y)
    # A running opponent needs two turns for a ball behind it, which is why cutting back works.
    one_turn, _ = unit(min(180.0, params.maxmoment / inertia(rival, params) + TURN_SLACK))
    foot = kick_reach(rival, params)
    return Threat(
        axis_x,
        axis_y,
        ahead,
        across,
        drift_ahead,
        drift_across,
        one_turn,
        type_of(rival, params).player_decay,
        acceleration(rival, params),
        foot,
        max(foot, TACKLE_SHARE * params.tackle_dist),
        max(rival.tackle, rival.charged),
    )


@jit
def clearance_from(
    threat: Threat, vx: float, vy: float, cycles: int, floor: float, params: Params
) -> float:
    """The least distance by which an opponent misses a ball sent off at (vx, vy).

    It may kick or tackle, after dashes straight on or after turning. The search stops as soon as
    the answer is known to be below `floor`.
    """
    ahead, across, decay = threat.ball_ahead, threat.ball_across, threat.decay
    drift_ahead, drift_across = threat.drift_ahead, threat.drift_across
    roll_ahead, roll_across = in_frame(vx, vy, threat.axis_x, threat.axis_y)
    least, pace, run, turned = SAFE, 0.0, 0.0, 0.0
    for cycle in range(1, cycles + 1):
        ahead, across = ahead + (roll_ahead - drift_ahead), across + (roll_across - drift_across)
        roll_ahead, roll_across = roll_ahead * params.ball_decay, roll_across * params.ball_decay
        drift_ahead, drift_across = drift_ahead * decay, drift_across * decay
        if cycle <= threat.frozen:
            continue
        turned_twice, turned, pace = turned, run, pace * decay + threat.push
        run += pace
        if ahead * ahead + across * across > (run + threat.lunge + least) ** 2:
            continue
        gap = length(ahead, across)
        once = ahead >= threat.one_turn * gap
        reach = threat.lunge if turned > 0.0 else threat.foot
        after_turns = (gap - (turned if once else turned_twice)) - (threat.lunge if once else reach)
        straight = max(abs(across) - threat.foot, ahead - run - threat.lunge, -ahead - threat.foot)
        least = min(least, after_turns, straight)
        if least < floor:
            break
    return least


@jit
def clearance(
    world: World, side: int, vx: float, vy: float, cycles: int, floor: float, params: Params
) -> float:
    """The least `clearance_from` any player who is not of `side`."""
    least = SAFE
    far = SAFE + params.tackle_dist + cycles * (length(vx, vy) + params.player_speed_max)
    for seat in range(len(world.players)):
        rival = world.players[seat]
        if rival.side != side and rival.active and squared_distance(rival, world.ball) < far * far:
            threat = threat_of(rival, world.ball, params)
            least = min(least, clearance_from(threat, vx, vy, cycles, floor, params))
            if least < floor:
                break
    return least


@inline
def stride_of(player: Player, dashes: int, params: Params) -> Stride:
    decay = type_of(player, params).player_decay
    drift = coasting(decay, 1 + dashes)
    run = acceleration(player, params) * (dashes + 1.0 - drift) / (1.0 - decay)
    return Stride(dashes, run, drift, coasting(params.ball_decay, 1 + dashes))


@inline
def aim_touch(
    player: Player, ball: Moving, direction: float, stride: Stride, kick: float, params: Params
) -> Touch:
    """The touch that the player meets after turning to `direction` and making its dashes.

    `kick` is its strongest kick now. The clearance is SAFE, or IMPOSSIBLE for a touch that the
    player cannot make, that runs into its own legs or that ends near a line.
    """
    kind = type_of(player, params)
    decay, angle = kind.player_decay, abs(wrap(direction - player.body))
    cycles, drift, roll = 1 + stride.dashes, stride.drift, stride.roll
    if angle > 0.0:
        cycles, drift, roll = cycles + 1, 1.0 + drift * decay, 1.0 + roll * params.ball_decay
    if angle * (1.0 + decay * (inertia(player, params) - 1.0)) > params.maxmoment:
        cycles, drift, roll = cycles + 1, 1.0 + drift * decay, 1.0 + roll * params.ball_decay
    dx, dy = polar(stride.run + LEAD, direction)
    x, y = player.x + drift * player.vx + dx, player.y + drift * player.vy + dy
    vx, vy = (x - ball.x) / roll, (y - ball.y) / roll

    gap_x, gap_y = ball.x + vx - player.x - player.vx, ball.y + vy - player.y - player.vy
    impossible = (
        ((vx - ball.vx) ** 2 + (vy - ball.vy) ** 2 > kick * kick)
        | (gap_x * gap_x + gap_y * gap_y < (kind.player_size + 2.0 * params.ball_size) ** 2)
        | (abs(x) > max(HALF_LENGTH - LINE_MARGIN, abs(ball.x)))
        | (abs(y) > max(HALF_WIDTH - LINE_MARGIN, abs(ball.y)))
    )
    return Touch(vx, vy, cycles, IMPOSSIBLE if impossible else SAFE)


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
    """`aim_touch`, with its clearance from all opponents."""
    stride = stride_of(player, dashes, params)
    touch = aim_touch(player, world.ball, direction, stride, kick, params)
    if touch.clearance == IMPOSSIBLE:
        return touch
    room = clearance(world, player.side, touch.vx, touch.vy, touch.cycles, floor, params)
    return Touch(touch.vx, touch.vy, touch.cycles, room)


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
    if cycles_left > CLOSING_CYCLES:  # Far from the end, the plan is as good as a search.
        ball, drift = world.ball, 1.0 / (1.0 - type_of(player, params).player_decay)
        roll = coasting(params.ball_decay, cycles_left)
        dx = ball.x + roll * ball.vx - player.x - drift * player.vx
        dy = ball.y + roll * ball.vy - player.y - drift * player.vy
        return run_towards(player, dx, dy, reach, params)
    meeting = meet_ball(player, world.ball, reach, cycles_left, HORIZON, params)
    return run_towards(player, meeting.dx, meeting.dy, reach, params)
