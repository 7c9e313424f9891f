"""Keeping the ball: shielding it on the spot, and choosing a touch to run with."""

from typing import NamedTuple

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import clamp, heading, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import Player, World, is_frozen
from soccer_envs.skills.dribbling import IMPOSSIBLE, Touch, make_touch, plan_hold, plan_touch
from soccer_envs.skills.prospects import Situation, expected_worth, loss_at, size_up, worth
from soccer_envs.skills.striking import NEVER

SWERVES = (0.0, 30.0, -30.0, 65.0, -65.0, 110.0, -110.0)
DASHES = (8, 4, 2)
SAFE_ENOUGH = 0.54
EVEN_ODDS = 0.994  # At a clearance of 0: it assumes opponents who read the touch before it is made.
ODDS_PER_METRE = 0.29
ROOM = 2.5  # Likewise, the space that the player then has.
ROOM_PER_METRE = 1.5
HOPELESS = -1.0
TURN_COST = 0.00045


class Carry(NamedTuple):
    """A touch, the direction in which the player then runs, and the value of both."""

    touch: Touch
    direction: float
    value: float


@jit
def touch_value(gain: float, loss: float, clearance: float) -> float:
    odds = clamp(EVEN_ODDS + ODDS_PER_METRE * clearance, 0.0, 0.995)
    return expected_worth(gain, loss, odds, ROOM + ROOM_PER_METRE * clearance)


@jit
def plan_shield(world: World, player: Player, situation: Situation, params: Params) -> Touch:
    """The touch that keeps the ball at the player's feet, away from the nearest opponent."""
    seat = situation.nearest
    rival = world.players[seat]
    away = heading(player.x - rival.x, player.y - rival.y) if seat >= 0 else player.body
    return plan_hold(world, player, away, situation.kick, params)


@jit
def hold(world: World, player: Player, params: Params) -> Command:
    """Shield the ball for one cycle."""
    touch = plan_shield(world, player, size_up(world, player, False, params), params)
    return make_touch(world, player, touch, params)


@jit
def plan_run(
    world: World,
    player: Player,
    direction: float,
    situation: Situation,
    floor: float,
    params: Params,
) -> Carry:
    """The longest safe touch in one direction, or failing that the most valuable."""
    best = Carry(Touch(0.0, 0.0, 1, IMPOSSIBLE), direction, NEVER)
    axis_x, axis_y = unit(direction)
    side, rival = player.side, world.players[situation.nearest]
    for dashes in DASHES:
        x, y = player.x + dashes * axis_x, player.y + dashes * axis_y
        gain, to_beat = worth(side, x, y), max(floor, best.value)
        loss = loss_at(side, x, y)
        least = max(HOPELESS, ((to_beat + loss) / (gain + loss) - EVEN_ODDS) / ODDS_PER_METRE)
        # The nearest opponent alone rules out most touches, at a fraction of the cost.
        cut_out = (rival.x - x) ** 2 + (rival.y - y) ** 2 < (dashes + 1.0 + least) ** 2
        if gain > to_beat and not (cut_out and situation.nearest >= 0 and not is_frozen(rival)):
            touch = plan_touch(world, player, direction, dashes, situation.kick, least, params)
            value = touch_value(gain, loss, touch.clearance) if touch.clearance > least else NEVER
            if value > best.value:
                best = Carry(touch, direction, value)
            if touch.clearance > SAFE_ENOUGH:
                break
    return best


@jit
def plan_carry(
    world: World,
    player: Player,
    direction: float,
    situation: Situation,
    floor: float,
    params: Params,
) -> Carry:
    """The most valuable touch: straight on, towards `direction`, or swerving from it."""
    best = Carry(Touch(0.0, 0.0, 1, IMPOSSIBLE), direction, NEVER)
    for index in range(-1, len(SWERVES)):
        course = player.body if index < 0 else direction + SWERVES[index]
        # Running straight on saves a turn, so another course must be clearly better.
        to_beat = max(floor, best.value + (TURN_COST if best.direction == player.body else 0.0))
        option = plan_run(world, player, course, situation, to_beat, params)
        if option.value > to_beat:
            best = option
    return best
