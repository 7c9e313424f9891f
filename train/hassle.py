"""Trains the neuroHassle defender, and compares it with every scripted one."""

import sys
from dataclasses import asdict, dataclass, replace
from typing import Annotated

from rich.console import Console

from soccer_envs.sim.records import Between
from soccer_envs.tasks.definition import Outcome
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script
from soccer_policies.neuro_hassle import report
from soccer_policies.neuro_hassle.checkpoints import learn_in_run
from soccer_policies.neuro_hassle.comparison import compare
from soccer_policies.neuro_hassle.learner import Learner
from soccer_policies.neuro_hassle.settings import BEST, PAIRS, PAPER
from soccer_policies.storage import SHIPPED, Weights, load

LEARNER = "neuroHassle"
TABLE_WIDTH = 104


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    """Train the neuroHassle defender, and compare it with every scripted one."""

    paper: bool = False
    """Use the paper's 11-20-1 network and method, in place of our best settings."""
    pairs: bool = False
    """Learn the duel with two players a side, in which there is a pass to cut off."""
    steps: Annotated[int | None, Between(1, 10**10)] = None
    """Decisions to learn from, if not the setting's own number."""
    kickable_only: bool = False
    """Count only a kickable ball as success, and not a likely tackle."""
    device: str = "cpu"
    """Or "cuda", to play and to learn on a GPU. The scores and pictures are made on the CPU."""
    eval_episodes: Annotated[int, Between(1, 1_000_000)] = 10_000
    """For each defender, and each group of attackers."""


def main(arguments: Arguments) -> None:
    if arguments.paper and arguments.pairs:
        raise RunError("--paper and --pairs do not go together: the paper's inputs have no pass")
    preset = PAPER if arguments.paper else PAIRS if arguments.pairs else BEST
    steps = arguments.steps or preset.steps
    settings = replace(preset, steps=steps, tackle_counts=not arguments.kickable_only)
    try:
        learner = Learner(settings, arguments.seed, arguments.device)
    except (ImportError, RuntimeError, ValueError) as error:  # The device is not to be had.
        raise RunError(str(error)) from None
    console = Console(width=None if sys.stdout.isatty() else TABLE_WIDTH, highlight=False)

    with Run("hassle", "hassle", arguments, asdict(settings)) as run:
        learn_in_run(run, learner)
        policy = learner.policy
        policy.network.cpu()

        learned = {"1v1 policy": load(SHIPPED / "hassle.safetensors")} if arguments.pairs else {}
        with console.status("Evaluating"):
            episodes = arguments.eval_episodes
            results = compare({**learned, LEARNER: policy}, episodes, **policy.task_options)
        for group, outcomes in results.items():
            console.print(report.outcome_table(group, outcomes))

        scores = {name: (it == Outcome.SUCCESS).mean() for name, it in results["unseen"].items()}
        run.finish(
            Weights("neuro_hassle", "hassle", policy.tensors(), asdict(settings)),
            {
                "learning_curve.png": report.learning_curve(learner),
                "duels.png": report.duel_pictures(policy),
            },
            metric="success rate against unseen attackers",
            score=scores.pop(LEARNER),
            baselines=scores,
            eval_episodes=episodes,
            train_seconds=learner.progress.seconds[-1],
            outcomes={group: report.outcome_shares(ends) for group, ends in results.items()},
        )


if __name__ == "__main__":
    run_script(Arguments, main)
