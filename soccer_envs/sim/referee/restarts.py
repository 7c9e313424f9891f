"""Changes of mode, where the ball goes for them, and the waits after an offence."""

from soccer_envs.sim.geometry import Point, clamp
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import (
    GOAL_AREA_X,
    GOAL_AREA_Y,
    HALF_LENGTH,
    HALF_WIDTH,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
    in_penalty_area,
)
from soccer_envs.sim.referee.calls import Notice, announce
from soccer_envs.sim.referee.clearing import clear_from_ball, keep_near_pitch
from soccer_envs.sim.world import Ball, Mode, World, put

WAIT = 30
CLEAR_AFTER = 25
HAIR = 1e-10  # The server sets the ball down just outside an area.


@jit
def resume_play(world: World) -> None:
    world.mode, world.mode_side = Mode.PLAY_ON, 0
    announce(world, Mode.PLAY_ON, 0)


@jit
def _interrupt(world: World, mode: Mode, side: int) -> None:
    referee = world.referee
    world.mode, world.mode_side = mode, side
    world.ball.vx = world.ball.vy = world.ball.ax = world.ball.ay = 0.0
    referee.steps = referee.marks = 0
    referee.toucher = referee.taker = referee.passer = referee.earlier_passer = 0


@jit
def stop_play(world: World, mode: Mode, side: int) -> None:
    """Stop the ball where it is and enter a mode other than `play_on`, moving nobody."""
    _interrupt(world, mode, side)
    world.referee.indirect = mode == Mode.INDIRECT_FREE_KICK
    world.referee.indirect_kicker = 0
    announce(world, Mode.FREE_KICK if mode == Mode.GOALIE_CATCH_BALL else mode, side)


@jit
def award(world: World, mode: Mode, side: int, params: Params) -> None:
    """Give `side` a set piece where the ball is."""
    stop_play(world, mode, side)
    clear_from_ball(world, side, params)


@jit
def award_goal_kick(world: World, side: int, params: Params) -> None:
    put(world.ball, -side * GOAL_AREA_X, on_side_of(world.ball.y, GOAL_AREA_Y))
    award(world, Mode.GOAL_KICK, side, params)


@jit
def drop_ball(world: World, params: Params) -> None:
    place_ball(world.ball, world.ball, 0)
    _interrupt(world, Mode.FREE_KICK, 0)  # Nobody's, and only while the players are cleared.
    announce(world, Notice.DROP_BALL, 0)
    clear_from_ball(world, 0, params)
    keep_near_pitch(world)
    resume_play(world)


@jit
def call_fault(world: World, mode: Mode, side: int) -> None:
    """Call a free-kick fault or a catch fault on `side`."""
    place_ball(world.ball, world.ball, -side)
    stop_play(world, mode, side)


@jit
def on_side_of(y: float, distance: float) -> float:
    return distance if y > 0.0 else -distance


@jit
def place_ball(ball: Ball, spot: Point, side: int) -> None:
    """Set the ball down on the pitch for `side`, or 0 for both.

    From the penalty area that the side attacks, it goes to the area's front corner.
    """
    put_on_pitch(ball, spot)
    if abs(ball.x) >= PENALTY_AREA_X and abs(ball.y) <= PENALTY_AREA_Y and side * ball.x >= 0.0:
        ball.x = on_side_of(ball.x, PENALTY_AREA_X - HAIR)
        ball.y = on_side_of(ball.y, PENALTY_AREA_Y + HAIR)


@jit
def put_on_pitch(ball: Ball, spot: Point) -> None:
    put(ball, clamp(spot.x, -HALF_LENGTH, HALF_LENGTH), clamp(spot.y, -HALF_WIDTH, HALF_WIDTH))


@jit
def leave_goal_area(ball: Ball) -> None:
    if abs(ball.x) >= GOAL_AREA_X and abs(ball.y) <= GOAL_AREA_Y:
        ball.x = on_side_of(ball.x, GOAL_AREA_X - HAIR)


@jit
def count_wait(world: World, params: Params) -> None:
    """One step of the wait after an offence. Towards its end the offenders are cleared."""
    world.referee.steps += 1
    if world.referee.steps > CLEAR_AFTER:
        clear_from_ball(world, -world.mode_side, params)


@jit
def end_wait_if_due(world: World, params: Params) -> None:
    if world.referee.steps > WAIT:
        in_own_area = in_penalty_area(world.ball, world.mode_side, params.ball_size)
        indirect = world.mode == Mode.BACK_PASS or (world.mode == Mode.FOUL_CHARGE and in_own_area)
        mode = Mode.INDIRECT_FREE_KICK if indirect else Mode.FREE_KICK
        award(world, mode, -world.mode_side, params)
