"""Server parameters at the edges of their ranges."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from overruns import extremes
from soccer_envs.sim.params import ORDERED, SERVER_PARAMS


def one_at_a_time() -> Iterator[dict[str, Any]]:
    for name, field in SERVER_PARAMS.items():
        for value in extremes(field):
            yield _in_order({name: value})


def mixes(count: int, seed: int) -> Iterator[dict[str, Any]]:
    """Each has from a twentieth to all of the parameters at an edge."""
    rng, edges = np.random.default_rng(seed), {n: extremes(it) for n, it in SERVER_PARAMS.items()}
    for share in np.geomspace(0.05, 1.0, count):
        chosen = [name for name in edges if rng.random() < share]
        yield _in_order({name: edges[name][rng.integers(len(edges[name]))] for name in chosen})


def _in_order(rules: dict[str, Any]) -> dict[str, Any]:
    """A minimum above its maximum would be refused, so one goes along with the other."""
    for pair in ORDERED:
        low, high = (rules.get(name, SERVER_PARAMS[name].default) for name in pair)
        if low > high:
            rules |= dict.fromkeys(pair, low if pair[0] in rules else high)
    return rules
