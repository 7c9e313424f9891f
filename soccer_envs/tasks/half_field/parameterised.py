"""The low and middle action levels. An action has a score for each choice, then all parameters."""

from soccer_envs.sim.commands import (
    Command,
    Kind,
    dash_command,
    kick_command,
    tackle_command,
    turn_command,
)
from soccer_envs.sim.geometry import heading
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import can_kick
from soccer_envs.skills.carrying import Carry, hold, plan_run
from soccer_envs.skills.moving import go_to
from soccer_envs.skills.striking import NEVER, kick_at
from soccer_envs.skills.team.attack import dribbling, situation_of
from soccer_envs.skills.team.ball_handler import begin_carry, is_carrying
from soccer_envs.skills.team.memory import take_note
from soccer_envs.skills.team.player import chase
from soccer_envs.skills.team.position_maker import face_ball
from soccer_envs.tasks.half_field.game import HalfField
from soccer_envs.tasks.half_field.high_features import MIDDLE_X, REACH_X, REACH_Y
from soccer_envs.tasks.match.skill_actions import NOT_AT_ALL

DASH, TURN, KICK, TACKLE = range(4)
_PARAMETERS = ("dash_power", "dash_direction", "turn_moment", "kick_power", "kick_direction")
LOW_NAMES = ("dash", "turn", "kick", *_PARAMETERS)
CONTESTED_LOW_NAMES = ("dash", "turn", "kick", "tackle", *_PARAMETERS, "tackle_direction")

KICK_TO, MOVE_TO, DRIBBLE_TO, INTERCEPT = range(4)
MIDDLE_NAMES = (
    "kick_to", "move_to", "dribble_to", "intercept",
    "kick_x", "kick_y", "kick_speed", "move_x", "move_y", "dribble_x", "dribble_y",
)  # fmt: skip
ARRIVED = 0.5


@jit
def _highest(action: Floats, choices: int) -> int:
    """The first of the choices with the highest score."""
    best = 0
    for choice in range(1, choices):
        best = choice if action[choice] > action[best] else best
    return best


@jit
def _share(number: float) -> float:
    return 0.5 * (1.0 + number)


@jit
def low_command(game: HalfField, params: Params, seat: int, action: Floats) -> Command:
    """From -1 to 1, powers run from none to full, and angles from -180 to 180 degrees."""
    choices = KICK + 1 if len(action) == len(LOW_NAMES) else TACKLE + 1
    choice, at = _highest(action, choices), choices
    if choice == DASH:
        return dash_command(params.max_dash_power * _share(action[at]), 180.0 * action[at + 1])
    if choice == TURN:
        return turn_command(180.0 * action[at + 2])
    if choice == KICK:
        return kick_command(params.maxpower * _share(action[at + 3]), 180.0 * action[at + 4])
    return tackle_command(180.0 * action[at + 5])


@jit
def _target(action: Floats, at: int) -> tuple[float, float]:
    return MIDDLE_X + REACH_X * action[at], REACH_Y * action[at + 1]


@jit
def needs_touch(game: HalfField, params: Params, seat: int) -> bool:
    """Whether a dribbler has the ball in reach and no touch under way."""
    in_reach = can_kick(game.world.players[seat], game.world.ball, params)
    return in_reach and not is_carrying(game, seat)


@jit
def take_touch(game: HalfField, params: Params, seat: int, carry: Carry) -> Command:
    """Make a planned touch, or hold the ball if the plan found none."""
    if carry.value <= NEVER:
        return hold(game.world, game.world.players[seat], params)
    begin_carry(game, seat, carry)
    return dribbling(game, params, seat, carry.direction)


@jit
def run_after_ball(game: HalfField, params: Params, seat: int) -> Command:
    """Follow one's own touch, or else fetch the ball."""
    if is_carrying(game, seat):
        return dribbling(game, params, seat, game.minds[seat].course)
    return chase(game, params, seat)


@jit
def middle_command(game: HalfField, params: Params, seat: int, action: Floats) -> Command:
    """Targets are in the frame of the high-level features. A kick's speed runs from 0 to full."""
    world, choice = game.world, _highest(action, INTERCEPT + 1)
    player, ball = world.players[seat], world.ball
    take_note(game, params, seat)
    if choice != DRIBBLE_TO:
        game.minds[seat].carry_left = 0
    if choice == KICK_TO:
        if not can_kick(player, ball, params):
            return kick_command(0.0, 0.0)
        x, y = _target(action, 4)
        return kick_at(player, ball, x, y, params.ball_speed_max * _share(action[6]), params)
    if choice == MOVE_TO:
        x, y = _target(action, 7)
        command = go_to(player, x, y, ARRIVED, params.max_dash_power, params)
        return face_ball(player, ball, params) if command.kind == Kind.NONE else command
    if choice == DRIBBLE_TO and needs_touch(game, params, seat):
        x, y = _target(action, 9)
        course, situation = heading(x - player.x, y - player.y), situation_of(game, params, seat)
        carry = plan_run(world, player, course, situation, NOT_AT_ALL, params)
        return take_touch(game, params, seat, carry)
    return run_after_ball(game, params, seat)
