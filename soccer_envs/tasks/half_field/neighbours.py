"""Where a player's features list each of the others. Its actions count them in the same order."""

from soccer_envs.sim.geometry import squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.world import World


@jit
def rank_of(world: World, seat: int, other: int) -> int:
    """How many of `other`'s side are nearer to `seat` than it is, not counting `seat` itself."""
    me, rank = world.players[seat], 0
    gap = squared_distance(me, world.players[other])
    for third in range(len(world.players)):
        if third != seat and world.players[third].side == world.players[other].side:
            squared = squared_distance(me, world.players[third])
            rank += squared < gap or (squared == gap and third < other)
    return rank


@jit
def slot_of(world: World, seat: int, other: int) -> int:
    """Where `seat` lists `other`: team-mates first and then opponents, each nearest first."""
    side, slot = world.players[seat].side, rank_of(world, seat, other)
    if world.players[other].side != side:
        for mate in range(len(world.players)):
            slot += mate != seat and world.players[mate].side == side
    return slot
