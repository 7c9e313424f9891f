"""Set pieces: taking them, touching the ball twice, and running out of time."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import in_penalty_area
from soccer_envs.sim.referee.clearing_players import (
    clear_from_ball,
    clear_penalty_area,
    keep_near_pitch,
)
from soccer_envs.sim.referee.restarts import award_goal_kick, call_fault, resume_play
from soccer_envs.sim.world import LEFT, RIGHT, Mode, Player, World, shirt


@jit
def note_taker(world: World, player: Player, kicked: bool, params: Params) -> None:
    """Rule on a kick or tackle that reached the ball, or if not `kicked` on a collision."""
    referee, mode = world.referee, world.mode
    if mode == Mode.GOAL_KICK and player.side != world.mode_side:
        award_goal_kick(world, world.mode_side, params)
        return
    if kicked and mode == Mode.OFFSIDE:  # This very kick was the offence.
        return
    takes = kicked and mode != Mode.PLAY_ON
    if takes and mode != Mode.GOAL_KICK:
        resume_play(world)
    elif referee.taker != shirt(player) or not params.free_kick_faults:
        referee.taker = 0
    elif referee.taker_dashed:
        call_fault(world, Mode.FREE_KICK_FAULT, player.side)
    if takes:
        referee.taker, referee.taker_dashed = shirt(player), False


@jit
def review_set_piece(world: World, params: Params) -> bool:
    """After a step in a set piece, keep the opponents away. Say whether its time is up."""
    ball, side = world.ball, world.mode_side
    if world.mode == Mode.GOAL_KICK:
        clear_penalty_area(world, params)
        keep_near_pitch(world)
        if not in_penalty_area(ball, RIGHT if ball.x > 0.0 else LEFT, params.ball_size):
            resume_play(world)
    else:
        if ball.vx != 0.0 or ball.vy != 0.0:
            resume_play(world)
        keep_near_pitch(world)
        clear_from_ball(world, side, params)
    world.referee.steps += 1
    return world.mode != Mode.PLAY_ON and world.referee.steps == params.drop_ball_time
