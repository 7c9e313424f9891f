"""Draws the heterogeneous player types, in which each gain is paid for by a loss."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.records import Field

# The range of each draw, and what one unit of it adds to each quantity.
TRADES: tuple[tuple[float, float, dict[str, float]], ...] = (
    (-0.1, 0.1, {"player_decay": 1.0, "inertia_moment": 25.0}),
    (-0.0012, 0.0008, {"dash_power_rate": 1.0, "stamina_inc_max": -6000.0}),
    (-0.1, 0.1, {"kickable_margin": 1.0, "kick_rand": 1.0}),
    (0.0, 50.0, {"extra_stamina": 1.0, "effort_max": -0.004, "effort_min": -0.004}),
    (0.0, 0.3, {"catchable_area_l_stretch": 1.0}),
)
LEAST_TOP_SPEED = 0.75
CANDIDATES = 512


def vary_types(types: NDArray[Any], fields: Mapping[str, Field], power: float, seed: int) -> None:
    """Vary copies of the default type. As on the server, they stay so if no draw is playable."""
    rng = np.random.default_rng(seed)
    drawn, playable = {}, np.ones(CANDIDATES, bool)
    for low, high, effects in TRADES:
        amounts = rng.uniform(low, high, CANDIDATES)
        for name, factor in effects.items():
            drawn[name] = values = types[name][0] + factor * amounts
            if limits := fields[name].limits:
                playable &= (limits.low <= values) & (values <= limits.high)
    top_speed = power * drawn["dash_power_rate"] * drawn["effort_max"] / (1 - drawn["player_decay"])
    playable &= (top_speed > LEAST_TOP_SPEED) & (top_speed < types["player_speed_max"][0])
    chosen = np.flatnonzero(playable)[: len(types)]
    for name, values in drawn.items():
        types[name][: len(chosen)] = values[chosen]
