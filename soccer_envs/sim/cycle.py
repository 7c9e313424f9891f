"""One cycle without a referee: commands take effect, then everything moves."""

from soccer_envs.sim.collisions import collide
from soccer_envs.sim.commands import Command, Kind, View
from soccer_envs.sim.jit import jit
from soccer_envs.sim.kicking import kick, tackle
from soccer_envs.sim.movement import move_ball, move_player
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Array
from soccer_envs.sim.running import dash, turn, turn_neck
from soccer_envs.sim.stamina import recover
from soccer_envs.sim.world import World, is_frozen


@jit
def play_cycle(world: World, commands: Array[Command], params: Params) -> None:
    """Advance a world by one cycle, given a command for each seat."""
    open_cycle(world)
    for seat in range(len(world.players)):
        execute(world, seat, commands[seat], params)
    advance(world, params)


@jit
def open_cycle(world: World) -> None:
    for seat in range(len(world.players)):
        world.players[seat].did = Kind.NONE
        world.players[seat].touched = False


@jit
def execute(world: World, seat: int, command: Command, params: Params) -> None:
    """Serve one command on its arrival. Only a player's first body command of a cycle counts."""
    player, ball, noise, kind = world.players[seat], world.ball, world.noise, command.kind
    if command.neck != 0.0:
        turn_neck(player, command.neck, params)
    if command.view_width != View.UNCHANGED:
        player.view_width = command.view_width
    if kind == Kind.NONE or not player.active:
        return

    first, second = command.first, command.second
    by_legs = kind == Kind.TWO_LEGS or kind == Kind.RIGHT_LEG
    if by_legs:  # The server lets this form through after a kick or a catch, and in a freeze.
        if not (player.did == Kind.NONE or player.did == Kind.KICK or player.did == Kind.CATCH):
            return
    elif player.did != Kind.NONE or is_frozen(player):
        return
    player.did = kind

    if by_legs or kind == Kind.DASH:
        third, fourth = (command.third, command.fourth) if by_legs else (first, second)
        dash(player, first, second, third, fourth, kind != Kind.RIGHT_LEG, params, noise)
    elif kind == Kind.TURN:
        turn(player, first, params, noise)
    elif kind == Kind.KICK:
        player.touched = kick(player, ball, first, second, params, noise)
    elif kind == Kind.TACKLE or kind == Kind.FOUL:
        player.touched = tackle(player, ball, first, params.tackle_exponent, params, noise)


@jit
def advance(world: World, params: Params) -> None:
    move_ball(world.ball, params, world.noise)
    for seat in range(len(world.players)):
        player = world.players[seat]
        if player.active:
            player.tackle = max(0, player.tackle - 1)
            player.charged = max(0, player.charged - 1)
            move_player(player, params, world.noise)
            recover(player, params)
    collide(world, params)
    world.time += 1
