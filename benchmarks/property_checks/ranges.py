"""What holds after every cycle. Each comparison is written so that NaN fails it."""

import math
from enum import IntEnum

from property_checks.scenes import Trial, full_time
from soccer_envs.sim.geometry import speed
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import is_set_piece
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import is_off_pitch
from soccer_envs.sim.world import Body, Mode, Player, World, type_of

ROUNDING = 1.0 + 1e-5  # The noise's direction is good to 1e-6.
# The server's waits, stated apart from the referee's own constants.
AFTER_GOAL, AFTER_OFFENCE = 51, 31


class Fault(IntEnum):
    NONE = 0
    BALL_MOTION = 1
    PLAYER_MOTION = 2
    ANGLE = 3
    STAMINA = 4
    EFFORT = 5
    RECOVERY = 6
    CAPACITY = 7
    BALL_OUT_UNNOTICED = 8
    RESTART_OVERDUE = 9
    CLOCK_STUCK = 10
    MATCH_OVERDUE = 11
    UNLIKE_ITS_MIRROR = 12


@jit
def _moves_lawfully(thing: Body, speed_max: float, rand: float, decay: float) -> bool:
    growth = (1.0 + rand) * decay  # Above 1, what coasts can gain speed, and nothing caps that.
    fastest = ROUNDING * speed_max * growth if growth <= 1.0 else math.inf
    return speed(thing) <= fastest and math.isfinite(thing.x + thing.y + thing.vx + thing.vy)


@jit
def _player_fault(player: Player, params: Params) -> Fault:
    kind = type_of(player, params)
    if not _moves_lawfully(player, kind.player_speed_max, params.player_rand, kind.player_decay):
        return Fault.PLAYER_MOTION
    turnable = params.minneckang <= player.neck <= params.maxneckang or player.neck == 0.0
    if not (abs(player.body) <= 180.0 and turnable):
        return Fault.ANGLE
    if not 0.0 <= player.stamina <= params.stamina_max:
        return Fault.STAMINA
    if not kind.effort_min <= player.effort <= kind.effort_max:
        return Fault.EFFORT
    if not params.recover_min <= player.recovery <= params.recover_init:
        return Fault.RECOVERY
    if not min(0.0, params.stamina_capacity) <= player.capacity <= params.stamina_capacity:
        return Fault.CAPACITY
    return Fault.NONE


@jit
def physics_fault(world: World, params: Params) -> Fault:
    if not _moves_lawfully(world.ball, params.ball_speed_max, params.ball_rand, params.ball_decay):
        return Fault.BALL_MOTION
    for seat in range(len(world.players)):
        fault = _player_fault(world.players[seat], params)
        if fault != Fault.NONE:
            return fault
    return Fault.NONE


@jit
def _longest(mode: Mode, params: Params) -> float:
    if is_set_piece(mode):
        return params.drop_ball_time if params.drop_ball_time > 0 else math.inf
    if mode == Mode.BEFORE_KICK_OFF:
        return max(1, params.kick_off_wait)
    if mode == Mode.PLAY_ON or mode == Mode.TIME_OVER:
        return math.inf
    return AFTER_GOAL if mode == Mode.GOAL else AFTER_OFFENCE


@jit
def referee_fault(world: World, trial: Trial, params: Params) -> Fault:
    """Call it once a cycle. A restart that is called anew, as a retaken goal kick is, starts over.

    That cannot hold a match up for ever, since the clock must run and the match must end on time.
    """
    trial.since_call = 0 if world.referee.call_count > 0 else trial.since_call + 1
    trial.clock_stood = trial.clock_stood + 1 if world.time == trial.time else 0
    trial.time = world.time
    if world.mode == Mode.TIME_OVER:
        return Fault.NONE
    if world.mode == Mode.PLAY_ON and is_off_pitch(world.ball, params.ball_size):
        return Fault.BALL_OUT_UNNOTICED
    if trial.since_call >= _longest(world.mode, params):
        return Fault.RESTART_OVERDUE
    if trial.clock_stood > max(params.kick_off_wait, 3 * AFTER_OFFENCE):
        return Fault.CLOCK_STUCK
    # Leaving a wait takes a cycle in which nobody looks at the clock, and waits can follow on.
    overdue = params.half_time > 0 and world.time > full_time(params) + 5
    return Fault.MATCH_OVERDUE if overdue else Fault.NONE
