"""Half-field offence: PPO's seeds in 1v0, scripted and random play by size, and the real server.

Finished jobs are kept, so with the committed results this only prints the tables.
"""

import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

import tyro

import soccer_policies
from soccer_policies.baselines.algorithms import PPOSettings
from soccer_policies.baselines.scoring import acting, at_random
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.runs import METRICS
from soccer_policies.experiments.statistics import mean
from soccer_policies.experiments.tables import markdown
from soccer_policies.half_field.evaluation import ENDINGS, play
from soccer_policies.half_field.settings import STRIKER

RESULTS = Path(__file__).parent / "results" / "half_field"
SIZES = ((1, 1), (2, 2), (4, 5))
SCRIPT = Path(__file__).parents[1] / "train" / "half_field.py"


def train(seed: int, settings: PPOSettings) -> dict[str, Any]:
    """Run the training script into runs/. `settings` only mark the result that is kept."""
    out = Path("runs", f"half_field-seed-{seed}")
    options = ["--seed", str(seed), "--out", str(out), "--overwrite"]
    subprocess.run([sys.executable, str(SCRIPT), *options], check=True)
    metrics = json.loads((out / METRICS).read_bytes())
    return {**metrics["results"]["ppo"], "curve": metrics["curve"]}


def score(player: str, episodes: int, **options: Any) -> dict[str, Any]:
    if player == "shipped":
        return play(acting(soccer_policies.load("half_field")), episodes, **options).summary()
    return play(at_random(0) if player == "random" else None, episodes, **options).summary()


def show(results: dict[str, dict[str, Any]]) -> None:
    columns = ["Run", "Episodes", "Goals, %", *list(ENDINGS)[1:], "Cycles to goal"]
    rows = []
    for name, it in results.items():
        (low, high), cycles = it["interval"], it["cycles_to_goal"]
        goals = f"{100 * it['rate']:.2f} ({100 * low:.2f}-{100 * high:.2f})"
        misses = [it[ending] for ending in list(ENDINGS)[1:]]
        rows.append([name, it["episodes"], goals, *misses, f"{cycles:.1f}" if cycles else ""])
    print(markdown([name.capitalize() for name in columns], rows))


def main(
    part: Literal["seeds", "sizes", "server"],
    /,
    seeds: int = 5,
    folder: Path = RESULTS,
    address: str | None = None,
) -> None:
    """Print one table.

    Args:
        part: Which. `server` needs rcssserver on the PATH.
        seeds: Training seeds, from 0.
        folder: Keeps finished jobs. Name an empty one to measure anew.
        address: Of a Ray cluster to run the jobs on.
    """
    jobs: dict[str, dict[str, Any]] = {}
    if part == "seeds":
        jobs = {f"seed {seed}": {"seed": seed, "settings": STRIKER} for seed in range(seeds)}
    elif part == "sizes":
        for attackers, defenders in SIZES:
            size = {"attackers": attackers, "defenders": defenders, "episodes": 10_000}
            level = {"actions": "high", "features": "high"}
            name = f"{attackers}v{defenders}"
            jobs[f"{name} scripted"] = {"player": "scripted", **size, **level}
            jobs[f"{name} random"] = {"player": "random", **size, **level}
    else:
        pairs = {"attackers": 2, "defenders": 2, "actions": "middle"}
        games: dict[str, dict[str, Any]] = {
            "1v0 shipped": {"player": "shipped", "episodes": 500},
            "2v2 scripted": {"player": "scripted", "episodes": 200, **pairs},
        }
        for name, job in games.items():
            jobs[f"{name} sim"] = job
            jobs[f"{name} server"] = {**job, "backend": "server", "batch": 1}

    paths = {name.replace(" ", "_"): job for name, job in jobs.items()}
    results = run_jobs(train if part == "seeds" else score, paths, folder / part, address)
    show(dict(zip(jobs, results.values(), strict=True)))
    if part == "seeds" and seeds > 1:
        for name, values in {
            "Goals, %": [100.0 * it["rate"] for it in results.values()],
            "Cycles to goal": [it["cycles_to_goal"] for it in results.values()],
            "CPU seconds": [it["curve"][-1]["seconds"] for it in results.values()],
        }.items():
            print("{}: {value:.2f} ({low:.2f}-{high:.2f})".format(name, **asdict(mean(values))))


if __name__ == "__main__":
    tyro.cli(main)
