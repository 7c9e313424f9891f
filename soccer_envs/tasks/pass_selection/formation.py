"""Formations written in the grid's squares, as Delta3D's were."""

from collections.abc import Sequence

import numpy as np

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import TEAM_SIZE
from soccer_envs.skills.team import Play, squad_of
from soccer_envs.skills.team.formation import formation
from soccer_envs.skills.team.parts import Place
from soccer_envs.skills.team.state import side_of
from soccer_envs.tasks.best_corner import FILES, RANKS, SQUARE, centre_of


def in_squares(squares: Sequence[tuple[int, int]], pull: float = 0.5) -> Place:
    """A team's `formation` part, from each outfield player's (rank, file) with the ball central.

    Ranks count from 0 at one's own goal line, and files from 0 on one's left. Homes shift by `pull`
    of the ball's offset, in whole squares. Players beyond the list keep the default formation.
    """
    table = np.array(squares)
    if table.dtype.kind not in "iu" or table.shape[1:] != (2,) or len(table) > TEAM_SIZE:
        raise ValueError(f"A formation is 1 to {TEAM_SIZE} pairs of whole numbers; got {squares!r}")
    if (table < 0).any() or (table >= (RANKS, FILES)).any():
        raise ValueError(f"Ranks run to {RANKS - 1} and files to {FILES - 1}; got {squares!r}")
    if not 0.0 <= pull <= 1.0:
        raise ValueError(f"pull must be between 0 and 1; got {pull}")
    table, per_metre = table.astype(np.int64), pull / SQUARE

    @jit
    def home(game: Play, params: Params, seat: int, x: float, y: float) -> tuple[float, float]:
        side = side_of(game, seat)
        squad = squad_of(game, side)
        row = seat - squad.first - squad.goalies
        if not 0 <= row < len(table):
            return formation(game, params, seat, x, y)
        rank = table[row, 0] + round(per_metre * side * x)
        file = table[row, 1] + round(per_metre * side * y)
        return centre_of(side, min(max(rank, 0), RANKS - 1), min(max(file, 0), FILES - 1))

    return home
