"""The simulator against rcssserver: the same hassle defenders from the same starts on both."""

import sys

import numpy as np
import tyro
from duels import play_duels, share
from rich.console import Console
from rich.table import Table

from soccer_policies.experiments.statistics import mean
from soccer_policies.neuro_hassle.evaluation import ENDINGS

TARGET = 3.0


def main(
    defenders: tuple[str, ...] = ("naive", "interceptor", "blocker"),
    episodes: int = 2000,
    seed: int = 5_000_000,
    vision: str = "full",
) -> int:
    """Print outcome shares in percent, with 95% intervals. Fails on a gap above 3 points.

    Args:
        defenders: Scripted defenders' names, policy folders, or shipped policies' names.
        episodes: For each defender on each backend.
        seed: The first start's.
        vision: "full" or "limited".
    """
    table, widest = Table("defender", "outcome", "simulator", "server", "server - simulator"), 0.0
    for defender in defenders:
        simulated, real = (
            play_duels(defender, episodes, seed, backend=backend, vision=vision)
            for backend in ("sim", "server")
        )
        for ending in ENDINGS:
            gaps = 100.0 * (real == ending) - 100.0 * (simulated == ending)  # Paired by start.
            shares = share(simulated, [ending]), share(real, [ending])
            table.add_row(defender, ending.name.lower(), *shares, mean(gaps).plus_minus(1))
            widest = max(widest, float(np.abs(gaps.mean())))
        table.add_section()
    Console(width=120).print(table, f"Widest gap: {widest:.1f} points (target: {TARGET:g})")
    return int(widest > TARGET)


if __name__ == "__main__":
    sys.exit(tyro.cli(main))
