"""What each player is to do in this cycle."""

from enum import IntEnum

from soccer_envs.sim.geometry import squared_distance
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.tackling import tackle_probability
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.world import Mode, is_frozen
from soccer_envs.skills.chasing import NOBODY, fastest
from soccer_envs.skills.goalkeeping import catch_direction
from soccer_envs.skills.tackling import heads_into_goal
from soccer_envs.skills.team.ball_handler import is_carrying
from soccer_envs.skills.team.memory import is_barred
from soccer_envs.skills.team.state import Play, Strength, side_of, squad_of, strength_of
from soccer_envs.skills.team.survey import SECOND_PRESSER

TACKLE_ODDS = 0.58
DESPERATE_ODDS = 0.21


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


@jit
def is_lining_up(mode: Mode) -> bool:
    """Whether players may `move` to their kick-off places."""
    return mode == Mode.BEFORE_KICK_OFF or mode == Mode.GOAL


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
    chaser, cycles = own.fastest, own.cycles
    if game.minds[seat].barred != 0:
        if is_barred(game, seat, seat):
            near = squared_distance(player, world.ball) < 2.0**2
            return (
                Duty.STAND_BACK if near else Duty.KEEP_GOAL if player.goalie else Duty.TAKE_POSITION
            )
        if is_barred(game, seat, chaser):
            chaser, meeting = fastest(world, own.first, own.stop, chaser, params)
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


@inline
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


@jit
def keep_duty(game: Play, params: Params, seat: int, duty: Duty) -> Duty:
    return duty
