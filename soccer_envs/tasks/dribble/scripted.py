"""The scripted team's dribbling, as an attacker for `dribble` or `hassle`."""

from soccer_envs.sim.commands import Command
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import RIGHT, can_kick
from soccer_envs.skills.carrying import plan_carry, plan_shield, touch_value
from soccer_envs.skills.chasing import NOBODY, fastest
from soccer_envs.skills.dribbling import make_touch
from soccer_envs.skills.prospects import loss_at, worth
from soccer_envs.skills.team.attack import dribbling, situation_of
from soccer_envs.skills.team.ball_handler import IMPATIENCE, begin_carry, goalward, is_carrying
from soccer_envs.skills.team.memory import take_note
from soccer_envs.skills.team.player import chase
from soccer_envs.skills.team.state import Play, side_of, squad_of
from soccer_envs.tasks.hassle import Attacker
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER


@jit
def _survey_duel(game: Play, params: Params) -> None:
    """The part of the team's survey that a dribbler reads."""
    world = game.world
    for seat in (DEFENDER, ATTACKER):
        squad = squad_of(game, side_of(game, seat))
        squad.fastest, meeting = fastest(world, seat, seat + 1, NOBODY, params)
        squad.cycles = 0 if can_kick(world.players[seat], world.ball, params) else meeting.cycles


@jit
def play_as_team(game: Play, params: Params) -> Command:
    """What the team's ball handler does when it may neither pass, shoot nor clear."""
    world, seat = game.world, ATTACKER
    me, ball, mind = world.players[seat], world.ball, game.minds[seat]
    _survey_duel(game, params)
    take_note(game, params, seat)
    if not is_carrying(game, seat):
        if not can_kick(me, ball, params):
            return chase(game, params, seat)
        situation, side = situation_of(game, params, seat), RIGHT
        shield = plan_shield(world, me, situation, params)
        gain, loss = worth(side, ball.x, ball.y), loss_at(side, ball.x, ball.y)
        holding = touch_value(gain, loss, shield.clearance) - IMPATIENCE * mind.held
        carry = plan_carry(world, me, goalward(me), situation, holding, params)
        if carry.value <= holding:
            return make_touch(world, me, shield, params)
        begin_carry(game, seat, carry)
    return dribbling(game, params, seat, mind.course)


TEAM_DRIBBLER = Attacker(play_as_team, Play)
