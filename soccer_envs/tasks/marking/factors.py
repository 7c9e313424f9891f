"""Who could mark whom, where, and how much it matters (Nemesis 2010, table 1 and equation 2).

The paper gives each factor's trend. The formulas are ours: each runs from 0 to 1, the more the
better. So are the options from `mark_ranges` on.
"""

from collections.abc import Callable
from typing import Annotated, Any

from soccer_envs.sim.geometry import aim, clamp, length, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.records import Array, Between, Count, Record, Share
from soccer_envs.sim.world import Side
from soccer_envs.skills.assignment import SIZE, Assignment
from soccer_envs.skills.prospects import NARROW_ANGLE
from soccer_envs.skills.team import Play, squad_of
from soccer_envs.skills.team.formation import role_of
from soccer_envs.skills.team.parts import Place
from soccer_envs.skills.team.position_maker import expected_focus
from soccer_envs.tasks.open_play.game import line_of

FACTORS = ("near_home", "near_marker", "confidence", "near_ball", "danger", "near_goal_line")
RISKS = 4  # The last factors, which depend on the attacker alone.
RUN_SCALE = 10.0  # Metres at which a factor has fallen to a half.
PASS_SCALE = 20.0
DANGER_RANGE = 40.0
LONGEST_RANGE = 50.0
ABSENT = 1000.0  # The x of the mark position of an attacker who is not to be marked.

Metres = Annotated[float, Between(0.0, 150.0)]
Coefficients = Annotated[Array[Share], len(FACTORS)]
Ranges = Annotated[Array[Annotated[float, Between(0.0, LONGEST_RANGE)]], 3]
Pulls = Annotated[Array[Share], 3]
EQUAL: Any = (1.0,) * len(FACTORS)
RANGES: Any = (10.0, 25.0, 16.0)
PULLS: Any = (0.25, 0.6, 0.85)


class MarkingStyle(Record):
    mark_coefficients: Coefficients = EQUAL  # C1 to C6, each from 0 to 1.
    mark_ranges: Ranges = RANGES  # How far from home backs, halves and forwards look for a mark.
    mark_goal_side: Metres = 2.1  # From an attacker towards the goal, to its mark position.
    mark_ball_side: Metres = 4.0  # And from there towards the ball.
    mark_anticipation: Metres = 7.0  # Cycles for which the attacker's velocity is carried on.
    mark_cover: Metres = 3.0  # The ball's owner is marked from this far goal-side; at 0, never.
    mark_pulls: Pulls = PULLS  # By line, the share of the way from home that a marker goes.
    mark_leeway: Metres = 1.0  # How far a back may leave its line, but for the last 10 m.
    mark_alert: Metres = 3.0  # A marker thinks again when the next touch moves this far.


class Marker(Record):
    x: float
    y: float
    home_x: float
    home_y: float
    range: float  # 0 while it is busy with the ball.


class Mark(Record):
    """An attacker's mark position."""

    x: float
    y: float
    risks: Annotated[Array[float], RISKS]


class Board(Record):
    """Both sides' outfield players, in the order of their seats."""

    marker_count: Count
    mark_count: Count
    shown_to: Side  # The side whose senses it was drawn up for since the latest survey, or 0.
    markers: Annotated[Array[Marker], SIZE]
    marks: Annotated[Array[Mark], SIZE]
    assignment: Assignment


class MarkingSpace(Record):
    marking_board: Board  # Working space: to choose, a player draws it up from what it knows.


class MarkingPlay(MarkingSpace, Play):
    """For the type checker."""


DrawUp = Callable[[Any, Params, int, Any], None]


@jit
def nearness(squared: Any, scale: float) -> Any:
    """From a squared distance, or in Python from an array of them."""
    return scale * scale / (scale * scale + squared)


@jit
def from_home(marker: Marker, mark: Mark) -> float:
    """The squared distance."""
    return (mark.x - marker.home_x) ** 2 + (mark.y - marker.home_y) ** 2


@jit
def may_mark(marker: Marker, mark: Mark) -> bool:
    return from_home(marker, mark) < marker.range * marker.range


@jit
def weight(marker: Marker, mark: Mark, style: MarkingStyle) -> float:
    """Equation 2, or 0 for a pair that is out of range."""
    if not may_mark(marker, mark):
        return 0.0
    total = style.mark_coefficients[0] * nearness(from_home(marker, mark), RUN_SCALE)
    total += style.mark_coefficients[1] * nearness(squared_distance(marker, mark), RUN_SCALE)
    for risk in range(RISKS):
        total += style.mark_coefficients[2 + risk] * mark.risks[risk]
    return float(total * (1.0 / (2 + RISKS)))


@jit
def _place_mark(game: Play, side: int, seat: int, style: MarkingStyle, mark: Mark) -> None:
    rival, found = game.world.players[seat], game.survey
    goal_x, goal_y, _ = aim(rival.x, rival.y, -side * HALF_LENGTH, 0.0)
    ball_x, ball_y, to_ball = aim(rival.x, rival.y, found.focus_x, found.focus_y)
    ahead, ball_side = style.mark_anticipation, min(style.mark_ball_side, 0.5 * to_ball)
    mark.x = rival.x + ahead * rival.vx + style.mark_goal_side * goal_x + ball_side * ball_x
    mark.y = rival.y + ahead * rival.vy + style.mark_goal_side * goal_y + ball_side * ball_y
    has_ball = seat == squad_of(game, -side).fastest
    if has_ball:
        mark.x = found.focus_x + style.mark_cover * goal_x
        mark.y = found.focus_y + style.mark_cover * goal_y
    to_line = abs(HALF_LENGTH + side * mark.x)
    mark.risks[0] = rival.confidence
    mark.risks[1] = nearness(to_ball * to_ball, PASS_SCALE)
    mark.risks[2] = max(0.0, 1.0 - length(to_line, NARROW_ANGLE * mark.y) * (1.0 / DANGER_RANGE))
    mark.risks[3] = clamp(1.0 - to_line * (1.0 / HALF_LENGTH), 0.0, 1.0)
    if not rival.active or (has_ball and style.mark_cover == 0.0):
        mark.x = ABSENT


@jit
def range_of(game: Play, seat: int, style: MarkingStyle) -> float:
    player = game.world.players[seat]
    own = squad_of(game, player.side)
    if seat == own.presser or seat == own.blocker or player.goalie or not player.active:
        return 0.0
    return style.mark_ranges[line_of(role_of(game, seat)[0])]


def board_drawer(formation: Place) -> DrawUp:
    @jit
    def draw_up(game: MarkingPlay, params: Params, side: int, style: MarkingStyle) -> None:
        """Fill the board for the side that marks."""
        board, own, rivals = game.marking_board, squad_of(game, side), squad_of(game, -side)
        focus_x, focus_y = expected_focus(game, side)
        board.marker_count = board.mark_count = board.shown_to = 0
        for seat in range(own.first + own.goalies, own.stop):
            marker, player = board.markers[board.marker_count], game.world.players[seat]
            marker.x = marker.home_x = player.x
            marker.y = marker.home_y = player.y
            marker.range = range_of(game, seat, style)
            if marker.range > 0.0:
                marker.home_x, marker.home_y = formation(game, params, seat, focus_x, focus_y)
            board.marker_count += 1
        for seat in range(rivals.first + rivals.goalies, rivals.stop):
            _place_mark(game, side, seat, style, board.marks[board.mark_count])
            board.mark_count += 1

    return draw_up
