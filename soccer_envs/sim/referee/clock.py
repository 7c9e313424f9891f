"""Halves and their kick-offs. A draw stands: there is no extra time and no shoot-out."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.stamina import refresh
from soccer_envs.sim.referee.calls import Notice, announce
from soccer_envs.sim.referee.clearing import send_to_own_halves
from soccer_envs.sim.referee.restarts import award, stop_play
from soccer_envs.sim.world import LEFT, RIGHT, Mode, World, put

CYCLES_PER_SECOND = 10


@jit
def kick_off_side(world: World, params: Params) -> int:
    """The side that starts the present half."""
    half = world.time // (CYCLES_PER_SECOND * params.half_time) if params.half_time > 0 else 0
    return RIGHT if half % 2 else LEFT


@jit
def start_match(world: World, params: Params) -> None:
    """Zero the clock and the score, and give left the kick-off. Place the players first."""
    world.time = world.left_score = world.right_score = 0
    start_half(world, params)


@jit
def await_kick_off(world: World) -> None:
    """Enter `before_kick_off`, in which players may `move` for `kick_off_wait` cycles."""
    put(world.ball, 0.0, 0.0)
    stop_play(world, Mode.BEFORE_KICK_OFF, 0)


@jit
def start_half(world: World, params: Params) -> None:
    for seat in range(len(world.players)):
        refresh(world.players[seat], params)
    put(world.ball, 0.0, 0.0)
    award(world, Mode.KICK_OFF, kick_off_side(world, params), params)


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
