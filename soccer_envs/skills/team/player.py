"""One scripted player's decision in one cycle."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from soccer_envs.sim.commands import Command, no_command
from soccer_envs.sim.geometry import heading, speed, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.kicking import tackle_probability
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.world import Mode, is_frozen, kick_reach
from soccer_envs.skills.chasing import NOBODY, SLACK, fastest, receive
from soccer_envs.skills.goalkeeping import catch_direction, keep_goal
from soccer_envs.skills.tackling import aimed_tackle, heads_into_goal
from soccer_envs.skills.team.ball_handler import Decision, ball_handler, goalward, is_carrying
from soccer_envs.skills.team.memory import is_barred, take_note
from soccer_envs.skills.team.parts import Team
from soccer_envs.skills.team.position_maker import TakePosition, face_ball, pace, position_maker
from soccer_envs.skills.team.set_pieces import (
    KickOffPlace,
    is_lining_up,
    kick_off_placer,
    line_up,
    prepare_restart,
)
from soccer_envs.skills.team.state import Job, Play, Strength, side_of, squad_of, strength_of

TACKLE_ODDS = 0.58
DESPERATE_ODDS = 0.21
SECOND_PRESSER = 6.1  # A player this near the ball joins the blocker.


class Duty(IntEnum):
    """What a player is to do in this cycle."""

    NOTHING = 0
    LINE_UP = 1
    TAKE_RESTART = 2
    KEEP_GOAL = 3
    HANDLE_BALL = 4
    CARRY = 5
    TACKLE = 6
    CHASE = 7
    BLOCK = 8
    STAND_BACK = 9
    TAKE_POSITION = 10


class Layers(NamedTuple):
    """A team's compiled decisions. `decide` is a task's `script`; agents' skills use the rest."""

    decide: Decision
    take_position: TakePosition
    kick_off_place: KickOffPlace


@jit
def chase(game: Play, params: Params, seat: int) -> Command:
    """Intercept the ball, ready to go on towards the goal."""
    player, ball = game.world.players[seat], game.world.ball
    contested = squad_of(game, -side_of(game, seat)).cycles <= 2
    facing = heading(ball.x - player.x, ball.y - player.y) if contested else goalward(player)
    return receive(player, ball, kick_reach(player, params) - SLACK, facing, params)


@jit
def tend_goal(game: Play, params: Params, seat: int) -> Command:
    world, found, side = game.world, game.survey, side_of(game, seat)
    player = world.players[seat]
    if side * found.focus_x > 0.0 and speed(player) < 0.02 and world.time % 8 != 0:
        return no_command()  # With play in the other half, a glance now and then will do.
    in_play = world.mode == Mode.PLAY_ON and not is_barred(game, seat, seat)
    own, rivals = squad_of(game, side), squad_of(game, -side)
    # A team-mate's interception is less sure than a catch, so it counts as a little later.
    others = min(own.cycles + 2, rivals.cycles + 0) if in_play and own.cycles > 0 else 0
    hands = in_play and not game.minds[seat].own_ball
    return keep_goal(player, world.ball, found.focus_x, found.focus_y, others, hands, params)


@jit
def _should_tackle(game: Play, params: Params, seat: int) -> bool:
    world, side = game.world, side_of(game, seat)
    own, rivals = squad_of(game, side), squad_of(game, -side)
    if own.cycles == 0 or strength_of(game, seat) == Strength.WEAK:
        return False
    odds = tackle_probability(world.players[seat], world.ball, params.tackle_exponent, params)
    if odds < DESPERATE_ODDS:
        return False
    ball, too_late = world.ball, abs(own.meet_x) > HALF_LENGTH
    if too_late and heads_into_goal(ball, ball.vx, ball.vy, -side, 0.5, params):
        return True
    return odds > TACKLE_ODDS and rivals.cycles <= own.cycles


@jit
def _duty_in_play(game: Play, params: Params, seat: int) -> Duty:
    world, side = game.world, side_of(game, seat)
    player, own, rivals = world.players[seat], squad_of(game, side), squad_of(game, -side)
    chaser, cycles = own.fastest + 0, own.cycles + 0
    if game.minds[seat].barred != 0:
        if is_barred(game, seat, seat):
            near = squared_distance(player, world.ball) < 2.0**2
            return (
                Duty.STAND_BACK if near else Duty.KEEP_GOAL if player.goalie else Duty.TAKE_POSITION
            )
        if is_barred(game, seat, chaser):
            chaser, meeting = fastest(world, own.first + 0, own.stop + 0, chaser, params)
            cycles = meeting.cycles
    if player.goalie:
        hands = not game.minds[seat].own_ball and catch_direction(player, world.ball, params)[0]
        if hands and player.catch_ban == 0:
            return Duty.KEEP_GOAL
    if seat == chaser:
        if is_carrying(game, seat):
            return Duty.CARRY
        if cycles == 0:
            return Duty.HANDLE_BALL
    from_ball = squared_distance(player, world.ball)
    if from_ball < 3.0**2 and _should_tackle(game, params, seat):
        return Duty.TACKLE
    if player.goalie:
        return Duty.KEEP_GOAL
    if seat == chaser and cycles <= rivals.cycles + 1 and rivals.cycles > 0:
        return Duty.CHASE
    if seat == own.blocker and cycles > rivals.cycles:
        return Duty.BLOCK
    strong = strength_of(game, seat) == Strength.STRONG
    if seat == chaser and strong and from_ball < SECOND_PRESSER**2:
        return Duty.CHASE
    return Duty.TAKE_POSITION


@jit
def duty_of(game: Play, params: Params, seat: int) -> Duty:
    world, side = game.world, side_of(game, seat)
    if is_lining_up(world.mode):
        return Duty.LINE_UP
    if is_frozen(world.players[seat]) or world.mode == Mode.TIME_OVER:
        return Duty.NOTHING
    if world.mode == Mode.PLAY_ON:
        return _duty_in_play(game, params, seat)
    own = squad_of(game, side)
    if game.survey.owner == side:
        keeper = own.goalies == 1 and (
            world.mode == Mode.GOALIE_CATCH_BALL or own.fastest == NOBODY
        )
        if seat == (own.first if keeper else own.fastest):
            return Duty.TAKE_RESTART
    if world.mode == Mode.KICK_OFF:
        return Duty.STAND_BACK
    return Duty.KEEP_GOAL if world.players[seat].goalie else Duty.TAKE_POSITION


@cache  # Compiled code is kept by function, so tasks that share a team share the work.
def scripted_player(team: Team) -> Layers:
    """The decisions of a team's players. They read `game.survey`, which `survey` fills."""
    handle_ball, take_position = ball_handler(team), position_maker(team)
    kick_off_place, blocking, dribbling = kick_off_placer(team), team.blocking, team.dribbling

    @jit
    def decide(game: Play, params: Params, seat: int) -> Command:
        take_note(game, params, seat)
        duty, command = duty_of(game, params, seat), no_command()
        if duty == Duty.TAKE_RESTART:
            ready, command = prepare_restart(game, params, seat)
            duty = Duty.HANDLE_BALL if ready else duty
        if duty == Duty.TAKE_POSITION:
            job = Job.SUPPORT if game.survey.owner == side_of(game, seat) else Job.MARK
            return pace(game, params, seat, take_position(game, params, seat, job))
        game.minds[seat].job = Job.NONE  # Whatever it does now leaves its last target stale.
        if duty == Duty.KEEP_GOAL:
            command = tend_goal(game, params, seat)
        elif duty == Duty.CHASE:
            command = chase(game, params, seat)
        elif duty == Duty.BLOCK:
            command = blocking(game, params, seat)
        elif duty == Duty.HANDLE_BALL:
            command = handle_ball(game, params, seat)
        elif duty == Duty.CARRY:
            command = dribbling(game, params, seat, game.minds[seat].course)
        elif duty == Duty.TACKLE:
            command = aimed_tackle(game.world, game.world.players[seat], params)
        elif duty == Duty.STAND_BACK:
            command = face_ball(game.world.players[seat], game.world.ball, params)
        elif duty == Duty.LINE_UP:
            x, y = kick_off_place(game, params, seat)
            command = line_up(game, params, seat, x, y)
        return pace(game, params, seat, command)

    return Layers(decide, take_position, kick_off_place)
