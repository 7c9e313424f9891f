"""The order in which a player lists the others, for its features and for its actions alike."""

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
def ranked(world: World, seat: int, side: int, rank: int) -> int:
    """The seat of the player of `side` who has that rank, which must exist."""
    for other in range(len(world.players)):
        listed = other != seat and world.players[other].side == side
        if listed and rank_of(world, seat, other) == rank:
            return other
    return seat


@jit
def slot_of(world: World, seat: int, other: int) -> int:
    """Where `seat` lists `other`: team-mates first and then opponents, each nearest first."""
    side, slot = world.players[seat].side, rank_of(world, seat, other)
    if world.players[other].side != side:
        for mate in range(len(world.players)):
            slot += mate != seat and world.players[mate].side == side
    return slot
