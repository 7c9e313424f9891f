"""Plays hassle duels on any backend and sums up how they end."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

import soccer_policies
from soccer_envs.runner import Runner
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.game import Defender
from soccer_policies.experiments import statistics

SCRIPTS = [member.name.lower() for member in Defender]


def play_duels(defender: str, episodes: int, seed: int, **options: Any) -> NDArray[np.int8]:
    """Each episode's outcome. `defender` names a script, or a policy's folder or shipped name.

    Episode i starts from `seed` + i, and so from the same start on either backend.
    """
    if defender in SCRIPTS:
        runner = Runner("hassle", agents=(), defender=defender, **options)
        policy = None
    else:
        policy = soccer_policies.load(defender)
        # Only its action set: every defender is judged by the same endings.
        runner = Runner("hassle", actions=policy.task_options["actions"], **options)
    outcomes, no_actions = np.zeros(episodes, np.int8), np.zeros((1, 0), np.int64)
    try:
        progress = Console(stderr=True)
        for episode in track(range(episodes), defender, console=progress, transient=True):
            step = runner.reset(seed + episode)
            while not step.outcomes[0]:
                actions = policy.act(runner, step.observations) if policy else no_actions
                step = runner.step(np.reshape(actions, (1, len(runner.agents))))
                if np.any(runner.backend.extra_info.get("lost_cycles", 0)):
                    raise RuntimeError(f"Episode {episode} lost cycles")
            outcomes[episode] = step.outcomes[0]
    finally:
        runner.close()
    return outcomes


def share(outcomes: NDArray[np.int8], endings: Sequence[Outcome]) -> str:
    """A percentage with its 95% Wilson interval."""
    return statistics.share(np.isin(outcomes, endings)).percent()
