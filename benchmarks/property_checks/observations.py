"""Plays a task at random, and checks its features before the runner has clipped them.

Clipping turns NaN into the lower bound, so what agents get could never show one.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fidelity_checks.recording import Records
from soccer_envs.runner import Autoreset, Runner
from soccer_envs.runner.compiler import callee, feature_bounds, kernel, task, template
from soccer_envs.runner.limited_vision import keep_truth, show_belief, show_truth
from soccer_envs.sim.records import check_records


@template
def observe_raw(games: Records, setups: Records, out: Records) -> None:
    setup = setups[0]
    for row in range(len(games)):
        keep_truth(games[row])
        for agent in range(setup.agent_count):
            show_belief(games[row], setup, setup.seat_of[agent])
            task.observe(games[row], setup.params, setup.seat_of[agent], out[row, agent])
        show_truth(games[row], setup)


def random_play(
    name: str, games: int, seed: int, by_cycle: bool = False, **options: Any
) -> Iterator[tuple[Runner, Any]]:
    """The runner and its results after each step, or each cycle. Masks are ignored."""
    runner = Runner(name, games, autoreset=Autoreset.SAME_STEP, threads=1, **options)
    runner.setups["by_cycle"] = by_cycle
    rng, space = np.random.default_rng(seed), runner.action_space
    shape, out = (games, len(runner.agents)), runner.reset(seed)
    while True:
        yield runner, out
        if isinstance(space, np.ndarray):
            out = runner.step(rng.integers(space.astype(int), size=shape))
        else:
            out = runner.step(rng.uniform(-1.0, 1.0, (*shape, space.size)))


def observation_faults(runner: Runner, out: Any, interpreted: int | None = None) -> list[str]:
    """Check one step. To save compiling, only the first `interpreted` games may be observed."""
    definition, faults = runner.task, []
    raw = np.full_like(out.observations[:interpreted], np.nan)
    arguments = runner.games[:interpreted], runner.setups, raw
    if interpreted:
        with np.errstate(all="ignore"):  # As in compiled code, only the result counts.
            callee(observe_raw, definition)(*arguments)
    else:
        kernel(observe_raw, definition, *arguments)(*arguments)
    for index in np.flatnonzero(~np.isfinite(raw).all(axis=(0, 1))):
        faults.append(f"{definition.features[index].name} is not finite")
    low, high = feature_bounds(definition)
    if not ((low <= out.observations) & (out.observations <= high)).all():
        faults.append("an observation is outside its space")
    if not np.isfinite(out.rewards).all():
        faults.append("a reward is not finite")
    return faults


def record_faults(runner: Runner) -> list[str]:
    """Every field of the games must be finite and in its range, beliefs and commands included."""
    try:
        check_records(runner.task.game, runner.games)
    except ValueError as error:
        return [str(error)]
    return []
