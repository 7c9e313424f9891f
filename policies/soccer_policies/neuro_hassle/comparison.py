"""Sets learned defenders beside every scripted one."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Runner
from soccer_policies.neuro_hassle.evaluation import SCRIPTS, play_duels
from soccer_policies.neuro_hassle.policy import NeuroHassle

GROUPS = ("seen", "unseen")


def compare(
    learned: Mapping[str, NeuroHassle], episodes: int, **options: Any
) -> dict[str, dict[str, NDArray[np.int8]]]:
    """Every defender's outcomes against each group of attackers, with a thread a group."""
    stopped = Event()

    def act(policy: NeuroHassle, runner: Runner, observations: NDArray[np.float32]) -> Any:
        if stopped.is_set():  # Ctrl-C reaches only the main thread.
            raise KeyboardInterrupt
        return policy.act(runner, observations)

    defenders: dict[str, Any] = {name: name for name in SCRIPTS}
    defenders |= {name: partial(act, policy) for name, policy in learned.items()}

    def against(attackers: str) -> dict[str, NDArray[np.int8]]:
        terms = {"attackers": attackers, **options}
        return {name: play_duels(each, episodes, **terms) for name, each in defenders.items()}

    with ThreadPoolExecutor() as pool:
        try:
            return dict(zip(GROUPS, pool.map(against, GROUPS), strict=True))
        finally:
            stopped.set()
