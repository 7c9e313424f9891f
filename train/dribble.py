"""Trains the dribbling network, and compares it with the scripted dribblers."""

from dataclasses import dataclass
from typing import Annotated, Any

import rich
from rich.table import Table

from soccer_envs.sim.records import Between
from soccer_envs.tasks.dribble.scripted import TEAM_DRIBBLER
from soccer_policies.dribbler import figures
from soccer_policies.dribbler.checkpoints import learn_in_run
from soccer_policies.dribbler.evaluation import DEFENDERS, successes
from soccer_policies.dribbler.learning import Learner, Settings
from soccer_policies.dribbler.policy import KIND
from soccer_policies.experiments.runs import Run, RunArguments, run_script
from soccer_policies.experiments.statistics import share
from soccer_policies.storage import Weights

SCRIPTS: dict[str, dict[str, Any]] = {"team": {"attacker": TEAM_DRIBBLER}, "hassle": {}}


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments, Settings):
    """Train the dribbling network, and compare it with the scripted dribblers."""

    episodes: Annotated[int, Between(1, 100_000)] = 4000
    """For evaluation, against each defender."""


def main(arguments: Arguments) -> None:
    with Run("dribble", "dribble", arguments, arguments.part(Settings)) as run:
        learner = Learner(arguments, arguments.seed)
        curve, seconds = learn_in_run(run, learner)

        policy = learner.dribbler()
        hits = {"network": successes(policy, arguments.episodes)}
        hits |= {name: successes(None, arguments.episodes, **it) for name, it in SCRIPTS.items()}
        table = Table("Dribbler", *DEFENDERS, "mean", title="Success, % (95% interval)", box=None)
        for name, rows in hits.items():
            table.add_row(name, *(share(row).percent() for row in rows), f"{100 * rows.mean():.1f}")
        rich.print(table)

        shares = {name: dict(zip(DEFENDERS, it.mean(1), strict=True)) for name, it in hits.items()}
        run.finish(
            Weights(KIND, "dribble", policy.tensors, arguments.part(Settings)),
            {
                "learning.png": figures.learning_curve(curve, shares["team"]),
                "runs.png": figures.some_runs(policy),
            },
            metric="success rate, the mean over the defenders",
            score=hits["network"].mean(),
            baselines={name: hits[name].mean() for name in SCRIPTS},
            eval_episodes=hits["network"].size,
            train_seconds=seconds,
            by_defender=shares,
            curve=curve,
        )


if __name__ == "__main__":
    run_script(Arguments, main)
