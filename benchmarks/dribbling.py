"""Measures the dribbling network over training seeds, and in hassle."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tyro

import soccer_policies
from football import header, row
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.styles import STYLES
from soccer_policies.dribbler.evaluation import DEFENDERS, successes
from soccer_policies.experiments.runs import METRICS
from soccer_policies.experiments.statistics import mean, share
from soccer_policies.neuro_hassle.evaluation import play_duels


@dataclass(frozen=True)
class Settings:
    runs: tuple[Path, ...] = ()
    """Two or more folders of train/dribble.py, to be summed up."""
    policy: str = "dribble"
    """The network that plays in hassle."""
    episodes: int = 4000


def over_seeds(runs: tuple[Path, ...], episodes: int) -> None:
    results = [json.loads((run / METRICS).read_text())["by_defender"] for run in runs]
    header("Success in dribble, %", *DEFENDERS, "mean")
    network = np.array([[result["network"][name] for name in DEFENDERS] for result in results])
    columns = (*network.T, network.mean(axis=1))
    row(f"network, {len(runs)} seeds", *(mean(column).percent() for column in columns))
    row("its worst seed", *(f"{100 * column.min():.1f}" for column in columns))
    for script in ("team", "hassle"):
        rates = [results[0][script][name] for name in DEFENDERS]
        row(script, *(f"{100 * rate:.1f}" for rate in (*rates, np.mean(rates))))
    styles = [successes(None, episodes, attackers=style).mean(axis=1) for style in STYLES]
    best = np.max(styles, axis=0)
    row("best style for each defender", *(f"{100 * rate:.1f}" for rate in (*best, best.mean())))


def in_hassle(policy: Any, episodes: int) -> None:
    defenders = ("standing", *reversed(DEFENDERS))
    header("Defender's success in hassle, %", *defenders)
    for name, options in (("scripted", {}), ("network", {"attacker": policy.attacker})):
        outcomes = [play_duels(defender, episodes, **options) for defender in defenders]
        row(name, *(share(each == Outcome.SUCCESS).percent() for each in outcomes))


def main(settings: Settings) -> None:
    policy = soccer_policies.load(settings.policy)
    if settings.runs:
        over_seeds(settings.runs, settings.episodes)
    in_hassle(policy, settings.episodes)


if __name__ == "__main__":
    main(tyro.cli(Settings, description=__doc__))
