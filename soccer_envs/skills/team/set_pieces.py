"""Restarts: lining up for a kick-off, and getting ready to take a set piece."""

from collections.abc import Callable

from soccer_envs.sim.commands import Command, Kind, move_command, no_command
from soccer_envs.sim.geometry import speed, squared_distance, wrap
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.modes import is_set_piece, restart_side
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import CENTRE_CIRCLE, PENALTY_AREA_X
from soccer_envs.sim.referee import kick_off_side
from soccer_envs.sim.world import LEFT, Mode, Player, holds_ball
from soccer_envs.skills.moving import go_to, turn_to
from soccer_envs.skills.team.parts import Team
from soccer_envs.skills.team.position_maker import face_ball
from soccer_envs.skills.team.state import Play, side_of, squad_of

KickOffPlace = Callable[[Play, Params, int], tuple[float, float]]

AT_BALL = 0.7
WAIT = 12  # Cycles that a taker gives its team-mates.
LONG_WAIT = 25  # The same when they have the length of the pitch to come.


def kick_off_placer(team: Team) -> KickOffPlace:
    formation = team.formation

    @inline
    def kick_off_place(game: Play, params: Params, seat: int) -> tuple[float, float]:
        """The formation drawn back into its own half, with the last seat on the ball."""
        world, side = game.world, side_of(game, seat)
        kicking = restart_side(world) if world.mode == Mode.GOAL else kick_off_side(world, params)
        if kicking == side and seat == squad_of(game, side).stop - 1:
            return -side * AT_BALL * 0.8, 0.0
        x, y = formation(game, params, seat, -side * 8.0, 0.0)
        least = 2.0 if abs(y) > CENTRE_CIRCLE + 0.5 else CENTRE_CIRCLE + 0.5
        depth = max(least, -side * x, 10.0 - 0.7 * side * x)
        return -side * depth, y

    return kick_off_place


@inline
def line_up(game: Play, params: Params, seat: int, x: float, y: float) -> Command:
    """Move to a kick-off place and face up the pitch."""
    player, side = game.world.players[seat], side_of(game, seat)
    if (player.x - x) ** 2 + (player.y - y) ** 2 > 0.1**2:
        return move_command(side * x, side * y)
    return _face_upfield(player, params)


@inline
def _face_upfield(player: Player, params: Params) -> Command:
    direction = 0.0 if player.side == LEFT else 180.0
    if abs(wrap(direction - player.body)) < 10.0:
        return no_command()
    return turn_to(player, direction, params)


@jit
def prepare_restart(game: Play, params: Params, seat: int) -> tuple[bool, Command]:
    """Whether the taker is ready to kick, and its command if it is not."""
    world, mind, side = game.world, game.minds[seat], side_of(game, seat)
    player, ball = world.players[seat], world.ball
    if speed(ball) > 0.1 and world.mode == Mode.GOAL_KICK:  # Taken, and on its way out of the area.
        return False, no_command()
    if holds_ball(world, player):
        mind.waited += 1
        if mind.waited == LONG_WAIT - 5:
            return False, move_command(-PENALTY_AREA_X - 2.5, 12.0 if side * ball.y > 0 else -12.0)
        return mind.waited > LONG_WAIT, _face_upfield(player, params)
    if squared_distance(player, ball) > (AT_BALL + 0.15) ** 2:
        command = go_to(player, ball.x, ball.y, AT_BALL, 0.8 * params.max_dash_power, params)
        if command.kind == Kind.DASH and squared_distance(player, ball) < 2.0**2:
            command = go_to(player, ball.x, ball.y, AT_BALL, 0.3 * params.max_dash_power, params)
        return False, command
    mind.waited += is_set_piece(world.mode)
    wait = 1 if world.mode == Mode.KICK_OFF else LONG_WAIT if world.mode == Mode.GOAL_KICK else WAIT
    return mind.waited > wait, face_ball(player, ball, params)
