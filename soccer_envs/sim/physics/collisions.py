"""Collisions. Only end positions are tested, so a fast ball passes through a player."""

import numpy as np

from soccer_envs.sim.geometry import distance, squared_distance, unit
from soccer_envs.sim.hints import scratch32
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import Stream, random_angle
from soccer_envs.sim.world import TEAM_SIZE, Body, Mode, Player, World, holds_ball, type_of

MAX_PASSES = 10
GAP = 1e-10
REBOUND = -0.1
LANES = 8
ALL_TWICE = 4 * TEAM_SIZE
ROUNDING = 1e-3  # More than float32 loses of a place within some kilometres of the pitch.
FEW = 10  # With so few players, the last lanes would read past their places.


@jit
def collide(world: World, params: Params) -> None:
    """Part whatever overlaps, then reverse and damp the velocity of all that collided."""
    for _ in range(MAX_PASSES):
        for seat in range(len(world.players)):
            if overlaps_ball(world, world.players[seat], params):
                part_from_ball(world, world.players[seat], params)
        if not finish_pass(world, params):
            break
    rebound(world)


@jit
def anything_overlaps(world: World, params: Params) -> bool:
    """A quick test that spares most cycles the rest. It errs only towards True."""
    largest, to_ball = 0.0, 1e9
    for seat in range(len(world.players)):
        player = world.players[seat]
        largest = max(largest, type_of(player, params).player_size)
        to_ball = min(to_ball, squared_distance(player, world.ball))
    return to_ball < (largest + params.ball_size) ** 2 or _any_two_within(world, 2.0 * largest)


@jit
def _any_two_within(world: World, reach: float) -> bool:
    """It errs only towards True."""
    seats, found = len(world.players), False
    if not FEW < seats <= ALL_TWICE // 2:
        for seat in range(seats):
            for other in range(seat):
                found |= squared_distance(world.players[seat], world.players[other]) < reach * reach
        return found
    # With the places listed twice over, every seat has as many to look at, so that the processor
    # can take LANES seats at a time. Those past the last seat repeat the first ones.
    xs, ys = scratch32(ALL_TWICE), scratch32(ALL_TWICE)
    for seat in range(seats):
        xs[seat] = xs[seats + seat] = world.players[seat].x
        ys[seat] = ys[seats + seat] = world.players[seat].y
    limit = np.float32((reach + ROUNDING) ** 2)
    for seat in range(-(-seats // LANES) * LANES):
        least = limit
        for apart in range(1, seats // 2 + 1):
            dx, dy = xs[seat + apart] - xs[seat], ys[seat + apart] - ys[seat]
            least = min(least, dx * dx + dy * dy)
        found |= bool(least < limit)
    return found


@jit
def overlaps_ball(world: World, player: Player, params: Params) -> bool:
    reach = type_of(player, params).player_size + params.ball_size
    return (
        squared_distance(world.ball, player) < reach * reach
        and player.active
        and not holds_ball(world, player)
    )


@jit
def part_from_ball(world: World, player: Player, params: Params) -> None:
    ball_share = 0.5 if world.mode == Mode.PLAY_ON else 0.0  # A dead ball stays put.
    reach = type_of(player, params).player_size + params.ball_size
    _part(world.ball, player, reach, ball_share, world.noise)
    world.ball.hit_player = player.hit_ball = True


@jit
def finish_pass(world: World, params: Params) -> bool:
    """Part the players from each other too, and move all. Say whether anything moved."""
    players, largest = world.players, 0.0
    for seat in range(len(players)):
        largest = max(largest, type_of(players[seat], params).player_size)
    for seat in range(len(players) if _any_two_within(world, 2.0 * largest) else 0):
        player = players[seat]
        size = type_of(player, params).player_size
        for earlier in range(seat if player.active else 0):
            other = players[earlier]
            reach = size + type_of(other, params).player_size
            if squared_distance(player, other) < reach * reach and other.active:
                _part(other, player, reach, 0.5, world.noise)
                player.hit_player = other.hit_player = True
    moved = _settle(world.ball)
    for seat in range(len(players)):
        moved |= _settle(players[seat])
    return moved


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
def _settle(thing: Body) -> bool:
    if thing.proposals == 0:
        return False
    thing.x, thing.y = thing.parted_x / thing.proposals, thing.parted_y / thing.proposals
    thing.parted_x = thing.parted_y = 0.0
    thing.proposals = 0
    thing.bumped = True
    return True


@jit
def rebound(world: World) -> None:
    _rebound(world.ball)
    for seat in range(len(world.players)):
        _rebound(world.players[seat])


@jit
def _rebound(thing: Body) -> None:
    if thing.bumped:
        thing.vx *= REBOUND
        thing.vy *= REBOUND
        thing.bumped = False
