"""Takes each of the Nemesis paper's choices away from neuroHassle, one at a time."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
import tyro

from soccer_envs.sim.commands import Kind
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.game import DEFENDER
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.statistics import mean
from soccer_policies.experiments.tables import markdown
from soccer_policies.neuro_hassle.evaluation import play_duels
from soccer_policies.neuro_hassle.learner import Learner
from soccer_policies.neuro_hassle.settings import Settings

RESULTS = Path(__file__).parents[1] / "results" / "hassle_ablations"
VARIANTS: dict[str, tuple[str, dict[str, Any]]] = {
    "default": ("Our default", {}),
    "19-actions": ("19 actions, not 76", {"actions": 19}),
    "no-energy-saving": ("No energy saving", {"energy_weight": 0.0}),
    "more-energy-saving": ("Ten times the energy saving", {"energy_weight": 0.01}),
    "one-attacker": ("Trained on the sprinter alone", {"attackers": "sprinter"}),
    "paper-inputs": ("The paper's 11 inputs, not 43", {"inputs": "paper"}),
    "paper-rewards": ("The paper's small rewards for draws", {"small_draws": True}),
}
# The paper gives their signs and calls them small. The size is ours.
SMALL_DRAWS = {
    "shot_reward": -0.1,
    "clearance_reward": 0.1,
    "timeout_reward": 0.0,
    "timeout_offset_reward": 0.1,
}


@dataclass(frozen=True, kw_only=True)
class Variant(Settings):
    attackers: str = "seen"
    small_draws: bool = False

    @property
    def training_options(self) -> dict[str, Any]:
        draws = SMALL_DRAWS if self.small_draws else {}
        return {**super().training_options, "attackers": self.attackers, **draws}


def train_and_score(changes: dict[str, Any], steps: int, seed: int, episodes: int) -> Any:
    torch.set_num_threads(1)
    learner = Learner(Variant(steps=steps, **changes), seed)
    learner.compile()
    started = time.process_time()
    learner.train()
    seconds, policy, powers = time.process_time() - started, learner.policy, []

    def act(runner: Any, observations: Any) -> Any:
        powers.append(dash_powers(runner.games))
        return policy.act(runner, observations)

    outcomes = play_duels(act, episodes, attackers="unseen", threads=1, **policy.task_options)
    success = np.mean(outcomes == Outcome.SUCCESS)
    return {"success": success, "power": np.mean(np.concatenate(powers)), "seconds": seconds}


def dash_powers(games: Any) -> Any:
    """Of the defender's latest command in each duel under way; 0 for a turn."""
    commands = games["commands"][:, DEFENDER][games["cycle"] > 0]
    return np.where(commands["kind"] == Kind.DASH, commands["first"], 0.0)


def main(
    steps: int = 2_000_000,
    seeds: int = 5,
    episodes: int = 4000,
    folder: Path = RESULTS,
    address: str | None = None,
) -> None:
    """Print a row a variant. Runs that `folder` already holds are not repeated.

    Args:
        steps: Decisions that each run learns from.
        seeds: Training seeds a row.
        episodes: Duels against the unseen attackers that score a run.
        folder: Keeps finished runs. Name an empty one to train anew.
        address: A Ray cluster to run on.
    """
    jobs = {
        f"{name}-{seed}": {"changes": changes, "steps": steps, "seed": seed, "episodes": episodes}
        for seed in range(seeds)
        for name, (_, changes) in VARIANTS.items()
    }
    runs = run_jobs(train_and_score, jobs, folder, address)
    rows = []
    for name, (title, _) in VARIANTS.items():
        success, power = (
            mean([runs[f"{name}-{seed}"][key] for seed in range(seeds)])
            for key in ("success", "power")
        )
        rows.append((title, success.percent(), power.between()))
    print(markdown(("Variant", "Success %", "Mean dash power a cycle"), rows))
    print(f"\nA run takes {np.median([run['seconds'] for run in runs.values()]):.0f} s of CPU.")


if __name__ == "__main__":
    tyro.cli(main)
