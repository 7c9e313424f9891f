"""Learning in a run, with a checkpoint after each stage."""

from dataclasses import asdict

import rich.progress

from soccer_policies.experiments.runs import Run
from soccer_policies.neuro_hassle.learner import Learner, Progress


def learn_in_run(run: Run, learner: Learner) -> None:
    with run.resuming() as (tensors, kept):
        if kept:
            learner.resume(tensors, Progress(**kept))
    learner.compile()
    with rich.progress.Progress() as bar:
        task = bar.add_task("Training", total=learner.rounds, completed=learner.rounds_done)

        def after_stage() -> None:
            run.save_checkpoint(learner.state(), asdict(learner.progress))
            bar.print(
                f"{learner.progress.seconds[-1]:5.1f} s, round {learner.rounds_done} of "
                f"{learner.rounds}: {learner.progress.recent_success():.1%} of training duels won",
                highlight=False,
            )

        learner.train(lambda: bar.advance(task), after_stage)
