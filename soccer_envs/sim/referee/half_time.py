"""Half-time and the final whistle. A draw stands: there is no extra time and no shoot-out."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import CYCLES_PER_SECOND, Params
from soccer_envs.sim.referee.calls import Notice, announce
from soccer_envs.sim.referee.kick_off import await_kick_off, kick_off_side, send_to_own_halves
from soccer_envs.sim.referee.restarts import stop_play
from soccer_envs.sim.world import Mode, World


@jit
def is_half_up(world: World, params: Params) -> bool:
    return params.half_time > 0 and world.time % (CYCLES_PER_SECOND * params.half_time) == 0


@jit
def review_time(world: World, params: Params) -> None:
    """After a step on a running clock, end the half or the match."""
    half, ball = CYCLES_PER_SECOND * params.half_time, world.ball
    if half > 0 and world.time >= half * params.nr_normal_halfs:
        announce(world, Notice.TIME_UP, 0)
        velocity = ball.vx, ball.vy  # The final whistle freezes the scene as it is.
        stop_play(world, Mode.TIME_OVER, 0)
        ball.vx, ball.vy = velocity
    elif half > 0 and (world.referee.half_overdue or is_half_up(world, params)):
        world.time -= world.time % half
        world.referee.half_overdue = False
        announce(world, Notice.HALF_TIME, 0)
        await_kick_off(world)
        send_to_own_halves(world, kick_off_side(world, params), params)
