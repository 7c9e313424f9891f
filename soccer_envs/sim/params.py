"""The server's parameters, under its names and with the defaults of rcssserver 19."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, cast

import numpy as np

from soccer_envs.arguments import require_known
from soccer_envs.sim.heterogeneous import vary_types
from soccer_envs.sim.records import (
    Array,
    Between,
    Count,
    Field,
    Record,
    Share,
    Size,
    fields_of,
    new_records,
)

PLAYER_TYPES = 18
CYCLES_PER_SECOND = 10

# The ranges reach far past any real use, and within them nothing overflows or divides by zero.
Radius = Annotated[float, Between(0.001, 2.0)]
Margin = Annotated[float, Between(0.001, 150.0)]
Metres = Annotated[float, Between(0.0, 150.0)]
Speed = Annotated[float, Between(0.001, 100.0)]
Decay = Annotated[float, Between(0.01, 0.999)]
Angle = Annotated[float, Between(-180.0, 180.0)]
Rate = Annotated[float, Between(1e-6, 10.0)]
Factor = Annotated[float, Between(0.0, 1000.0)]
Exponent = Annotated[float, Between(0.01, 100.0)]
Power = Annotated[float, Between(0.0, 1e4)]
MostPower = Annotated[float, Between(1.0, 1e4)]
LeastPower = Annotated[float, Between(-1e4, 0.0)]
Cycles = Annotated[int, Between(0, 10**6)]
Limit = Annotated[int, Between(-(10**6), 10**6)]


class PlayerType(Record):
    """What differs between heterogeneous players. Type 0 takes the server parameters' values."""

    player_size: Radius
    player_speed_max: Speed
    player_decay: Decay
    inertia_moment: Factor
    dash_power_rate: Rate
    kick_power_rate: Rate
    kickable_margin: Margin
    kick_rand: Factor
    stamina_inc_max: Size
    extra_stamina: Size
    effort_max: Factor
    effort_min: Factor
    foul_detect_probability: Share
    catchable_area_l_stretch: Factor


class Params(Record):
    ball_size: Radius = 0.085
    ball_decay: Decay = 0.94
    ball_rand: Share = 0.05  # Far above 1, noise would feed on its own speed until it overflows.
    ball_speed_max: Speed = 3.0
    ball_accel_max: Speed = 2.7

    player_size: Radius = 0.3
    player_decay: Decay = 0.4
    player_rand: Share = 0.1
    player_speed_max: Speed = 1.05
    player_accel_max: Speed = 1.0
    inertia_moment: Factor = 5.0

    dash_power_rate: Rate = 0.006
    min_dash_power: LeastPower = 0.0
    max_dash_power: MostPower = 100.0
    min_dash_angle: Angle = -180.0
    max_dash_angle: Angle = 180.0
    dash_angle_step: Annotated[float, Between(0.0, 360.0)] = 1.0
    side_dash_rate: Factor = 0.4
    back_dash_rate: Factor = 0.7

    minmoment: Angle = -180.0
    maxmoment: Angle = 180.0
    minneckmoment: Angle = -180.0
    maxneckmoment: Angle = 180.0
    minneckang: Angle = -90.0
    maxneckang: Angle = 90.0

    kick_power_rate: Rate = 0.027
    kickable_margin: Margin = 0.7
    kick_rand: Factor = 0.1
    minpower: LeastPower = -100.0
    maxpower: MostPower = 100.0

    tackle_dist: Metres = 2.0
    tackle_back_dist: Metres = 0.0
    tackle_width: Metres = 1.25
    tackle_exponent: Exponent = 6.0
    tackle_cycles: Cycles = 10
    tackle_power_rate: Factor = 0.027
    max_tackle_power: Power = 100.0
    max_back_tackle_power: Power = 0.0
    tackle_rand_factor: Factor = 2.0

    foul_exponent: Exponent = 10.0
    foul_cycles: Cycles = 5
    foul_detect_probability: Share = 0.5
    red_card_probability: Share = 0.0

    catchable_area_l: Metres = 1.2
    catchable_area_w: Metres = 1.0
    catch_probability: Share = 1.0
    catch_ban_cycle: Cycles = 5
    min_catch_angle: Angle = -90.0
    max_catch_angle: Angle = 90.0
    goalie_max_moves: Limit = 2  # Negative for no limit.

    stamina_max: Annotated[float, Between(1.0, 1e9)] = 8000.0
    stamina_inc_max: Size = 45.0
    stamina_capacity: float = 130600.0  # Negative for no limit.
    extra_stamina: Size = 50.0
    effort_init: Factor = 1.0
    effort_min: Factor = 0.6
    effort_dec: Factor = 0.005
    effort_dec_thr: Share = 0.3
    effort_inc: Factor = 0.01
    effort_inc_thr: Share = 0.6
    recover_init: Factor = 1.0
    recover_min: Factor = 0.5
    recover_dec: Factor = 0.002
    recover_dec_thr: Share = 0.3

    goal_width: Annotated[float, Between(0.0, 68.0)] = 14.02
    drop_ball_time: Limit = 100  # 0 or less for never.
    ball_stuck_area: Annotated[float, Between(-150.0, 150.0)] = 3.0  # 0 or less for never stuck.
    ckick_margin: Annotated[float, Between(0.0, 34.0)] = 1.0
    use_offside: bool = True
    offside_active_area_size: Metres = 2.5
    offside_kick_margin: Metres = 9.15
    forbid_kick_off_offside: bool = True
    free_kick_faults: bool = True
    back_passes: bool = True
    half_time: Limit = 300  # In seconds; 0 or less for a game without end.
    nr_normal_halfs: Annotated[int, Between(0, 100)] = 2
    kick_off_wait: Cycles = 10  # Cycles before a half starts by itself. The server waits 100.

    visible_distance: Metres = 3.0
    quantize_step: Share = 0.1
    quantize_step_l: Share = 0.01

    random_seed: Count = 0  # Draws the heterogeneous types, as `player::random_seed` does.
    types: Annotated[Array[PlayerType], PLAYER_TYPES]


SERVER_PARAMS = {name: field for name, field in fields_of(Params).items() if name != "types"}
NO_NOISE = {"player_rand": 0.0, "ball_rand": 0.0, "kick_rand": 0.0}
ORDERED = (
    ("min_dash_angle", "max_dash_angle"),
    ("minmoment", "maxmoment"),
    ("minneckmoment", "maxneckmoment"),
    ("minneckang", "maxneckang"),
    ("min_catch_angle", "max_catch_angle"),
    ("effort_min", "effort_init"),
    ("recover_min", "recover_init"),
)


def make_params(
    overrides: Mapping[str, Any] | None = None,
    *,
    noise: bool = True,
    defaults: Mapping[str, Any] | None = None,
) -> Params:
    """The server's parameters, changed by a task's `defaults` and then by `overrides`.

    Both are checked, and the player types follow from them.
    """
    if not isinstance(overrides, Mapping | None):
        raise TypeError(f"params must map server parameters to values; got {overrides!r}")
    params = new_records(Params, 1)
    for name, value in {**(defaults or {}), **(overrides or {})}.items():
        try:
            require_known(name, SERVER_PARAMS, "server parameter")
        except ValueError as error:
            raise ValueError(f"{error} Only those that are simulated can be set.") from None
        params[name] = _single(SERVER_PARAMS[name], value)
    for low, high in ORDERED:
        if params[low] > params[high]:
            raise ValueError(
                f"{low} ({params[low][0]:g}) must not be above {high} ({params[high][0]:g})"
            )
    types = params["types"][0]
    derived = {"effort_max": params["effort_init"], "catchable_area_l_stretch": 1.0}
    for name in fields_of(PlayerType):
        types[name] = derived[name] if name in derived else params[name]
    vary_types(types[1:], fields_of(PlayerType), params["maxpower"][0], params["random_seed"][0])
    if not noise:
        silence(params[0])
    return cast(Params, params[0])


def params_from_server(
    server_param: Mapping[str, Any], player_types: Iterable[Mapping[str, Any]] = ()
) -> Params:
    """Parameters from a parsed `server_param` message and `player_type` ones, each with its `id`.

    Names that are not simulated are ignored. Values may be text, as the server writes them.
    """
    params = make_params(_simulated(server_param, SERVER_PARAMS))
    for message in player_types:
        index = _single(_TYPE_ID, _simulated(message, {"id": _TYPE_ID}).get("id"))
        for name, value in _simulated(message, fields_of(PlayerType)).items():
            setattr(params.types[int(index)], name, _single(fields_of(PlayerType)[name], value))
    return params


_TYPE_ID = Field("a player type's id", int, None, Between(0, PLAYER_TYPES - 1), None)
_SWITCHES = {"true": True, "on": True, "false": False, "off": False}


def _simulated(message: Mapping[str, Any], fields: Mapping[str, Field]) -> dict[str, Any]:
    return {name: _number(name, value) for name, value in message.items() if name in fields}


def _number(name: str, value: Any) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return _SWITCHES[value] if value in _SWITCHES else float(value)
    except ValueError:
        raise ValueError(f"{name} must be a number; got {value!r}") from None


def _single(field: Field, value: Any) -> Any:
    if isinstance(value, list | tuple) or np.ndim(value) != 0:
        raise TypeError(f"{field.name} must be a single value; got {value!r}")
    if field.kind is not float and isinstance(value, float | np.floating) and value.is_integer():
        value = int(value)  # As YAML, or a sweep, writes whole numbers.
    return field.parse(value)[()]


def silence(params: Any) -> None:
    """Switch off the noise of movement, turns and kicks. Tackles still succeed by chance."""
    for name, value in NO_NOISE.items():
        params[name] = value
    params["types"]["kick_rand"] = 0.0
