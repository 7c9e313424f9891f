"""Players in order of their distance from a seat or the ball. Of equals, the earlier is first."""

import math

from soccer_envs.sim.geometry import squared_distance
from soccer_envs.sim.hints import scratch
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import TEAM_SIZE, World
from soccer_envs.skills.chasing import NOBODY

MOST_RANKED = 2 * TEAM_SIZE
BITS = 5  # For each place in a ranking, which is one whole number. It has room for 12.


@inline
def ranking(gaps: Floats, size: int) -> int:
    """The indices of the finite gaps, from the least on, for `at_rank` to read.

    Every pair is compared, as that needs no branch and a processor takes several at a time.
    """
    ranks, packed = scratch(MOST_RANKED), 0
    for index in range(size):
        ranks[index] = 0.0
    for other in range(size):
        for index in range(size if gaps[other] < math.inf else 0):
            is_tied = (gaps[other] == gaps[index]) & (other < index)
            ranks[index] += (gaps[other] < gaps[index]) | is_tied
    for index in range(size):
        if gaps[index] < math.inf:
            packed |= (index + 1) << (BITS * int(ranks[index]))
    return packed


@jit
def at_rank(ranked: int, rank: int) -> int:
    """The index at a rank from 0 to 11, or NOBODY past the last."""
    shift = BITS * int(rank)  # In plain Python, a record's int32 would overflow.
    return ((ranked >> shift) & ((1 << BITS) - 1)) - 1


@jit
def nearest_first(world: World, seat: int, side: int) -> int:
    """The ranking of the other players of `side`, as seen from `seat`."""
    gaps = scratch(MOST_RANKED)
    for index in range(len(world.players)):
        other = world.players[index]
        counts = (other.side == side) & other.active & (index != seat)
        gaps[index] = squared_distance(world.players[seat], other) if counts else math.inf
    return ranking(gaps, len(world.players))


@jit
def nth_nearest(world: World, seat: int, side: int, rank: int) -> int:
    """The nearest for rank 0. Of too few it is the farthest, and of none the seat itself."""
    ranked = nearest_first(world, seat, side)
    while rank >= 0 and at_rank(ranked, rank) == NOBODY:
        rank -= 1
    return seat if rank < 0 else at_rank(ranked, rank)


@jit
def nearest_to_ball(world: World, first: int, stop: int) -> int:
    """Of the seats from `first` up to `stop`."""
    players, ball, best = world.players, world.ball, first
    for seat in range(first + 1, stop):
        if squared_distance(players[seat], ball) < squared_distance(players[best], ball):
            best = seat
    return best
