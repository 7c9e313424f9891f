"""Kicks that are meant for nobody: shots and clearances."""

from soccer_envs.sim.geometry import aim, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH, inside_pitch
from soccer_envs.sim.world import Player, World
from soccer_envs.skills.kicking import top_speed
from soccer_envs.skills.prospects import Situation, lane, loss_at, odds_of, worth
from soccer_envs.skills.striking import Kick, no_kick, speed_to_arrive

TARGETS = (0.0, 0.4, -0.4, 0.7, -0.7, 0.82, -0.82, 0.92, -0.92)  # Shares of the way to a post.
SCATTER = 0.033  # A shot's sideways error for each metre that it travels.
SLOWEST = 0.4
CLEARING_ANGLES = (0.0, 20.0, -20.0, 40.0, -40.0, 60.0, -60.0, 80.0, -80.0, 100.0, -100.0)
CLEARING_RANGE = 30.6
RECOVERED = 0.19  # The share of clearances that a side gets to first.


@jit
def plan_shot(world: World, player: Player, situation: Situation, params: Params) -> Kick:
    """The shot likeliest to score. Its value is its odds."""
    ball, side, post = world.ball, player.side, 0.5 * params.goal_width
    best = no_kick()
    for share in TARGETS:
        x, y = side * HALF_LENGTH, side * share * post
        axis_x, axis_y, distance = aim(ball.x, ball.y, x, y)
        speed = top_speed(ball, axis_x, axis_y, situation.strike, params)
        odds = odds_of((post - abs(y)) * abs(axis_x), SCATTER * distance + 0.01)
        if speed > speed_to_arrive(distance, SLOWEST, params) and odds > best.value:
            odds *= lane(world, side, axis_x, axis_y, speed, distance, best.value, params)[0]
            if odds > best.value:
                best = Kick(x, y, speed, odds, odds)
    return best


@jit
def plan_clearance(world: World, player: Player, situation: Situation, params: Params) -> Kick:
    """The hard kick that best takes the ball away from danger, for either side to run on to."""
    ball, side = world.ball, player.side
    best, loss = no_kick(), loss_at(side, ball.x, ball.y)
    for angle in CLEARING_ANGLES:
        axis_x, axis_y = unit(angle)
        axis_x, axis_y = side * axis_x, side * axis_y
        speed = top_speed(ball, axis_x, axis_y, situation.kick, params)
        distance = min(CLEARING_RANGE, (speed - SLOWEST) / (1.0 - params.ball_decay))
        if distance <= 0.0:
            continue
        x, y = ball.x + distance * axis_x, ball.y + distance * axis_y
        ours = RECOVERED if abs(x) < HALF_LENGTH and abs(y) < HALF_WIDTH else 0.0
        end_x, end_y = inside_pitch(x, y, 0.0)
        outcome = ours * worth(side, end_x, end_y) - (1.0 - ours) * loss_at(side, end_x, end_y)
        odds, _ = lane(world, side, axis_x, axis_y, speed, 0.5 * distance, 0.0, params)
        value = odds * outcome - (1.0 - odds) * loss
        if value > best.value:
            best = Kick(x, y, speed, odds, value)
    return best
