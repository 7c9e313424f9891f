"""One player, trained if it learns, and scored on one seed's starts."""

from dataclasses import asdict, replace
from typing import Any

import torch

from soccer_policies.baselines.algorithms import Settings
from soccer_policies.baselines.learning import Probe, learn
from soccer_policies.baselines.players import Player, Ready
from soccer_policies.baselines.scoring import SEED_SPACING
from soccer_policies.baselines.settings import BENCHMARKS
from soccer_policies.evaluation import acting
from soccer_policies.seeds import EVALUATION_SEED


def score(task: str, ready: Ready, seed: int) -> float:
    """Every player with this seed meets the same starts."""
    first = EVALUATION_SEED + seed * SEED_SPACING
    return BENCHMARKS[task].exam.score(task, ready.actor, first, **ready.options)


def ready(policy: Any) -> Ready:
    return Ready(acting(policy), policy.task_options, [])


def probe_of(task: str, seed: int) -> Probe:
    """One round of the exam, on other starts."""
    exam = replace(BENCHMARKS[task].exam, rounds=1)

    def probe(policy: Any) -> float:
        player = ready(policy)
        return exam.score(task, player.actor, seed % 1000 * SEED_SPACING, **player.options)

    return probe


def run_player(task: str, player: Player | Settings, seed: int) -> dict[str, Any]:
    torch.set_num_threads(1)  # More only slow networks this small.
    exam, probe = BENCHMARKS[task].exam, probe_of(task, seed)
    if isinstance(player, Settings):
        policy, curve = learn(task, player, seed, probe)
        label, prepared = player.algorithm.__name__, ready(policy)._replace(curve=curve)
    else:
        label, prepared = player.label, player.prepare(task, seed, probe)
    return {
        "label": label,
        "metric": exam.metric,
        "episodes": exam.episodes,
        "score": round(score(task, prepared, seed), 4),
        **({"unit": prepared.unit} if prepared.unit else {}),
        "curve": [
            {name: round(value, 3) for name, value in asdict(point).items() if value is not None}
            for point in prepared.curve
        ],
    }
