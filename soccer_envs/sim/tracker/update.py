"""How a belief starts, and how it follows the game from cycle to cycle."""

from soccer_envs.sim.commands import Command, Kind
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.serving_commands import execute
from soccer_envs.sim.physics.stamina import refresh
from soccer_envs.sim.records import copy_record
from soccer_envs.sim.referee.catch_and_back_pass import carry_ball
from soccer_envs.sim.tracker.ball import bounce_off, place_for_restart, restart, roll, take_in_ball
from soccer_envs.sim.tracker.belief import LONG_AGO, SECTORS, UNKNOWN, Belief
from soccer_envs.sim.tracker.field_of_view import note_sectors
from soccer_envs.sim.tracker.localisation import localise
from soccer_envs.sim.tracker.own_body import reckon
from soccer_envs.sim.tracker.players import coast, take_in_players
from soccer_envs.sim.vision.senses import Senses
from soccer_envs.sim.world import Body, Mode, Player, World, holds_ball

PLACED_VARIANCE = 0.01**2


@jit
def start_unaware(belief: Belief, seat: int, blank: World) -> None:
    """Know only who plays. `blank` is a world in which nothing has been placed."""
    _start(belief, blank, UNKNOWN, LONG_AGO)
    for index in range(len(belief.tracks)):
        belief.world.players[index].confidence = 1.0 if index == seat else 0.0
    belief.tracks[seat].age, belief.world.ball.confidence = 0, 0.0


@jit
def start_aware(belief: Belief, seat: int, blank: World, start: World, params: Params) -> None:
    """Know a start as players know a line-up: where everything is, and how it moves and faces."""
    _start(belief, blank, PLACED_VARIANCE, 0)
    world, me = belief.world, start.players[seat]
    world.time, world.mode, world.mode_side = start.time, start.mode, start.mode_side
    world.left_score, world.right_score = start.left_score, start.right_score
    _copy_motion(world.ball, start.ball)
    for index in range(len(world.players)):
        believed, placed = world.players[index], start.players[index]
        _copy_motion(believed, placed)
        believed.body, believed.neck = placed.body, placed.neck
        believed.active, believed.goalie = placed.active, placed.goalie
        if placed.side == me.side:  # The server does not tell the opponents' types.
            believed.type = placed.type
            refresh(believed, params)
    copy_record(world.players[seat], me)
    world.ball.confidence = 1.0


@jit
def _start(belief: Belief, blank: World, variance: float, age: int) -> None:
    copy_record(belief.world, blank)
    for index in range(len(belief.tracks)):
        belief.tracks[index].variance, belief.tracks[index].age = variance, age
    for sector in range(SECTORS):
        belief.sector_ages[sector] = age
    belief.face_variance, belief.ball_age = variance, age
    restart(belief, variance, variance)


@jit
def _copy_motion(target: Body, source: Body) -> None:
    target.x, target.y, target.vx, target.vy = source.x, source.y, source.vx, source.vy


@jit
def update_belief(
    belief: Belief, seat: int, command: Command, senses: Senses, params: Params, quiet: Params
) -> None:
    """Follow one cycle, given the player's command in it and its senses after it.

    `quiet` is `params` without noise.
    """
    world = belief.world
    me = world.players[seat]
    me.did, me.touched = Kind.NONE, False
    execute(world, seat, command, quiet)
    roll(belief, seat, params, quiet)
    reckon(belief, seat, senses, params, quiet)
    coast(belief, seat, senses, quiet)
    if senses.hit_ball:
        bounce_off(belief, me, params)
    _follow_referee(belief, me, senses, params)

    if senses.sees:
        localise(belief, seat, senses, params)
        take_in_ball(belief, me, senses.ball, params)
        take_in_players(belief, seat, senses, params)
    note_sectors(belief, me, senses)


@jit
def _follow_referee(belief: Belief, me: Player, senses: Senses, params: Params) -> None:
    world = belief.world
    changed = world.mode != senses.mode or world.mode_side != senses.mode_side
    world.time, world.mode, world.mode_side = senses.time, senses.mode, senses.mode_side
    world.left_score, world.right_score = senses.left_score, senses.right_score
    if changed:
        world.referee.steps = world.referee.goalie_moves = 0
    if world.mode != Mode.PLAY_ON:
        world.ball.vx = world.ball.vy = 0.0
        world.referee.steps += 1
        if changed:
            place_for_restart(belief, params)
        if holds_ball(world, me):
            carry_ball(world, params)
