"""Turning, running and stopping."""

from soccer_envs.sim.commands import Command, dash_command, no_command, turn_command
from soccer_envs.sim.geometry import clamp, heading, in_frame, unit, wrap
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.turning import inertia
from soccer_envs.sim.world import Player, type_of

# The tangent of 15 degrees. A smaller error is cheaper to mend later than to turn for now.
AIM_SLOPE = 0.268


@jit
def acceleration(player: Player, params: Params) -> float:
    """What a full forward dash adds to the player's speed."""
    return params.max_dash_power * player.effort * type_of(player, params).dash_power_rate


@jit
def coasting(decay: float, cycles: int) -> float:
    """How many times its present velocity an object covers in `cycles` cycles."""
    left, square, skipped = 1.0, decay, ~min(cycles, 63)  # What is left after 63 cycles is lost.
    for bit in range(6):  # The power without a branch: a bit that is not set gives a factor of 1.
        left *= max(square, float((skipped >> bit) & 1))
        square *= square
    return (1.0 - left) / (1.0 - decay)


@jit
def resting_place(player: Player, params: Params) -> tuple[float, float]:
    """Where the player drifts to if it sends nothing more."""
    drift = 1.0 / (1.0 - type_of(player, params).player_decay)
    return player.x + drift * player.vx, player.y + drift * player.vy


@jit
def is_on_course(ahead: float, across: float, tolerance: float) -> bool:
    """Whether dashes alone will do for a point this far ahead of the body and across it."""
    return ahead > 0.0 and abs(across) <= max(tolerance, AIM_SLOPE * ahead)


@jit
def turn_to(player: Player, direction: float, params: Params) -> Command:
    """Face `direction`, or get as near as the player's speed allows."""
    moment = wrap(direction - player.body) * inertia(player, params)
    return turn_command(clamp(moment, params.minmoment, params.maxmoment))


@jit
def run_towards(player: Player, dx: float, dy: float, tolerance: float, params: Params) -> Command:
    """Cover the offset (dx, dy) at full power, turning first if dashes would miss."""
    axis_x, axis_y = unit(player.body)
    ahead, across = in_frame(dx, dy, axis_x, axis_y)
    if dx * dx + dy * dy > tolerance * tolerance and is_on_course(ahead, across, tolerance):
        return dash_command(params.max_dash_power)
    return turn_to(player, heading(dx, dy), params)


@inline
def go_to(
    player: Player, x: float, y: float, tolerance: float, power: float, params: Params
) -> Command:
    """Come to rest within `tolerance` of a point, dashing with at most `power`.

    The command is of kind NONE once the player's drift will take it there.
    """
    rest_x, rest_y = resting_place(player, params)
    dx, dy = x - rest_x, y - rest_y
    if dx * dx + dy * dy <= tolerance * tolerance:
        return no_command()
    axis_x, axis_y = unit(player.body)
    ahead, across = in_frame(dx, dy, axis_x, axis_y)
    if not is_on_course(ahead, across, 0.8 * tolerance):
        return turn_to(player, heading(dx, dy), params)
    kind = type_of(player, params)
    metres_per_power = player.effort * kind.dash_power_rate / (1.0 - kind.player_decay)
    return dash_command(min(power, ahead / metres_per_power))
