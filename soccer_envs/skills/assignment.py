"""Maximum-weight bipartite matching by the Hungarian method (Nemesis 2010, section 2.1).

It is for compiled play, where SciPy's cannot be called.
"""

import math
from typing import Annotated

from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Array, Record
from soccer_envs.sim.world import TEAM_SIZE

SIZE = TEAM_SIZE  # The most rows, and the most columns.
UNMATCHED = -1


class Assignment(Record):
    """A problem, its answer and the solver's working space."""

    weights: Annotated[Array[float], SIZE * SIZE]  # At `row * SIZE + column`; 0 for no edge.
    column_of: Annotated[Array[int], SIZE]  # The answer, by row.
    row_of: Annotated[Array[int], SIZE]
    reached_from: Annotated[Array[int], SIZE]
    row_labels: Annotated[Array[float], SIZE]
    column_labels: Annotated[Array[float], SIZE]
    slack: Annotated[Array[float], SIZE]


@jit
def match_best(problem: Assignment, rows: int, columns: int) -> None:
    """The Hungarian method, for finite weights of 0 or more. A pair worth 0 is left unmatched."""
    width = max(rows, columns)
    for column in range(width):
        problem.row_of[column], problem.column_labels[column] = UNMATCHED, 0.0
    for row in range(rows):
        problem.column_of[row], problem.row_labels[row] = UNMATCHED, 0.0
        for column in range(columns, width):
            problem.weights[row * SIZE + column] = 0.0
    for row in range(rows):
        column = _grow_tree(problem, row, width)
        while column != UNMATCHED:  # Flip the path that leads back to the new row.
            owner = problem.reached_from[column]
            given_up = problem.column_of[owner]
            problem.row_of[column], problem.column_of[owner] = owner, column
            column = given_up
    for row in range(rows):
        if problem.weights[row * SIZE + problem.column_of[row]] <= 0.0:
            problem.column_of[row] = UNMATCHED


@jit
def _grow_tree(problem: Assignment, root: int, width: int) -> int:
    """Relabel until edges with no slack lead from the row `root` to a free column; return that.

    Those edges are the equality graph: equation 1 of Nemesis 2010.
    """
    row, in_tree = root, 0
    for column in range(width):
        problem.slack[column] = math.inf
    while True:
        tightest, least = 0, math.inf
        for column in range(width):
            if not (in_tree >> column) & 1:
                labels = problem.row_labels[row] + problem.column_labels[column]
                slack = labels - problem.weights[row * SIZE + column]
                if slack < problem.slack[column]:
                    problem.slack[column], problem.reached_from[column] = slack, row
                # Most weights tie at 0, and taking a free column among equals ends the search.
                slack, is_free = problem.slack[column], problem.row_of[column] == UNMATCHED
                if slack < least or (slack == least and is_free):
                    tightest, least = column, slack
        problem.row_labels[root] -= least
        for column in range(width):
            if (in_tree >> column) & 1:
                problem.row_labels[problem.row_of[column]] -= least
                problem.column_labels[column] += least
            else:
                problem.slack[column] -= least
        if problem.row_of[tightest] == UNMATCHED:
            return tightest
        row, in_tree = problem.row_of[tightest], in_tree | 1 << tightest


@jit
def match_greedily(problem: Assignment, rows: int, columns: int) -> None:
    """Take the heaviest pair that is still free, again and again."""
    taken = 0
    for row in range(rows):
        problem.column_of[row] = UNMATCHED
    for _ in range(rows):
        best_row, best_column, best = 0, 0, 0.0
        for row in range(rows):
            for column in range(columns if problem.column_of[row] == UNMATCHED else 0):
                weight = problem.weights[row * SIZE + column]
                if weight > best and not (taken >> column) & 1:
                    best_row, best_column, best = row, column, weight
        if best == 0.0:
            break
        problem.column_of[best_row], taken = best_column, taken | 1 << best_column
