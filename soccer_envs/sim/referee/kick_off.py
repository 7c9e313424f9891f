"""Who kicks off, and how a half starts."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import CYCLES_PER_SECOND, Params
from soccer_envs.sim.physics.stamina import refresh
from soccer_envs.sim.pitch import CENTRE_CIRCLE, HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.random import uniform
from soccer_envs.sim.referee.clearing_players import push_out_of_circle
from soccer_envs.sim.referee.restarts import award, stop_play
from soccer_envs.sim.world import LEFT, RIGHT, Mode, World, put, type_of


@jit
def kick_off_side(world: World, params: Params) -> int:
    """The side that starts the present half."""
    half = world.time // (CYCLES_PER_SECOND * params.half_time) if params.half_time > 0 else 0
    return RIGHT if half % 2 else LEFT


@jit
def start_match(world: World, params: Params) -> None:
    """Zero the clock and the score, and give left the kick-off. Place the players first."""
    world.time = world.left_score = world.right_score = 0
    start_half(world, params)


@jit
def await_kick_off(world: World) -> None:
    """Enter `before_kick_off`, in which players may `move` for `kick_off_wait` cycles."""
    put(world.ball, 0.0, 0.0)
    stop_play(world, Mode.BEFORE_KICK_OFF, 0)


@jit
def start_half(world: World, params: Params) -> None:
    for seat in range(len(world.players)):
        refresh(world.players[seat], params)
    put(world.ball, 0.0, 0.0)
    award(world, Mode.KICK_OFF, kick_off_side(world, params), params)


@jit
def send_to_own_halves(world: World, kicking_side: int, params: Params) -> None:
    to_the_line = world.mode == Mode.KICK_OFF and params.forbid_kick_off_offside
    for seat in range(len(world.players)):
        player = world.players[seat]
        if not player.active:
            continue
        size = type_of(player, params).player_size
        if player.side * player.x > 0.0:
            if to_the_line:
                player.x = -player.side * size
            else:
                player.x = -player.side * uniform(world.noise, 0.0, HALF_LENGTH)
                player.y = player.side * uniform(world.noise, -HALF_WIDTH, HALF_WIDTH)
        if player.side != kicking_side:
            push_out_of_circle(player, 0.0, 0.0, CENTRE_CIRCLE + size)
