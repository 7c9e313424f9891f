"""How good each point is (Nemesis 2010, table 2).

The paper gives the trends of the first seven factors. The formulas are ours: each runs from 0 to 1,
the more the better. So are the last two factors, and the options from `support_pushes` on.
"""

import math
from typing import Annotated, Any

from soccer_envs.sim.geometry import clamp, heading, in_frame, length, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.records import Array, Between, Record, Share
from soccer_envs.skills.prospects import START_LAG, odds_of, worth
from soccer_envs.skills.team import Play, squad_of
from soccer_envs.skills.team.attack import stay_onside
from soccer_envs.skills.team.formation import role_of
from soccer_envs.skills.team.state import side_of
from soccer_envs.tasks.open_play.game import line_of
from soccer_envs.tasks.positioning.points import (
    HOME,
    POINTS,
    RADIUS,
    Column,
    Points,
    keep_inside,
    spread,
)

FACTORS = (
    "near_goal_line", "goal_view", "free_ahead", "pass_odds", "soon_reached", "near_home",
    "near_ball", "spacing", "threat",
)  # fmt: skip
PAPER_FACTORS = 7
# Where each factor's points begin in `Outlook.factors`.
GOAL_LINE, VIEW, FREE, PASS, SOON, NEAR_HOME, NEAR_BALL, SPACING, THREAT = range(
    0, 9 * POINTS, POINTS
)
COUNT = len(FACTORS)

# Each of these is where its factor reaches 0 or 1.
GOAL_LINE_RANGE = 70.0
WIDEST_VIEW = 90.0
ROOMY = 10.0
LONGEST_RUN = 14.0  # Cycles.
BALL_RANGE = 50.0
BEST_WORTH = 0.8

TURN_CYCLES = 2.0  # For a point straight behind.
RIVAL_REACH = 1.0
DOUBT = 1.5  # Cycles. Wider than a passer's, as everybody will have moved before the pass.

Metres = Annotated[float, Between(0.0, 150.0)]
Coefficients = Annotated[Array[Share], COUNT]
ByLine = Annotated[Array[Metres], 3]
EQUAL: Any = (1.0,) * PAPER_FACTORS + (0.0,) * (COUNT - PAPER_FACTORS)
PUSHES: Any = (2.5, 7.0, 6.0)
RANGES: Any = (0.0, 45.0, 48.0)


class SupportStyle(Record):
    support_coefficients: Coefficients = EQUAL  # Of the paper's seven factors, and then of our two.
    support_pushes: ByLine = PUSHES  # How far the homes of backs, halves and forwards move up.
    support_push_limit: Metres = 27.0  # The x past which no home is pushed.
    support_ranges: ByLine = RANGES  # By line, how near the ball a home must be to be left.
    support_overrun: Metres = 3.5  # A point may be this far offside, to follow a retreating line.
    support_alert: Metres = 3.0  # A player thinks again when the next touch moves this far.


class Outlook(Points):
    factors: Annotated[Array[float], COUNT * POINTS]
    scores: Column
    lane_x: Column  # The direction of a pass to the point, and its length.
    lane_y: Column
    lane_length: Column


class SupportSpace(Record):
    support_outlook: Outlook  # Working space: each player fills it afresh from what it knows.


class SupportPlay(SupportSpace, Play):
    """For the type checker."""


@jit
def lay_out(game: SupportPlay, seat: int, x: float, y: float, style: SupportStyle) -> bool:
    """Set the points for a formation's place (x, y), and say if there is any but the home."""
    outlook, player, found = game.support_outlook, game.world.players[seat], game.survey
    side, line = side_of(game, seat), line_of(role_of(game, seat)[0])
    pushed = min(side * x + style.support_pushes[line], max(side * x, style.support_push_limit))
    farthest = side * stay_onside(game, side, side * HALF_LENGTH) + style.support_overrun
    x = side * min(pushed, farthest)
    near_ball = length(x - found.focus_x, y - found.focus_y) < style.support_ranges[line]
    if near_ball and length(x - player.x, y - player.y) < 2.0 * RADIUS and not player.goalie:
        spread(outlook, side, player.x, player.y, x, y)
        keep_inside(outlook, side, farthest)
        return True
    for point in range(POINTS):
        outlook.x[point], outlook.y[point] = x, y
    return False


@jit
def _pass_cycles(metres: float) -> float:
    """For a kick at top speed, to within half a cycle up to 30 m."""
    return metres * (0.31 + 0.006 * metres)


@jit
def _run_cycles(metres: float) -> float:
    gap = metres - RIVAL_REACH
    return min(1.0 + START_LAG * gap, START_LAG + gap)


@jit
def _weigh_rivals(game: SupportPlay, side: int) -> None:
    """Leaves the least squared distance in FREE, and the ball's least lead in cycles in PASS."""
    outlook, found, rivals = game.support_outlook, game.survey, squad_of(game, -side)
    factors = outlook.factors
    for point in range(POINTS):
        factors[FREE + point], factors[PASS + point] = ROOMY * ROOMY, 2.0 * DOUBT
    for seat in range(rivals.first, rivals.stop):
        rival = game.world.players[seat]
        x, y = rival.x, rival.y
        dx, dy = x - found.focus_x, y - found.focus_y
        for point in range(POINTS if rival.active else 0):
            along, across = in_frame(dx, dy, outlook.lane_x[point], outlook.lane_y[point])
            end = outlook.lane_length[point]
            to_end = (end - along) ** 2 + across * across
            is_ahead = side * (x - outlook.x[point]) > 0.0
            factors[FREE + point] = min(factors[FREE + point], to_end if is_ahead else math.inf)
            # It may cut the pass out a little way past its nearest point, or be first to the end.
            cut = max(2.0, min(along + 0.4 * abs(across), end))
            on_the_way = _run_cycles(length(cut - along, across)) - _pass_cycles(cut)
            at_the_end = _run_cycles(math.sqrt(to_end)) - _pass_cycles(end)
            factors[PASS + point] = min(factors[PASS + point], min(on_the_way, at_the_end))


@jit
def _weigh_mates(game: SupportPlay, seat: int) -> None:
    """Leaves the least squared distance in SPACING."""
    outlook, own = game.support_outlook, squad_of(game, side_of(game, seat))
    factors = outlook.factors
    for point in range(POINTS):
        factors[SPACING + point] = ROOMY * ROOMY
    for other in range(own.first, own.stop):
        mate = game.world.players[other]
        x, y = mate.x, mate.y
        near = length(x - outlook.x[HOME], y - outlook.y[HOME]) < RADIUS + ROOMY
        for point in range(POINTS if near and mate.active and other != seat else 0):
            squared = (x - outlook.x[point]) ** 2 + (y - outlook.y[point]) ** 2
            factors[SPACING + point] = min(factors[SPACING + point], squared)


@jit
def appraise(game: SupportPlay, params: Params, seat: int) -> None:
    """Work out every factor of the points that are laid out. Each loop is one that vectorises."""
    outlook, player, side = game.support_outlook, game.world.players[seat], side_of(game, seat)
    factors, ball_x, ball_y = outlook.factors, game.survey.focus_x, game.survey.focus_y
    for point in range(POINTS):
        dx, dy = outlook.x[point] - ball_x, outlook.y[point] - ball_y
        metres = max(length(dx, dy), 1e-9)
        outlook.lane_x[point], outlook.lane_y[point] = dx / metres, dy / metres
        outlook.lane_length[point] = metres
    _weigh_rivals(game, side)
    _weigh_mates(game, seat)

    from_x, from_y, (body_x, body_y) = player.x, player.y, unit(player.body)
    home_x, home_y, post = outlook.x[HOME], outlook.y[HOME], 0.5 * params.goal_width
    for point in range(POINTS):
        x, y = outlook.x[point], outlook.y[point]
        to_line, run = HALF_LENGTH - side * x, length(x - from_x, y - from_y)
        view = heading(to_line * to_line + y * y - post * post, 2.0 * post * to_line)
        facing = ((x - from_x) * body_x + (y - from_y) * body_y + 1e-9) / (run + 1e-9)
        cycles = run + 0.5 * TURN_CYCLES * (1.0 - facing)
        odds = odds_of(factors[PASS + point], DOUBT)
        factors[GOAL_LINE + point] = _falling(to_line, GOAL_LINE_RANGE)
        factors[VIEW + point] = 1.0 - _falling(view, WIDEST_VIEW)
        factors[FREE + point] = math.sqrt(factors[FREE + point]) * (1.0 / ROOMY)
        factors[PASS + point] = odds
        factors[SOON + point] = _falling(cycles, LONGEST_RUN)
        factors[NEAR_HOME + point] = _falling(length(x - home_x, y - home_y), RADIUS)
        factors[NEAR_BALL + point] = _falling(outlook.lane_length[point], BALL_RANGE)
        factors[SPACING + point] = math.sqrt(factors[SPACING + point]) * (1.0 / ROOMY)
        factors[THREAT + point] = min(1.0, odds * worth(side, x, y) * (1.0 / BEST_WORTH))


@jit
def _falling(value: float, limit: float) -> float:
    return clamp(1.0 - value * (1.0 / limit), 0.0, 1.0)


@jit
def best_point(outlook: Outlook, style: SupportStyle) -> int:
    """The point with the greatest weight by equation 2, and the first among equals."""
    best = HOME
    for point in range(POINTS):
        outlook.scores[point] = 0.0
    for factor in range(COUNT):
        coefficient = style.support_coefficients[factor]
        for point in range(POINTS):
            outlook.scores[point] += coefficient * outlook.factors[factor * POINTS + point]
    for point in range(POINTS):
        best = point if outlook.scores[point] > outlook.scores[best] else best
    return best
