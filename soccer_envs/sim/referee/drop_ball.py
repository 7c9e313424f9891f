"""The drop ball, for a ball that is stuck or a set piece that nobody takes."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.referee.calls import Notice, announce
from soccer_envs.sim.referee.clearing_players import clear_from_ball, keep_near_pitch
from soccer_envs.sim.referee.placing_ball import place_ball
from soccer_envs.sim.referee.restarts import interrupt, resume_play
from soccer_envs.sim.world import Mode, World


@jit
def drop_ball(world: World, params: Params) -> None:
    place_ball(world.ball, world.ball, 0)
    interrupt(world, Mode.FREE_KICK, 0)  # Nobody's, and only while the players are cleared.
    announce(world, Notice.DROP_BALL, 0)
    clear_from_ball(world, 0, params)
    keep_near_pitch(world)
    resume_play(world)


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
