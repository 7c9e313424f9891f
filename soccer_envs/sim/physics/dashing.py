"""Dash, with both legs alike or with each on its own."""

from soccer_envs.sim.geometry import DEGREES, clamp, in_frame, polar, quantize, unit
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.turning import turn_error
from soccer_envs.sim.random import Stream
from soccer_envs.sim.world import Player, type_of

LEAST_COST = 1e-5


@jit
def dash_rate(direction: float, params: Params) -> float:
    """The share of a dash's power that takes effect in `direction`."""
    quarters = abs(direction) * (1.0 / 90.0)
    if quarters <= 1.0:
        return 1.0 + (params.side_dash_rate - 1.0) * quarters
    return params.side_dash_rate + (params.back_dash_rate - params.side_dash_rate) * (quarters - 1)


@jit
def _leg_cost(power: float, params: Params) -> float:
    power = clamp(power, params.min_dash_power, params.max_dash_power)
    return 0.5 * power if power >= 0.0 else -power


@jit
def _leg_push(asked: float, spent: float, direction: float, params: Params) -> tuple[float, float]:
    """A leg's power along the body and across it, given the stamina that went into it."""
    power = 2.0 * spent if asked >= 0.0 else -spent
    power = clamp(power, params.min_dash_power, params.max_dash_power)
    direction = _dash_direction(direction, params)
    return polar(power * dash_rate(direction, params), direction)


@jit
def _dash_direction(asked: float, params: Params) -> float:
    direction = clamp(asked, params.min_dash_angle, params.max_dash_angle)
    return 0.0 if direction == 0.0 else quantize(direction, params.dash_angle_step)


@inline
def dash(
    player: Player,
    left_power: float,
    left_direction: float,
    right_power: float,
    right_direction: float,
    turns: bool,
    params: Params,
    noise: Stream,
) -> None:
    """Push with each leg. A plain dash is both legs alike; unequal legs also turn the body."""
    alike = turns and left_power == right_power and left_direction == right_direction
    if alike and 0.0 <= left_power <= min(params.max_dash_power, player.stamina):
        direction = _dash_direction(left_direction, params)
        rate = (
            player.effort * type_of(player, params).dash_power_rate * dash_rate(direction, params)
        )
        player.ax, player.ay = polar(left_power * rate, player.body + direction)
        player.stamina -= left_power
        player.pending_turn = 0.0
    else:
        _dash_by_legs(
            player, left_power, left_direction, right_power, right_direction, turns, params, noise
        )


@jit
def _dash_by_legs(
    player: Player,
    left_power: float,
    left_direction: float,
    right_power: float,
    right_direction: float,
    turns: bool,
    params: Params,
    noise: Stream,
) -> None:
    """The general rule, which for like legs and enough stamina comes to the short one above."""
    kind = type_of(player, params)
    left, right = _leg_cost(left_power, params), _leg_cost(right_power, params)
    cost = left + right
    if cost < LEAST_COST:
        return
    available = player.stamina + kind.extra_stamina
    player.stamina = max(0.0, player.stamina - cost)
    if available < cost:
        # The server divides by the left leg's reduced share, so an exhausted player veers.
        left *= available / cost
        right *= available / max(left + right, LEAST_COST)

    left_ahead, left_across = _leg_push(left_power, left, left_direction, params)
    right_ahead, right_across = _leg_push(right_power, right, right_direction, params)
    rate = 0.5 * player.effort * kind.dash_power_rate
    axis_x, axis_y = unit(-player.body)
    player.ax, player.ay = in_frame(
        rate * (left_ahead + right_ahead), rate * (left_across + right_across), axis_x, axis_y
    )
    if turns and left_ahead != right_ahead:
        torque = DEGREES * rate * (left_ahead - right_ahead) / kind.player_size
        player.pending_turn = turn_error(params, noise) * torque
    elif turns:
        player.pending_turn = 0.0  # It overrides a catch's turn to the ball.
