"""Train the neuroHassle defender, and compare it with every scripted one."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from functools import partial
from threading import Event
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import Progress as Bar

from soccer_envs.runner import Runner
from soccer_envs.tasks.definition import Outcome
from soccer_policies import storage
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script
from soccer_policies.experiments.statistics import share
from soccer_policies.neuro_hassle import report
from soccer_policies.neuro_hassle.evaluation import SCRIPTS, play_duels
from soccer_policies.neuro_hassle.learner import Learner, Progress
from soccer_policies.neuro_hassle.policy import NeuroHassle
from soccer_policies.neuro_hassle.settings import BEST, PAIRS, PAPER

LEARNER = "neuroHassle"
SINGLE = "1v1 policy"
GROUPS = ("seen", "unseen")
MOST_EPISODES = 1_000_000
TABLE_WIDTH = 104


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    """Train the neuroHassle defender, and compare it with every scripted one."""

    paper: bool = False
    """Use the paper's 11-20-1 network and method, in place of our best settings."""
    pairs: bool = False
    """Learn the duel with two players a side, in which there is a pass to cut off."""
    steps: int | None = None
    """Decisions to learn from, if not the setting's own number."""
    kickable_only: bool = False
    """Count only a kickable ball as success, and not a likely tackle."""
    device: str = "cpu"
    """Or "cuda", to play and to learn on a GPU. The scores and pictures are made on the CPU."""
    eval_episodes: int = 10_000
    """For each defender, and each group of attackers."""


def train(learner: Learner, run: Run, console: Console) -> None:
    if run.resumed:
        learner.resume(run.resumed[0], Progress(**run.resumed[1]))
    else:  # So that the folder is taken, and a run can be resumed however soon it is stopped.
        run.save_checkpoint(learner.state(), asdict(learner.progress))
    learner.compile()
    with Bar(console=console) as bar:
        task = bar.add_task("Training", total=learner.rounds, completed=learner.rounds_done)

        def after_stage() -> None:
            run.save_checkpoint(learner.state(), asdict(learner.progress))
            bar.print(
                f"{learner.progress.seconds[-1]:5.1f} s, round {learner.rounds_done} of "
                f"{learner.rounds}: {learner.progress.recent_success():.1%} of training duels won"
            )

        learner.train(lambda: bar.advance(task), after_stage)


def evaluate(policy: NeuroHassle, episodes: int) -> dict[str, report.Outcomes]:
    """Every defender's outcomes against each group of attackers, with a thread a group."""
    stopped = Event()
    learned = ({SINGLE: storage.load("hassle")} if policy.design.sides else {}) | {LEARNER: policy}

    def act(actor: NeuroHassle, runner: Runner, observations: NDArray[np.float32]) -> Any:
        if stopped.is_set():  # Ctrl-C reaches only the main thread.
            raise KeyboardInterrupt
        return actor.act(runner, observations)

    def compare(attackers: str) -> report.Outcomes:
        defenders: dict[str, Any] = {name: name for name in SCRIPTS}
        defenders |= {name: partial(act, each) for name, each in learned.items()}
        options = {"attackers": attackers, **policy.task_options}
        return {name: play_duels(each, episodes, **options) for name, each in defenders.items()}

    with ThreadPoolExecutor() as pool:
        try:
            return dict(zip(GROUPS, pool.map(compare, GROUPS), strict=True))
        finally:
            stopped.set()


def main(arguments: Arguments) -> None:
    if arguments.paper and arguments.pairs:
        raise RunError("--paper and --pairs do not go together: the paper's inputs have no pass")
    settings = PAPER if arguments.paper else PAIRS if arguments.pairs else BEST
    steps = settings.steps if arguments.steps is None else arguments.steps
    if steps < 1:
        raise RunError(f"--steps must be at least 1; got {steps}")
    if not 1 <= (episodes := arguments.eval_episodes) <= MOST_EPISODES:
        raise RunError(f"--eval-episodes must be from 1 to {MOST_EPISODES}; got {episodes}")
    settings = replace(settings, steps=steps, tackle_counts=not arguments.kickable_only)
    command = f"python train/hassle.py --seed {arguments.seed} --steps {steps}"
    command += " --paper" * arguments.paper + " --pairs" * arguments.pairs
    command += " --kickable-only" * arguments.kickable_only
    command += f" --device {arguments.device}" * (arguments.device != "cpu")
    try:
        learner = Learner(settings, arguments.seed, arguments.device)
    except (ImportError, RuntimeError, ValueError) as error:  # Before the folder is made.
        raise RunError(str(error)) from None
    run = Run("hassle", arguments, asdict(settings), command)
    console = Console(width=None if sys.stdout.isatty() else TABLE_WIDTH, highlight=False)
    console.print(f"Writing to {run.folder}", markup=False, soft_wrap=True)
    torch.set_num_threads(1)  # Playing and fitting have a thread each already.
    train(learner, run, console)
    learner.policy.network.cpu()

    with console.status("Evaluating"):
        results = evaluate(learner.policy, episodes)
    scores = {
        name: share(ends == Outcome.SUCCESS).value for name, ends in results["unseen"].items()
    }
    score = scores.pop(LEARNER)

    about = {"command": command, "seed": arguments.seed, "score": score}
    tensors = learner.policy.tensors()
    storage.save(run.folder, "neuro_hassle", "hassle", tensors, asdict(settings), **about)
    run.save_figure("learning_curve.png", report.learning_curve(learner))
    run.save_figure("duels.png", report.duel_pictures(learner.policy))
    run.save_metrics(
        metric="success rate against unseen attackers",
        score=score,
        baselines=scores,
        eval_episodes=episodes,
        train_seconds=learner.progress.seconds[-1],
        outcomes={group: report.outcome_shares(ends) for group, ends in results.items()},
    )
    for group, outcomes in results.items():
        console.print(report.outcome_table(group, outcomes))


if __name__ == "__main__":
    run_script(Arguments, main)
