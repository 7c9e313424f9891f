"""Looking around: keep the ball in view, and spend the rest of the neck on what is stale."""

import math

from soccer_envs.sim.commands import Command, Kind, View, with_head
from soccer_envs.sim.geometry import (
    DEGREES,
    clamp,
    heading,
    length,
    polar,
    speed,
    squared_distance,
    wrap,
)
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.kicking import kick_rate
from soccer_envs.sim.physics.turning import inertia
from soccer_envs.sim.tracker.ball import is_contested
from soccer_envs.sim.tracker.belief import SECTOR_ANGLE, SECTORS, Belief
from soccer_envs.sim.vision.senses import half_angle
from soccer_envs.sim.world import Player, can_kick, is_frozen

NEAR = 15.0  # With the ball this close, a sight every cycle is worth the narrow cone.
BALL_MARGIN = 8.0  # Degrees kept between the ball and the cone's edge.
KICK_LENGTH = 1.5  # Metres a cycle by which a kick may take the ball aside.
LEAST_SLACK = 5.0  # Degrees by which the gaze may always leave the ball.
QUICK_SEARCH = 3  # Cycles.
SECTOR_WORTH = 0.1  # Of a cycle's staleness, beside 1 for a player next to the ball or to this one.


@jit
def look_around(belief: Belief, seat: int, command: Command, params: Params) -> Command:
    """`command` with a neck turn and a view width that suit it."""
    me = belief.world.players[seat]
    body = _next_body(me, command, params)
    x, y = _next_ball_offset(belief, me, command, params)
    gap, ball_direction = length(x, y), wrap(heading(x, y) - body)
    view = View.NARROW if gap < NEAR else View.NORMAL
    low, high = params.minneckang, params.maxneckang

    if belief.world.ball.confidence == 0.0:
        # Two wide sights cover every direction, but a ball just lost is seldom far off.
        view = View.NARROW if belief.ball_age < QUICK_SEARCH else View.WIDE
        target = _search_direction(belief, body, ball_direction, half_angle(view))
    else:
        if _needs_watching(belief, seat, gap, params):
            if gap > params.visible_distance - 0.5:  # Any closer, and it is felt behind the back.
                view = _width_reaching(abs(ball_direction) + BALL_MARGIN, view, params)
            margin = BALL_MARGIN + DEGREES * KICK_LENGTH * float(view + 0) / max(gap, 1.0)
            slack = max(LEAST_SLACK, half_angle(view) - margin)
            low, high = (
                clamp(ball_direction - slack, low, high),
                clamp(ball_direction + slack, low, high),
            )
        _weigh_sectors(belief, me)
        target = _best_neck(belief, body, low, high, half_angle(view))
    neck = clamp(target, low, high) - me.neck
    return with_head(command, neck, View.UNCHANGED if view == me.view_width else view)


@jit
def _next_body(me: Player, command: Command, params: Params) -> float:
    if command.kind != Kind.TURN or is_frozen(me):
        return me.body
    return me.body + clamp(command.first, params.minmoment, params.maxmoment) / inertia(me, params)


@jit
def _next_ball_offset(
    belief: Belief, me: Player, command: Command, params: Params
) -> tuple[float, float]:
    ball = belief.world.ball
    x, y = ball.x + ball.vx - me.x - me.vx, ball.y + ball.vy - me.y - me.vy
    if command.kind == Kind.KICK and can_kick(me, ball, params):
        power = clamp(command.first, params.minpower, params.maxpower)
        push_x, push_y = polar(power * kick_rate(me, ball, params), me.body + command.second)
        return x + push_x, y + push_y
    return x, y


@jit
def _needs_watching(belief: Belief, seat: int, gap: float, params: Params) -> bool:
    """A ball just seen may be left for one sight, if nobody is about to touch it."""
    if gap < params.visible_distance - 0.5:
        return is_contested(belief, seat, params) or belief.ball_age > 0
    arriving = gap < params.visible_distance + speed(belief.world.ball)
    skipped = belief.ball_age >= belief.world.players[seat].view_width
    return skipped or arriving or is_contested(belief, seat, params)


@jit
def _width_reaching(angle: float, least: View, params: Params) -> View:
    """The narrowest view, from `least` up, that reaches `angle` from the body."""
    if least == View.NARROW and angle <= params.maxneckang + half_angle(View.NARROW):
        return View.NARROW
    return View.NORMAL if angle <= params.maxneckang + half_angle(View.NORMAL) else View.WIDE


@jit
def _search_direction(belief: Belief, body: float, expected: float, half: float) -> float:
    """Of the directions not seen since the ball was, the one nearest to where it is expected."""
    best, best_worth = expected, -1.0
    for sector in range(SECTORS):
        direction = wrap(SECTOR_ANGLE * sector - body)
        worth = min(belief.sector_ages[sector], belief.ball_age) + 0.0
        worth -= abs(wrap(direction - expected)) * (1.0 / 360.0)
        if worth > best_worth:
            best, best_worth = direction, worth
    # The nearest such direction borders on those already searched, so look on past it.
    return best + math.copysign(half - SECTOR_ANGLE, wrap(best - expected))


@jit
def _weigh_sectors(belief: Belief, me: Player) -> None:
    """A look in a direction is worth its staleness, and that of the players believed there."""
    world = belief.world
    for sector in range(SECTORS):
        belief.sector_worths[sector] = SECTOR_WORTH * belief.sector_ages[sector]
    for index in range(len(world.players)):
        other, age = world.players[index], belief.tracks[index].age
        if age > 0 and other.active and other.confidence > 0.0:
            squared = min(squared_distance(me, other), squared_distance(world.ball, other))
            sector = round(heading(other.x - me.x, other.y - me.y) / SECTOR_ANGLE) % SECTORS
            belief.sector_worths[sector] += age * NEAR**2 / (NEAR**2 + squared)


@jit
def _best_neck(belief: Belief, body: float, low: float, high: float, half: float) -> float:
    """The neck angle between `low` and `high` that has the most worth in view."""
    width = round(2.0 * half / SECTOR_ANGLE)
    offset = half - 0.5 * SECTOR_ANGLE - body  # From the first sector in view to the neck.
    first, last = round((low - offset) / SECTOR_ANGLE), round((high - offset) / SECTOR_ANGLE)
    best, gain, best_gain = first, 0.0, 0.0
    for sector in range(first, last):
        gain += belief.sector_worths[(sector + width) % SECTORS]
        gain -= belief.sector_worths[sector % SECTORS]
        if gain > best_gain:
            best, best_gain = sector + 1, gain
    return SECTOR_ANGLE * best + offset
