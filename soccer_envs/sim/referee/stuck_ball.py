"""A ball that stays in one place for `drop_ball_time` cycles, and is then dropped."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import Mode, World


@jit
def is_ball_stuck(world: World, params: Params) -> bool:
    """Count the steps that the ball has stayed in one place, and say whether they are too many."""
    referee, ball, radius = world.referee, world.ball, params.ball_stuck_area
    dx, dy = ball.x - referee.anchor_x, ball.y - referee.anchor_y
    stayed = world.mode == Mode.PLAY_ON and dx * dx + dy * dy <= radius * radius and radius > 0.0
    referee.stuck_steps += 1
    stuck = stayed and referee.stuck_steps == params.drop_ball_time
    if stuck or not stayed:
        referee.anchor_x, referee.anchor_y, referee.stuck_steps = ball.x, ball.y, 0
    return stuck
