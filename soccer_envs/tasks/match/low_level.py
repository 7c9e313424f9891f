"""Actions that are one command each: a discrete list of them, and a continuous box."""

import numpy as np

from soccer_envs.sim.commands import (
    Command,
    catch_command,
    dash_command,
    kick_command,
    no_command,
    turn_command,
)
from soccer_envs.sim.geometry import length, shorten
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.tackling import tackle_probability
from soccer_envs.sim.records import Array, Floats
from soccer_envs.sim.world import Mode, can_kick, is_frozen
from soccer_envs.skills.goalkeeping import catch_direction
from soccer_envs.skills.kicking import kick_to_velocity
from soccer_envs.skills.moving import go_to
from soccer_envs.skills.tackling import aimed_tackle
from soccer_envs.skills.team.memory import is_barred
from soccer_envs.skills.team.state import side_of, squad_of
from soccer_envs.tasks.match.game import Match

WAIT, DASH, TURN, KICK, TACKLE, CATCH = range(6)
_WORDS = ("wait", "dash", "turn", "kick", "tackle", "catch")
_COMMANDS: list[tuple[int, ...]] = [
    (WAIT,),
    *((DASH, 100, angle) for angle in (0, 90, -90, 180)),
    (DASH, 50, 0),
    *((TURN, moment) for moment in (15, -15, 45, -45, 120, -120)),
    *(
        (KICK, power, angle)
        for power in (30, 100)
        for angle in (0, 45, -45, 90, -90, 135, -135, 180)
    ),
    (TACKLE,),
    (CATCH,),
]
COMMAND_NAMES = tuple("_".join([_WORDS[kind], *map(str, rest)]) for kind, *rest in _COMMANDS)
COMMANDS = np.array([(*command, 0, 0)[:3] for command in _COMMANDS], np.float64)

BOX_NAMES = ("run_x", "run_y", "strike", "kick_x", "kick_y")
RUN_AHEAD = 10.0
IDLE = 0.1  # A shorter run vector means standing still.
WORTH_A_TACKLE = 0.5


@jit
def may_touch(game: Match, seat: int) -> bool:
    """Whether the rules let the seat play the ball now."""
    world = game.world
    if is_frozen(world.players[seat]):
        return False
    if world.mode == Mode.PLAY_ON:
        return not is_barred(game, seat, seat)
    return game.survey.owner == side_of(game, seat)


@jit
def may_kick(game: Match, params: Params, seat: int) -> bool:
    return can_kick(game.world.players[seat], game.world.ball, params) and may_touch(game, seat)


@jit
def tackle_odds(game: Match, params: Params, seat: int) -> float:
    player = game.world.players[seat]
    odds = tackle_probability(player, game.world.ball, params.tackle_exponent, params)
    return odds if odds > 0.0 and may_touch(game, seat) else 0.0


@jit
def may_catch(game: Match, params: Params, seat: int) -> bool:
    player = game.world.players[seat]
    return (
        player.goalie
        and player.catch_ban == 0
        and game.world.mode == Mode.PLAY_ON
        and not game.minds[seat].own_ball
        and catch_direction(player, game.world.ball, params)[0]
    )


@jit
def listed_command(game: Match, params: Params, seat: int, action: int) -> Command:
    """A masked kick, tackle or catch sends nothing."""
    kind, first, second = COMMANDS[action, 0], COMMANDS[action, 1], COMMANDS[action, 2]
    world, player = game.world, game.world.players[seat]
    if kind == DASH:
        return dash_command(first, second)
    if kind == TURN:
        return turn_command(first)
    if kind == KICK and may_kick(game, params, seat):
        return kick_command(first, second)
    if kind == TACKLE and tackle_odds(game, params, seat) > 0.0:
        return aimed_tackle(world, player, params)
    if kind == CATCH and may_catch(game, params, seat):
        return catch_command(catch_direction(player, world.ball, params)[1])
    return no_command()


@jit
def command_mask(game: Match, params: Params, seat: int, out: Array[int]) -> None:
    player = game.world.players[seat]
    free = player.active and not is_frozen(player)
    kicks = free and may_kick(game, params, seat)
    for action in range(len(COMMANDS)):
        out[action] = kicks if COMMANDS[action, 0] == KICK else free
    out[0] = 1
    out[len(COMMANDS) - 2] = free and tackle_odds(game, params, seat) > 0.0
    out[len(COMMANDS) - 1] = free and may_catch(game, params, seat)


@jit
def box_command(game: Match, params: Params, seat: int, action: Floats) -> Command:
    """Play the ball if `strike` is positive and the ball is in reach; otherwise run."""
    world, player, side = game.world, game.world.players[seat], side_of(game, seat)
    if action[2] > 0.0:
        if may_catch(game, params, seat):
            return catch_command(catch_direction(player, world.ball, params)[1])
        if may_kick(game, params, seat):
            top = side * params.ball_speed_max
            vx, vy = shorten(top * action[3], top * action[4], params.ball_speed_max)
            return kick_to_velocity(player, world.ball, vx, vy, params)
        contested = squad_of(game, -side).cycles == 0
        if contested and tackle_odds(game, params, seat) > WORTH_A_TACKLE:
            return aimed_tackle(world, player, params)
    dx, dy = side * float(action[0]), side * float(action[1])
    effort = length(dx, dy)
    if effort < IDLE:
        return no_command()
    x, y = player.x + RUN_AHEAD * dx / effort, player.y + RUN_AHEAD * dy / effort
    return go_to(player, x, y, 1.0, min(effort, 1.0) * params.max_dash_power, params)
