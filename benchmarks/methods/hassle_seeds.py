"""Runs train/hassle.py with several seeds, and sums the runs up."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import tyro

from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.runs import read_metrics
from soccer_policies.experiments.statistics import Estimate, mean
from soccer_policies.experiments.tables import markdown

SCRIPT = Path(__file__).parents[2] / "train" / "hassle.py"
LEARNER = "neuroHassle"
ENDINGS = ("success", "failure", "panic", "timeout")


def train(flags: list[str]) -> dict[str, Any]:
    with TemporaryDirectory() as out:
        command = [sys.executable, SCRIPT, "--out", out, *flags]
        subprocess.run(command, check=True, stdout=sys.stderr)
        return read_metrics(out)


def by_seed(runs: list[dict[str, Any]]) -> str:
    rows = []
    for seed, run in enumerate(runs):
        misses = (1.0 - run["score"]) / (1.0 - run["baselines"]["blocker"])
        seconds = run["train_seconds"]
        rows.append((seed, f"{100 * run['score']:.1f}", f"{misses:.2f}", f"{seconds:.0f}"))
    return markdown(("Seed", "Success, %", "Misses, over the blocker's", "Training, s"), rows)


def by_defender(runs: list[dict[str, Any]]) -> str:
    """The learner's intervals are over the seeds, and the others' over the duels."""
    rows = []
    for group, defenders in runs[0]["outcomes"].items():
        for name, shares in defenders.items():
            cells = [
                mean([run["outcomes"][group][name][ending]["value"] for run in runs])
                if name == LEARNER
                else Estimate(**shares[ending])
                for ending in ENDINGS
            ]
            rows.append((group, name, *(cell.percent() for cell in cells)))
    return markdown(("Attackers", "Defender", *map(str.capitalize, ENDINGS)), rows)


def main(
    setting: Literal["ours", "paper", "pairs"] = "ours",
    seeds: int = 5,
    episodes: int = 10_000,
    folder: Path = Path("runs", "hassle-seeds"),
) -> None:
    """Print each seed's success against the unseen attackers, and every defender's endings.

    Args:
        setting: Our default, or what the training script's --paper or --pairs gives.
        seeds: Training seeds, from 0. At least 2.
        episodes: That score each defender against each group of attackers.
        folder: Keeps the metrics of finished runs, which are not repeated.
    """
    if seeds < 2:
        raise SystemExit(f"Error: --seeds must be at least 2; got {seeds}")
    flags = [f"--eval-episodes={episodes}", *[f"--{setting}"] * (setting != "ours")]
    jobs = {f"{setting}-{n}": {"flags": [*flags, f"--seed={n}"]} for n in range(seeds)}
    runs = list(run_jobs(train, jobs, folder).values())
    print(by_seed(runs), by_defender(runs), sep="\n\n")


if __name__ == "__main__":
    tyro.cli(main)
