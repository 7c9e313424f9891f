"""Random scenes to play from: any mode, any place, any type of player in any condition."""

from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.commands import View
from soccer_envs.sim.geometry import polar
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import CYCLES_PER_SECOND, PLAYER_TYPES, Params
from soccer_envs.sim.physics.stamina import refresh
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.random import Stream, below, chance, fork, random_angle, uniform
from soccer_envs.sim.records import SEATS, Array, Record
from soccer_envs.sim.world import LEFT, RIGHT, Body, Mode, Player, World, put, type_of

MODES = len(Mode)
LONGEST_GAME = 2000  # Cycles. A game without a final whistle is left then.


class Manner(IntEnum):
    IDLE = 0
    RANDOM = 1
    KEEN = 2  # Goes for the ball, and stops at nothing.


class Trial(Record):
    """What is kept beside a world."""

    dice: Stream
    manners: Annotated[Array[int], SEATS]
    left: int  # Cycles until the next scene.
    time: int
    since_call: int
    clock_stood: int


@jit
def full_time(params: Params) -> int:
    return CYCLES_PER_SECOND * int(params.half_time) * int(params.nr_normal_halfs)


@jit
def set_scene(world: World, trial: Trial, refereed: bool, params: Params) -> None:
    """Fill a world that is all zeros."""
    dice, ball, half = trial.dice, world.ball, len(world.players) // 2
    fork(world.noise, dice)
    if chance(dice, 0.5):
        put(ball, uniform(dice, -HALF_LENGTH, HALF_LENGTH), uniform(dice, -HALF_WIDTH, HALF_WIDTH))
    else:
        put(ball, _either_side(dice) * uniform(dice, 36.0, HALF_LENGTH), uniform(dice, -12.0, 12.0))
    if refereed:
        world.mode = below(dice, MODES)
        world.mode_side = _either_side(dice) if world.mode >= Mode.KICK_OFF.value else 0
        world.time = below(dice, max(1, min(full_time(params), LONGEST_GAME)))
    if world.mode == Mode.KICK_OFF or world.mode == Mode.BEFORE_KICK_OFF:
        put(ball, 0.0, 0.0)
    elif world.mode == Mode.PLAY_ON:
        _set_moving(ball, params.ball_speed_max, dice)

    keenness, activity = uniform(dice, 0.2, 1.0), 0.0 if chance(dice, 0.1) else 0.9
    for seat in range(len(world.players)):
        player = world.players[seat]
        player.side, player.unum = LEFT if seat < half else RIGHT, seat % half + 1
        player.active, player.goalie = True, player.unum == 1
        _set_player(player, world, dice, params)
        manner = Manner.KEEN if chance(dice, keenness) else Manner.RANDOM
        trial.manners[seat] = manner if chance(dice, activity) else Manner.IDLE
    trial.left = LONGEST_GAME if activity > 0.0 else 300
    trial.time, trial.since_call, trial.clock_stood = world.time, 0, 0


@jit
def _set_player(player: Player, world: World, dice: Stream, params: Params) -> None:
    player.type, player.view_width = below(dice, PLAYER_TYPES), View.NORMAL
    player.body, player.yellow_card = random_angle(dice), chance(dice, 0.2)
    dx, dy = polar(uniform(dice, 0.0, 3.0 if chance(dice, 0.4) else 30.0), random_angle(dice))
    put(player, world.ball.x + dx, world.ball.y + dy)
    kind = type_of(player, params)
    if world.mode != Mode.TIME_OVER:
        _set_moving(player, kind.player_decay * kind.player_speed_max, dice)
    refresh(player, params)
    if chance(dice, 0.5):
        player.stamina *= uniform(dice, 0.0, 1.0)
        player.effort = uniform(dice, kind.effort_min, kind.effort_max)
        player.recovery = uniform(dice, params.recover_min, params.recover_init)
        player.capacity *= uniform(dice, 0.0, 0.2) if player.capacity > 0.0 else 1.0


@jit
def _set_moving(thing: Body, fastest: float, dice: Stream) -> None:
    """What rests never quite stops, so some speeds are so small that their squares underflow."""
    share = uniform(dice, 0.0, 1.0) if chance(dice, 0.5) else 10.0 ** -uniform(dice, 140.0, 165.0)
    thing.vx, thing.vy = polar(share * fastest, random_angle(dice))


@jit
def _either_side(dice: Stream) -> int:
    return LEFT if chance(dice, 0.5) else RIGHT
