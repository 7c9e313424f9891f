"""The goalie's hands: a fair catch, a back pass, a catch fault and the held ball."""

from soccer_envs.sim.geometry import polar
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import in_penalty_area
from soccer_envs.sim.referee.placing_ball import leave_goal_area, put_on_pitch
from soccer_envs.sim.referee.restarts import award, call_fault, stop_play
from soccer_envs.sim.world import LEFT, Mode, Player, World, holds_ball, shirt, type_of


@jit
def note_passer(world: World, player: Player, kicked: bool) -> None:
    referee = world.referee
    if player.side == LEFT:
        referee.left_touched = True
    else:
        referee.right_touched = True
    if referee.left_touched and referee.right_touched:
        referee.passer = referee.earlier_passer = 0
    elif kicked:
        if referee.passer != shirt(player):
            referee.earlier_passer, referee.passer = referee.passer, shirt(player)
        referee.just_passed = True


@jit
def rule_on_hands(world: World, goalie: Player, caught: bool, params: Params) -> None:
    """Rule on a catch, or if not `caught` on a punch."""
    referee, ball, side = world.referee, world.ball, goalie.side
    referee.goalie_moves = 0
    if not in_penalty_area(ball, side, params.ball_size):
        call_fault(world, Mode.CATCH_FAULT, side)
        return

    earlier = referee.earlier_passer * side  # Positive for a team-mate, negative for an opponent.
    too_sudden = referee.just_passed and (earlier <= 0 or not caught)
    own_save = referee.passer == shirt(goalie) and earlier < 0
    if not params.back_passes or referee.passer * side <= 0 or too_sudden:
        referee.passer = referee.earlier_passer = 0
    elif not own_save:
        put_on_pitch(ball, ball)
        leave_goal_area(ball)
        stop_play(world, Mode.BACK_PASS, side)
        return
    if caught:
        put_on_pitch(ball, ball)
        award(world, Mode.GOALIE_CATCH_BALL, side, params)


@jit
def carry_ball(world: World, params: Params) -> None:
    for seat in range(len(world.players)):
        goalie = world.players[seat]
        if holds_ball(world, goalie):
            dx, dy = polar(type_of(goalie, params).player_size + params.ball_size, goalie.body)
            world.ball.x, world.ball.y = goalie.x + dx, goalie.y + dy


@jit
def review_held_ball(world: World, params: Params) -> None:
    if not in_penalty_area(world.ball, world.mode_side, params.ball_size):
        call_fault(world, Mode.CATCH_FAULT, world.mode_side)
