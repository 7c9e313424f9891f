"""Measures the dribbling network over training seeds, and in hassle."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tyro

import soccer_policies
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.styles import STYLES
from soccer_policies.dribbler.evaluation import DEFENDERS, successes
from soccer_policies.experiments.runs import read_metrics
from soccer_policies.experiments.statistics import mean, share
from soccer_policies.experiments.tables import markdown
from soccer_policies.neuro_hassle.evaluation import play_duels


@dataclass(frozen=True)
class Settings:
    runs: tuple[Path, ...] = ()
    """Two or more folders of train/dribble.py, to be summed up."""
    policy: str = "dribble"
    """The network that plays in hassle."""
    episodes: int = 4000


def percents(rates: Any) -> list[str]:
    return [f"{100 * rate:.1f}" for rate in rates]


def over_seeds(runs: tuple[Path, ...], episodes: int) -> str:
    results = [read_metrics(run)["by_defender"] for run in runs]
    network = np.array([[result["network"][name] for name in DEFENDERS] for result in results])
    columns = (*network.T, network.mean(axis=1))
    styles = [successes(None, episodes, attackers=style).mean(axis=1) for style in STYLES]
    scripts = {
        "The team's dribble skill": [results[0]["team"][name] for name in DEFENDERS],
        "`hassle`'s training attackers": [results[0]["hassle"][name] for name in DEFENDERS],
        "The best style for each defender": np.max(styles, axis=0),
    }
    rows = [
        ("Network", *(mean(column).percent() for column in columns)),
        ("Its worst seed", *percents(column.min() for column in columns)),
        *((name, *percents((*rates, np.mean(rates)))) for name, rates in scripts.items()),
    ]
    return markdown(("Success, %", *map(str.capitalize, DEFENDERS), "Mean"), rows)


def in_hassle(policy: Any, episodes: int) -> str:
    defenders, rows = DEFENDERS[::-1], []
    for name, options in (("training attackers", {}), ("network", {"attacker": policy.attacker})):
        won = (play_duels(each, episodes, **options) == Outcome.SUCCESS for each in defenders)
        rows.append((f"Against the {name}", *(share(each).percent() for each in won)))
    return markdown(("Defender's success, %", *map(str.capitalize, defenders)), rows)


def main(settings: Settings) -> None:
    policy = soccer_policies.load(settings.policy)
    if settings.runs:
        print(over_seeds(settings.runs, settings.episodes), end="\n\n")
    print(in_hassle(policy, settings.episodes))


if __name__ == "__main__":
    main(tyro.cli(Settings, description=__doc__))
