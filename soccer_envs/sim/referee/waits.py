"""The wait between an offence and its free kick."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import in_penalty_area
from soccer_envs.sim.referee.clearing_players import clear_from_ball
from soccer_envs.sim.referee.restarts import award
from soccer_envs.sim.world import Mode, World

WAIT = 30
CLEAR_AFTER = 25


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
