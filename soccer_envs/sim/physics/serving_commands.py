"""Which commands the server accepts, one body command a cycle, and the rules of `move`."""

from enum import IntEnum

from soccer_envs.sim.commands import Command, Kind, View
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.modes import is_ball_dead
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.catching import catch
from soccer_envs.sim.physics.dashing import dash
from soccer_envs.sim.physics.kicking import kick
from soccer_envs.sim.physics.tackling import tackle
from soccer_envs.sim.physics.turning import turn, turn_neck
from soccer_envs.sim.world import Mode, Player, World, can_kick, holds_ball, is_frozen


class Deed(IntEnum):
    """What came of a command, as far as a referee cares."""

    NOTHING = 0
    DASHED = 1
    MISSED = 2  # Kicked or tackled in vain.
    KICKED = 3
    TACKLED = 4
    FOULED = 5  # Tackled with intent, while an opponent had the ball.
    PUNCHED = 6  # Reached the ball with a catch, but did not hold it.
    CAUGHT = 7
    JUMPED = 8  # Used `move` before a kick-off.


@inline
def execute(world: World, seat: int, command: Command, params: Params) -> Deed:
    """Serve one command on its arrival. Only a player's first body command of a cycle counts."""
    player, kind = world.players[seat], command.kind
    if command.neck != 0.0 and world.mode != Mode.TIME_OVER:
        turn_neck(player, command.neck, params)
    if command.view_width != View.UNCHANGED:
        player.view_width = command.view_width
    if kind == Kind.NONE or not player.active:
        return Deed.NOTHING

    first, second = command.first, command.second
    by_legs = kind == Kind.TWO_LEGS or kind == Kind.RIGHT_LEG
    if by_legs:  # The server lets this form through after a kick or a catch, and in a freeze.
        if not (player.did == Kind.NONE or player.did == Kind.KICK or player.did == Kind.CATCH):
            return Deed.NOTHING
    elif player.did != Kind.NONE or is_frozen(player):
        return Deed.NOTHING
    player.did = kind

    if by_legs or kind == Kind.DASH:
        third, fourth = (command.third, command.fourth) if by_legs else (first, second)
        dash(player, first, second, third, fourth, kind != Kind.RIGHT_LEG, params, world.noise)
        return Deed.DASHED
    if kind == Kind.TURN:
        turn(player, first, params, world.noise)
        return Deed.NOTHING
    if kind == Kind.KICK:
        if is_ball_dead(world.mode):
            return Deed.NOTHING
        player.touched = kick(player, world.ball, first, second, params, world.noise)
        return Deed.KICKED if player.touched else Deed.MISSED
    if kind == Kind.CATCH:
        return _catch(world, player, first, params)
    if kind == Kind.MOVE:
        return _move(world, player, first, second, params)
    return _tackle(world, player, first, params)


@jit
def _tackle(world: World, player: Player, direction: float, params: Params) -> Deed:
    # The server forgets to bar tackles during the wait after a catch fault.
    if is_ball_dead(world.mode) and world.mode != Mode.CATCH_FAULT:
        player.tackle = params.tackle_cycles
        return Deed.NOTHING
    foul = False
    for seat in range(len(world.players) if player.did == Kind.FOUL else 0):
        foul |= is_opponent_on_ball(world, player, world.players[seat], params)
    exponent = params.foul_exponent if foul else params.tackle_exponent
    player.touched = tackle(player, world.ball, direction, exponent, params, world.noise)
    if not player.touched:
        return Deed.MISSED
    if foul:
        player.tackle = 0
    return Deed.FOULED if foul else Deed.TACKLED


@jit
def is_opponent_on_ball(world: World, player: Player, other: Player, params: Params) -> bool:
    return other.active and other.side != player.side and can_kick(other, world.ball, params)


@jit
def _catch(world: World, player: Player, direction: float, params: Params) -> Deed:
    if not player.goalie or player.catch_ban > 0 or world.mode != Mode.PLAY_ON:
        return Deed.NOTHING
    reached, player.touched = catch(player, world.ball, direction, params, world.noise)
    return Deed.CAUGHT if player.touched else Deed.PUNCHED if reached else Deed.NOTHING


@jit
def _move(world: World, player: Player, x: float, y: float, params: Params) -> Deed:
    if world.mode == Mode.BEFORE_KICK_OFF or world.mode == Mode.GOAL:
        player.x, player.y = player.side * x, player.side * y
        return Deed.JUMPED
    if not holds_ball(world, player):
        player.did = Kind.NONE  # A forbidden move does not use up the cycle.
    elif params.goalie_max_moves < 0 or world.referee.goalie_moves < params.goalie_max_moves:
        player.x, player.y = player.side * x, player.side * y
        world.referee.goalie_moves += 1
    return Deed.NOTHING
