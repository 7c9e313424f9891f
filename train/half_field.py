"""Trains a striker for 1v0 half-field offence with low-level actions, from scratch with PPO."""

from dataclasses import asdict, dataclass, replace

import rich
import torch
from rich.table import Table

from soccer_policies.baselines.checkpoints import learn_in_run
from soccer_policies.baselines.learning import Learner
from soccer_policies.baselines.scoring import acting, at_random
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script
from soccer_policies.experiments.statistics import share
from soccer_policies.half_field import figures
from soccer_policies.half_field.evaluation import play, scoring_rate
from soccer_policies.half_field.settings import STRIKER

POINTS = 10
LIMITS = {"steps": 10**10, "episodes": 1_000_000}


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    """Train a striker for 1v0 half-field offence, and compare it with scripted and random play."""

    steps: int = STRIKER.steps
    """Cycles to learn from."""
    episodes: int = 10_000
    """For evaluation."""


def main(arguments: Arguments) -> None:
    for name, most in LIMITS.items():
        if not 1 <= (value := getattr(arguments, name)) <= most:
            raise RunError(f"--{name} must be from 1 to {most}; got {value}")
    torch.set_num_threads(1)  # More only slow a network this small.
    settings = replace(STRIKER, steps=arguments.steps)
    command = f"python train/half_field.py --seed {arguments.seed} --steps {arguments.steps}"
    run = Run("half_field", arguments, asdict(settings), command)
    learner = Learner("half_field", settings, arguments.seed)
    learn_in_run(run, learner, scoring_rate, "Scoring {:.1%}", POINTS)

    policy, results = learner.policy(), {}
    table = Table("Striker", "Goals, % (95% interval)", "Cycles to goal", box=None)
    for name, actor in {"ppo": acting(policy), "scripted": None, "random": at_random(0)}.items():
        trials = play(actor, arguments.episodes)
        results[name] = trials.summary()
        cycles = results[name]["cycles_to_goal"]
        table.add_row(name, share(trials.goals).percent(), f"{cycles:.1f}" if cycles else "")
    rich.print(table)

    score, seconds = results["ppo"]["rate"], learner.curve[-1].seconds
    policy.save(run.folder, command=command, seed=arguments.seed, score=score)
    curve = figures.learning_curve(learner.curve, results["scripted"]["rate"])
    run.save_figure("learning.png", curve)
    run.save_figure("runs.png", figures.some_runs(policy))
    run.save_metrics(
        metric="share of episodes that end in a goal",
        score=score,
        baselines={name: results[name]["rate"] for name in ("scripted", "random")},
        eval_episodes=arguments.episodes,
        train_seconds=seconds,
        results=results,
        curve=[*map(asdict, learner.curve)],
    )
    print(f"Learned for {seconds:.0f} s of CPU. Weights, plots and metrics are in {run.folder}")


if __name__ == "__main__":
    run_script(Arguments, main)
