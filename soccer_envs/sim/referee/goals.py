"""Whether the ball went in, and the wait after a goal."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, POST_RADIUS
from soccer_envs.sim.referee.kick_off import send_to_own_halves
from soccer_envs.sim.referee.placing_ball import on_side_of
from soccer_envs.sim.referee.restarts import award
from soccer_envs.sim.world import Mode, World, put

GOAL_WAIT = 50


@jit
def went_between_posts(world: World, from_x: float, from_y: float, params: Params) -> bool:
    ball, line = world.ball, HALF_LENGTH + params.ball_size
    mouth = 0.5 * params.goal_width + POST_RADIUS
    if abs(from_x) > line or (abs(from_x) > HALF_LENGTH and abs(from_y) > mouth):
        return False
    share = (on_side_of(ball.x, line) - from_x) / (ball.x - from_x)
    return abs(from_y + share * (ball.y - from_y)) <= mouth


@jit
def review_goal_wait(world: World, params: Params) -> None:
    world.referee.steps += 1
    if world.referee.steps > GOAL_WAIT:
        put(world.ball, 0.0, 0.0)
        award(world, Mode.KICK_OFF, -world.mode_side, params)
        send_to_own_halves(world, world.mode_side, params)
