"""One scripted player's decision in one cycle."""

from functools import cache
from typing import NamedTuple

from soccer_envs.sim.commands import Command, no_command
from soccer_envs.sim.geometry import heading, speed
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import Mode, kick_reach
from soccer_envs.skills.chasing import SLACK, receive
from soccer_envs.skills.goalkeeping import keep_goal
from soccer_envs.skills.tackling import aimed_tackle
from soccer_envs.skills.team.ball_handler import Decision, ball_handler, goalward
from soccer_envs.skills.team.duties import Duty, duty_of
from soccer_envs.skills.team.memory import is_barred, take_note
from soccer_envs.skills.team.parts import Team
from soccer_envs.skills.team.position_maker import TakePosition, face_ball, pace, position_maker
from soccer_envs.skills.team.set_pieces import (
    KickOffPlace,
    kick_off_placer,
    line_up,
    prepare_restart,
)
from soccer_envs.skills.team.state import Job, Play, side_of, squad_of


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
    others = min(own.cycles + 2, rivals.cycles) if in_play and own.cycles > 0 else 0
    hands = in_play and not game.minds[seat].own_ball
    return keep_goal(player, world.ball, found.focus_x, found.focus_y, others, hands, params)


@cache  # Compiled code is kept by function, so tasks that share a team share the work.
def scripted_player(team: Team) -> Layers:
    """The decisions of a team's players. They read `game.survey`, which `survey` fills."""
    handle_ball, take_position = ball_handler(team.passing, team.dribbling), position_maker(team)
    kick_off_place, blocking, dribbling = kick_off_placer(team), team.blocking, team.dribbling
    revise, deliberating = team.duty, team.deliberating

    @jit
    def decide(game: Play, params: Params, seat: int) -> Command:
        take_note(game, params, seat)
        duty, command = revise(game, params, seat, duty_of(game, params, seat)), no_command()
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
        if duty == Duty.HANDLE_BALL or duty == Duty.CARRY:
            command = deliberating(game, params, seat, command)
        return pace(game, params, seat, command)

    return Layers(decide, take_position, kick_off_place)
