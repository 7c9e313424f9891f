"""One cycle without a referee: commands take effect, then everything moves."""

from soccer_envs.sim.commands import Command, Kind
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.collisions import anything_overlaps, collide
from soccer_envs.sim.physics.movement import move_ball, move_player
from soccer_envs.sim.physics.serving_commands import Deed, execute
from soccer_envs.sim.physics.stamina import recover
from soccer_envs.sim.records import Array
from soccer_envs.sim.world import Body, Player, World


@jit
def play_cycle(world: World, commands: Array[Command], params: Params) -> None:
    """Advance a world in `play_on` by one cycle, given a command for each seat."""
    open_cycle(world)
    serve(world, commands, params)
    advance(world, params)


@jit
def open_cycle(world: World) -> None:
    _forget_hits(world.ball)
    for seat in range(len(world.players)):
        player = world.players[seat]
        player.did, player.touched = Kind.NONE, False
        _forget_hits(player)


@jit
def _forget_hits(thing: Body) -> None:
    thing.hit_ball = thing.hit_player = thing.hit_post = False


@jit
def serve(world: World, commands: Array[Command], params: Params) -> None:
    """Serve every seat. Kicks add up, so their order is of no account without a referee."""
    jumped = False
    for seat in range(len(world.players)):
        deed = execute(world, seat, commands[seat], params)
        jumped |= deed == Deed.CAUGHT or deed == Deed.JUMPED
    if jumped:
        collide(world, params)


@jit
def advance(world: World, params: Params) -> None:
    move_ball(world.ball, params, world.noise)
    for seat in range(len(world.players)):
        player = world.players[seat]
        if player.active:
            move_player(player, params, world.noise)
            rest(player, params)
    if anything_overlaps(world, params):
        collide(world, params)
    world.time += 1


@inline
def rest(player: Player, params: Params) -> None:
    """Let a cycle pass for a player's freezes, catch ban and stamina."""
    if player.tackle | player.charged | player.catch_ban:
        player.tackle = max(0, player.tackle - 1)
        player.charged = max(0, player.charged - 1)
        player.catch_ban = max(0, player.catch_ban - 1)
    recover(player, params)
