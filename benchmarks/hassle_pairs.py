"""Sums up runs of `python train/hassle.py --pairs`, which differ only in their seeds."""

import json
from pathlib import Path

import tyro

from soccer_policies.experiments.runs import METRICS
from soccer_policies.experiments.statistics import Estimate, mean
from soccer_policies.experiments.tables import markdown

LEARNER = "neuroHassle"
ENDINGS = ("success", "failure", "panic", "timeout")


def main(runs: tuple[Path, ...], /) -> None:
    """The scripts' intervals are over duels, and the learner's over its two or more `runs`."""
    results = [json.loads((run / METRICS).read_text())["outcomes"] for run in runs]
    rows = []
    for group, defenders in results[0].items():
        for name, shares in defenders.items():
            cells = [
                mean([each[group][name][ending]["value"] for each in results])
                if name == LEARNER
                else Estimate(**shares[ending])
                for ending in ENDINGS
            ]
            rows.append((group, name, *(cell.percent() for cell in cells)))
    print(markdown(("Attackers", "Defender", *map(str.capitalize, ENDINGS)), rows))


if __name__ == "__main__":
    tyro.cli(main, description=__doc__)
