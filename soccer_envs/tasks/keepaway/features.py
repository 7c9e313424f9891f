"""The benchmark's state variables, all measured from the keeper nearest the ball."""

import math

from soccer_envs.sim.geometry import distance, heading, in_frame, length, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import LEFT, RIGHT, Player
from soccer_envs.tasks.definition import Feature
from soccer_envs.tasks.keepaway.game import Keepaway
from soccer_envs.tasks.nearest import at_rank, nearest_first, nearest_to_ball

FARTHEST = 150.0


def features(keepers: int, takers: int) -> tuple[Feature, ...]:
    """K1 has the ball. K2, K3, ... and T1, T2, ... are numbered by their distance from it."""
    mates = [f"k{rank}" for rank in range(2, keepers + 1)]
    others = mates + [f"t{rank}" for rank in range(1, takers + 1)]
    distances = [
        "k1_to_centre",
        *(f"k1_to_{other}" for other in others),
        *(f"{other}_to_centre" for other in others),
        *(f"{mate}_to_taker" for mate in mates),
    ]
    return (
        *(Feature(name, 0.0, FARTHEST, "m", 10.0) for name in distances),
        *(Feature(f"{mate}_angle", 0.0, 180.0, "deg", 45.0) for mate in mates),
    )


@jit
def openness(game: Keepaway, holder: Player, mate: Player) -> tuple[float, float]:
    """A team-mate's distance from the nearest taker, and its least angle to one at the holder."""
    squared, angle = math.inf, 180.0
    for seat in range(game.keepers, len(game.world.players)):
        taker = game.world.players[seat]
        along, across = in_frame(
            taker.x - holder.x, taker.y - holder.y, mate.x - holder.x, mate.y - holder.y
        )
        squared = min(squared, squared_distance(mate, taker))
        angle = min(angle, abs(heading(along, across)))
    return math.sqrt(squared), angle


@jit
def observe(game: Keepaway, params: Params, seat: int, out: Floats) -> None:
    players, keepers = game.world.players, game.keepers
    first, mates, others = nearest_to_ball(game.world, 0, keepers), keepers - 1, len(players) - 1
    holder = players[first]
    own, takers = nearest_first(game.world, first, LEFT), nearest_first(game.world, first, RIGHT)
    out[0] = length(holder.x, holder.y)
    for rank in range(others):
        other = players[at_rank(own, rank) if rank < mates else at_rank(takers, rank - mates)]
        out[1 + rank], out[1 + others + rank] = distance(holder, other), length(other.x, other.y)
        if rank < mates:
            index = 1 + 2 * others + rank
            out[index], out[index + mates] = openness(game, holder, other)
