"""Improves our own formation by match play, so that there is something better to imitate.

The paper's examples come from an expert. The search in its place is our own.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.geometry import clamp
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.records import Array, Record
from soccer_envs.skills.team import Team, squad_of
from soccer_envs.skills.team.formation import ROLES, formation
from soccer_envs.skills.team.state import side_of
from soccer_policies.experiments.contests import leads_of
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.formation.compiled import OUTFIELD
from soccer_policies.formation.matches import against_plain
from soccer_policies.seeds import EVALUATION_SEED

# A role is a player, or a mirrored pair: centre backs, full backs, holder, halves, wings, striker.
ROLE_OF = np.array([0, 0, 1, 1, 2, 3, 3, 4, 4, 5])
LINE_OF_ROLE = np.array([0, 0, 1, 1, 2, 2])
FLANK = np.sign(ROLES[OUTFIELD - 1, :OUTFIELD, 1])  # By player: left, middle or right.
KNOTS = 5  # Even steps of the ball's x, from goal line to goal line.
# The ways to shift a home: up the pitch, outwards, across with the ball, and up on its own flank.
UP, OUT, ACROSS, OVERLAP = range(4)
WAYS = 4
SHAPE = (len(LINE_OF_ROLE), KNOTS, WAYS)
SIZE = int(np.prod(SHAPE))
# Of the trial shifts, by line and way. The back line plays for offside, and a few metres ruin it.
SPREAD = np.array([[1.3, 1.5, 2.5, 0.0], [3.0, 2.0, 3.0, 2.0], [4.0, 3.0, 4.0, 2.5]])
RATE = 3.0  # The gain on a generation's vote.
MATCHES = 200  # In a generation, one for each trial.
JOB_MATCHES = 5  # In each job of a cluster.

Shifts = NDArray[np.float64]


class Shifted(Record):
    formation_shifts: Annotated[Array[float], SIZE] = 0.0  # type: ignore[assignment]


@jit
def _shift(game: Any, role: int, step: float, way: int) -> float:
    knot = min(int(step), KNOTS - 2)
    at = (role * KNOTS + knot) * WAYS + way
    near, far = game.formation_shifts[at], game.formation_shifts[at + WAYS]
    return float(near + (step - knot) * (far - near))


@jit
def shifted(game: Any, params: Params, seat: int, x: float, y: float) -> tuple[float, float]:
    """The home in our own 4-3-3, moved by the game's shifts."""
    home_x, home_y = formation(game, params, seat, x, y)
    side = side_of(game, seat)
    rank = seat - squad_of(game, side).first - 1
    if rank < 0:
        return home_x, home_y
    role, flank, wide = ROLE_OF[rank], FLANK[rank], side * y / HALF_WIDTH
    step = clamp(0.5 + 0.5 * side * x / HALF_LENGTH, 0.0, 1.0) * (KNOTS - 1)
    up = _shift(game, role, step, UP) + flank * wide * _shift(game, role, step, OVERLAP)
    across = flank * _shift(game, role, step, OUT) + wide * _shift(game, role, step, ACROSS)
    return (
        clamp(home_x + side * up, 2.0 - HALF_LENGTH, HALF_LENGTH - 2.0),
        clamp(home_y + side * across, 3.0 - HALF_WIDTH, HALF_WIDTH - 3.0),
    )


SHIFTED_TEAM = Team(formation=shifted, records=(Shifted,))


def trial_steps(random: np.random.Generator, count: int) -> Shifts:
    """Random shifts in which a line tends to move as one, and neighbouring knots alike."""
    same_line = LINE_OF_ROLE[:, None] == LINE_OF_ROLE
    roles = np.linalg.cholesky(0.5 * same_line + 0.5 * np.eye(len(same_line)))
    gaps = np.abs(np.arange(KNOTS)[:, None] - np.arange(KNOTS))
    knots = np.linalg.cholesky(0.6**gaps)
    steps: Shifts = np.einsum("ar,bk,nrkw->nabw", roles, knots, random.normal(size=(count, *SHAPE)))
    steps[:, 1, :, UP] = steps[:, 0, :, UP]  # The back four stay level.
    return np.asarray(steps * SPREAD[LINE_OF_ROLE, None])


def improve(
    shifts: Shifts, seed: int, generation: int, address: str | None = None
) -> tuple[Shifts, float]:
    """One generation of an evolution strategy. Returns the new shifts, and the trials' mean lead.

    A match says little, so no trial is ever kept for its result: all of them vote on a direction.
    """
    random = np.random.default_rng([seed, generation])
    half = trial_steps(random, MATCHES // 2)
    steps = np.concatenate([half, -half])
    first = int(random.integers(EVALUATION_SEED - MATCHES))
    trials = (shifts + steps).reshape(-1, SIZE)
    size, threads = (JOB_MATCHES, 1) if address else (MATCHES, None)
    jobs = {
        str(at): {"trials": trials[at : at + size], "seed": first + at, "threads": threads}
        for at in range(0, MATCHES, size)
    }
    lead = np.concatenate(list(run_jobs(_leads, jobs, address=address).values()))
    votes = (lead - lead.mean()) / max(lead.std(), 1.0)
    return shifts + RATE * np.tensordot(votes, steps, 1) / MATCHES, float(lead.mean())


def _leads(trials: Shifts, seed: int, threads: int | None) -> NDArray[np.int64]:
    options = {"formation_shifts": trials, "threads": threads}
    return leads_of(against_plain(SHIFTED_TEAM, len(trials), seed, **options))


def final_shifts(path: Shifts) -> Shifts:
    """The mean of the last fifth of the generations' shifts, which evens out their luck."""
    return np.asarray(path[4 * len(path) // 5 :].mean(axis=0))
