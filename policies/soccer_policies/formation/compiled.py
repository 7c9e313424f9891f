"""A Fuzzy ARTMAP's prediction as compiled code, and as a team's formation."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.geometry import clamp
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import TEAM_SIZE
from soccer_envs.skills.team.parts import Place
from soccer_envs.skills.team.state import Play, side_of, squad_of
from soccer_policies.caching import cache_by_value

OUTFIELD = TEAM_SIZE - 1
SPAN = 120.0  # The metres that ARTMAP's inputs from 0 to 1 stand for, on every axis.
CHOICE = 1e-3  # ARTMAP's choice parameter.
EDGE = SPAN / 2
# Numba caches no kernel with a constant of over a million bytes, and a corner takes up to 16.
MAX_CATEGORIES = 60_000

Recall = Callable[[int, float, float, float, float], tuple[float, float]]


@cache_by_value
def recaller(
    boxes: NDArray[np.float32], homes: NDArray[np.float32], players: NDArray[Any], own_weight: float
) -> Recall:
    """From an outfield player's index, the ball's (x, y) and its own (x, y) to its home.

    ARTMAP picks the box with the highest (room - gap) / (room + CHOICE * SPAN), where gap is the
    city-block distance to the box, and room is SPAN for each axis less the box's sides. Here the
    boxes are sorted along the pitch, and searched outwards from the ball while one could still win.
    """
    order = np.lexsort((boxes[:, 0, 0], players))
    lows, highs, homes = boxes[order, 0], boxes[order, 1], homes[order]
    starts = np.searchsorted(players[order], np.arange(OUTFIELD + 1))
    # How far up the pitch a box, or any of the player's boxes before it, reaches.
    reaches = np.concatenate([np.maximum.accumulate(it) for it in np.split(highs[:, 0], starts)])
    axes, slack = boxes.shape[2], CHOICE * SPAN
    most_room = axes * SPAN + slack

    @jit
    def shortfall(box: int, point: tuple[float, float, float, float]) -> float:
        """One less the box's choice value."""
        gap, room = slack, most_room
        for axis in range(axes):
            low, high = np.float64(lows[box, axis]), np.float64(highs[box, axis])
            gap += max(low - point[axis], point[axis] - high, 0.0)
            room -= high - low
        return float(gap / room)

    @jit
    def recall(player: int, x: float, y: float, own_x: float, own_y: float) -> tuple[float, float]:
        x, y = clamp(x, -EDGE, EDGE), clamp(y, -EDGE, EDGE)
        own_x, own_y = own_weight * own_x, own_weight * own_y
        point = x, y, clamp(own_x, -EDGE, EDGE), clamp(own_y, -EDGE, EDGE)
        first, stop = starts[player], starts[player + 1]
        left, right = first - 1, stop
        while right - left > 1:
            middle = (left + right) // 2
            left, right = (middle, right) if lows[middle, 0] < x else (left, middle)
        best, least, reach = first, math.inf, math.inf
        while left >= first or right < stop:  # A step each way: taking the nearer is slower.
            for box in (max(left, first), min(right, stop - 1)):
                value = shortfall(box, point)
                if value < least:
                    best, least, reach = box, value, value * most_room - slack
            left = left - 1 if left >= first and x - reaches[left] < reach else first - 1
            right = right + 1 if right < stop and lows[right, 0] - x < reach else stop
        return float(homes[best, 0]), float(homes[best, 1])

    return recall


@cache
def formation_of(recall: Recall, otherwise: Place) -> Place:
    """`otherwise` places the goalie, and every side that has not ten outfield players."""

    @jit
    def formation(game: Play, params: Params, seat: int, x: float, y: float) -> tuple[float, float]:
        side, me = side_of(game, seat), game.world.players[seat]
        squad = squad_of(game, side)
        first = squad.first + squad.goalies
        if me.goalie or squad.stop - first != OUTFIELD:
            return otherwise(game, params, seat, x, y)
        home_x, home_y = recall(seat - first, side * x, side * y, side * me.x, side * me.y)
        return side * home_x, side * home_y

    return formation
