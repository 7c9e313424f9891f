"""Our default formation: three lines that follow the ball. With ten outfield players, a 4-3-3."""

import numpy as np

from soccer_envs.sim.geometry import clamp
from soccer_envs.sim.jit import inline
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.world import TEAM_SIZE
from soccer_envs.skills.goalkeeping import guard_point
from soccer_envs.skills.team.state import Play, side_of, squad_of

BACK, MIDDLE, FRONT = 0.0, 1.0, 2.0

# Each role is a depth between the lines and a place across the pitch, for a team attacking +x.
_PAIR = [(BACK, -7.0), (BACK, 7.0)]
_THREE = [(BACK, 0.0), (BACK, -13.0), (BACK, 13.0)]
_FOUR = [(BACK, -5.5), (BACK, 5.5), (BACK, -17.0), (BACK, 17.0)]
_HOLDER = [(0.6, 0.0)]
_HALVES = [(1.15, -11.0), (1.15, 11.0)]
_STRIKERS = [(FRONT, -11.0), (FRONT, 11.0)]
_TRIDENT = [(FRONT, -21.0), (FRONT, 21.0), (FRONT, 0.0)]
_LINE_UPS = [
    [(MIDDLE, 0.0)],
    [(0.4, 0.0), (1.8, 0.0)],
    [(0.2, 0.0), (1.6, -11.0), (1.6, 11.0)],
    [*_PAIR, (1.7, -11.0), (1.7, 11.0)],
    [*_PAIR, (MIDDLE, 0.0), *_STRIKERS],
    [*_THREE, (MIDDLE, 0.0), *_STRIKERS],
    _THREE + _HALVES + _STRIKERS,
    _THREE + _HALVES + _TRIDENT,
    _FOUR + _HALVES + _TRIDENT,
    _FOUR + _HOLDER + _HALVES + _TRIDENT,
    [(BACK, 0.0), *_FOUR, *_HOLDER, *_HALVES, *_TRIDENT],
]
ROLES = np.array([roles + [(MIDDLE, 0.0)] * (TEAM_SIZE - len(roles)) for roles in _LINE_UPS])

# By line, at seven even steps of the ball's x from one's own goal line to the other.
LINE_X = np.array(
    [
        [-48.0, -38.0, -25.0, -9.5, 0.5, 2.5, 6.5],
        [-41.0, -31.0, -15.0, -3.0, 16.0, 36.0, 44.0],
        [-9.0, -5.0, 11.0, 21.5, 29.5, 42.5, 44.0],
    ]
)
LINE_WIDTH = np.array(
    [
        [0.4, 0.45, 0.55, 0.8, 1.0, 1.05, 1.0],
        [0.45, 0.75, 0.85, 0.9, 0.95, 0.8, 0.7],
        [0.7, 0.85, 0.95, 0.8, 0.65, 0.5, 0.4],
    ]
)
LINE_PULL = np.array(  # The share of the ball's y that a line follows.
    [
        [0.4, 0.4, 0.4, 0.45, 0.45, 0.4, 0.3],
        [0.3, 0.3, 0.4, 0.45, 0.45, 0.4, 0.3],
        [0.4, 0.35, 0.35, 0.3, 0.3, 0.3, 0.25],
    ]
)
STEPS = LINE_X.shape[1] - 1


@inline
def role_of(game: Play, seat: int) -> tuple[float, float]:
    """An outfield player's depth, from BACK to FRONT, and its place across the pitch."""
    squad = squad_of(game, side_of(game, seat))
    first = squad.first + squad.goalies
    size, rank = max(0, squad.stop - first - 1), max(0, seat - first)
    return ROLES[size, rank, 0], ROLES[size, rank, 1]


@inline
def _blend(table: np.ndarray, depth: float, step: float) -> float:
    row, column = min(int(depth), 1), min(int(step), STEPS - 1)
    down, along = depth - row, step - column
    near = table[row, column] + along * (table[row, column + 1] - table[row, column])
    far = table[row + 1, column] + along * (table[row + 1, column + 1] - table[row + 1, column])
    return float(near + down * (far - near))


@inline
def formation(game: Play, params: Params, seat: int, x: float, y: float) -> tuple[float, float]:
    """The seat's home while the ball is at (x, y)."""
    side = side_of(game, seat)
    if game.world.players[seat].goalie:
        return guard_point(side, x, y, params)
    depth, across = role_of(game, seat)
    step = clamp(0.5 + 0.5 * side * x / HALF_LENGTH, 0.0, 1.0) * STEPS
    home_y = side * across * _blend(LINE_WIDTH, depth, step) + y * _blend(LINE_PULL, depth, step)
    return side * _blend(LINE_X, depth, step), clamp(home_y, 3.0 - HALF_WIDTH, HALF_WIDTH - 3.0)
