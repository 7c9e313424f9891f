"""The scripted attacker: it shoots, goes round, shields, and kicks away only as a last resort."""

import math

import numpy as np

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import heading, squared_distance, unit, wrap
from soccer_envs.sim.hints import scratch
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import chance, uniform
from soccer_envs.sim.world import Player, can_kick
from soccer_envs.skills.dribbling import (
    IMPOSSIBLE,
    Threat,
    Touch,
    aim_touch,
    clearance_from,
    follow_touch,
    make_touch,
    plan_hold,
    stride_of,
    threat_of,
)
from soccer_envs.skills.kicking import strongest_kick, top_speed
from soccer_envs.tasks.hassle.endings import PANIC_SPEED, SURE_SHOT
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, GOAL_X, Hassle, goal_distance

SWERVE_STEP = 24.0  # Degrees between the directions tried.
VEER = 0.5  # Steps by which it leans away from a defender that it is racing.
STRAIGHT_ON = 55.0  # In a race it keeps its heading if that is within this of its line.
IN_THE_WAY = 45.0
OFF_COURSE = 30.0
RACE = 6.5
SHORT_STRIDE = 5
LAST_STRIDES = 3
SOON = 3
SHOT_CYCLES = 4  # For how long a hard kick must be out of the defender's reach.
WORST_GAMBLE = -1.2
SLACK = 0.4  # A touch is given up only when noise has cost it this much clearance.
HARD_KICK = 1.1 * PANIC_SPEED
INSIDE_POST = 1.5
LONG_SHOT = 30.0
BYLINE = 14.0  # A winger cuts inside at this depth.
PRESSED = 2.5
LANES = 4  # Touches are aimed this many at a time, which takes a processor no longer than one.


@jit
def attack(game: Hassle, params: Params) -> Command:
    world, mind = game.world, game.dribbler
    me, ball = world.players[ATTACKER], world.ball
    mind.cycles_left = max(0, mind.cycles_left - 1)
    if can_kick(me, ball, params):
        threat = threat_of(world.players[DEFENDER], ball, params)
        if _needs_new_touch(game, threat, params):
            touch = _choose(game, threat, params)
            mind.cycles_left = touch.cycles
            return make_touch(world, me, touch, params)
    return follow_touch(world, me, mind.cycles_left, params)


@jit
def _needs_new_touch(game: Hassle, threat: Threat, params: Params) -> bool:
    """Whether the last touch is over, could be cut short to head for the goal, or is in danger."""
    world, cycles = game.world, game.dribbler.cycles_left
    me, ball, floor = world.players[ATTACKER], world.ball, game.dribbler.caution - SLACK
    if cycles <= LAST_STRIDES and (
        cycles == 0 or abs(wrap(heading(GOAL_X - ball.x, -ball.y) - me.body)) > OFF_COURSE
    ):
        return True
    return clearance_from(threat, ball.vx, ball.vy, min(cycles, SOON), floor, params) < floor


@jit
def _choose(game: Hassle, threat: Threat, params: Params) -> Touch:
    world, mind = game.world, game.dribbler
    me, rival = world.players[ATTACKER], world.players[DEFENDER]
    kick = strongest_kick(me, world.ball, params)
    if goal_distance(world.ball) < mind.shot_range:
        shot = _kick_away(game, threat, kick, params)
        if shot.clearance >= 0.0:
            return shot

    touch = _go_round(game, threat, kick, params)
    if touch.clearance >= mind.caution:
        mind.held = 0
        return touch
    hold = plan_hold(world, me, heading(me.x - rival.x, me.y - rival.y), kick, params)
    if hold.clearance >= max(mind.caution, 0.0) and mind.held < mind.patience:
        mind.held += 1
        return hold
    if squared_distance(me, rival) < PRESSED**2 and chance(game.dice, mind.nerves):
        away = _kick_away(game, threat, kick, params)
        if away.clearance >= 0.0:
            return away
    out_of_patience = hold.clearance >= 0.0 and touch.clearance > WORST_GAMBLE
    return touch if out_of_patience or touch.clearance > hold.clearance else hold


@jit
def _line(game: Hassle) -> float:
    """The direction in which the attacker would like to go."""
    mind, ball = game.dribbler, game.world.ball
    wing = mind.wing if ball.x > GOAL_X + BYLINE else 0.0
    line = heading(GOAL_X - ball.x, (wing - 1.0) * ball.y) + mind.detour
    if mind.feints > 0.0 and chance(game.dice, mind.feints):
        line += uniform(game.dice, -80.0, 80.0)
    return line


@jit
def _go_round(game: Hassle, threat: Threat, kick: float, params: Params) -> Touch:
    """The first safe touch, from long and straight to short and wide; or else the least unsafe."""
    world, mind = game.world, game.dribbler
    me, rival = world.players[ATTACKER], world.players[DEFENDER]
    line = _line(game)
    rival_off_line = wrap(heading(rival.x - me.x, rival.y - me.y) - line)
    step = -math.copysign(SWERVE_STEP, rival_off_line)
    straight_on = 0.5 * SWERVE_STEP
    if squared_distance(me, rival) < RACE**2:  # A turn would cost a cycle of the race.
        line, straight_on = line + VEER * step, STRAIGHT_ON
    longest = min(mind.stride, int(goal_distance(world.ball) - SURE_SHOT))
    best = Touch(0.0, 0.0, 1, IMPOSSIBLE)
    vxs, vys, lengths = scratch(LANES), scratch(LANES), scratch(LANES)
    for attempt in range(2):
        stride = stride_of(me, max(longest if attempt == 0 else 0, SHORT_STRIDE), params)
        blocked = attempt == 1 and abs(rival_off_line) < IN_THE_WAY
        tries = 2 * int((mind.sidestep if blocked else mind.swerve) / SWERVE_STEP) + 1
        for index in range(tries):
            lane = index % LANES
            if lane == 0:
                for each in range(LANES):
                    course = _course(me, line, step, straight_on, index + each)
                    vx, vy, cycles, room = aim_touch(me, world.ball, course, stride, kick, params)
                    vxs[each], vys[each] = vx, vy
                    lengths[each] = 0.0 if room == IMPOSSIBLE else np.int32(cycles)  # type: ignore[assignment]
            vx, vy, cycles = vxs[lane], vys[lane], int(lengths[lane])
            if cycles == 0:
                continue
            floor = max(best.clearance, WORST_GAMBLE)
            room = clearance_from(threat, vx, vy, cycles, floor, params)
            if room > floor:
                best = Touch(vx, vy, cycles, room)
            if room >= mind.caution:
                return best
    return best


@inline
def _course(me: Player, line: float, step: float, straight_on: float, index: int) -> float:
    """The directions to try: along the line, and then ever farther to each side in turn."""
    course = line + step * np.int32((index + 1) >> 1) * (1.0 if index & 1 else -1.0)
    near = abs(wrap(course - me.body)) <= (straight_on if index == 0 else 0.5 * SWERVE_STEP)
    return me.body if near else course


@jit
def _kick_away(game: Hassle, threat: Threat, kick: float, params: Params) -> Touch:
    """The hard kick that best avoids the defender: at a corner of the goal, or upfield."""
    ball = game.world.ball
    spread = 0.5 * params.goal_width - INSIDE_POST
    if goal_distance(ball) > LONG_SHOT:
        spread = goal_distance(ball)
    best = Touch(0.0, 0.0, 1, IMPOSSIBLE)
    for corner in (-spread, spread):
        axis_x, axis_y = unit(heading(GOAL_X - ball.x, corner - ball.y))
        pace = top_speed(ball, axis_x, axis_y, kick, params)
        room = clearance_from(
            threat, pace * axis_x, pace * axis_y, SHOT_CYCLES, best.clearance, params
        )
        if pace >= HARD_KICK and room > best.clearance:
            best = Touch(pace * axis_x, pace * axis_y, 1, room)
    return best
