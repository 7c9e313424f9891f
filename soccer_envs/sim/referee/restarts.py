"""Changes of mode, and what the referee forgets at each."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import GOAL_AREA_X, GOAL_AREA_Y
from soccer_envs.sim.referee.calls import announce
from soccer_envs.sim.referee.clearing_players import clear_from_ball
from soccer_envs.sim.referee.placing_ball import on_side_of, place_ball
from soccer_envs.sim.world import Mode, World, put


@jit
def resume_play(world: World) -> None:
    world.mode, world.mode_side = Mode.PLAY_ON, 0
    announce(world, Mode.PLAY_ON, 0)


@jit
def interrupt(world: World, mode: Mode, side: int) -> None:
    """What every stoppage does. A drop ball does no more, so an indirect kick stays indirect."""
    referee = world.referee
    world.mode, world.mode_side = mode, side
    world.ball.vx = world.ball.vy = world.ball.ax = world.ball.ay = 0.0
    referee.steps = referee.marks = 0
    referee.toucher = referee.taker = referee.passer = referee.earlier_passer = 0


@jit
def stop_play(world: World, mode: Mode, side: int) -> None:
    """Stop the ball where it is and enter a mode other than `play_on`, moving nobody."""
    interrupt(world, mode, side)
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
def call_fault(world: World, mode: Mode, side: int) -> None:
    """Call a free-kick fault or a catch fault on `side`."""
    place_ball(world.ball, world.ball, -side)
    stop_play(world, mode, side)
