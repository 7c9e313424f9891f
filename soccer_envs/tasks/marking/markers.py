"""Ways to choose whom to mark. Each player works out the choice alone, from its own board."""

import math
from enum import IntEnum

from soccer_envs.sim.geometry import clamp, squared_distance
from soccer_envs.sim.hints import scratch
from soccer_envs.sim.jit import jit
from soccer_envs.sim.pitch import inside_pitch
from soccer_envs.skills.assignment import SIZE, UNMATCHED, match_best, match_greedily
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.team import Play, squad_of
from soccer_envs.skills.team.defence import LAST_STAND
from soccer_envs.skills.team.formation import role_of
from soccer_envs.skills.team.state import side_of
from soccer_envs.tasks.marking.factors import (
    Board,
    MarkingPlay,
    MarkingStyle,
    from_home,
    may_mark,
    weight,
)
from soccer_envs.tasks.nearest import at_rank, ranking
from soccer_envs.tasks.open_play.game import line_of


class Method(IntEnum):
    SCRIPTED = 0  # The team's own marking part.
    NONE = 1
    NEAREST = 2  # Whatever the others do.
    GREEDY = 3
    MATCHING = 4


@jit
def index_of(game: Play, seat: int) -> int:
    """The seat's place on the board. A goalie has none, and borrows the first."""
    own = squad_of(game, side_of(game, seat))
    return max(0, seat - own.first - own.goalies)


@jit
def nearest(board: Board, me: int) -> int:
    marker, chosen, least = board.markers[me], UNMATCHED, math.inf
    for index in range(board.mark_count):
        squared = squared_distance(marker, board.marks[index])
        if squared < least and may_mark(marker, board.marks[index]):
            chosen, least = index, squared
    return chosen


@jit
def matched(board: Board, me: int, style: MarkingStyle, greedily: bool) -> int:
    """The attacker that falls to a marker. Markers with nobody in range get no row."""
    problem, rows, my_row = board.assignment, 0, UNMATCHED
    for index in range(board.marker_count):
        marker, total = board.markers[index], 0.0
        for column in range(board.mark_count if marker.range > 0.0 else 0):
            problem.weights[rows * SIZE + column] = weight(marker, board.marks[column], style)
            total += problem.weights[rows * SIZE + column]
        if total > 0.0:
            my_row, rows = rows if index == me else my_row, rows + 1
    if my_row == UNMATCHED:
        return UNMATCHED
    if greedily:
        match_greedily(problem, rows, board.mark_count)
    else:
        match_best(problem, rows, board.mark_count)
    return problem.column_of[my_row]


@jit
def nearest_home_first(board: Board, me: int) -> int:
    """The ranking of the mark positions, as seen from a marker's home."""
    gaps = scratch(SIZE)
    for index in range(SIZE):
        squared = from_home(board.markers[me], board.marks[index])
        gaps[index] = squared if index < board.mark_count else math.inf
    return ranking(gaps, SIZE)


@jit
def ranked(board: Board, me: int, rank: int) -> int:
    """The attacker of that rank, if it is in range."""
    index = at_rank(nearest_home_first(board, me), rank) if rank >= 0 else NOBODY
    in_range = index != NOBODY and may_mark(board.markers[me], board.marks[index])
    return index if in_range else UNMATCHED


@jit
def target_for(
    game: MarkingPlay, seat: int, chosen: int, x: float, y: float, style: MarkingStyle
) -> tuple[float, float]:
    """Where a player whose home is (x, y) stands to mark the chosen attacker."""
    if chosen == UNMATCHED:
        return x, y
    side, mark = side_of(game, seat), game.marking_board.marks[chosen]
    line = line_of(role_of(game, seat)[0])
    pull = style.mark_pulls[line]
    forward = pull * side * (mark.x - x)
    if line == 0 and side * x > -LAST_STAND:
        forward = clamp(forward, -style.mark_leeway, style.mark_leeway)
    return inside_pitch(x + side * forward, y + pull * (mark.y - y), 0.5)
