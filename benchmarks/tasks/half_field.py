"""Half-field offence: PPO's seeds in 1v0, scripted and random play by size, and the real server.

Finished jobs are kept, so with the committed results this only prints the tables.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import numpy as np
import tyro

from soccer_policies.baselines.algorithms import PPOSettings
from soccer_policies.evaluation import at_random, evaluate
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.runs import read_metrics
from soccer_policies.experiments.statistics import Estimate, mean
from soccer_policies.experiments.tables import markdown
from soccer_policies.half_field.evaluation import ENDINGS, summary
from soccer_policies.half_field.settings import STRIKER

RESULTS = Path(__file__).parents[1] / "results" / "half_field"
SIZES = ((1, 1), (2, 2), (4, 5))
SCRIPT = Path(__file__).parents[2] / "train" / "half_field.py"


def train(seed: int, settings: PPOSettings) -> dict[str, Any]:
    """Run the training script. `settings` only mark the result that is kept."""
    with TemporaryDirectory() as out:
        command = [sys.executable, SCRIPT, f"--seed={seed}", "--out", out]
        subprocess.run(command, check=True, stdout=sys.stderr)
        metrics = read_metrics(out)
    return {**metrics["results"]["ppo"], "curve": metrics["curve"]}


def score(player: str, episodes: int, **options: Any) -> dict[str, Any]:
    players = {"shipped": "half_field", "random": at_random(0), "scripted": None}
    return summary(evaluate("half_field", players[player], episodes, threads=1, **options))


def table(results: dict[str, dict[str, Any]]) -> str:
    misses, rows = list(ENDINGS)[1:], []
    for name, it in results.items():
        goals = Estimate(*(100 * share for share in (it["rate"], *it["interval"]))).between(2)
        cycles, episodes = it["cycles_to_goal"], it["episodes"]
        counts = [f"{it[ending]:,}" for ending in misses]
        title = name.replace("_", ", ").replace("seed, ", "Seed ")
        rows.append((title, f"{episodes:,}", goals, *counts, f"{cycles:.1f}" if cycles else ""))
    headings = ("Run", "Episodes", "Goals, %", *map(str.capitalize, misses), "Cycles to goal")
    return markdown(headings, rows)


def over_seeds(runs: list[dict[str, Any]]) -> str:
    goals = mean([100.0 * run["rate"] for run in runs])
    cycles = mean([run["cycles_to_goal"] for run in runs])
    seconds = np.mean([run["curve"][-1]["seconds"] for run in runs])
    cells = len(runs), goals.between(2), cycles.between(), f"{seconds:.0f}"
    return markdown(("Seeds", "Goals, %", "Cycles to goal", "Training, CPU s"), [cells])


def by_size() -> dict[str, dict[str, Any]]:
    common = {"episodes": 10_000, "actions": "high", "features": "high"}
    return {
        f"{ours}v{theirs}_{player}": dict(player=player, attackers=ours, defenders=theirs, **common)
        for ours, theirs in SIZES
        for player in ("scripted", "random")
    }


def on_both_backends() -> dict[str, dict[str, Any]]:
    pairs = {"attackers": 2, "defenders": 2, "actions": "middle"}
    games: dict[str, dict[str, Any]] = {
        "1v0_shipped": {"player": "shipped", "episodes": 500},
        "2v2_scripted": {"player": "scripted", "episodes": 200, **pairs},
    }
    backends = {"sim": {}, "server": {"backend": "server", "batch": 1}}
    return {f"{game}_{it}": games[game] | backends[it] for game in games for it in backends}


def main(
    part: Literal["seeds", "sizes", "server"],
    /,
    seeds: int = 5,
    folder: Path = RESULTS,
    address: str | None = None,
) -> None:
    """Print one part's results.

    Args:
        part: Which. To measure `server` anew, rcssserver must be on the PATH.
        seeds: Training seeds, from 0.
        folder: Keeps finished jobs. Name an empty one to measure anew.
        address: A Ray cluster to run on.
    """
    trainings = {f"seed_{seed}": {"seed": seed, "settings": STRIKER} for seed in range(seeds)}
    jobs = {"seeds": trainings, "sizes": by_size(), "server": on_both_backends()}[part]
    results = run_jobs(train if part == "seeds" else score, jobs, folder / part, address)
    if part == "seeds" and seeds > 1:
        print(over_seeds(list(results.values())), end="\n\n")
    print(table(results))


if __name__ == "__main__":
    tyro.cli(main)
