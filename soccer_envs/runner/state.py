"""The whole true world as numbers from -1 to 1, laid out alike in every task, for critics."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner.compiler import template
from soccer_envs.sim.geometry import unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import Body, Mode, is_frozen
from soccer_envs.tasks.definition import Feature, Task

MODES = len(Mode)
MATCH_CYCLES = 6000


def _signed(name: str, reach: float, unit: str) -> Feature:
    return Feature(name, -reach, reach, unit, reach)


def _motion(name: str, speed: float) -> list[Feature]:
    places = [_signed(f"{name}_x", 60.0, "m"), _signed(f"{name}_y", 40.0, "m")]
    return places + [_signed(f"{name}_{axis}", speed, "m/cycle") for axis in ("vx", "vy")]


@cache
def state_features(task: Task) -> tuple[Feature, ...]:
    cycles = float(task.max_cycles or MATCH_CYCLES)
    features = [
        Feature("cycle", 0.0, cycles, "cycles", cycles),
        _signed("left_lead", 10.0, "goals"),
    ]
    features += [_signed("mode_side", 1.0, "side"), *_motion("ball", 3.0)]
    features += [Feature(f"mode_{mode.name.lower()}", 0.0, 1.0, "flag") for mode in Mode]
    for seat in task.seats:
        features += _motion(seat.name, 1.2)
        features += [_signed(f"{seat.name}_body_{part}", 1.0, "ratio") for part in ("cos", "sin")]
        features.append(Feature(f"{seat.name}_stamina", 0.0, 1.0, "share"))
        features += [Feature(f"{seat.name}_{it}", 0.0, 1.0, "flag") for it in ("frozen", "active")]
    return tuple(features)


@cache
def state_gains(task: Task) -> NDArray[np.float64]:
    return np.array([1.0 / feature.scale for feature in state_features(task)])


@jit
def _write_motion(body: Body, out: Floats, at: int) -> None:
    out[at], out[at + 1], out[at + 2], out[at + 3] = body.x, body.y, body.vx, body.vy


@template
def write_state(
    games: NDArray[Any],
    setups: NDArray[Any],
    gains: Floats,
    states: NDArray[Any],
    start: int,
    stop: int,
) -> None:
    for row in range(start, stop):
        world, out = games[row].world, states[row]
        out[0] = games[row].cycle
        out[1] = world.left_score - world.right_score
        out[2] = world.mode_side
        _write_motion(world.ball, out, 3)
        for mode in range(MODES):
            out[7 + mode] = 1.0 if world.mode == mode else 0.0
        for seat in range(len(world.players)):
            player, at = world.players[seat], 7 + MODES + 9 * seat
            _write_motion(player, out, at)
            out[at + 4], out[at + 5] = unit(player.body)
            out[at + 6] = player.stamina / setups[0].params.stamina_max
            out[at + 7] = 1.0 if is_frozen(player) else 0.0
            out[at + 8] = 1.0 if player.active else 0.0
        for index in range(len(out)):
            out[index] = min(1.0, max(-1.0, out[index] * gains[index]))
