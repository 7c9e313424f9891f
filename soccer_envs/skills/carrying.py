"""Keeping the ball: shielding it on the spot, and choosing a touch to run with."""

import math
from typing import NamedTuple

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import clamp, heading, squared_distance, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import Player, World
from soccer_envs.skills.dribbling import IMPOSSIBLE, Touch, make_touch, plan_hold, plan_touch
from soccer_envs.skills.kicking import strongest_kick
from soccer_envs.skills.prospects import expected_worth, worth
from soccer_envs.skills.striking import NEVER

SWERVES = (0.0, 25.0, -25.0, 55.0, -55.0, 90.0, -90.0, 135.0, -135.0)
DASHES = (8, 4, 2)
SAFE_ENOUGH = 0.5
EVEN_ODDS = 0.85  # At a clearance of 0: it assumes opponents who read the touch before it is made.
ODDS_PER_METRE = 0.25


class Carry(NamedTuple):
    """A touch, the direction in which the player then runs, and the value of both."""

    touch: Touch
    direction: float
    value: float


@jit
def touch_value(side: int, x: float, y: float, clearance: float) -> float:
    """The value of a touch that ends at a point."""
    odds = clamp(EVEN_ODDS + ODDS_PER_METRE * clearance, 0.0, 0.995)
    return expected_worth(worth(side, x, y), worth(-side, x, y), odds, 2.0 * (clearance + 1.0))


@jit
def nearest_rival(world: World, player: Player) -> tuple[int, float]:
    """The seat of the opponent nearest the ball, and its distance; -1 if there is none."""
    nearest, least = -1, math.inf
    for seat in range(len(world.players)):
        rival = world.players[seat]
        if rival.side != player.side and rival.active:
            squared = squared_distance(rival, world.ball)
            if squared < least:
                nearest, least = seat, squared
    return nearest, math.sqrt(least)


@jit
def plan_shield(world: World, player: Player, kick: float, params: Params) -> Touch:
    """The touch that keeps the ball at the player's feet, away from the nearest opponent."""
    seat, _ = nearest_rival(world, player)
    rival = world.players[seat]
    away = heading(player.x - rival.x, player.y - rival.y) if seat >= 0 else player.body
    return plan_hold(world, player, away, kick, params)


@jit
def hold(world: World, player: Player, params: Params) -> Command:
    """Shield the ball for one cycle."""
    touch = plan_shield(world, player, strongest_kick(player, world.ball, params), params)
    return make_touch(world, player, touch, params)


@jit
def plan_run(
    world: World, player: Player, direction: float, kick: float, floor: float, params: Params
) -> Carry:
    """The longest safe touch in one direction, or failing that the most valuable."""
    best = Carry(Touch(0.0, 0.0, 1, IMPOSSIBLE), direction, NEVER)
    axis_x, axis_y = unit(direction)
    side = player.side + 0
    for dashes in DASHES:
        x, y = player.x + dashes * axis_x, player.y + dashes * axis_y
        if worth(side, x, y) > max(floor, best.value):
            touch = plan_touch(world, player, direction, dashes, kick, -1.0, params)
            value = touch_value(side, x, y, touch.clearance) if touch.clearance > -1.0 else NEVER
            if value > best.value:
                best = Carry(touch, direction, value)
            if touch.clearance > SAFE_ENOUGH:
                break
    return best


@jit
def plan_carry(
    world: World, player: Player, direction: float, kick: float, floor: float, params: Params
) -> Carry:
    """The most valuable touch: straight on, towards `direction`, or swerving from it."""
    best = Carry(Touch(0.0, 0.0, 1, IMPOSSIBLE), direction, NEVER)
    for index in range(-1, len(SWERVES)):
        course = player.body if index < 0 else direction + SWERVES[index]
        # Running straight on saves a turn, so another course must be clearly better.
        to_beat = max(floor, best.value + (0.001 if best.direction == player.body else 0.0))
        option = plan_run(world, player, course, kick, to_beat, params)
        if option.value > to_beat:
            best = option
    return best
