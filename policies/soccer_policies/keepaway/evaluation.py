"""Hold times of scripts and networks, on the same starts."""

from contextlib import closing
from dataclasses import asdict
from typing import Any

from soccer_envs import Runner
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.keepaway.game import Script
from soccer_policies.experiments.statistics import Estimate, mean
from soccer_policies.network import NetworkPolicy
from soccer_policies.seeds import EVALUATION_SEED

CYCLES_A_SECOND = 10
CURVE_EPISODES = 200
SCRIPTS = tuple(script.name.lower() for script in Script)


def hold_time(
    games: int, rounds: int = 1, seed: int = EVALUATION_SEED, **options: Any
) -> dict[str, float]:
    """The mean in seconds as `value`, its interval, and the share of episodes that end `out`.

    `options` are the task's, with a `script` or a policy's `opponent_options`.
    """
    runner = Runner("keepaway", games, agents=(), threads=1, **options)
    with closing(runner):
        played = runner.play(rounds, seed)
    out = float((played.outcomes == Outcome.ERRONEOUS).mean())
    return {**asdict(mean(played.cycles / CYCLES_A_SECOND)), "out": out}


def probe(policy: NetworkPolicy) -> float:
    """A quick score for learning curves, on other starts than the evaluation's."""
    return hold_time(CURVE_EPISODES, seed=0, **policy.opponent_options)["value"]


def in_words(result: dict[str, float]) -> str:
    return Estimate(result["value"], result["low"], result["high"]).between()
