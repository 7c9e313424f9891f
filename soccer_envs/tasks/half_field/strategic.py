"""The high action level. The first four actions are common, and the rest depend on the side."""

from collections.abc import Callable
from typing import Any

from soccer_envs.sim.commands import Command, catch_command, no_command
from soccer_envs.sim.geometry import aim, in_frame
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Array
from soccer_envs.sim.world import LEFT, can_kick
from soccer_envs.skills.carrying import plan_carry
from soccer_envs.skills.goalkeeping import catch_direction, guard, guard_point
from soccer_envs.skills.moving import go_to
from soccer_envs.skills.team.attack import situation_of
from soccer_envs.skills.team.ball_handler import Decision, goalward
from soccer_envs.skills.team.memory import take_note
from soccer_envs.skills.team.state import side_of, squad_of
from soccer_envs.tasks.half_field.game import HalfField
from soccer_envs.tasks.half_field.parameterised import (
    ARRIVED,
    needs_touch,
    run_after_ball,
    take_touch,
)
from soccer_envs.tasks.half_field.players import TEAM, marking_spot
from soccer_envs.tasks.match import skill_actions
from soccer_envs.tasks.match.skill_actions import NOT_AT_ALL, Skill
from soccer_envs.tasks.nearest import nth_nearest

WAIT, MOVE, GO_TO_BALL, REORIENT = range(4)
SHOOT, DRIBBLE, PASS = range(4, 7)
CATCH, REDUCE_ANGLE, DEFEND_GOAL, MARK = range(4, 8)
_COMMON = ("wait", "move", "go_to_ball", "reorient")
STAND_OFF = 2.0  # Reducing the angle takes a defender no nearer to the ball.
MATCH_PASS = skill_actions.PASS

_use_skill: Any = skill_actions.skill_commands(TEAM)


def high_names(attackers: int, side: int) -> tuple[str, ...]:
    """Passes and marks count attackers nearest first, as the features do."""
    if side == LEFT:
        return *_COMMON, "shoot", "dribble", *(f"pass_{n}" for n in range(1, attackers))
    marks = (f"mark_{n}" for n in range(1, attackers + 1))
    return *_COMMON, "catch", "reduce_angle", "defend_goal", *marks


@jit
def _may_catch(game: HalfField, params: Params, seat: int) -> bool:
    player = game.world.players[seat]
    ready = player.goalie and player.catch_ban == 0
    return ready and catch_direction(player, game.world.ball, params)[0]


@jit
def high_mask(game: HalfField, params: Params, seat: int, out: Array[int]) -> None:
    player, attackers = game.world.players[seat], squad_of(game, LEFT).stop
    kicks = can_kick(player, game.world.ball, params)
    for action in range(len(out)):
        if player.side == LEFT:
            needs_ball = action == SHOOT or action >= PASS
            out[action] = action < PASS + attackers - 1 and (kicks or not needs_ball)
        else:
            out[action] = action < MARK + attackers
    if player.side != LEFT:
        out[CATCH] = _may_catch(game, params, seat)


@jit
def _defend(game: HalfField, params: Params, seat: int, action: int) -> Command:
    player, ball = game.world.players[seat], game.world.ball
    if action == CATCH:
        direction = catch_direction(player, ball, params)[1]
        return catch_command(direction) if _may_catch(game, params, seat) else no_command()
    if action == DEFEND_GOAL:
        return guard(player, ball.x, ball.y, params)
    if action == REDUCE_ANGLE:  # Step onto the line that halves the goal's angle, then up it.
        x, y = guard_point(side_of(game, seat), ball.x, ball.y, params)
        axis_x, axis_y, depth = aim(ball.x, ball.y, x, y)
        along, across = in_frame(player.x - ball.x, player.y - ball.y, axis_x, axis_y)
        along = min(max(along - STAND_OFF, abs(across), STAND_OFF), depth)
        x, y = ball.x + along * axis_x, ball.y + along * axis_y
    else:
        marked = nth_nearest(game.world, seat, LEFT, action - MARK)
        x, y = marking_spot(game, game.world.players[marked])
    return go_to(player, x, y, ARRIVED, params.max_dash_power, params)


@jit
def _dribble(game: HalfField, params: Params, seat: int) -> Command:
    if not needs_touch(game, params, seat):
        return run_after_ball(game, params, seat)
    player, situation = game.world.players[seat], situation_of(game, params, seat)
    carry = plan_carry(game.world, player, goalward(player), situation, NOT_AT_ALL, params)
    return take_touch(game, params, seat, carry)


@jit
def _match_skill(game: HalfField, seat: int, action: int) -> int:
    """The skill of `match` that does the same. Its passes count team-mates by seat."""
    if action >= PASS:
        mate = nth_nearest(game.world, seat, LEFT, action - PASS)
        return MATCH_PASS + 2 * (mate - (mate > seat))
    if action == SHOOT:
        return Skill.SHOOT.value
    if action == GO_TO_BALL:
        return Skill.INTERCEPT.value
    return Skill.HOLD.value if action == MOVE else Skill.WAIT.value


def high_commands(script: Decision) -> Callable[[HalfField, Params, int, int], Command]:
    @jit
    def commands(game: HalfField, params: Params, seat: int, action: int) -> Command:
        """`move` plays as the script does, but only holds a ball that is in reach."""
        player = game.world.players[seat]
        if action == MOVE and not can_kick(player, game.world.ball, params):
            return script(game, params, seat)
        take_note(game, params, seat)
        if action == WAIT:
            return no_command()
        if player.side != LEFT and action >= CATCH:
            return _defend(game, params, seat, action)
        if action == DRIBBLE:
            return _dribble(game, params, seat)
        command: Command = _use_skill(game, params, seat, _match_skill(game, seat, action))
        return command

    return commands
