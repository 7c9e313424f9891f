"""Best Corner in State Square: Delta3D's summary of a player's surroundings in one of 8 states.

North is the way a side attacks and east is to its right, so both sides see the same grid. The
readings that fill the paper's gaps are listed in docs/papers/delta3d-2005.md.
"""

import math
from enum import IntEnum

from soccer_envs.sim.geometry import TAN_EIGHTH_TURN, Point, distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.world import TEAM_SIZE, Player, World
from soccer_envs.tasks.definition import Feature

SQUARE = 7.0
RANKS, FILES = 15, 10  # Along the pitch and across it. The files overhang each touchline by 1 m.
SIGHT = 2  # Squares each way, which makes 24 neighbours.
NEAREST = 0.5  # Nobody counts as nearer than this.


class Corner(IntEnum):
    """The eight states, and the eight actions."""

    N = 0
    NE = 1
    E = 2
    SE = 3
    S = 4
    SW = 5
    W = 6
    NW = 7


CORNERS = len(Corner)
NORTHWARD = (1, 1, 0, -1, -1, -1, 0, 1)
EASTWARD = (0, 1, 1, 1, 0, -1, -1, -1)
BY_SIGNS = (5, 4, 3, 6, -1, 2, 7, 0, 1)  # Rows run from south to north, each from west to east.
TIE_ORDER = tuple(Corner[name].value for name in ("N", "NE", "NW", "E", "W", "SE", "SW", "S"))
SCORE_FEATURES = tuple(
    Feature(f"score_{corner.name.lower()}", -TEAM_SIZE / NEAREST, TEAM_SIZE / NEAREST, "1/m", 0.5)
    for corner in Corner
)

Scores = tuple[float, float, float, float, float, float, float, float]


@jit
def square_of(side: int, point: Point) -> tuple[int, int]:
    """A point's rank, from the side's own goal line, and its file, from the west."""
    rank = math.floor(side * point.x / SQUARE + 0.5 * RANKS)
    file = math.floor(side * point.y / SQUARE + 0.5 * FILES)
    return min(max(rank, 0), RANKS - 1), min(max(file, 0), FILES - 1)


@jit
def centre_of(side: int, rank: int, file: int) -> tuple[float, float]:
    """A square's centre in pitch coordinates. The square may lie beyond the grid."""
    return side * SQUARE * (rank + 0.5 - 0.5 * RANKS), side * SQUARE * (file + 0.5 - 0.5 * FILES)


@jit
def neighbour(player: Player, corner: int) -> tuple[float, float]:
    """The centre of the square next to the player's, towards `corner`."""
    side = player.side
    rank, file = square_of(side, player)
    return centre_of(side, rank + NORTHWARD[corner], file + EASTWARD[corner])


@jit
def corner_towards(player: Player, point: Point) -> int:
    """The corner in which a point lies for the player, or -1 if it is beyond the 24 squares."""
    side = player.side
    (rank, file), (other_rank, other_file) = square_of(side, player), square_of(side, point)
    north, east = float(other_rank - rank), float(other_file - file)
    if abs(north) > SIGHT or abs(east) > SIGHT:
        return -1
    if north == 0.0 and east == 0.0:  # In one square, 45-degree sectors decide.
        north, east = side * (point.x - player.x), side * (point.y - player.y)
        if abs(east) <= TAN_EIGHTH_TURN * abs(north):
            return Corner.N.value if north >= 0.0 else Corner.S.value
        if abs(north) <= TAN_EIGHTH_TURN * abs(east):
            north = 0.0
    return BY_SIGNS[4 + 3 * _sign(north) + _sign(east)]


@jit
def _sign(value: float) -> int:
    return 1 if value > 0.0 else -1 if value < 0.0 else 0


@jit
def corner_scores(world: World, seat: int) -> Scores:
    """By corner, the sum of 1/distance over team-mates less that over opponents.

    In a believed world each player counts as far as it is trusted to be there.
    """
    me = world.players[seat]
    n = ne = e = se = s = sw = w = nw = 0.0  # Compiled code cannot allocate an array.
    for index in range(len(world.players)):
        other = world.players[index]
        at = corner_towards(me, other) if index != seat and other.active else -1
        if at >= 0:
            add = me.side * other.side * other.confidence / max(distance(me, other), NEAREST)
            n, ne, e = n + add * (at == 0), ne + add * (at == 1), e + add * (at == 2)
            se, s, sw = se + add * (at == 3), s + add * (at == 4), sw + add * (at == 5)
            w, nw = w + add * (at == 6), nw + add * (at == 7)
    return n, ne, e, se, s, sw, w, nw


@jit
def best_corner(world: World, seat: int) -> int:
    """The seat's state: the corner with the highest score, and of equals the most forward."""
    scores, best = corner_scores(world, seat), TIE_ORDER[0]
    for corner in TIE_ORDER:
        if scores[corner] > scores[best]:
            best = corner
    return best
