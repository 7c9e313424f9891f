"""Runs the main job with several seeds, and sets each against its targets."""

import json
import resource
import subprocess
import sys
from pathlib import Path

import tyro

from soccer_policies.experiments.statistics import mean

SCRIPT = Path(__file__).parents[1] / "train" / "hassle.py"


def main(out: Path = Path("runs/hassle-seeds"), seeds: int = 5, paper: bool = False) -> None:
    """Print a row a seed. The runs' folders go under `out`."""
    print("| Seed | Success % | Misses over the best script's | Training, s | Peak so far, GB |")
    print("| --- " * 5 + "|")
    scores = []
    for seed in range(seeds):
        folder = out / str(seed)
        command = [sys.executable, SCRIPT, f"--seed={seed}", "--out", folder, *["--paper"] * paper]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        metrics = json.loads((folder / "metrics.json").read_text())
        scores.append(metrics["score"])
        misses = (1.0 - scores[-1]) / (1.0 - max(metrics["baselines"].values()))
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e9  # Linux's unit.
        cells = f"{100 * scores[-1]:.1f} | {misses:.2f} | {metrics['train_seconds']:.0f}"
        print(f"| {seed} | {cells} | {peak:.2f} |", flush=True)
    print(f"Mean success: {mean(scores).percent()}%")


if __name__ == "__main__":
    tyro.cli(main)
