"""Players in order of their distance from a seat or the ball. Of equals, the earlier is first."""

import math

from soccer_envs.sim.geometry import squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.world import World
from soccer_envs.skills.chasing import NOBODY


@jit
def nearest_to_ball(world: World, first: int, stop: int) -> int:
    """Of the seats from `first` up to `stop`."""
    players, ball, best = world.players, world.ball, first
    for seat in range(first + 1, stop):
        if squared_distance(players[seat], ball) < squared_distance(players[best], ball):
            best = seat
    return best


@jit
def next_nearest(world: World, seat: int, side: int, taken: int) -> int:
    """The nearest other player of `side` that has no bit in `taken`, or NOBODY."""
    best, least = NOBODY, math.inf
    for index in range(len(world.players)):
        other = world.players[index]
        if other.side == side and other.active and index != seat and (taken >> index) & 1 == 0:
            squared = squared_distance(world.players[seat], other)
            if squared < least:
                best, least = index, squared
    return best


@jit
def nth_nearest(world: World, seat: int, side: int, rank: int) -> int:
    """The nearest for rank 0. Of too few it is the farthest, and of none the seat itself."""
    chosen, taken = seat, 0
    for _ in range(rank + 1):
        found = next_nearest(world, seat, side, taken)
        if found != NOBODY:
            chosen, taken = found, taken | 1 << found
    return chosen
