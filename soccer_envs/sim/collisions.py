"""Collisions. Only end positions are tested, so a fast ball passes through a player."""

from soccer_envs.sim.geometry import distance, squared_distance, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import Stream, random_angle
from soccer_envs.sim.world import Body, Mode, World, type_of

MAX_PASSES = 10
GAP = 1e-10
REBOUND = -0.1


@jit
def collide(world: World, params: Params) -> None:
    """Part whatever overlaps, then reverse and damp the velocity of all that collided."""
    passes = 0
    while passes < MAX_PASSES and _propose_places(world, params):
        passes += 1
        _settle(world.ball)
        for index in range(len(world.players)):
            _settle(world.players[index])
    if passes > 0:
        _rebound(world.ball)
        for index in range(len(world.players)):
            _rebound(world.players[index])


@jit
def _propose_places(world: World, params: Params) -> bool:
    ball, players, found = world.ball, world.players, False
    ball_share = 0.5 if world.mode == Mode.PLAY_ON else 0.0  # A dead ball stays put.
    for index in range(len(players)):
        player = players[index]
        if not player.active:
            continue
        size = type_of(player, params).player_size
        reach = size + params.ball_size
        if squared_distance(ball, player) < reach * reach:
            _part(ball, player, reach, ball_share, world.noise)
            found = ball.hit_player = player.hit_ball = True
        for later in range(index + 1, len(players)):
            other = players[later]
            reach = size + type_of(other, params).player_size
            if squared_distance(player, other) < reach * reach and other.active:
                _part(player, other, reach, 0.5, world.noise)
                found = player.hit_player = other.hit_player = True
    return found


@jit
def _part(a: Body, b: Body, reach: float, share: float, noise: Stream) -> None:
    """Propose places just `reach` apart, with `a` giving way by `share` of the overlap."""
    gap = distance(a, b)
    x, y = ((b.x - a.x) / gap, (b.y - a.y) / gap) if gap > GAP else unit(random_angle(noise))
    overlap = reach + 2.0 * GAP - gap
    _propose(a, -share * overlap * x, -share * overlap * y)
    _propose(b, (1.0 - share) * overlap * x, (1.0 - share) * overlap * y)


@jit
def _propose(thing: Body, dx: float, dy: float) -> None:
    thing.parted_x += thing.x + dx
    thing.parted_y += thing.y + dy
    thing.proposals += 1


@jit
def _settle(thing: Body) -> None:
    if thing.proposals > 0:
        thing.x, thing.y = thing.parted_x / thing.proposals, thing.parted_y / thing.proposals
        thing.parted_x = thing.parted_y = 0.0
        thing.proposals = 0


@jit
def _rebound(thing: Body) -> None:
    if thing.hit_ball or thing.hit_player:
        thing.vx *= REBOUND
        thing.vy *= REBOUND
