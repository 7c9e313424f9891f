"""Trains a striker for 1v0 half-field offence with low-level actions, from scratch with PPO."""

from dataclasses import asdict, dataclass, replace

import rich
from rich.table import Table

from soccer_policies.baselines.checkpoints import learn_in_run
from soccer_policies.baselines.learning import Learner
from soccer_policies.evaluation import at_random, evaluate
from soccer_policies.experiments.arguments import Episodes, Steps
from soccer_policies.experiments.runs import Run, RunArguments, run_script
from soccer_policies.experiments.statistics import share
from soccer_policies.half_field import figures
from soccer_policies.half_field.evaluation import scoring_rate, summary
from soccer_policies.half_field.settings import STRIKER

POINTS = 10


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    """Train a striker for 1v0 half-field offence, and compare it with scripted and random play."""

    steps: Steps = STRIKER.steps
    """Cycles to learn from."""
    episodes: Episodes = 10_000
    """For evaluation."""


def main(arguments: Arguments) -> None:
    settings = replace(STRIKER, steps=arguments.steps)
    with Run("half_field", "half_field", arguments, asdict(settings)) as run:
        learner = Learner("half_field", settings, arguments.seed)
        learn_in_run(run, learner, scoring_rate, "Scoring {:.1%}", POINTS)

        policy, results = learner.policy(), {}
        table = Table("Striker", "Goals, % (95% interval)", "Cycles to goal", box=None)
        for name, player in {"ppo": policy, "scripted": None, "random": at_random(0)}.items():
            trials = evaluate("half_field", player, arguments.episodes, threads=1)
            results[name] = summary(trials)
            cycles = results[name]["cycles_to_goal"]
            goals = share(trials.successes).percent()
            table.add_row(name, goals, f"{cycles:.1f}" if cycles else "")
        rich.print(table)

        rates = {name: result["rate"] for name, result in results.items()}
        run.finish(
            policy.weights(),
            {
                "learning.png": figures.learning_curve(learner.curve, rates["scripted"]),
                "runs.png": figures.some_runs(policy),
            },
            metric="share of episodes that end in a goal",
            score=rates.pop("ppo"),
            baselines=rates,
            eval_episodes=arguments.episodes,
            train_seconds=learner.curve[-1].seconds,
            results=results,
            curve=learner.curve,
        )


if __name__ == "__main__":
    run_script(Arguments, main)
