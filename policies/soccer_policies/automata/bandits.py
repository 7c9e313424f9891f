"""Automata on a stationary bandit, where theory says what they should do."""

from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_envs.arguments import require_known, whole_number
from soccer_envs.runner.seeds import seeded
from soccer_envs.sim.jit import OPTIONS
from soccer_envs.sim.random import Stream, chance
from soccer_envs.sim.records import fields_of, new_records
from soccer_policies.automata.automaton import ACTIONS, UNTAUGHT, Automaton, sample
from soccer_policies.automata.rules import Rule, update


class _Run(Rule):
    automaton: Automaton = UNTAUGHT  # type: ignore[assignment]
    dice: Stream


@numba.njit(**OPTIONS)
def _play(runs: NDArray[Any], penalty_rates: NDArray[np.float64], steps: int) -> None:
    for row in range(len(runs)):
        run = runs[row]
        for _ in range(steps):
            action = sample(run.automaton, run.dice)
            feedback = -1.0 if chance(run.dice, penalty_rates[action]) else 1.0
            update(run.automaton, run, action, feedback, 0.0, run.dice)


def play_bandit(
    penalty_rates: ArrayLike, runs: int, steps: int, seed: int = 0, **rule: Any
) -> NDArray[np.float64]:
    """Each run's last probabilities, where action i is penalised at its rate and else rewarded."""
    rates = np.array(penalty_rates, np.float64)
    if rates.shape != (ACTIONS,) or not ((rates >= 0.0) & (rates <= 1.0)).all():
        raise ValueError(f"Give {ACTIONS} penalty rates from 0 to 1; got {penalty_rates!r}")
    batch = new_records(_Run, whole_number("runs", runs, 1))
    for name, value in rule.items():
        require_known(name, fields_of(Rule), "setting")
        batch[name] = fields_of(Rule)[name].parse(value)
    batch["dice"]["state"] = seeded(seed, batch["dice"]["state"])
    _play(batch, rates, whole_number("steps", steps, 0))
    return np.array(batch["automaton"]["probabilities"])
