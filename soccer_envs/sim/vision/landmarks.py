"""The flags and lines by which a player finds its place, under the server's names."""

import numpy as np

from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN, PENALTY_AREA_X, PENALTY_AREA_Y

GOAL_FLAG_Y = 7.01
_ENDS = {"l": -1.0, "r": 1.0}
_SIDES = {"t": -1.0, "b": 1.0}


def _flags() -> dict[str, tuple[float, float]]:
    outer_x, outer_y = HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN
    flags = {"f c": (0.0, 0.0)}
    for end, x in _ENDS.items():
        flags[f"g {end}"] = x * HALF_LENGTH, 0.0
        flags[f"f p {end} c"] = x * PENALTY_AREA_X, 0.0
        flags[f"f {end} 0"] = x * outer_x, 0.0
    for side, y in _SIDES.items():
        flags[f"f c {side}"] = 0.0, y * HALF_WIDTH
        flags[f"f {side} 0"] = 0.0, y * outer_y
        for end, x in _ENDS.items():
            flags[f"f {end} {side}"] = x * HALF_LENGTH, y * HALF_WIDTH
            flags[f"f g {end} {side}"] = x * HALF_LENGTH, y * GOAL_FLAG_Y
            flags[f"f p {end} {side}"] = x * PENALTY_AREA_X, y * PENALTY_AREA_Y
            flags |= {f"f {side} {end} {n}": (x * n, y * outer_y) for n in range(10, 60, 10)}
            flags |= {f"f {end} {side} {n}": (x * outer_x, y * n) for n in range(10, 40, 10)}
    return flags


FLAG_NAMES = tuple(_flags())
FLAG_X, FLAG_Y = np.array(list(_flags().values())).T.copy()
FLAGS = len(FLAG_NAMES)

# Line i lies LINE_OFFSET[i] from the centre spot, in the direction 90 * i.
LINE_NAMES = ("l r", "l b", "l l", "l t")
LINE_OFFSET = np.array([HALF_LENGTH, HALF_WIDTH, HALF_LENGTH, HALF_WIDTH])
LINES = len(LINE_NAMES)
